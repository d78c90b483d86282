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
        var projectNames: [String: (name: String, isValid: Bool)] = [:]
        for task in imported {
            if isComputedOccurrence(task) {
                report.countPresent(.tasks)
            } else if var task = sanitized(task, report: &report) {
                sanitizeProject(of: &task, known: &projectNames, report: &report)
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
            tasks[index].fields.id = matched.ids[index]
            let keys = tasks[index].prerequisiteKeys
            let prerequisiteIDs = keys.compactMap { matched.idsByKey[$0] }
            tasks[index].fields.addPrerequisites(prerequisiteIDs)
            let task = tasks[index]
            if prerequisiteIDs.count < keys.count, task.fields.checkbox == .open {
                report.warn(
                    "\(task.fields.title.quoted) waited for a task that is not in the import", at: task.location)
            }
            // Without an id, a leftover with the same title would look as if it had been copied forward to this line.
            try writeIDs(endangeredBy: .laterLineTitled(task.fields.title))
            // A task goes into the file of its day, or else into that of its project or the Backlog.
            let markdown = task.day.map { lines.markdown(for: $0) } ?? lines.markdown(forProject: task.fields.project)
            lines.tasks[markdown.file, default: []].append(index)
        }
        lines.items = tasks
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
        var events = imported.compactMap { sanitized($0, report: &report) }
        var projectNames: [String: (name: String, isValid: Bool)] = [:]
        for index in events.indices { sanitizeProject(of: &events[index], known: &projectNames, report: &report) }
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
            do {
                lines.events[markdown.file, default: []].append(try event.taskBlock(for: markdown, isEvent: true))
                report.countAdded(.events)
            } catch { report.warn(error.message, at: event.location) }
        }
        return matched.updates
    }

    /// An export may hold an occurrence that this plan computes from a routine, and so needs no line for.
    private func isComputedOccurrence(_ task: ExchangeItem) -> Bool {
        guard let id = task.fields.id, let match = original.tasks[id], match.isComputed else { return false }
        return ImportMatcher.differences(of: task, from: original.exchangeItem(for: match)).isEmpty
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
        item.fields.tags = item.fields.tags.map(\.printable)
        if !item.body.isEmpty { item.body = item.body.asNotes }
        return item
    }

    /// A project's name must also be valid as the name of its file. Checking that is slow, so `known` keeps the results.
    private func sanitizeProject(
        of item: inout ExchangeItem, known: inout [String: (name: String, isValid: Bool)], report: inout ImportReport
    ) {
        guard let given = item.fields.project else { return }
        let (name, isValid) = known[given] ?? checkProjectName(given)
        known[given] = (name, isValid)
        item.fields.project = isValid ? name : nil
        guard !isValid else { return }
        item.body = (["Project: \(name)"] + item.body).asNotes
        report.warn("\(name.quoted) cannot name a project's file, so it is a note", at: item.location)
    }

    private func checkProjectName(_ given: String) -> (name: String, isValid: Bool) {
        let name = given.asTitle.escaping([":": "-", "*": "-", "?": "-", "|": "-", "<": "-", ">": "-"])
        let isValid =
            name.fitsInField && (try? NameRules.validProjectName(name)) != nil
            && plan.layout.planFile(at: "\(plan.layout.projectsFolder)/\(name).md", settings: plan.settings) != nil
        return (name, isValid)
    }
}
