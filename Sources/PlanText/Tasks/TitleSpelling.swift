import PlanModel

/// Writes a title so that it reads back as that title, with a backslash before each word that would be a field.
enum TitleSpelling {
    /// How far a field is looked for. One that is longer shows when the line is read back, and is escaped then.
    private static let lookahead = 100

    /// Whether a backslash before this word is an escape. Before any other word it is part of the title.
    static func canBeEscaped(_ word: Cursor, isFirst: Bool) -> Bool {
        var word = word
        word.take { $0.isOne(of: "\\") }
        if word.takeLead() != nil || word.takeSign() != nil || word.take("<!--") { return true }
        // The first word could be a time, or could run on from one.
        return isFirst
            && (word.next?.isDigit == true || word.takeDash() || ["am", "pm", "a", "p"].contains(word.takeLetters()))
    }

    /// With `everyCandidate`, words are escaped that would be text in a line of their own.
    static func spell(_ title: String, everyCandidate: Bool = false) -> [UInt8] {
        let bytes = Array(title.utf8)
        var cursor = Cursor(bytes)
        var spelt: [UInt8] = []
        var spans = CodeSpans()
        while !cursor.isAtEnd {
            let start = cursor.index
            spans.skipWord(&cursor)
            if canBeEscaped(Cursor(bytes, start..<cursor.index), isFirst: start == 0),
                everyCandidate || bytes[start] == UInt8(ascii: "\\")
                    || isSpecial(bytes[start...].prefix(lookahead), isFirst: start == 0)
            {
                spelt.append(UInt8(ascii: "\\"))
            }
            cursor.skipSpaces()
            spelt += bytes[start..<cursor.index]
        }
        return spelt
    }

    /// Whether the first word of `rest` would be anything but plain text, with no warning either.
    private static func isSpecial(_ rest: ArraySlice<UInt8>, isFirst: Bool) -> Bool {
        let lead = isFirst ? [] : Array("x ".utf8)
        let spelt = SpeltFields(Cursor(lead + rest), context: FieldContext())
        return spelt.tokens.contains { $0.range.lowerBound == lead.count && $0.kind != .word }
            || spelt.findings.contains { $0.span.lowerBound == lead.count } || rest.starts(with: "<!--".utf8)
            || rest.first == UInt8(ascii: "^") && TaskID.isSpelt(rest.dropFirst().prefix { $0 != .space })
    }
}
