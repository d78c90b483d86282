import DayfoldLanguage
import DayfoldModel

/// Imports the tasks of a Markdown file, each with the lines that are indented below it.
///
/// One parser understands both Obsidian's checkboxes and Logseq's markers. The first task of a file decides which of
/// the two formats is reported.
struct OutlineImporter: TextImporter {
    static let obsidian = OutlineImporter(
        name: "obsidian", aliases: ["markdown", "obsidiantasks"], title: "Obsidian Tasks")
    static let logseq = OutlineImporter(name: "logseq", aliases: [], title: "Logseq")

    let name: String
    let aliases: [String]
    let title: String
    let fileExtensions = ["md", "markdown"]

    func recognizes(_ file: SourceText, by clue: ImportClue) -> Bool {
        // Both importers would find the same tasks, so only one takes part in detection.
        guard name == (file.requestedFormat ?? Self.obsidian.name) else { return false }
        // A table's cells may hold checkboxes, and a note may hold a table, so the file's name says which to try first.
        return file.isMarkdown ? clue == .fileName : clue == .anyLine && !file.hasTableExtension
    }

    func parse(_ file: SourceText, into result: inout ParsedImport, in context: ImportContext) throws -> String? {
        var lines = OutlineLine.parseAll(in: file)[...]
        let usage = file.makeUsage(of: lines.map(\.text))
        // A daily note or a journal page is named after its day.
        let fileDay = try? Day.parse(String(file.fileName.prefix(10)).escaping(["_": "-"]), order: nil)
        var format: OutlineImporter?
        while let line = lines.popFirst() {
            guard let head = line.task else { continue }
            format = format ?? (head.isLogseq ? .logseq : .obsidian)
            let children = line.children(atStartOf: lines)
            (lines.startIndex - 1..<children.endIndex).forEach(usage.markRead)
            lines = lines.dropFirst(children.count)
            file.progress.report(line.location.line, of: lines.endIndex)
            var task = OutlineTask(at: line.location, in: context)
            task.item.fields.checkbox = head.checkbox
            if head.isLogseq { task.parseLogseq(head.text) } else { task.parseObsidian(head.text) }
            Self.add(children, to: &task, isLogseq: head.isLogseq, warningIn: &result)
            if head.checkbox.isClosed, task.item.fields.doneAt == nil { task.item.day = task.item.day ?? fileDay }
            task.add(to: &result)
            try result.checkItemCount(at: line.location)
        }
        return format?.title
    }

    /// Adds nested lines to the task's body, except for the Logseq properties of the task itself.
    private static func add(
        _ children: ArraySlice<OutlineLine>, to task: inout OutlineTask, isLogseq: Bool,
        warningIn result: inout ParsedImport
    ) {
        let margin = children.filter { !$0.text.isEmpty }.map(\.indent).min() ?? 0
        var isInNestedBlock = false
        for child in children {
            // The logbook lists changes of state as items, which are no blocks.
            if child.startsBlock, !child.text.hasPrefix("* State ") { isInNestedBlock = true }
            if isLogseq, !isInNestedBlock, task.readLogseq(property: child.text) { continue }
            var nested = OutlineTask(at: child.location, in: task.context)
            if let head = child.task {
                nested.parseObsidian(head.text)
            } else if isLogseq {
                _ = nested.readLogseq(property: child.text)
            }
            if nested.isScheduled {
                result.warn("a subtask cannot have a date or a repeat, so this stays text", at: child.location)
            }
            let text = child.task.map { "- [\($0.checkbox.markdownMark)] \($0.text)" } ?? child.text
            task.item.body.append(text.isEmpty ? "" : String(repeating: " ", count: child.indent - margin) + text)
        }
    }
}
