import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// Imports an org-mode file: its tasks, appointments, habits and clocked time.
struct OrgImporter: TextImporter {
    let name = "org"
    let aliases = ["orgmode"]
    let title = "org-mode"
    let exampleTitle: String? = "org-mode"
    let fileExtensions = ["org", "org_archive"]

    func recognizes(_ file: SourceText, by clue: ImportClue) -> Bool {
        if clue == .fileName { return fileExtensions.contains { file.fileName.hasSuffix("." + $0) } }
        return clue == .firstLines && !file.isMarkdown
            && ["#+title:", "#+todo:", "*todo"].contains(where: file.start.hasPrefix)
    }

    func parse(_ file: SourceText, into result: inout ParsedImport, in context: ImportContext) throws -> String? {
        let lines = file.lines
        let usage = file.makeUsage(of: lines.map(\.text))
        var settings = OrgSettings()
        for (index, line) in lines.enumerated() where settings.read(line.text) { usage.markRead(index) }
        // A page of Logseq has a headline for every sentence, so its headlines name no projects.
        let isLogseqPage = ["pages", "journals"].contains(file.name.split(separator: "/").dropLast().last)
        let starts = lines.indices.filter { OrgHeadline.level(of: lines[$0].text) != nil }
        var ancestors: [OrgEntry] = []
        var isAnythingRead = false
        for (start, end) in zip(starts, starts.dropFirst() + [lines.count]) {
            guard let headline = OrgHeadline(lines[start].text, settings: settings) else { continue }
            while let last = ancestors.last, last.headline.level >= headline.level { ancestors.removeLast() }
            let entry = OrgEntry(
                headline, lines: lines[start..<end], parent: ancestors.last, settings: settings,
                namesProjects: !isLogseqPage)
            ancestors.append(entry)
            file.progress.report(start, of: lines.count)
            guard try entry.add(to: &result, in: context) else { continue }
            entry.lineIndices.forEach(usage.markRead)
            // The heading of a project is carried over by the entries below it.
            for ancestor in ancestors.prefix(2) where ancestor.isProject {
                usage.markRead(ancestor.lineIndices.lowerBound)
            }
            isAnythingRead = true
            try result.checkItemCount(at: entry.location)
        }
        return isAnythingRead ? title : nil
    }
}

/// A headline with the lines up to the next one, and the values that it inherits.
private struct OrgEntry {
    /// A headline that is longer than this is a sentence, and not the name of a project.
    private static let maxProjectNameLength = 40
    private static let genericHeadings = ["tasks", "inbox", "todo", "todos", "habits", "archive", "archivedtasks"]
    /// Any other keyword of an open task says more than "open", and so becomes a tag.
    private static let plainKeywords = ["TODO", "LATER", "SOMEDAY", "MAYBE"]

    let headline: OrgHeadline
    let location: ImportLocation
    let lineIndices: Range<Int>
    /// Whether the entry is the heading of a project.
    let isProject: Bool
    private let notes: [String]
    private let checkbox: Checkbox?
    private let isCommented: Bool
    private let tags: [String]
    /// The project that the entry itself belongs to.
    private let outerProject: String?
    /// The project of the entries below it.
    private let project: String?
    /// The title of the task that this entry is nested in.
    private let enclosingTask: String?
    private let metadata: OrgMetadata
    private let properties: [String: String]

    init(
        _ headline: OrgHeadline, lines: ArraySlice<SourceText.Line>, parent: OrgEntry?, settings: OrgSettings,
        namesProjects: Bool
    ) {
        self.headline = headline
        location = lines[lines.startIndex].location
        lineIndices = lines.indices
        checkbox = headline.keyword.flatMap { settings.keywords[$0] }
        isCommented = headline.isComment || parent?.isCommented == true
        tags = Array(((parent?.tags ?? settings.tags) + headline.tags).prefix(ImportLimits.tags))
        enclosingTask = parent?.checkbox == nil ? parent?.enclosingTask : parent?.headline.title
        var body = OrgBody(metadata: OrgMetadata(doneKeywords: settings.doneKeywords))
        body.read(lines.dropFirst().map(\.text))
        metadata = body.metadata
        properties = body.properties
        notes = body.notes
        let outerProject = parent.map(\.project) ?? settings.category
        let isContainer =
            checkbox == nil && enclosingTask == nil && metadata.scheduled == nil && metadata.deadline == nil
        isProject =
            namesProjects && isContainer && headline.title.count <= Self.maxProjectNameLength && headline.level <= 2
        let isNamed = isProject && !Self.genericHeadings.contains(headline.title.lookupKey)
        project =
            properties["category"]
            ?? (isNamed ? [outerProject, headline.title].compactMap(\.self).joined(separator: "/") : outerProject)
        self.outerProject = properties["category"] ?? outerProject
    }

