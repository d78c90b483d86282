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
            guard try entry.add(to: &result, in: context) else {
                if entry.isProject, entry.notes.allSatisfy(\.isEmpty) { (start..<end).forEach(usage.markRead) }
                continue
            }
            (start..<end).forEach(usage.markRead)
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
    /// Org's own bookkeeping, and settings for its views.
    private static let ignoredProperties = ["last_repeat", "cookie_data", "logging", "visibility", "repeat_to_state"]
    /// Any other keyword of an open task says more than "open", and so becomes a tag.
    private static let plainKeywords = ["TODO", "LATER", "SOMEDAY", "MAYBE"]

    let headline: OrgHeadline
    let location: ImportLocation
    /// Whether the entry is the heading of a project.
    let isProject: Bool
    private(set) var notes: [String] = []
    private let checkbox: Checkbox?
    private let isCommented: Bool
    private let tags: [String]
    /// The project that the entry itself belongs to.
    private let outerProject: String?
    /// The project of the entries below it.
    private let project: String?
    /// The title of the task that this entry is nested in.
    private let enclosingTask: String?
    private var metadata: OrgMetadata
    private var properties: [String: String] = [:]

    init(
        _ headline: OrgHeadline, lines: ArraySlice<SourceText.Line>, parent: OrgEntry?, settings: OrgSettings,
        namesProjects: Bool
    ) {
        self.headline = headline
        location = lines[lines.startIndex].location
        checkbox = headline.keyword.flatMap { settings.keywords[$0] }
        isCommented = headline.isComment || parent?.isCommented == true
        tags = Array(((parent?.tags ?? settings.tags) + headline.tags).prefix(ImportLimits.tags))
        enclosingTask = parent?.checkbox == nil ? parent?.enclosingTask : parent?.headline.title
        metadata = OrgMetadata(doneKeywords: settings.doneKeywords)
        let body = lines.dropFirst().map(\.text)
        let margin = body.filter { !$0.trimmed.isEmpty }.map { $0.prefix(while: \.isWhitespace).count }.min() ?? 0
        for line in body where !metadata.read(line.trimmed) {
            guard let (name, value) = Self.property(in: line.trimmed) else {
                notes.append(Self.markdown(String(line.dropFirst(margin))))
                continue
            }
            if ["id", "style", "effort", "category"].contains(name.folded) {
                properties[name.folded] = value
            } else if !Self.ignoredProperties.contains(name.folded) {
                notes.append("\(name): \(value)")
            }
        }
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

    /// Parses a line of the property drawer, such as `:Effort: 0:30`.
    private static func property(in line: String) -> (name: String, value: String)? {
        guard let first = line.words.first, first.count > 2, first.hasPrefix(":"), first.hasSuffix(":"),
            first != line
        else { return nil }
        return (String(first.dropFirst().dropLast()), String(line.dropFirst(first.count)).trimmed)
    }

    /// In org, `[-]` marks an item that is partly done, where in Markdown it would be dropped.
    private static func markdown(_ line: String) -> String {
        let indent = line.prefix(while: \.isWhitespace)
        let rest = line.dropFirst(indent.count)
        return rest.hasPrefix("- [-] ") ? indent + "- [/] " + rest.dropFirst(6) : line
    }

    /// Adds the entry as a habit, a task, an event or mere clocked time. Returns false if it is none of these.
    func add(to result: inout ParsedImport, in context: ImportContext) throws -> Bool {
        guard !isCommented else { return false }
        if properties["style"]?.folded == "habit", let days = metadata.repeater?.maxDays {
            try addHabit(onceIn: days, to: &result, in: context)
        } else if checkbox != nil || metadata.scheduled != nil || metadata.deadline != nil {
            metadata.add(makeTask(), to: &result, in: context)
        } else if let appointment = OrgAppointment(title: headline.title, notes: notes) {
            var event = makeItem(title: appointment.title, notes: appointment.notes)
            event.fields.project = nil
            appointment.add(event, to: &result, in: context)
            result.timeEntries += metadata.timeEntries(titled: appointment.title, in: context)
        } else {
            let entries = metadata.timeEntries(titled: headline.title, in: context)
            result.timeEntries += entries.map { $0.adding(project: outerProject, tags: makeItem().fields.tags) }
            return !entries.isEmpty && notes.allSatisfy(\.isEmpty)
        }
        return true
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
            for text in (tags.map { "#" + $0 } + notes).filter({ !$0.trimmed.isEmpty }) {
                result.warnAboutDescription(text, of: history)
            }
            result.habits.append(history)
            result.timeEntries += metadata.timeEntries(titled: headline.title, in: context)
        }
    }
}
