import DayfoldFormat
import DayfoldModel
import DayfoldSupport

extension PlanTransaction {
    /// Appends entries to a day's time log.
    mutating func log(_ entries: [TimeEntry], on day: Day) throws {
        try applyEdits()
        try save(markdownFile(for: plan.file(of: day)).addingTimeEntries(entries))
        try applyEdits()
    }

    mutating func update(_ logged: LoggedTime, with changes: TimeEntryChanges) throws -> LoggedTime {
        let day = try plan.pastDay(changes.day ?? .day(logged.day))
        let entry = try applying(changes, to: logged.entry, on: day)
        try updateLines([logged.line]) { $0 = entry }
        guard day != logged.day else {
            let updated = try plan.loggedTime(.id(logged.id))
            label = "time set \(updated.title.quoted)"
            return updated
        }
        let (source, position) = try plan.location(of: logged.line)
        try save(markdownFile(for: plan.file(of: day)).addingTimeEntry(at: position, of: source))
        try save(source.removingTimeEntry(at: position))
        return try finishChange(toLastTimeEntryOn: day, verb: "time set")
    }

    /// Writes a task's id on its lines of the time log, so that they still belong to it after its title has changed.
    mutating func linkTimeLog(to task: PlanTask) throws {
        try updateLines(plan.timeLog.lines(of: task)) { $0.taskID = $0.taskID ?? task.id }
    }

    /// Writes a task's title, tags and project on its lines of the time log, so that timesheets stay the same after the
    /// task has been deleted.
    mutating func detachTimeLog(from task: PlanTask) throws {
        let log = plan.timeLog
        try updateLines(log.lines(of: task)) { entry in
            let line = TimeLogLine(day: Day.placeholder, number: 0, entry: entry)
            let logged = LoggedTime(line, task: task.labels, in: log)
            if entry.title.isEmpty { entry.title = TimeEntrySyntax.writableTitle(task.title) }
            entry.tags = logged.tags
            entry.project = logged.project
            entry.taskID = task.id
        }
    }

    /// Applies the pending edits, and then changes some lines. Each file is parsed again only once.
    private mutating func updateLines(_ lines: [TimeLogLine], _ update: (inout TimeEntry) -> Void) throws {
        guard !lines.isEmpty else { return }
        try applyEdits()
        let locations = try lines.map { try plan.location(of: $0) }
        for (_, inFile) in Dictionary(grouping: locations, by: \.file.path).sorted(by: { $0.key < $1.key }) {
            let positions = Set(inFile.map(\.position))
            try save(inFile[0].file.updatingTimeEntries { if positions.contains($0) { update(&$1) } })
        }
        try applyEdits()
    }

    /// Returns an entry of `day` with new values. If it then names a task, this writes that task's id.
    mutating func applying(_ changes: TimeEntryChanges, to old: TimeEntry, on day: Day) throws -> TimeEntry {
        var entry = old
        if let text = changes.time { entry.copyTime(from: try Self.parseTime(text, replacing: old)) }
        guard let subject = changes.subject?.nfcNormalized else { return entry }
        let details = changes.isLiteral ? TimeEntry(title: subject) : TimeEntrySyntax.parseDetails(subject)
        let task = changes.isLiteral ? nil : try plan.task(forTimeEntry: details, on: day)
        // The words of "Fix the export for:k3x" describe the work, and other words only select the task.
        let keepsWords = task == nil || (details.taskID != nil && !details.title.isEmpty)
        entry.title = TimeEntrySyntax.writableTitle(
            keepsWords ? try NameRules.validTitle(details.title) : task?.title ?? "")
        entry.taskID = task?.id
        entry.tags = details.tags
        entry.project = details.project
        entry.comments = (entry.comments + details.comments).removingDuplicates(by: \.self)
        if let task { try writeID(of: task) }
        return entry
    }

    /// A new length keeps the start of the old entry.
    private static func parseTime(_ text: String, replacing old: TimeEntry) throws(PlanError) -> TimeEntry {
        var parsed = try TimeEntrySyntax.parseTime(text)
        let minutesPerDay = Amount(24 * 60)
        guard parsed.minutes > .zero, parsed.minutes <= minutesPerDay else {
            throw PlanError(
                "an entry of the time log lasts more than 0 minutes and at most 24 hours, and \(text.quoted) does not",
                help: "give a time like 09:00-10:30 or 45m, and one entry for each day")
        }
        if let start = (parsed.timeRange ?? old.timeRange)?.start, parsed.timeRange?.end == nil {
            let length = parsed.minutes
            parsed.timeRange = TimeRange(start: start, end: ClockTime(seconds: start.seconds + length.rounded * 60))
            parsed.writtenLength = parsed.timeRange?.minutesOnClock == length ? nil : length
        }
        return parsed
    }

    /// Applies the pending edits, labels the change, and returns the line that was just appended to a day's log.
    mutating func finishChange(toLastTimeEntryOn day: Day, verb: String) throws -> LoggedTime {
        try applyEdits()
        let file = plan.file(of: day)
        let earlierFiles = plan.markdownFiles(of: day).prefix { $0.file != file }
        let number = (earlierFiles + [markdownFile(for: file)]).reduce(0) { $0 + $1.timeEntries.count }
        let logged = try plan.loggedTime(.id("\(day)/\(number)"))
        label = "\(verb) \(logged.title.quoted)"
        return logged
    }
}

extension PlanSnapshot {
    /// Returns the task that typed details mean, or nil if they stand alone.
    ///
    /// Words match the tasks of `day` first, and then the open ones. Details that have tags or a project describe work of
    /// their own, so their words are not searched for.
    fileprivate func task(forTimeEntry details: TimeEntry, on day: Day) throws -> PlanTask? {
        if let id = details.taskID { return try task(matching: "^" + id, includingPast: true) }
        guard !details.title.isEmpty, details.tags.isEmpty, details.project == nil else { return nil }
        let ofDay = tasks.rows(on: day).map(\.task)
        let matchesOfDay = TaskCollection.titleMatches(for: details.title, among: ofDay, title: \.title)
        if matchesOfDay.count == 1 { return matchesOfDay[0] }
        do {
            let found = try task(matching: details.title) { task in
                matchesOfDay.isEmpty
                    ? tasks.isPending(task) || tasks.finishingDay(of: task) == day
                    : matchesOfDay.contains { $0.id == task.id }
            }
            // Time on a routine belongs to the occurrence of its own day, and that day has none.
            return found.occurrence != nil && found.place != .backlog && found.plannedDay != day ? nil : found
        } catch is PlanError {
            return nil
        }
    }
}
