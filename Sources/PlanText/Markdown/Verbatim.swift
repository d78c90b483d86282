import PlanModel

/// Finds fenced code and HTML comments, whose lines are kept and ignored.
///
/// One that is left open costs only its own line: to hide the rest of the file would hide tasks.
struct Verbatim {
    private let text: TextFile
    private let end: Int
    /// For each fence character, the shortest fence that is known to have no closer. It keeps the search linear.
    private var unclosedFences: [UInt8: Int] = [:]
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
        guard let (character, length) = Self.takeFence(&cursor),
            character == UInt8(ascii: "~") || !cursor.bytes[cursor.index..<cursor.end].contains(character)
        else { return nil }
        if length < unclosedFences[character] ?? .max {
            if let last = (index + 1..<end).first(where: { closes($0, character, length, quotes: line.quotes) }) {
                return last + 1
            }
            unclosedFences[character] = length
        }
        let fence = String(repeating: Character(Unicode.Scalar(character)), count: min(length, 20))
        let reason = Refusal(
            "this code fence is never closed",
            help: "end it with a line of \(fence); until then what follows is read as usual")
        findings.append(.error(span, reason))
        return index + 1
    }

    private func commentEnd(from index: Int) -> Int? {
        (index..<end).first {
            var cursor = text.cursor(on: $0)
            return cursor.skip(past: "-->")
        }
    }

    private func closes(_ index: Int, _ character: UInt8, _ length: Int, quotes: Int) -> Bool {
        var cursor = MarkdownLine(text.cursor(on: index), maxQuotes: quotes).content
        guard let fence = Self.takeFence(&cursor), fence.character == character, fence.length >= length else {
            return false
        }
        cursor.skipSpaces()
        return cursor.isAtEnd
    }

    private static func takeFence(_ cursor: inout Cursor) -> (character: UInt8, length: Int)? {
        guard let character = cursor.next, character.isOne(of: "`~") else { return nil }
        let length = cursor.take { $0 == character }.count
        return length >= 3 ? (character, length) : nil
    }
}
