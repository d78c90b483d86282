import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

extension TextFile {
    private static let conflictMarkerLength = 7

    var isWithinLineLimit: Bool { lines.count <= SizeLimits.lines }

    var overlongLineCount: Int { lines.count { $0.count > SizeLimits.lineBytes } }

    /// The diagnostics that any file can have: too many lines, a bad encoding, or git's conflict markers. All of them
    /// block writing.
    var diagnostics: [RawDiagnostic] {
        guard isWithinLineLimit else {
            let reason = PlanError(
                "this file has more than \(SizeLimits.lines) lines and is not read", help: "split it")
            return [.blocking(0..<0, reason)]
        }
        var result: [RawDiagnostic] = []
        if let offset = TextEncoding.firstInvalidOffset(in: utf8) ?? (encoding.isTruncated ? utf8.count : nil) {
            let reason = PlanError(
                "unknown encoding: this file is not valid UTF-8 or UTF-16",
                help: "save it as UTF-8 (from Windows-1252: iconv -f cp1252 -t utf-8); until then it is only read")
            result.append(.blocking(offset..<min(offset + 1, utf8.count), reason))
        }
        for line in lines.indices where conflictMarker(onLine: line) == UInt8(ascii: "<") {
            let reason = PlanError(
                "this file has conflict markers from a merge",
                help:
                    "both sides are shown", .perform(.mergeConflicts, "merge them"),
                "or keep the lines you want and delete the markers"
            )
            result.append(.blocking(lines[line], reason))
        }
        return result
    }

    /// Returns the repeated character if the line is one of git's conflict markers.
    func conflictMarker(onLine line: Int) -> UInt8? {
        guard lines[line].count >= Self.conflictMarkerLength else { return nil }
        let first = utf8[lines[line].lowerBound]
        guard first.isOne(of: "<=>|") else { return nil }
        var scanner = scanner(onLine: line)
        let length = scanner.take { $0 == first }.count
        return length == Self.conflictMarkerLength && scanner.isAtWordEnd ? first : nil
    }

    /// Returns an error if the line is too long to parse.
    func lineLengthDiagnostic(onLine line: Int) -> RawDiagnostic? {
        guard lines[line].count > SizeLimits.lineBytes else { return nil }
        let reason = PlanError(
            "this line is longer than \(SizeLimits.lineBytes >> 10) KB, and is kept but not read",
            help: "break it up, or move its contents to an attachment")
        return .error(lines[line], reason)
    }
}
