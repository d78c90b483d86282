import PlanModel

/// Finds fenced code and HTML comments, whose lines are kept and ignored.
///
/// One that is left open costs only its own line: to hide the rest of the file would hide tasks.
struct Verbatim {
    private let text: TextFile
    private let end: Int
    /// For each fence that has no closer, the line up to which that is known. It keeps the search linear.
    private var unclosed: [Fence: Int] = [:]
    private var hasNoCommentEnd = false

    /// Nothing closes at or after the line `end`.
    init(in text: TextFile, before end: Int) {
        self.text = text
        self.end = end
    }

    /// The line after the code or comment that starts at `index`, or nil if none does.
    mutating func skip(_ line: MarkdownLine, at index: Int, findings: inout [Finding]) -> Int? {
        var cursor = line.listItem.flatMap { $0.box == nil ? $0.text : nil } ?? line.content
        let span = cursor.index..<cursor.end
        if cursor.take("<!--") {
            if let last = hasNoCommentEnd ? nil : commentEnd(from: index) {
                if let finding = NearMiss.comment(index...last, in: text) { findings.append(finding) }
                return last == index ? nil : last + 1
            }
            hasNoCommentEnd = true
            findings.append(.error(span, Refusal("this comment is never closed", help: "end it with -->")))
            return index + 1
        }
        guard let fence = Fence(&cursor, quotes: line.quotes),
            fence.character == UInt8(ascii: "~") || !cursor.bytes[cursor.index..<cursor.end].contains(fence.character)
        else { return nil }
        var next = max(index + 1, unclosed[fence] ?? 0)
        while next < end, case let other = MarkdownLine(text.cursor(on: next), maxQuotes: line.quotes),
            other.quotes == line.quotes
        {
            next += 1
            if fence.isClosed(by: other) { return next }
        }
        unclosed[fence] = next
        let spelt = String(repeating: Character(Unicode.Scalar(fence.character)), count: fence.length)
        let reason = Refusal(
            "this code fence is never closed",
            help: "end it with a line of \(spelt); until then what follows is read as usual")
        findings.append(.error(span, reason))
        return index + 1
    }

    private func commentEnd(from index: Int) -> Int? {
        (index..<end).first {
            var cursor = text.cursor(on: $0)
            return cursor.skip(past: "-->")
        }
    }
}

private struct Fence: Hashable {
    /// Longer fences all count as this long.
    private static let longest = 12

    let character: UInt8
    let length: Int
    let quotes: Int

    init?(_ cursor: inout Cursor, quotes: Int) {
        guard let character = cursor.next, character.isOne(of: "`~") else { return nil }
        self.character = character
        self.quotes = quotes
        length = min(cursor.take { $0 == character }.count, Self.longest)
        guard length >= 3 else { return nil }
    }

    func isClosed(by line: MarkdownLine) -> Bool {
        var cursor = line.content
        guard let other = Fence(&cursor, quotes: quotes), other.character == character, other.length >= length else {
            return false
        }
        cursor.skipSpaces()
        return cursor.isAtEnd
    }
}
