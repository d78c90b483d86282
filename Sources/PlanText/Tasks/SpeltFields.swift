import PlanModel

/// The text after a task's box, cut into the words of its title and its fields.
struct SpeltFields {
    struct Token {
        enum Kind: Equatable {
            case word, comment
            case field(Field)
            /// A field whose value could not be read.
            case unread(Field)

            var field: Field? {
                switch self {
                case .field(let field), .unread(let field): field
                case .word, .comment: nil
                }
            }
        }

        var kind: Kind
        let range: Range<Int>
        /// Where its value starts.
        var valueStart: Int
        var isSign = false
    }

    /// How many mistakes in one line are reported.
    private static let findingsLimit = 8

    var fields = TaskFields(title: "")
    private(set) var tokens: [Token] = []
    private(set) var findings: [Finding] = []
    private var cursor: Cursor
    private let context: FieldContext

    private var mayHoldComment = true

    init(_ text: Cursor, context: FieldContext) {
        cursor = text
        self.context = context

        var spans = CodeSpans()
        while !cursor.isAtEnd {
            let start = cursor.index
            if let token = takeField() {
                append(token)
            } else {
                cursor.index = start
                spans.skipWord(&cursor)
                tokens.append(Token(kind: .word, range: start..<cursor.index, valueStart: start))
            }
            cursor.skipSpaces()
        }
        if fields.tags.count > 1 {
            var seen: Set<String> = []
            fields.tags.removeAll { !seen.insert($0.folded).inserted }
        }
        fields.title = title()
    }

    private mutating func append(_ token: Token) {
        if case .field(let field) = token.kind, field != .tag,
            let earlier = tokens.lastIndex(where: { $0.kind == token.kind })
        {
            if field == .id {
                tokens[earlier].kind = .word
            } else if !token.isSign {
                report(
                    .warning(
                        tokens[earlier].range,
                        Refusal("this line has \(field.rawValue) twice; the last one counts", help: "remove one")))
            }
        }
        tokens.append(token)
    }

    private mutating func report(_ finding: Finding) {
        if findings.count < Self.findingsLimit { findings.append(finding) }
    }

    private mutating func takeField() -> Token? {
        let start = cursor.index
        if mayHoldComment, cursor.take("<!--") {
            mayHoldComment = cursor.skip(past: "-->")
            guard mayHoldComment else { return nil }
            fields.comments.append(cursor.plainText(start..<cursor.index))
            return Token(kind: .comment, range: start..<cursor.index, valueStart: start)
        }
        if let sign = cursor.takeSign() { return takeValue(of: sign, from: start) }
        guard let field = tokens.isEmpty && cursor.next?.isDigit == true ? .window : cursor.takeLead(),
            field != .until || context.isEvent
        else { return nil }
        let valueStart = cursor.index
        do {
            if try field.read(&cursor, into: &fields, context: context) {
                return Token(kind: .field(field), range: start..<cursor.index, valueStart: valueStart)
            }
            cursor.index = valueStart
            return misread(field, from: start)
        } catch {
            cursor.skipWord()
            guard field == .window else { return unread(field, start..<cursor.index, valueStart: valueStart, error) }
            report(.warning(start..<cursor.index, error))
            return nil
        }
    }

    private mutating func takeValue(of sign: ObsidianSign, from start: Int) -> Token? {
        switch sign {
        case .priority(let priority):
            guard cursor.isAtWordEnd else { return nil }
            fields.priority = priority
            return Token(kind: .field(.priority), range: start..<cursor.index, valueStart: start, isSign: true)
        case .date(let field):
            cursor.skipSpaces()
            let valueStart = cursor.index
            let earlierWait = fields.wait
            do {
                guard try field.read(&cursor, into: &fields, context: FieldContext(dateOrder: context.dateOrder)) else {
                    return nil
                }
            } catch {
                cursor.skipWord()
                return unread(field, start..<cursor.index, valueStart: valueStart, error)
            }
            // With both a start and a scheduled date, it waits for the later one.
            if case .until(let earlier) = earlierWait, fields.wait?.isOver(on: earlier) == true {
                fields.wait = earlierWait
            }
            return Token(kind: .field(field), range: start..<cursor.index, valueStart: valueStart, isSign: true)
        }
    }

    /// Decides what a key with a value of the wrong form is. `from:Alice` is text; `due:31.12` is a mistake.
    private mutating func misread(_ field: Field, from start: Int) -> Token? {
        guard field.isStamp || [.due, .wait, .until, .spent, .remind, .carry].contains(field) else { return nil }
        let valueStart = cursor.index
        // A stamp that was pasted into a file with no day has lost its date, and is merely kept.
        if field.isStamp, context.day == nil, (try? cursor.takeTime()) != nil, cursor.isAtWordEnd {
            return Token(kind: .unread(field), range: start..<cursor.index, valueStart: valueStart)
        }
        cursor.index = valueStart
        let startsWithDigit = cursor.next?.isDigit == true
        cursor.skipWord()
        let range = start..<cursor.index
        let help = "write it like \(field.lead)\(field.example), or put a \\ before it to keep it as text"
        let reason = Refusal("\(cursor.text(range).quoted) is not a value that \(field.lead) takes", help: help)
        if startsWithDigit { return unread(field, range, valueStart: valueStart, reason) }
        if cursor.index == valueStart {
            cursor.skipSpaces()
            if cursor.next?.isDigit == true, (try? cursor.takeDate(order: .dayFirst)) != nil {
                report(
                    .warning(start..<cursor.index, Refusal("a space after \(field.lead) makes this text", help: help)))
            }
        } else if !field.isStamp {
            report(.warning(range, reason))
        }
        return nil
    }

    private mutating func unread(_ field: Field, _ range: Range<Int>, valueStart: Int, _ reason: Refusal) -> Token {
        report(.error(range, reason))
        fields.unread.append(cursor.plainText(range))
        return Token(kind: .unread(field), range: range, valueStart: valueStart)
    }

    /// Neighbouring words keep the spaces between them.
    private func title() -> String {
        var title: [UInt8] = []
        for (index, token) in tokens.enumerated() where token.kind == .word {
            let isEscaped =
                cursor.bytes[token.range.lowerBound] == UInt8(ascii: "\\")
                && TitleSpelling.canBeEscaped(Cursor(cursor.bytes, token.range), isFirst: title.isEmpty)
            if index > 0, tokens[index - 1].kind == .word {
                title += cursor.bytes[tokens[index - 1].range.upperBound..<token.range.lowerBound]
            } else if !title.isEmpty {
                title.append(.space)
            }
            title += cursor.bytes[token.range.dropFirst(isEscaped ? 1 : 0)]
        }
        return Cursor(title).plainText(title.indices)
    }
}

extension Cursor {
    /// The sign or the key and colon that start a field.
    mutating func takeLead() -> Field? {
        if take("#") { return .tag }
        if take("^") { return .id }
        if take("!") { return .priority }
        if take("~") { return .estimate }
        return maybe { cursor in
            let key = cursor.take(while: \.isLetter)
            return cursor.take(":") ? Field(key: cursor.text(key).folded) : nil
        }
    }
}