    /// Adds the entry as a habit, a task, an event or mere clocked time. Returns false if it is none of these.
    func add(to result: inout ParsedImport, in context: ImportContext) throws -> Bool {
        guard !isCommented else { return false }
        if properties["style"]?.folded == "habit", let days = metadata.repeater?.maxDays {
            try addHabit(onceIn: days, to: &result, in: context)
        } else if checkbox != nil || metadata.scheduled != nil || metadata.deadline != nil {
            var task = makeTask()
            var metadata = metadata
            if metadata.scheduled == nil, let dated = OrgAppointment(title: headline.title, notes: task.body),
                dated.end == nil
            {
                task.fields.title = dated.title
                task.body = dated.notes
                metadata.schedule(at: dated.start)
            }
            metadata.add(task, to: &result, in: context)
        } else if let appointment = OrgAppointment(title: headline.title, notes: notes) {
            var event = makeItem(title: appointment.title, notes: appointment.notes)
            event.fields.project = nil
            event.body += valuesOfTasks + metadata.remarks
            appointment.add(event, to: &result, in: context)
            result.timeEntries += metadata.timeEntries(titled: appointment.title, in: context)
        } else {
            let entries = metadata.timeEntries(titled: headline.title, in: context)
            result.timeEntries += entries.map { $0.adding(project: outerProject, tags: makeItem().fields.tags) }
            return !entries.isEmpty && (notes + metadata.remarks).allSatisfy(\.isEmpty)
        }
        return true
    }

    /// The values that only a task has a field for, as lines of text.
    private var valuesOfTasks: [String] {
        [
            headline.priority.map { "Priority: \($0.rawValue)" }, properties["effort"].map { "Effort: \($0)" },
            metadata.scheduled?.timeRange.map { "Time: \($0)" }, metadata.deadline.map { "Deadline: \($0.dateTime)" },
        ].compactMap(\.self)
    }

    private func makeItem(title: String? = nil, notes: [String]? = nil) -> ExchangeItem {
        var item = ExchangeItem(title ?? headline.title, at: location)
        item.key = properties["id"]
        item.body = notes ?? self.notes
        item.fields.project = outerProject
        for tag in tags { item.addTag(tag) }
        return item
    }

    private func makeTask() -> ExchangeItem {
        var task = makeItem()
        task.fields.checkbox = checkbox ?? .open
        task.fields.priority = headline.priority
        if let keyword = headline.keyword, checkbox == .open, !Self.plainKeywords.contains(keyword) {
            task.addTag(keyword.folded)
        }
        if ["SOMEDAY", "MAYBE"].contains(headline.keyword) || (tags.contains("ARCHIVE") && checkbox?.isClosed != true) {
            task.fields.wait = .someday
        }
        if let effort = properties["effort"] {
            // In org, the unit "m" is a month.
            task.fields.estimate = effort.hasSuffix("m") ? nil : try? Amount.parseDuration(effort)
            if task.fields.estimate == nil { task.addNote("Effort: \(effort)") }
        }
        if let style = properties["style"] { task.addNote("Style: \(style)") }
        if let enclosingTask { task.addNote("Part of: \(enclosingTask)") }
        return task
    }

    private func addHabit(onceIn days: Int, to result: inout ParsedImport, in context: ImportContext) throws {
        var history = HabitHistory(Habit(name: headline.title), at: location)
        history.habit.category = outerProject
        try result.readRecord("habit", at: location) { result in
            try history.setFrequency(1, inDays: days, warningIn: &result)
            for time in metadata.completions.sorted() where history.log[context.day(of: time)] == nil {
                history.add(.checked, on: context.day(of: time), at: time.time)
            }
            if checkbox?.isClosed == true { history.archive(today: context.today) }
            for text in (headline.tags.map { "#" + $0 } + valuesOfTasks + notes + metadata.remarks).filter({
                !$0.trimmed.isEmpty
            }) {
                result.warnAboutDescription(text, of: history)
            }
            result.habits.append(history)
            result.timeEntries += metadata.timeEntries(titled: headline.title, in: context)
        }
    }
}
