import DayfoldModel

/// A parsed Markdown file of the plan: a day, the Backlog or a project.
package struct MarkdownFile: PlanDocument {
    package let file: PlanFile
    package let text: TextFile
    package let options: ParseOptions
    package internal(set) var diagnostics: [RawDiagnostic] = []
    package internal(set) var tasks: [TaskLine] = []
    package internal(set) var events: [TaskLine] = []
    /// The entries of the habit log, each with the index of its line.
    package internal(set) var habitEntries: [(index: Int, entry: HabitEntry)] = []
    /// The entries of the time log, each with the index of its line.
    package internal(set) var timeEntries: [(index: Int, entry: TimeEntry)] = []
    /// The pinned blocks of the schedule, each with the index of its line. Every one has a start and a length.
    package internal(set) var timeBlocks: [(index: Int, entry: TimeEntry)] = []
    var headings: [Heading] = []
    /// The index of the first line after the front matter.
    var bodyStart = 0

    package var path: String { file.path }

    package init(file: PlanFile, text: TextFile, options: ParseOptions) {
        self = MarkdownParser.parse(MarkdownFile(unparsed: text, file: file, options: options))
    }

    /// Creates the contents of a file that does not exist yet, which are only its title.
    package init(new file: PlanFile, options: ParseOptions) {
        let title = file.day?.longDescription ?? file.project ?? "Backlog"
        self.init(file: file, text: TextFile(lines: [Array("# \(title)".utf8)]), options: options)
    }

    private init(unparsed text: TextFile, file: PlanFile, options: ParseOptions) {
        self.file = file
        self.text = text
        self.options = options
    }

    var fieldContext: FieldContext { FieldContext(day: file.day, options: options) }

    func line(at index: Int) -> MarkdownLine { MarkdownLine(text.scanner(onLine: index)) }

    /// Returns the lines of a list item, with everything that is indented below it.
    func lineRange(ofItemAt index: Int) -> Range<Int> { index..<TaskBody.end(below: index, line(at: index), in: text) }

    /// Returns the lines of a task or an event, with its notes and subtasks.
    func lineRange(of task: TaskLine) -> Range<Int> { lineRange(ofItemAt: task.index) }

    /// Applies line edits and parses the result, which the caller must still verify.
    func applying(_ edits: [TextFile.LineEdit]) -> MarkdownFile { withText(text.applying(edits)) }

    /// Parses another version of this file. The tasks that the two have in common are parsed and stored only once.
    package func withText(_ newText: TextFile) -> MarkdownFile {
        MarkdownParser.parse(MarkdownFile(unparsed: newText, file: file, options: options), reusing: self)
    }

    /// Creates a diagnostic about a task, for a check that needs the whole plan. The diagnostic marks `field` if the
    /// line has it, or else all of the task's text.
    package func diagnostic(
        _ severity: Diagnostic.Severity, _ reason: PlanError, at task: TaskLine, field: TaskField? = nil,
        isFixable: Bool = false
    ) -> Diagnostic {
        let taskText = line(at: task.index).listItem?.text ?? text.scanner(onLine: task.index)
        let token = field.flatMap(TaskLineTokens(taskText, context: fieldContext).lastToken(of:))
        let span = token?.range ?? taskText.remainingRange
        return diagnostic(for: RawDiagnostic(span: span, severity: severity, reason: reason), isFixable: isFixable)
    }
}

/// These methods let a cache store where a task is, and later parse that task without the rest of its file.
extension MarkdownFile {
    /// Returns the range of the decoded text that a task or an event takes up, with its body and its last line ending.
    package func blockSpan(of task: TaskLine) -> Range<Int> {
        let end = task.hasBody ? lineRange(of: task).upperBound : task.index + 1
        return text.startOffset(ofLine: task.index)..<text.startOffset(ofLine: end)
    }

    /// Parses one task or event from the text at its `blockSpan(of:)`. The text does not say where the block was, so
    /// the caller supplies its file, the index of its first line and its slot.
    package static func parseBlock(
        _ utf8: [UInt8], in file: PlanFile, at index: Int, slot: Slot, isEvent: Bool, options: ParseOptions
    ) -> TaskLine {
        let context = FieldContext(day: file.day, options: options, isEvent: isEvent)
        let block = TextFile(utf8: utf8)
        let head = MarkdownLine(block.scanner(onLine: 0))
        let parsed =
            head.listItem.map { TaskLineTokens(item: $0, context: context) }
            ?? TaskLineTokens(head.content, context: context)
        let body = TaskBody(below: 0, head, in: block)
        return TaskLine(file: file, index: index, slot: slot, fields: parsed.fields, body: body)
    }
}
