import PlanModel

/// A Markdown file of the plan: its text, and what was found in it.
package struct Page: Document {
    package let file: PlanFile
    package let text: TextFile
    package let dialect: Dialect
    package internal(set) var findings: [Finding] = []
    package internal(set) var tasks: [TaskLine] = []
    package internal(set) var events: [TaskLine] = []
    /// With the index of each one's line.
    package internal(set) var entries: [(index: Int, entry: HabitEntry)] = []
    var headings: [Heading] = []
    /// The first line after the front matter.
    var bodyStart = 0

    package var path: String { file.path }

    package init(file: PlanFile, text: TextFile, dialect: Dialect) {
        self = PageReader.read(Page(unread: text, file: file, dialect: dialect))
    }

    private init(unread text: TextFile, file: PlanFile, dialect: Dialect) {
        self.file = file
        self.text = text
        self.dialect = dialect
    }

    /// A file that is not there yet, with only its title.
    package init(new file: PlanFile, dialect: Dialect) {
        let title = file.day?.longName ?? file.project ?? "Backlog"
        self.init(file: file, text: TextFile(lines: [Array("# \(title)".utf8)]), dialect: dialect)
    }

    var context: FieldContext { FieldContext(day: file.day, dialect: dialect) }

    func line(_ index: Int) -> MarkdownLine { MarkdownLine(text.cursor(on: index)) }

    func applying(_ edits: [TextFile.LineEdit]) -> Page {
        PageReader.read(Page(unread: text.applying(edits), file: file, dialect: dialect), after: self)
    }

    /// A problem that only the whole plan shows, marked at a task's field, or else at all of its text.
    package func problem(
        _ severity: Problem.Severity, _ reason: Refusal, at task: TaskLine, field: Field? = nil, isFixable: Bool = false
    ) -> Problem {
        let words = line(task.index).listItem?.text ?? text.cursor(on: task.index)
        let token = SpeltFields(words, context: context).tokens.last { field != nil && $0.kind.field == field }
        return problem(
            Finding(span: token?.range ?? words.index..<words.end, severity: severity, reason: reason),
            isFixable: isFixable)
    }
}
