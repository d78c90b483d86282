import PlanModel

/// A task's or an event's lines, taken out of their page to be changed or moved. Bytes that no change concerns stay as they were.
package struct TaskBlock {
    var lines: [[UInt8]]
    private var context: FieldContext
    private(set) var path: String
    package private(set) var fields: TaskFields

    package init(_ task: TaskLine, in page: Page, isEvent: Bool = false) {
        lines = page.extent(of: task).map { page.text[$0] }
        context = page.context
        context.isEvent = isEvent
        path = page.path
        fields = task.fields
    }

    /// A new task or event for `page`.
    package init(_ fields: TaskFields, for page: Page, isEvent: Bool = false) throws(Refusal) {
        lines = [Array((isEvent ? "- " : "- [ ] ").utf8) + TitleSpelling.spell(fields.title)]
        context = page.context
        context.isEvent = isEvent
        path = page.path
        self.fields = fields
        try update { _ in }
    }

    /// The lines of an occurrence that has none yet.
    package init(writing line: TaskLine, for page: Page, isEvent: Bool = false) throws(Refusal) {
        try self.init(line.fields, for: page, isEvent: isEvent)
        adopt(notes: line.notes[...], subtasks: line.subtasks[...])
    }

    package func hasSameBytes(as other: TaskBlock) -> Bool { lines == other.lines }

    var head: MarkdownLine { MarkdownLine(Cursor(lines[0])) }
    var body: TaskBody { TaskBody(below: 0, head, in: TextFile(lines: lines)) }

    package mutating func update(_ change: (inout TaskFields) -> Void) throws(Refusal) {
        change(&fields)
        guard let line = FieldSplices.rewrite(lines[0], to: fields, context: context),
            let reading = FieldSplices.read(line, context: context)
        else {
            throw Refusal(
                "\(fields.title.quoted) cannot be written so that it reads back the same",
                help: "nothing was written; leave quotes and backticks out of its place and project, or use an editor")
        }
        (lines[0], fields) = (line, reading)
    }

    /// Takes away what was typed for these fields and could not be read.
    package mutating func removeUnread(_ names: [Field]) throws(Refusal) {
        guard let text = head.listItem?.text else { return }
        let tokens = SpeltFields(text, context: context).tokens
        let unread = tokens.indices.filter { index in names.contains { tokens[index].kind == .unread($0) } }
        lines[0] = lines[0].applying(FieldSplices.removing(Set(unread), from: tokens))
        try update { _ in }
    }

    /// Only `[>] Title ^id` stays of it.
    package mutating func reduceToTrace(id: String) throws(Refusal) {
        let start = head.listItem?.text.index ?? 0
        lines = [lines[0][..<start] + TitleSpelling.spell(fields.title)]
        try update {
            $0 = TaskFields(title: $0.title)
            ($0.box, $0.id) = (.movedOn, id)
        }
    }

    package mutating func removeBody() {
        lines.removeSubrange(1...)
    }

    /// Readies it for another page, where its stamps need their dates and its links another way up.
    package mutating func transfer(to page: Page) throws(Refusal) {
        let text = TextFile(lines: lines)
        var (verbatim, findings, index) = (Verbatim(in: text, before: lines.count), [Finding](), 0)
        while index < lines.count {
            let line = MarkdownLine(text.cursor(on: index))
            let end = verbatim.skip(line, at: index, findings: &findings)
            if end == nil { lines[index] = Links.rebase(lines[index], from: path, to: page.path) }
            index = end ?? index + 1
        }
        let before = FieldSplices.read(lines[0], context: context) ?? fields
        (context.day, path) = (page.file.day, page.path)
        let after = FieldSplices.read(lines[0], context: context)
        try update { fields in
            fields = before
            // A stamp that had lost its date gets one again in a day's file, which is better than to drop it.
            for stamp in [\TaskFields.added, \.started, \.done, \.moved, \.reopened, \.from]
            where fields[keyPath: stamp] == nil {
                fields[keyPath: stamp] = after?[keyPath: stamp]
            }
        }
    }

    /// Its lines as an item of another list.
    func lines(in style: ItemStyle) -> [[UInt8]] {
        let head = head
        let prefix = lines[0][..<head.content.index]
        let first = style.prefix + style.marker + lines[0][(head.listItem?.marker.upperBound ?? 0)...]
        if prefix.elementsEqual(style.prefix) { return [first] + lines.dropFirst() }
        let children = lines.dropFirst().map { MarkdownLine(Cursor($0), maxQuotes: head.quotes) }
        // Bytes are kept where that keeps the indents in their order; tabs mixed with spaces might not.
        let indents = Set(children.lazy.flatMap { $0.content.bytes[$0.indentStart..<$0.content.index] })
        let keepsBytes =
            indents.count <= 1 && children.allSatisfy { $0.isBlank || $0.content.bytes.starts(with: prefix) }
        var blank = Cursor(style.prefix)
        blank.trimEnd()
        return [first]
            + children.map { child in
                let bytes = child.content.bytes
                if child.isBlank { return Array(style.prefix[..<blank.end]) }
                if keepsBytes { return style.prefix + bytes.dropFirst(prefix.count) }
                return style.prefix + repeatElement(.space, count: child.indent - head.indent)
                    + bytes[child.content.index...]
            }
    }
}
