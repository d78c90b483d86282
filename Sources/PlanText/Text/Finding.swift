import PlanModel

/// A problem by its bytes in a file's text. Its line, column and excerpt are worked out only when it is shown.
package struct Finding: Sendable {
    let span: Range<Int>
    package let severity: Problem.Severity
    package let reason: Refusal
    /// A safe way to mend it.
    var fix: TextFile.Splice?
    /// Whether the file must not be written until this is mended.
    var blocksWriting = false

    static func error(_ span: Range<Int>, _ reason: Refusal) -> Finding {
        Finding(span: span, severity: .error, reason: reason)
    }

    static func warning(_ span: Range<Int>, _ reason: Refusal, fix: TextFile.Splice? = nil) -> Finding {
        Finding(span: span, severity: .warning, reason: reason, fix: fix)
    }

    static func blocking(_ span: Range<Int>, _ reason: Refusal) -> Finding {
        Finding(span: span, severity: .error, reason: reason, blocksWriting: true)
    }
}

/// A file of the plan that has been read.
package protocol Document: Sendable {
    var path: String { get }
    var text: TextFile { get }
    /// Any that block writing come first.
    var findings: [Finding] { get }
}

extension Document {
    package func problem(_ finding: Finding, isFixable: Bool = false) -> Problem {
        let line = text.line(at: finding.span.lowerBound)
        let whole = text.lines.indices.contains(line) ? text.lines[line] : 0..<0
        let marked = finding.span.clamped(to: whole)
        let before = text.text[whole.lowerBound..<marked.lowerBound]
        func part(_ bytes: ArraySlice<UInt8>) -> String { String(decoding: bytes, as: UTF8.self) }
        return Problem(
            file: path, line: line + 1, column: before.count { $0 & 0xC0 != 0x80 } + 1, severity: finding.severity,
            reason: finding.reason,
            excerpt: .init(
                before: part(before.suffix(1000)), marked: part(text.text[marked].prefix(1000)),
                after: part(text.text[marked.upperBound..<whole.upperBound].prefix(1000))),
            isFixable: (isFixable || finding.fix != nil) && isWritable)
    }

    package var isWritable: Bool { findings.first?.blocksWriting != true }

    /// Throws the problem that makes writing to this file unsafe, if there is one.
    package func requireWritable() throws(Problem) {
        if let finding = findings.first, finding.blocksWriting { throw problem(finding) }
    }

    /// The file with every safe fix made.
    package var fixedBytes: [UInt8] { isWritable ? text.applying(findings.compactMap(\.fix)).bytes : text.bytes }

    /// For an edit whose result does not read as intended. It is never saved.
    package var unsafeEdit: Refusal {
        Refusal(
            "this change cannot be made in \(path) without altering something else in it",
            help: "nothing was written; make it in an editor. "
                + (self is Page
                    ? "A heading there may be in ignore_headings, or at level 6"
                    : "Another entry may share the value through an anchor"))
    }
}

extension TextFile {
    /// Whether the file is within the limit on lines.
    var isReadable: Bool { lines.count <= ReadingLimits.lines }

    /// What can be wrong with any file: its size, its encoding, or git's conflict markers.
    var findings: [Finding] {
        guard isReadable else {
            let reason = Refusal(
                "this file has more than \(ReadingLimits.lines) lines and is not read", help: "split it")
            return [.blocking(0..<0, reason)]
        }
        var findings: [Finding] = []
        if let flaw = Encoding.firstFlaw(in: text) ?? (encoding.isWhole ? nil : text.count) {
            let reason = Refusal(
                "unknown encoding: this file is not valid UTF-8 or UTF-16",
                help: "save it as UTF-8 (from Windows-1252: iconv -f cp1252 -t utf-8); until then it is only read")
            findings.append(.blocking(flaw..<min(flaw + 1, text.count), reason))
        }
        for line in lines.indices where conflictMarker(on: line) == UInt8(ascii: "<") {
            let reason = Refusal(
                "this file has conflict markers from a merge",
                help:
                    "both sides are shown; run \"dayfold merge\" to unite them, or keep the lines you want and delete the markers"
            )
            findings.append(.blocking(lines[line], reason))
        }
        return findings
    }

    /// The character of git's marker, if this line is one.
    func conflictMarker(on line: Int) -> UInt8? {
        guard lines[line].count >= 7, case let first = text[lines[line].lowerBound], first.isOne(of: "<=>|") else {
            return nil
        }
        var cursor = cursor(on: line)
        return cursor.take { $0 == first }.count == 7 && cursor.isAtWordEnd ? first : nil
    }

    /// A finding if the line is too long to be read.
    func overlong(_ line: Int) -> Finding? {
        guard lines[line].count > ReadingLimits.lineBytes else { return nil }
        return .error(
            lines[line],
            Refusal(
                "this line is longer than \(ReadingLimits.lineBytes >> 10) KB, and is kept but not read",
                help: "break it up, or move its contents to an attachment"))
    }
}
