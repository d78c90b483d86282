import DayfoldFormat
import DayfoldInterop
import DayfoldModel
import DayfoldStore

/// Turns imported tasks and events into lines of the plan.
extension PlanTransaction {
    /// Returns the updates that are still to be applied, and the time that was clocked on the tasks.
    mutating func importTasks(
        _ imported: [ExchangeItem], into lines: inout ImportedLines, comparison: inout ImportComparison,
        report: inout ImportReport
    ) throws -> (updates: [ImportComparison.Update], timeEntries: [ExchangeTimeEntry]) {
        let existing = plan.writtenTasks.map(plan.exchangeItem)
        var tasks: [ExchangeItem] = []
        tasks.reserveCapacity(imported.count)
        for task in imported {
            if isComputedOccurrence(task) {
                report.countPresent(.tasks)
            } else if let task = sanitized(task, report: &report) {
                tasks.append(task)
            }
        }
        // Another program's finished task goes on the day that it was done.
        for index in tasks.indices where tasks[index].fields.id == nil {
            tasks[index].day =
                tasks[index].fields.doneAt?.planDay(dayStarts: plan.settings.dayStarts) ?? tasks[index].day
        }
        // Most exports add a task's time log to its `spent`, which is then no difference from the task in this plan.
        for index in tasks.indices where tasks[index].fields.spent != nil {
            guard let own = tasks[index].fields.id.flatMap({ plan.tasks[$0] }) else { continue }
            if tasks[index].fields.spent == plan.recordedTime(on: own) { tasks[index].fields.spent = own.fields.spent }
        }
        let matched = ImportMatcher.match(
            tasks, against: existing, as: .tasks, comparison: &comparison, report: &report)
        for index in matched.newIndices {
            var task = tasks[index]
            task.fields.id = matched.ids[index]
            let prerequisiteIDs = task.prerequisiteKeys.compactMap { matched.idsByKey[$0] }
            task.fields.addPrerequisites(prerequisiteIDs)
            if prerequisiteIDs.count < task.prerequisiteKeys.count, task.fields.checkbox == .open {
                report.warn(
                    "\(task.fields.title.quoted) waited for a task that is not in the import", at: task.location)
            }
            try place(task, in: &lines, report: &report)
        }
        return (matched.updates, zip(tasks, matched.ids).flatMap(timeEntries(of:withID:)))
    }

    /// Earlier versions imported a logbook as the task's `spent`, and that time must not count twice.
    private func timeEntries(of task: ExchangeItem, withID id: String) -> [ExchangeTimeEntry] {
        guard !task.timeEntries.isEmpty, original.tasks[id]?.fields.spent == nil else { return [] }
        return task.timeEntries.map { item in
            var item = item
            item.entry.taskID = id
            return item
        }
    }

    /// Returns the updates that are still to be applied.
    func importEvents(
        _ imported: [ExchangeItem], into lines: inout ImportedLines, comparison: inout ImportComparison,
        report: inout ImportReport
    ) throws -> [ImportComparison.Update] {
        let events = imported.compactMap { sanitized($0, report: &report) }
        let existing = plan.events.writtenEvents.map(ExchangeItem.init)
        let matched = ImportMatcher.match(
            events, against: existing, as: .events, comparison: &comparison, report: &report)
        for index in matched.newIndices {
            var event = events[index]
            event.fields.id = matched.ids[index]
            guard let day = event.day else {
                throw event.location.diagnostic("this event has no day", help: "nothing was changed; give it one")
            }
            let markdown = lines.markdown(for: day)
            if let until = event.fields.until, until <= day { event.fields.until = nil }
            event.body = event.body.map(\.asEventNote)
            if let block = Self.block(of: event, for: markdown, isEvent: true, report: &report) {
                lines.events[markdown.file, default: []].append(block)
            }
        }
        return matched.updates
    }

