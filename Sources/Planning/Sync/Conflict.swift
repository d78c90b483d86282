import PlanModel
import PlanStore
import PlanText
import Platform

/// A file that is there in several versions: with conflict copies beside it, or with git's markers in it.
/// The plan shows them merged, and the next write to the file makes that so.
package struct Conflict: Sendable, JSONValue {
    struct Copy: Sendable {
        let path: String
        let bytes: [UInt8]
        /// An empty file that has only just appeared may be about to be filled.
        let mayBeRetired: Bool
    }

    /// The main file, from the plan folder.
    package let file: String
    package private(set) var hasMarkers = false
    /// The main file as it is on disk, which may be absent.
    let written: (any Document)?
    private(set) var merged: TextFile?
    private(set) var accounted: [Copy] = []
    /// Copies that are neither shown nor retired, and why.
    private(set) var refused: [(path: String, reason: Refusal)] = []
    private var report = Merged.Report()

    /// The paths of the copies that are merged in.
    package var copies: [String] { accounted.map(\.path) }
    /// What came in from the other versions, in words.
    package var combined: [String] { report.combined }
    /// Where the versions disagreed, in words.
    package var differences: [String] { report.differences }
    var isPending: Bool { hasMarkers || accounted.contains(where: \.mayBeRetired) }

    package var json: JSON {
        JSON(["file": file, "copies": copies, "markers": hasMarkers, "combined": combined, "differences": differences])
    }

    /// Copies are taken in the order of their names, so that every device comes to the same bytes.
    init(
        file: String, written: (any Document)?, copies: [String], store: Store,
        merge: (_ ours: TextFile, _ theirs: TextFile) throws(Refusal) -> Merged
    ) {
        (self.file, self.written, merged) = (file, written, written?.text)
        func resolved(_ text: TextFile, report: inout Merged.Report) throws(Refusal) -> TextFile? {
            guard let (ours, theirs) = text.markedSides else { return nil }
            let merged = try merge(ours, theirs)
            report.add(merged.report)
            return merged.text
        }
        if let written, !written.isWritable, let text = try? resolved(written.text, report: &report) {
            (merged, hasMarkers) = (text, true)
        }
        for path in copies.sorted() {
            do throws(Refusal) {
                guard let copy = try Self.read(path, from: store) else { continue }
                var (text, found) = (TextFile(bytes: copy.bytes), Merged.Report())
                text = try resolved(text, report: &found) ?? text
                if !copy.bytes.isEmpty {
                    let result = try merge(merged ?? text, text)
                    found.add(result.report)
                    if merged == nil { found.combined.append("the whole file, which was missing") }
                    merged = result.text
                }
                report.add(found)
                accounted.append(copy)
            } catch {
                refused.append((path, error))
            }
        }
    }

    private static func read(_ path: String, from store: Store) throws(Refusal) -> Copy? {
        do {
            guard let bytes = try store.read(path, limit: ReadingLimits.markdownBytes) else { return nil }
            return Copy(path: path, bytes: bytes, mayBeRetired: !bytes.isEmpty || !store.isFresh(path))
        } catch {
            throw Refusal(error.reason, help: Problem(unreadable: path, error).reason.help)
        }
    }

    /// For a write that has merged it on the way.
    var notice: String {
        let what =
            copies.isEmpty
            ? "the two sides of" : copies.count.counting("conflict copy", plural: "conflict copies") + " into"
        return (["merged \(what) \(file)"] + differences).joined(separator: "; ")
    }

    var problems: [Problem] {
        let shown = accounted.filter(\.mayBeRetired).map { copy in
            Problem(
                file: copy.path, severity: .warning,
                reason: Refusal(
                    "this conflict copy is shown merged into \(file)",
                    help: "run \"dayfold merge\" to write that down"))
        }
        return shown + refusals
    }

    var refusals: [Problem] {
        refused.map { path, reason in
            let message = "this is a conflict copy of \(file), and is not read: \(reason.message)"
            return Problem(file: path, severity: .warning, reason: Refusal(message, help: reason.help))
        }
    }
}
