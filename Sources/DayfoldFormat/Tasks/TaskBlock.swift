import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// The lines of a task or an event, copied out of their file to be changed or moved. A change keeps every byte that it
/// does not concern.
package struct TaskBlock: Sendable {
    /// The list item and then its body, without line endings.
    var lines: [[UInt8]]
    private var context: FieldContext
    /// The path of the file that the block's links are relative to.
    private(set) var path: String
    package private(set) var fields: TaskFields
    /// How many of the lines were too long to be read in the file that they came from. They can still be moved.
    private(set) var originalOverlongLineCount = 0

    package init(_ task: TaskLine, in markdown: MarkdownFile, isEvent: Bool = false) {
        let lines = markdown.lineRange(of: task).map { markdown.text[$0] }
        self.init(lines: lines, fields: task.fields, in: markdown, isEvent: isEvent)
        originalOverlongLineCount = lines.count { $0.count > SizeLimits.lineBytes }
    }

    /// Creates a new task or event for a file.
    package init(_ fields: TaskFields, for markdown: MarkdownFile, isEvent: Bool = false) throws(PlanError) {
        if !isEvent,
            let new = TaskLineRewriter.makeNewTask(
                fields, context: FieldContext(day: markdown.file.day, options: markdown.options, isEvent: false))
        {
            self.init(lines: [new.line], fields: new.fields, in: markdown)
            return
        }
        // An event needs a checkbox only if its title would otherwise open a code fence.
        let hasCheckbox = !isEvent || ["```", "~~~"].contains(where: fields.title.hasPrefix)
        let firstLine = Array((hasCheckbox ? "- [ ] " : "- ").utf8) + TitleEscaper.escape(fields.title)
        self.init(lines: [firstLine], fields: fields, in: markdown, isEvent: isEvent)
        try writeFields()
    }

    /// Creates the lines of an occurrence that is not written in any file yet.
    package init(materializing occurrence: TaskLine, for markdown: MarkdownFile, isEvent: Bool = false)
        throws(PlanError)
    {
        try self.init(occurrence.fields, for: markdown, isEvent: isEvent)
        append(notes: occurrence.notes[...], subtasks: occurrence.subtasks[...])
    }

    init(lines: [[UInt8]], fields: TaskFields, in markdown: MarkdownFile, isEvent: Bool = false) {
        self.lines = lines
        self.fields = fields
        context = FieldContext(day: markdown.file.day, options: markdown.options, isEvent: isEvent)
        path = markdown.path
    }

    package func hasSameBytes(as other: TaskBlock) -> Bool { lines == other.lines }

    var head: MarkdownLine { MarkdownLine(ByteScanner(lines[0])) }
    var body: TaskBody { TaskBody(below: 0, head, in: TextFile(lines: lines)) }

    /// Changes the fields and rewrites the first line. Throws if that line would not parse back to the same values.
    package mutating func update(_ change: (inout TaskFields) -> Void) throws(PlanError) {
        change(&fields)
        try writeFields()
    }

    /// Removes whatever was typed for these fields and could not be parsed.
    package mutating func removeInvalidFields(_ names: [TaskField]) throws(PlanError) {
        guard let text = head.listItem?.text else { return }
        let tokens = TaskLineTokens(text, context: context).tokens
        let invalid = tokens.indices.filter { index in names.contains { tokens[index].kind == .invalid($0) } }
        lines[0] = lines[0].applying(TaskLineRewriter.splices(removing: Set(invalid), from: tokens))
        try writeFields()
    }

    /// Reduces the block to `[>] Title ^id`, the line that a moved task leaves behind.
    package mutating func reduceToTrace(id: String) throws(PlanError) {
        let titleStart = head.listItem?.text.index ?? 0
        lines = [lines[0][..<titleStart] + TitleEscaper.escape(fields.title)]
        fields = TaskFields(title: fields.title)
        fields.checkbox = .movedOn
        fields.id = id
        try writeFields()
    }

    package mutating func removeBody() {
        lines.removeSubrange(1...)
    }

    /// Prepares the block for another file, where its timestamps need their dates and its links other relative paths.
    package mutating func transfer(to markdown: MarkdownFile) throws(PlanError) {
        rebaseLinks(to: markdown.path)
        fields = TaskLineRewriter.parse(lines[0], context: context) ?? fields
        context.day = markdown.file.day
        // A timestamp that had lost its date takes the new file's day, which is better than dropping it.
        let reparsed = TaskLineRewriter.parse(lines[0], context: context)
        for timestamp in [\TaskFields.addedAt, \.startedAt, \.doneAt, \.movedAt, \.reopenedAt, \.movedFrom]
        where fields[keyPath: timestamp] == nil {
            fields[keyPath: timestamp] = reparsed?[keyPath: timestamp]
        }
        try writeFields()
    }

    /// Returns the block's lines with the marker and the indent of another list.
    func lines(in style: ListItemStyle) -> [[UInt8]] {
        let head = head
        let oldPrefix = lines[0][..<head.content.index]
        let firstLine = style.prefix + style.marker + lines[0][(head.listItem?.marker.upperBound ?? 0)...]
        if oldPrefix.elementsEqual(style.prefix) { return [firstLine] + lines.dropFirst() }
        let children = lines.dropFirst().map { MarkdownLine(ByteScanner($0), maxQuoteDepth: head.quoteDepth) }
        // Swapping the prefix could reorder indents that mix tabs and spaces, so those are rewritten as spaces.
        let mixesIndents = Set(children.lazy.flatMap(\.indentBytes)).count > 1
        let canSwapPrefix =
            !mixesIndents && children.allSatisfy { $0.isBlank || $0.content.bytes.starts(with: oldPrefix) }
        let blankLine = Self.blankLine(withPrefix: style.prefix)
        let bodyLines: [[UInt8]] = children.map { child in
            let bytes = child.content.bytes
            if child.isBlank { return blankLine }
            if canSwapPrefix { return style.prefix + bytes.dropFirst(oldPrefix.count) }
            return style.prefix + repeatElement(.space, count: child.indent - head.indent)
                + bytes[child.content.index...]
        }
        return [firstLine] + bodyLines
    }

    /// Returns a prefix without trailing spaces. A blank line in a block quote still needs the quote markers.
    static func blankLine(withPrefix prefix: [UInt8]) -> [UInt8] {
        var scanner = ByteScanner(prefix)
        scanner.trimEnd()
        return Array(prefix[..<scanner.end])
    }

    /// Rewrites the first line to match `fields`, and then takes `fields` from the new line.
    private mutating func writeFields() throws(PlanError) {
        guard let line = TaskLineRewriter.rewrite(lines[0], to: fields, context: context),
            let reparsed = TaskLineRewriter.parse(line, context: context)
        else {
            throw PlanError(
                "\(fields.title.quoted) cannot be written so that it reads back the same",
                help: "nothing was written; leave quotes and backticks out of its fields, or use an editor")
        }
        lines[0] = line
        fields = reparsed
    }

    /// Adjusts the links outside code blocks and comment blocks for a file at `newPath`.
    mutating func rebaseLinks(to newPath: String) {
        lines = MarkdownLinks.rebase(TextFile(lines: lines), from: path, to: newPath)
        path = newPath
    }
}