    /// An export may hold an occurrence that this plan computes from a routine, and so needs no line for.
    private func isComputedOccurrence(_ task: ExchangeItem) -> Bool {
        guard let id = task.fields.id, let match = original.tasks[id], match.isComputed else { return false }
        return ImportMatcher.differences(of: task, from: original.exchangeItem(for: match)).isEmpty
    }

    /// A task goes into the file of its day, or else into that of its project or the Backlog.
    private mutating func place(_ task: ExchangeItem, in lines: inout ImportedLines, report: inout ImportReport) throws
    {
        var task = task
        task.fields.until = nil
        let markdown: MarkdownFile
        var slot = Slot.anytime
        if let day = task.day {
            markdown = lines.markdown(for: day)
            slot = Slot(task.region ?? (task.bucket == nil ? .anytime : .morning), task.bucket)
        } else {
            markdown = lines.markdown(forProject: task.fields.project)
            task.fields.project = nil
        }
        guard let block = Self.block(of: task, for: markdown, isEvent: false, report: &report) else { return }
        // Without an id, a leftover with the same title would look as if it had been copied forward to this line.
        try writeIDs(endangeredBy: .laterLineTitled(task.fields.title))
        lines.tasks[markdown.file, default: []].append((block, .end(of: slot)))
    }

    /// Returns the item with only such text as a line can hold, and the rest moved to its notes. Returns nil, with a
    /// warning, if the item cannot be written at all.
    private func sanitized(_ item: ExchangeItem, report: inout ImportReport) -> ExchangeItem? {
        var item = item
        let title = item.fields.title.asTitle
        guard !title.isEmpty, item.day.map(Day.all.contains) != false else {
            report.warn(
                title.isEmpty
                    ? "this has no title, and is left out"
                    : "\(title.quoted) has a day that cannot be written, and is left out",
                at: item.location)
            return nil
        }
        if title.hasSuffix("…"), !item.fields.title.hasSuffix("…") {
            item.body.insert(item.fields.title.oneLine, at: 0)
            report.warn("\(title.quoted) is too long for a title; its notes have the whole", at: item.location)
        }
        item.fields.title = title
        item.fields.location = item.fields.location?.oneLine.printable.words.joined(separator: " ")
        if let place = item.fields.location, !place.fitsInField {
            item.fields.location = nil
            item.body.insert("At: \(place)", at: 0)
        }
        sanitizeProject(of: &item, report: &report)
        item.fields.tags = item.fields.tags.map(\.printable)
        if !item.body.isEmpty { item.body = item.body.asNotes }
        return item
    }

    /// A project's name must also be valid as the name of its file.
    private func sanitizeProject(of item: inout ExchangeItem, report: inout ImportReport) {
        let replacements: [Unicode.Scalar: String] = [":": "-", "*": "-", "?": "-", "|": "-", "<": "-", ">": "-"]
        guard let name = item.fields.project?.asTitle.escaping(replacements) else { return }
        let isValid =
            name.fitsInField && (try? NameRules.validProjectName(name)) != nil
            && plan.layout.planFile(at: "\(plan.layout.projectsFolder)/\(name).md", settings: plan.settings) != nil
        item.fields.project = isValid ? name : nil
        guard !isValid else { return }
        item.body.insert("Project: \(name)", at: 0)
        report.warn("\(name.quoted) cannot name a project's file, so it is a note", at: item.location)
    }

    /// Formats the item and counts it as added, or else warns and returns nil.
    private static func block(
        of item: ExchangeItem, for markdown: MarkdownFile, isEvent: Bool, report: inout ImportReport
    )
        -> TaskBlock?
    {
        do {
            var block = try TaskBlock(item.fields, for: markdown, isEvent: isEvent)
            block.append(notes: item.body[...], subtasks: [])
            report.countAdded(isEvent ? .events : .tasks)
            return block
        } catch {
            report.warn(error.message, at: item.location)
            return nil
        }
    }
}
