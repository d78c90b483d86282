/// Decides which task a line of the time log belongs to.
package struct TimeEntryMatcher: Sendable {
    /// The tasks that share one title.
    private struct Namesakes: Sendable {
        /// The first task that has a line in each day, among those that are no occurrence of a routine.
        private(set) var singleTaskByDay: [Day: PlanTask] = [:]
        /// The occurrence with the greatest id among those that have a line in each day.
        private(set) var occurrenceByDay: [Day: PlanTask] = [:]
        /// The tasks that are no occurrence, with the days on which each was added and was open.
        private var singleTasks: [(task: PlanTask, added: Day?, days: ClosedRange<Day>)] = []

        init(_ tasks: [PlanTask], dayStarts: ClockTime) {
            // The order breaks ties, and `tidy` changes that of the Backlog's lines, so their ids decide instead.
            let inBacklog = tasks.filter { $0.line.day == nil }.sorted { $0.id < $1.id }
            for task in tasks.filter({ $0.line.day != nil }) + inBacklog {
                let lines = [task.line] + task.relatedLines.map(\.line)
                let days = lines.compactMap(\.day) + [task.plannedDay].compactMap(\.self)
                guard task.occurrence == nil else {
                    for day in days where (occurrenceByDay[day]?.id ?? "") < task.id { occurrenceByDay[day] = task }
                    continue
                }
                for day in days where singleTaskByDay[day] == nil { singleTaskByDay[day] = task }
                let added = task.fields.addedAt?.planDay(dayStarts: dayStarts)
                let closed = task.isOpen ? nil : task.mergedLine.finishingDay(dayStarts: dayStarts) ?? days.max()
                let first = (days + [added].compactMap(\.self)).min() ?? Day.all.lowerBound
                singleTasks.append((task, added, first...max(first, closed ?? Day.all.upperBound)))
            }
        }

        /// Returns the single task that was open on a day, or nearest to then. It must have been added by that day.
        func singleTask(nearestTo day: Day) -> PlanTask? {
            func distance(_ days: ClosedRange<Day>) -> Int {
                max(0, day.distance(to: days.lowerBound), days.upperBound.distance(to: day))
            }
            let existing = singleTasks.lazy.filter { ($0.added ?? day) <= day }
            return existing.min { distance($0.days) < distance($1.days) }?.task
        }
    }

    private let tasks: TaskCollection
    /// These leave out the independent occurrences that are on schedule, of which an old plan has thousands.
    private let namesakesByTitle: [String: Namesakes]

    /// Prepares to match these lines, and no others.
    package init(for lines: [TimeLogLine], among tasks: TaskCollection) {
        let titles = Set(lines.lazy.filter { $0.entry.taskID == nil }.map(\.entry.title.folded))
        let candidates = tasks.tasks(withFoldedTitles: titles, includingOnSchedule: false)
        self.tasks = tasks
        namesakesByTitle = Dictionary(grouping: candidates, by: \.title.folded)
            .mapValues { Namesakes($0, dayStarts: tasks.settings.dayStarts) }
    }

    /// Returns the task that the line's `for:` names or, if it has none, the task with its title.
    package func task(of line: TimeLogLine) -> TaskLabels? {
        guard let id = line.entry.taskID else { return task(titled: line.entry.title.folded, on: line.day) }
        if let labels = tasks.labels(withID: id) { return labels }
        // The short form of an occurrence's id depends on today's date, so it cannot be used in a file.
        let found = tasks.tasks(withID: id).filter { $0.id.folded.hasPrefix(id.folded) }
        // A prefix that was unique when it was typed may since have come to match a newer task too.
        return (found.count == 1 ? found[0] : found.first { $0.title.folded == line.entry.title.folded })?.labels
    }

    /// A title means a task of that day, or else that day's occurrence of a routine, or else the nearest single task.
    private func task(titled title: String, on day: Day) -> TaskLabels? {
        let namesakes = namesakesByTitle[title]
        if let task = namesakes?.singleTaskByDay[day] { return task.labels }
        var occurrence = namesakes?.occurrenceByDay[day]?.labels
        for routineID in tasks.routines.allRoutineIDs {
            guard let labels = tasks.source.labels(ofRoutine: routineID, onScheduleOn: day) else { continue }
            if labels.title.folded == title, (occurrence?.id ?? "") < labels.id { occurrence = labels }
        }
        return occurrence ?? namesakes?.singleTask(nearestTo: day)?.labels
    }
}

extension TaskCollection {
    /// Returns a task that a filter can test in place of a line of the time log. It has the values of the line's task,
    /// if there is one, with the line's own tags and project.
    package func filterSubject(for line: TimeLogLine, task: PlanTask?) -> PlanTask {
        if let task, line.entry.tags.isEmpty, line.entry.project == nil { return task }
        var fields = task?.fields ?? TaskFields(title: line.entry.title)
        if task == nil { fields.checkbox = .done }
        fields.addTags(line.entry.tags)
        fields.project = line.entry.project ?? task?.project
        let file = PlanFile(path: "", kind: .day(task?.plannedDay ?? line.day))
        return PlanTask(
            id: task?.id ?? "",
            line: TaskLine(
                file: file, index: 0, slot: task?.line.slot ?? .anytime, fields: fields, notes: [], subtasks: []),
            occurrence: task?.occurrence, isDormant: false, today: today, settings: settings)
    }
}
