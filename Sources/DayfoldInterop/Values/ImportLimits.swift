import DayfoldModel
import DayfoldSupport

/// Limits on what an import may hold, in addition to `SourceFile`'s limits on bytes. A few bytes can encode a line, a
/// cell or a task, each of which takes far more memory than that.
enum ImportLimits {
    /// The lines of a file that is neither JSON nor a calendar.
    static let lines = 1_000_000
    /// The bytes in one line of such a file. The files of a folder are exempt, because a note may embed an image.
    static let lineBytes = 1 << 20
    static let calendarLines = 2_000_000
    /// The components of a calendar that lack their `BEGIN` or `END`.
    static let brokenComponents = 1000
    static let columns = JSONNode.maxKeys
    static let cells = JSONNode.maxValues
    /// Tasks, events, routines and habits together.
    static let items = 200_000
    /// The tags of one task. Further tags become notes.
    static let tags = 100
}

extension ImportLocation {
    func limitExceeded(_ limit: Int, _ pluralNoun: String) -> Diagnostic {
        diagnostic(
            "this has more than \(limit) \(pluralNoun), the most that is read", help: "split it into smaller parts")
    }
}

extension SourceText {
    func checkLineLength() throws(Diagnostic) {
        guard isAlone, bytes.count > ImportLimits.lineBytes, !isJSON, !isCalendar else { return }
        var line = 1
        var lineStart = 0
        for index in bytes.indices {
            if bytes[index].isLineBreak {
                if bytes[index].endsLine(after: index == 0 ? 0 : bytes[index - 1]) { line += 1 }
                lineStart = index + 1
            }
            guard index - lineStart >= ImportLimits.lineBytes else { continue }
            throw ImportLocation(name, line: line).diagnostic(
                "this line is longer than \(ImportLimits.lineBytes >> 20) MB, the most that is read",
                help: "break it up, or leave it out")
        }
    }

    func checkLineCount(limit: Int) throws(Diagnostic) {
        guard bytes.count > limit else { return }
        var count = 0
        var previous: UInt8 = 0
        for byte in bytes {
            if byte.endsLine(after: previous) { count += 1 }
            guard count <= limit else { throw ImportLocation(name, line: count).limitExceeded(limit, "lines") }
            previous = byte
        }
    }
}

extension ParsedImport {
    /// Importers call this after each record, so that they stop as soon as there are too many.
    func checkItemCount(at location: ImportLocation, adding pending: Int = 0) throws(Diagnostic) {
        guard pending + tasks.count + events.count + routines.count + habits.count > ImportLimits.items else { return }
        throw location.limitExceeded(ImportLimits.items, "tasks, events, routines and habits")
    }
}
