import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// Gives a task's line new field values with the smallest splices, so that the rest of it stays as it was typed.
struct TaskLineRewriter {
    private let item: MarkdownLine.ListItem
    private let parsed: TaskLineTokens
    private let context: FieldContext
    private var splices: [TextFile.Splice] = []
    /// Indices in `tokens`.
    private var removedTokens: Set<Int> = []

    /// Returns `line` changed so that it parses as `fields`, or nil if the fields cannot be written that way.
    static func rewrite(_ line: [UInt8], to fields: TaskFields, context: FieldContext) -> [UInt8]? {
        // Adding or removing a field can change how the title next to it parses. If so, the second attempt rewrites
        // the title with every possible escape.
        for escapesFully in [false, true] {
            guard var rewriter = TaskLineRewriter(line, context: context) else { return nil }
            let result = line.applying(rewriter.makeSplices(for: fields, escapingTitleFully: escapesFully))
            if let actual = parse(result, context: context), result.count <= SizeLimits.lineBytes,
                isEquivalent(actual, to: fields)
            {
                return result
            }
        }
        return nil
    }

    /// Returns the line that `rewrite` would make from a bare title, and its parsed fields, at a third of the cost.
    /// Returns nil if the line needs more care, as when a field would change how the title parses.
    static func makeNewTask(_ fields: TaskFields, context: FieldContext) -> (line: [UInt8], fields: TaskFields)? {
        // A title with these bytes may end in a field of Obsidian Tasks, which must stay last.
        guard !fields.title.utf8.contains(where: { $0 == 0xF0 || $0 == 0xE2 || $0.isOne(of: ":") }) else { return nil }
        var line = Array("- [".utf8) + fields.checkbox.mark + "] ".utf8
        if let time = TaskField.time.formattedValue(in: fields, context: context) { line += (time + " ").utf8 }
        line += TitleEscaper.escape(fields.title)
        for field in TaskField.allCases.dropFirst() {
            if case .tag = field {
                for tag in fields.tags.removingDuplicates(by: \.folded) { line += (" " + field.prefix + tag).utf8 }
            } else if let value = field.formattedValue(in: fields, context: context) {
                line += (" " + field.prefix + value).utf8
            }
        }
        guard line.count <= SizeLimits.lineBytes, let actual = parse(line, context: context),
            isEquivalent(actual, to: fields)
        else { return nil }
        return (line, actual)
    }

    /// Parses a whole line, with its marker and checkbox. Returns nil if the line is not a task or an event.
    static func parse(_ line: [UInt8], context: FieldContext) -> TaskFields? {
        TaskLineRewriter(line, context: context)?.parsed.fields
    }

    /// Returns splices that remove each token with the space before it, or at the start of the line, the space after.
    static func splices(removing indices: Set<Int>, from tokens: [TaskLineTokens.Token]) -> [TextFile.Splice] {
        let firstKept = tokens.indices.first { !indices.contains($0) } ?? 0
        return indices.map { index in
            if index < firstKept {
                TextFile.Splice(range: tokens[index].range.lowerBound..<tokens[index + 1].range.lowerBound)
            } else {
                TextFile.Splice(range: tokens[max(index - 1, 0)].range.upperBound..<tokens[index].range.upperBound)
            }
        }
    }

    /// Ignores what a rewrite does not control: comments, invalid fields, and the order and letter case of tags.
    private static func isEquivalent(_ actual: TaskFields, to expected: TaskFields) -> Bool {
        guard Set(actual.tags.map(\.folded)) == Set(expected.tags.map(\.folded)) else { return false }
        var actual = actual
        actual.tags = expected.tags
        actual.unparsedFields = expected.unparsedFields
        actual.comments = expected.comments
        return actual == expected
    }

    private init?(_ line: [UInt8], context: FieldContext) {
        guard let item = MarkdownLine(ByteScanner(line)).listItem, item.checkbox != nil || context.isEvent else {
            return nil
        }
        self.item = item
        self.context = context
        parsed = TaskLineTokens(item: item, context: context)
    }

    private var tokens: [TaskLineTokens.Token] { parsed.tokens }

    private mutating func makeSplices(for fields: TaskFields, escapingTitleFully: Bool) -> [TextFile.Splice] {
        setCheckbox(fields.checkbox)
        for field in TaskField.allCases {
            if field == .tag {
                setTags(fields.tags)
            } else if field.formattedValue(in: parsed.fields) != field.formattedValue(in: fields) {
                set(field, from: fields)
            }
        }
        if escapingTitleFully || fields.title != parsed.fields.title {
            setTitle(TitleEscaper.escape(fields.title, fully: escapingTitleFully))
        }
        return splices + Self.splices(removing: removedTokens, from: tokens)
    }

