/// Something wrong in typed text, with its place there.
package struct TextMistake: Error, Equatable, Sendable {
    package let reason: Refusal
    package let excerpt: Problem.Excerpt
}

/// Reads the filter language. `not` binds tightest, then `and`, which may be left out, and then `or`.
package struct FilterReader {
    private struct Token {
        let range: Range<Int>
        /// Without its quotes.
        let text: String
        /// Whether it starts with a quote, which makes it text whatever it says.
        let isQuoted: Bool
    }

    /// Of brackets, and of saved filters within one another.
    private static let nesting = 32
    /// With the saved filters written out, in which every `bytesPerTerm` bytes count as one more.
    private static let (termLimit, bytesPerTerm) = (2000, 50)

    private let source: Cursor
    private let terms: FilterTerms
    private var tokens: ArraySlice<Token> = []
    private var depth: Int
    private var termCount: Int

    /// `fold` gives the form in which text is compared.
    package static func read(_ text: String, _ context: PhraseContext, fold: @escaping (String) -> String)
        throws(TextMistake) -> Filter
    {
        var reader = FilterReader(
            source: Cursor(text.oneLine), terms: FilterTerms(context: context, fold: fold), depth: 0, termCount: 0)
        return try reader.whole()
    }

    private mutating func whole() throws(TextMistake) -> Filter {
        tokens = try split()[...]
        guard !tokens.isEmpty else { return .all([]) }
        let filter = try either()
        guard let extra = tokens.first else { return filter }
        throw mistake(
            extra.range,
            Refusal("this bracket closes nothing", help: "remove it, or put quotes around text that has one"))
    }

    private func split() throws(TextMistake) -> [Token] {
        var (cursor, tokens) = (source, [Token]())
        while !cursor.isAtEnd {
            let start = cursor.index
            var text: [UInt8] = []
            let isSign =
                cursor.bytes[start].isOne(of: "()")
                || (cursor.bytes[start].isOne(of: "-") && cursor.byte(ahead: 1)?.isOne(of: " -") == false)
            if isSign { (text, cursor.index) = ([cursor.bytes[start]], start + 1) }
            while !isSign, let byte = cursor.next, !cursor.isAtWordEnd, !byte.isOne(of: "()") {
                cursor.index += 1
                guard byte.isOne(of: "\"") else {
                    text.append(byte)
                    continue
                }
                let quote = cursor.index - 1
                text += cursor.bytes[cursor.take { !$0.isOne(of: "\"") }]
                guard cursor.take("\"") else {
                    throw mistake(
                        quote..<quote + 1, Refusal("this quote is never closed", help: "add a \" after the words"))
                }
            }
            tokens.append(
                Token(
                    range: start..<cursor.index, text: String(decoding: text, as: UTF8.self),
                    isQuoted: cursor.bytes[start].isOne(of: "\"")))
            cursor.skipSpaces()
        }
        return tokens
    }

    private func isNext(_ words: String...) -> Bool {
        tokens.first.map { !$0.isQuoted && words.contains($0.text.folded) } ?? false
    }

    private mutating func either() throws(TextMistake) -> Filter {
        var parts = [try both()]
        while isNext("or") {
            tokens.removeFirst()
            parts.append(try both())
        }
        return parts.count == 1 ? parts[0] : .any(parts)
    }

    private mutating func both() throws(TextMistake) -> Filter {
        var parts = [try one()]
        while !tokens.isEmpty, !isNext("or", ")") {
            if isNext("and") { tokens.removeFirst() }
            parts.append(try one())
        }
        return parts.count == 1 ? parts[0] : .all(parts)
    }

    private mutating func one() throws(TextMistake) -> Filter {
        guard !isNext("and", "or", ")"), let token = tokens.popFirst() else {
            let help = "add a word or a term such as priority:high; put quotes around and, or and not to look for them"
            throw mistake(
                tokens.first?.range ?? source.end..<source.end,
                Refusal("something to look for is missing here", help: help))
        }
        (depth, termCount) = (depth + 1, termCount + 1)
        defer { depth -= 1 }
        guard depth <= Self.nesting, termCount <= Self.termLimit else {
            throw mistake(
                token.range,
                Refusal(
                    "this filter is nested too deeply, or is too long",
                    help: "simplify it, and let no saved filter name itself"))
        }
        guard !token.text.isEmpty else {
            throw mistake(token.range, Refusal("these quotes are empty", help: "put words in them, or remove them"))
        }
        if token.isQuoted { return .text(terms.fold(token.text)) }
        switch token.text.folded {
        case "-" where tokens.first?.range.lowerBound == token.range.upperBound, "not": return .not(try one())
        case "(":
            let inner = try either()
            guard tokens.popFirst() != nil else {
                throw mistake(
                    token.range, Refusal("this bracket is never closed", help: "add a ) where the group ends"))
            }
            return inner
        case let word where word.first == "@" && word.count > 1: return try saved(token)
        default:
            do { return try terms.read(token.text) } catch { throw mistake(token.range, error) }
        }
    }

    private mutating func saved(_ token: Token) throws(TextMistake) -> Filter {
        let filters = terms.context.settings.filters
        guard let saved = filters.first(where: { [name = token.text.bare] in $0.key == name }) else {
            let help = token.text.suggestion(
                from: filters.prefix(100).map { "@" + $0.name },
                else: "\"dayfold filter\" lists them; put quotes around text that starts with @")
            throw mistake(token.range, Refusal("there is no saved filter \(token.text.quoted)", help: help))
        }
        termCount += saved.text.utf8.count / Self.bytesPerTerm
        var reader = FilterReader(source: Cursor(saved.text), terms: terms, depth: depth, termCount: termCount)
        defer { termCount = reader.termCount }
        return try reader.whole()
    }

    private func mistake(_ range: Range<Int>, _ reason: Refusal) -> TextMistake {
        TextMistake(
            reason: reason,
            excerpt: .init(
                before: source.text(0..<range.lowerBound), marked: source.text(range),
                after: source.text(range.upperBound..<source.end)))
    }
}
