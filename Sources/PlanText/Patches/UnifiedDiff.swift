/// A change to a file, as `diff -u` shows it.
package enum UnifiedDiff {
    private static let context = 3

    /// Nil bytes mean that the file is not there.
    package static func lines(path: String, old: [UInt8]?, new: [UInt8]?) -> [String] {
        let (before, after) = (TextFile(bytes: old ?? []), TextFile(bytes: new ?? []))
        var output = ["--- \(old == nil ? "/dev/null" : "a/" + path)", "+++ \(new == nil ? "/dev/null" : "b/" + path)"]
        var groups: [[LineDiff.Hunk]] = []
        for hunk in LineDiff(from: before.allLines, to: after.allLines).hunks {
            if let last = groups.last?.last, hunk.old.lowerBound - last.old.upperBound <= 2 * context {
                groups[groups.count - 1].append(hunk)
            } else {
                groups.append([hunk])
            }
        }
        func show(_ sign: String, _ range: Range<Int>, of file: TextFile) {
            output += range.map { sign + String(decoding: file[$0], as: UTF8.self) }
        }
        for group in groups {
            guard let first = group.first, let last = group.last else { continue }
            let lead = min(context, first.old.lowerBound)
            let trail = min(context, before.lines.count - last.old.upperBound)
            let oldRange = first.old.lowerBound - lead..<last.old.upperBound + trail
            output.append(
                "@@ -\(span(oldRange)) +\(span(first.new.lowerBound - lead..<last.new.upperBound + trail)) @@")
            var shown = oldRange.lowerBound
            for hunk in group {
                show(" ", shown..<hunk.old.lowerBound, of: before)
                show("-", hunk.old, of: before)
                show("+", hunk.new, of: after)
                shown = hunk.old.upperBound
            }
            show(" ", shown..<oldRange.upperBound, of: before)
        }
        return output
    }

    private static func span(_ range: Range<Int>) -> String {
        "\(range.lowerBound + (range.isEmpty ? 0 : 1)),\(range.count)"
    }
}