    private mutating func setCheckbox(_ value: Checkbox) {
        guard value != parsed.fields.checkbox else { return }
        if let checkbox = item.checkbox {
            splices.append(TextFile.Splice(range: checkbox.mark, bytes: value.mark))
        } else {
            splices.append(.inserting("[".utf8 + value.mark + "] ".utf8, at: item.text.index))
        }
    }

    /// Puts the whole title where its first word was.
    private mutating func setTitle(_ bytes: [UInt8]) {
        let words = tokens.indices.filter { tokens[$0].kind == .word }
        guard let first = words.first else { return }
        splices.append(TextFile.Splice(range: tokens[first].range, bytes: bytes))
        removedTokens.formUnion(words.dropFirst())
    }

    private mutating func set(_ field: TaskField, from fields: TaskFields) {
        let existing = tokens.indices.filter { tokens[$0].kind.field == field }
        guard let value = field.formattedValue(in: fields, context: context) else {
            return removedTokens.formUnion(existing)
        }
        guard let last = existing.last else { return insert(field, value: value) }
        removedTokens.formUnion(existing.dropLast())
        let token = tokens[last]
        // An Obsidian sign stays if it can express the new value, and a valid field keeps its key as it was typed.
        if token.isObsidianSign, let signValue = Self.obsidianValue(of: field, value: value, in: fields) {
            replace(token.valueRange, with: signValue)
        } else if !token.isObsidianSign, token.kind == .field(field) {
            replace(token.valueRange, with: value)
        } else if token.isObsidianSign {
            removedTokens.insert(last)
            insert(field, value: value)
        } else {
            replace(token.range, with: field.prefix + value)
        }
    }

    /// Returns a value in the form of Obsidian Tasks, which has only priorities and plain dates.
    private static func obsidianValue(of field: TaskField, value: String, in fields: TaskFields) -> String? {
        field == .priority ? fields.priority?.obsidianSign : (try? Day.parse(value, order: nil))?.description
    }

    private mutating func setTags(_ tags: [String]) {
        let wanted = Set(tags.map(\.folded))
        for (index, token) in tokens.enumerated() where token.kind == .field(.tag) {
            if !wanted.contains(item.text.normalizedText(in: token.valueRange).folded) { removedTokens.insert(index) }
        }
        var present = Set(parsed.fields.tags.map(\.folded))
        for tag in tags where present.insert(tag.folded).inserted { insert(.tag, value: tag) }
    }

    private mutating func replace(_ range: Range<Int>, with text: String) {
        splices.append(TextFile.Splice(range: range, bytes: Array(text.utf8)))
    }

    /// The index of the first of the Tasks plugin's fields at the end of the line. To Dayfold, some of them are words.
    private var firstObsidianSign: Int? {
        var first: Int?
        var wordsSinceSign = 0
        for index in tokens.indices.dropFirst().reversed() {
            var scanner = ByteScanner(item.text.bytes, tokens[index].range)
            let valueLength = tokens[index].isObsidianSign ? 0 : scanner.takeOtherObsidianField()
            if let valueLength {
                guard wordsSinceSign <= valueLength else { break }
                first = index
                wordsSinceSign = 0
            } else if tokens[index].kind == .word {
                wordsSinceSign += 1
            }
        }
        return first
    }

    /// Inserts a time range before the title, and any other field after it in writing order. Obsidian parses its signs
    /// from the end of the line, so only the id may follow them.
    private mutating func insert(_ field: TaskField, value: String) {
        let text = field.prefix + value
        guard field != .time else { return splices.append(.inserting((text + " ").utf8, at: item.text.index)) }
        let firstSign = field == .id ? tokens.endIndex : firstObsidianSign ?? tokens.endIndex
        let afterTitle = (tokens[..<firstSign].lastIndex { $0.kind == .word } ?? 0) + 1
        let following = tokens.indices.dropFirst(afterTitle).first { index in
            let order = tokens[index].kind.field?.writingOrder ?? 0
            return field != .id && (index >= firstSign || order > field.writingOrder)
        }
        let offset = following.map { tokens[$0 - 1].range.upperBound } ?? item.text.end
        splices.append(.inserting((" " + text).utf8, at: offset))
    }
}
