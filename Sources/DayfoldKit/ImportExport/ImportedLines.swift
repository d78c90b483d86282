import DayfoldFormat
import DayfoldInterop
import DayfoldModel
import DayfoldStore
import DayfoldSystem

/// Collects the lines that an import adds, so that each Markdown file is edited only once.
struct ImportedLines: Sendable {
    /// A file with all that the import adds to it.
    struct EditedFile: Sendable {
        let markdown: MarkdownFile
        let addedTaskCount: Int
        /// One for each task that could not be written.
        let warnings: [ImportWarning]
    }

    /// The imported tasks. They become lines only when their file is edited, because lines take much more memory.
    var items: [ExchangeItem] = []
    /// The indices in `items` of each file's new tasks.
    var tasks: [PlanFile: [Int]] = [:]
    var events: [PlanFile: [TaskBlock]] = [:]
    var entries: [PlanFile: [(entry: HabitEntry, habit: Habit)]] = [:]
    var timeEntries: [PlanFile: [TimeEntry]] = [:]
    /// The files that have been looked up, as they are before the import.
    private(set) var files: [PlanFile: MarkdownFile] = [:]
    private let plan: PlanSnapshot
    private var dayFiles: [Day: PlanFile] = [:]
    private var projectFiles: [String: PlanFile] = [:]

    init(for plan: PlanSnapshot) {
        self.plan = plan
        for file in plan.indexedFiles.all.lazy.map(\.file) {
            // If a day has several files, the plan decides which one takes new lines.
            if let day = file.day { dayFiles[day] = dayFiles[day] == nil ? file : plan.file(of: day) }
        }
    }

    func addsAnything(to file: PlanFile) -> Bool {
        tasks[file] != nil || events[file] != nil || entries[file] != nil || timeEntries[file] != nil
    }

    /// Applies `pending` to a file that has been looked up, and adds the file's new lines.
    func editing(_ markdown: MarkdownFile, after pending: MarkdownEdit?) throws -> EditedFile {
        let file = markdown.file
        var edit = pending ?? MarkdownEdit()
        var warnings: [ImportWarning] = []
        let indices = tasks[file] ?? []
        let blocks = indices.parallelMap { index in
            Result { () throws(PlanError) in try items[index].taskBlock(for: markdown) }
        }
        for (index, block) in zip(indices, blocks) {
            switch block {
            case .success(let block): edit.inserted.append((block, .end(of: items[index].slot)))
            case .failure(let error): warnings.append(ImportWarning(items[index].location, error.message))
            }
        }
        var edited = try markdown.applying(edit).addingEvents(events[file] ?? [])
        edited = try edited.logging(entries[file] ?? []).addingTimeEntries(timeEntries[file] ?? [])
        return EditedFile(markdown: edited, addedTaskCount: indices.count - warnings.count, warnings: warnings)
    }

    mutating func markdown(for day: Day) -> MarkdownFile {
        if let file = dayFiles[day] { return load(file) }
        let path = plan.layout.matchingCaseOnDisk(plan.settings.dayFilePattern.path(for: day))
        let file = PlanFile(path: path, kind: .day(day))
        dayFiles[day] = file
        return load(file)
    }

    /// Names that differ only in letter case are one project. Nil gives the Backlog.
    mutating func markdown(forProject name: String?) -> MarkdownFile {
        let key = name?.folded ?? ""
        let file = projectFiles[key] ?? plan.file(ofProject: name)
        projectFiles[key] = file
        return load(file)
    }

    private mutating func load(_ file: PlanFile) -> MarkdownFile {
        if let markdown = files[file] { return markdown }
        let markdown = plan.markdownFile(at: file.path) ?? MarkdownFile(new: file, options: plan.parseOptions)
        files[file] = markdown
        return markdown
    }
}

extension ExchangeItem {
    fileprivate var slot: Slot { day == nil ? .anytime : Slot(region ?? (bucket == nil ? .anytime : .morning), bucket) }

    /// Formats the item as a task or an event of a file.
    func taskBlock(for markdown: MarkdownFile, isEvent: Bool = false) throws(PlanError) -> TaskBlock {
        var fields = fields
        if !isEvent { fields.until = nil }
        // The file of a project names it already.
        if day == nil { fields.project = nil }
        var block = try TaskBlock(fields, for: markdown, isEvent: isEvent)
        if !body.isEmpty { block.append(notes: body[...], subtasks: []) }
        return block
    }
}
