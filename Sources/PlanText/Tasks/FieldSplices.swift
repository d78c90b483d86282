import PlanModel

/// The smallest splices that make a task's line say something else.
struct FieldSplices {
    private let item: MarkdownLine.ListItem
    private let spelt: SpeltFields
    private let context: FieldContext
    private var splices: [TextFile.Splice] = []
    private var removed: Set<Int> = []

    /// `line` as it reads `fields` in `context`, or nil if there is no such way to write it.
    static func rewrite(_ line: [UInt8], to fields: TaskFields, context: FieldContext) -> [UInt8]? {
        // A field that comes or goes can change how the title next to it reads. Then that is written afresh.
        for respellsTitle in [false, true] {
            guard var splices = FieldSplices(line, context: context) else { return nil }
            let result = line.applying(splices.make(fields, respellsTitle: respellsTitle))
            if var reading = read(result, context: context), result.count <= ReadingLimits.lineBytes {
                (reading.unread, reading.comments) = (fields.unread, fields.comments)
                if Set(reading.tags.map(\.folded)) == Set(fields.tags.map(\.folded)) { reading.tags = fields.tags }
                if reading == fields { return result }
            }
        }
        return nil
    }

    static func read(_ line: [UInt8], context: FieldContext) -> TaskFields? {
        guard let splices = FieldSplices(line, context: context) else { return nil }
        var fields = splices.spelt.fields
        fields.box = splices.item.box?.value ?? .open
        return fields
    }

    private init?(_ line: [UInt8], context: FieldContext) {
        guard let item = MarkdownLine(Cursor(line)).listItem, item.box != nil || context.isEvent else { return nil }
        self.item = item
        self.context = context
        spelt = SpeltFields(item.text, context: context)
    }

    private var tokens: [SpeltFields.Token] { spelt.tokens }

    private mutating func make(_ fields: TaskFields, respellsTitle: Bool) -> [TextFile.Splice] {
        if let box = item.box, box.value != fields.box {
            splices.append(.init(range: box.mark, bytes: fields.box.mark))
        } else if item.box == nil, fields.box != .open {
            splices.append(
                .init(range: item.text.index..<item.text.index, bytes: "[".utf8 + fields.box.mark + "] ".utf8))
        }
        for field in Field.allCases {
            if field == .tag {
                setTags(fields.tags)
            } else if field.value(in: spelt.fields) != field.value(in: fields) {
                set(field, to: fields)
            }
        }
        let words = tokens.indices.filter { tokens[$0].kind == .word }
        if let first = words.first, respellsTitle || fields.title != spelt.fields.title {
            let bytes = TitleSpelling.spell(fields.title, everyCandidate: respellsTitle)
            splices.append(.init(range: tokens[first].range, bytes: bytes))
            removed.formUnion(words.dropFirst())
        }
        return splices + Self.removing(removed, from: tokens)
    }

    /// A token goes with the space before it; at the start of the line, with the space after it.
    static func removing(_ removed: Set<Int>, from tokens: [SpeltFields.Token]) -> [TextFile.Splice] {
        let firstKept = tokens.indices.first { !removed.contains($0) } ?? 0
        return removed.map { index in
            .init(
                range: index < firstKept
                    ? tokens[index].range.lowerBound..<tokens[index + 1].range.lowerBound
                    : tokens[max(index - 1, 0)].range.upperBound..<tokens[index].range.upperBound)
        }
    }

    private mutating func set(_ field: Field, to fields: TaskFields) {
        let existing = tokens.indices.filter { tokens[$0].kind.field == field }
        guard let value = field.value(in: fields, context: context) else { return removed.formUnion(existing) }
        guard let last = existing.last else { return insert(field.lead + value, as: field) }
        removed.formUnion(existing.dropLast())
        let token = tokens[last]
        // An Obsidian sign is kept wherever it can say the new value.
        let signed = field == .priority ? fields.priority?.sign : (try? Day.read(value, order: nil))?.description
        let keepsLead = token.isSign ? signed != nil : token.kind == .field(field)
        let text = !keepsLead ? field.lead + value : token.isSign ? signed ?? value : value
        let start = keepsLead ? token.valueStart : token.range.lowerBound
        splices.append(.init(range: start..<token.range.upperBound, bytes: Array(text.utf8)))
    }

    private mutating func setTags(_ tags: [String]) {
        let wanted = Set(tags.map(\.folded))
        for (index, token) in tokens.enumerated() where token.kind == .field(.tag) {
            if !wanted.contains(item.text.plainText(token.valueStart..<token.range.upperBound).folded) {
                removed.insert(index)
            }
        }
        var present = Set(spelt.fields.tags.map(\.folded))
        for tag in tags where present.insert(tag.folded).inserted { insert("#" + tag, as: .tag) }
    }

    /// In the order of `Field`, after the title. Obsidian reads its signs from the end, so only the id follows them.
    private mutating func insert(_ text: String, as field: Field) {
        guard field != .window else {
            return splices.append(.init(range: item.text.index..<item.text.index, bytes: Array((text + " ").utf8)))
        }
        let afterTitle = (tokens.lastIndex { $0.kind == .word } ?? 0) + 1
        let next = tokens.indices.dropFirst(afterTitle).first {
            field != .id && (tokens[$0].isSign || tokens[$0].kind.field?.rank ?? 0 > field.rank)
        }
        let offset = next.map { tokens[$0 - 1].range.upperBound } ?? item.text.end
        splices.append(.init(range: offset..<offset, bytes: Array((" " + text).utf8)))
    }
}
