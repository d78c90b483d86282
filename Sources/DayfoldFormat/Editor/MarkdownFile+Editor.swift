import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// These members answer the questions that an editor asks about a Markdown file.
extension MarkdownFile {
    /// The headings, with the tasks, events and log entries under each.
    package var outline: [OutlineEntry] {
        guard text.isWithinLineLimit else { return [] }
        var nextLine = 0
        return outlineEntries(for: MarkdownTreeBuilder(self).nodes, nextLine: &nextLine)
    }

    /// The ranges of the ids and timestamps on the lines of tasks and events, in file order.
    package var idAndTimestampRanges: [Range<TextPosition>] {
        (tasks + events).map(\.index).sorted().compactMap { line(at: $0).listItem }.flatMap { item in
            TaskLineTokens(item: item, context: fieldContext).tokens.compactMap { token -> Range<TextPosition>? in
                guard case .field(let field) = token.kind, field == .id || field.isTimestamp else { return nil }
                return text.positions(of: token.range)
            }
        }
    }

    /// Returns the task whose first line or body contains a line.
    package func task(containingLine index: Int) -> TaskLine? {
        guard let task = tasks.last(where: { $0.index <= index }), lineRange(of: task).contains(index) else {
            return nil
        }
        return task
    }

    /// Returns the position just after a field of a task's line, or nil if the line lacks the field.
    package func position(after field: TaskField, of task: TaskLine) -> TextPosition? {
        guard let item = line(at: task.index).listItem else { return nil }
        let token = TaskLineTokens(item: item, context: fieldContext).lastToken(of: field)
        return token.map { text.positions(of: $0.range).upperBound }
    }

    package func isInHabitLog(line index: Int) -> Bool {
        headings.last { $0.lines.upperBound <= index }?.section == .habits
    }

    /// Returns whether a line is in the time log or among the time blocks, which are written alike.
    package func isInTimeLog(line index: Int) -> Bool {
        [.timeLog, .timeBlocks].contains(headings.last { $0.lines.upperBound <= index }?.role)
            || (timeEntries + timeBlocks).contains { $0.index == index }
    }

    /// Parses the start of a line as a list item. Returns the text after its marker and checkbox, with trailing spaces.
    package static func parseListItem(startingWith prefix: String) -> (hasCheckbox: Bool, text: String)? {
        let bytes = Array(prefix.utf8)
        guard let item = MarkdownLine(ByteScanner(bytes)).listItem else { return nil }
        return (item.checkbox != nil, String(decoding: bytes[item.text.index...], as: UTF8.self))
    }

    /// The names of the headings that have a meaning in a day's file.
    package static var dayHeadingNames: [String] {
        (Heading.Role.daySections + Bucket.allCases.map(Heading.Role.bucket)).map(\.name)
    }

    /// Nodes do not record their positions, so `nextLine` counts the lines of those visited so far. A node that has no
    /// name is replaced by its children.
    private func outlineEntries(for nodes: [MarkdownNode], nextLine: inout Int) -> [OutlineEntry] {
        nodes.flatMap { node in
            let firstLine = nextLine + node.blankLinesAbove.count
            nextLine = firstLine + node.lines.count
            let children = outlineEntries(for: node.children, nextLine: &nextLine)
            guard let (name, kind, detail) = Self.outlineLabel(for: node), !name.isEmpty else { return children }
            let range = text.positions(of: text.span(ofLines: firstLine..<nextLine))
            return [OutlineEntry(name: name, detail: detail, kind: kind, range: range, children: children)]
        }
    }

    private static func outlineLabel(for node: MarkdownNode) -> (name: String, kind: OutlineEntry.Kind, detail: String)?
    {
        let item = node.firstLine.listItem
        let lineText = item?.text.normalizedRest ?? node.lines[0].normalizedText
        let checkbox = "[\(String(decoding: item?.checkbox?.value.mark ?? [], as: UTF8.self))]"
        return switch node.kind {
        case .title, .heading: (node.firstLine.heading?.name ?? lineText, .heading, "")
        case .task(let task, _): (task.fields.title, .task, checkbox)
        case .subtask: (lineText, .task, checkbox)
        case .event(let fields): (fields.title, .event, fields.timeRange?.description ?? "")
        case .habitEntry(let entry): (entry.habitName, .habit, lineText)
        case .timeEntry(let entry): (lineText, .event, entry.minutes.formattedDuration)
        case .text, .tableRow, .frontMatter: nil
        }
    }
}
