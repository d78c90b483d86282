import DayfoldFormat
import DayfoldModel
import DayfoldSystem

typealias TaskPredicate = (PlanTask) -> Bool

extension PlanSnapshot {
    /// How many of the latest titles are searched for one that the user may have meant.
    private static let maxSuggestionCandidates = 1000

    /// Returns the task that a reference names. Titles are matched among the open tasks, and then among today's.
    public func task(_ reference: Reference<PlanTask>) throws -> PlanTask {
        switch reference {
        case .matching(let text): return try task(matching: text)
        case .id(let id, let revision):
            guard let task = tasks[id] else { throw StaleEditError(gone: "this task") }
            try StaleEditError.requireRevision(revision, actual: task.revision, of: task.title)
            return task
        }
    }

    /// Returns the shortest start of a task's id that tells it from every other task.
    public func shortID(of task: PlanTask) -> String { tasks.shortID(of: task.id) }

    /// Returns whether a task is still to be done and its deadline has passed.
    public func isOverdue(_ task: PlanTask) -> Bool { timetable.isOverdue(task) }

    /// The open task whose deadline comes next, among those that are not overdue.
    package var taskWithNextDeadline: PlanTask? {
        let timetable = timetable
        let coming = timetable.tasksWithDeadlines.filter { !timetable.isOverdue($0) }
        return coming.min { timetable.dueInstant(of: $0) ?? .max < timetable.dueInstant(of: $1) ?? .max }
    }

    /// Returns whether a task's deadline is today or earlier.
    func isDueByToday(_ task: PlanTask) -> Bool { timetable.dueInstant(of: task) ?? .max < timetable.end(of: today) }

    /// Returns whether an open task's `wait:` still applies.
    public func isWaiting(_ task: PlanTask) -> Bool { tasks.isWaiting(task) }

    /// Returns whether a Complementary task is locked until its region's Must-Do is done.
    public func isLocked(_ task: PlanTask) -> Bool { tasks.lockingMustDo(for: task) != nil }

    /// Returns the days up to `last` on which tasks were finished, the latest first.
    public func finishedDays(upTo last: Day) -> [(day: Day, tasks: [PlanTask])] {
        TaskHistory(tasks).finishedTasks.filter { $0.key <= last }.sorted { $0.key > $1.key }.map { ($0.key, $0.value) }
    }

    /// Returns whether the task's id would pass to another line with the same title, if its own line were deleted.
    package func idCouldPassOn(from task: PlanTask) -> Bool {
        guard task.line.fields.id == nil, let file = markdownFile(at: task.line.file.path) else { return false }
        return file.tasks.count { $0.fields.title == task.title } > 1
    }

    /// Returns the task that an id, the start of an id or words of a title mean.
    ///
    /// Titles are matched among the preferred tasks, by default the open ones. If none matches, they are matched among
    /// today's tasks or, with `includingPast`, among all.
    func task(matching text: String, preferring isPreferred: TaskPredicate? = nil, includingPast: Bool = false) throws
        -> PlanTask
    {
        let isTodays = tasks.belongsToToday
        var matches = tasks.tasks(matching: text, preferring: isPreferred ?? tasks.isPending) {
            includingPast || isTodays($0)
        }
        // The same chore may have been finished on many days.
        if matches.contains(where: isTodays), !matches.contains(where: \.isOpen) { matches = matches.filter(isTodays) }
        guard let first = matches.first else {
            let noun = isPreferred == nil && !includingPast ? "open task" : "task"
            throw PlanError("no \(noun) matches \(text.quoted)", help: remedies(forUnknownTask: text, isPreferred))
        }
        guard matches.count > 1 else { return first }
        throw AmbiguousMatchError(
            reason: PlanError(
                "\(text.quoted) matches \(matches.count) tasks", help: "give one of these ids, or more of the title"),
            choices: matches.map { (tasks.shortID(of: $0.id), "\($0.title) (\(name(of: $0.place)))") })
    }

    private func remedies(forUnknownTask text: String, _ isPreferred: TaskPredicate?) -> [Remedy] {
        let candidates = isPreferred.map { tasks.allTasks.filter($0) } ?? tasks.openTasks.filter(tasks.isPending)
        let titles = candidates.suffix(Self.maxSuggestionCandidates).map(\.title)
        let closest = text.closestMatch(in: titles) ?? titles.first { text.closestMatch(in: $0.words) != nil }
        let guesses = remedies(ifHabitIsNamedBy: text) + (closest.map { [.didYouMean($0)] } ?? [])
        return guesses.isEmpty ? ["give an id or words of a title", .list(.listAllTasks)] : guesses
    }
}

extension PlanSnapshot {
    /// Returns the short ids of many tasks by their ids, faster than asking for each in turn.
    package func shortIDs(of list: [PlanTask]) -> [String: String] {
        let tasks = tasks
        return Dictionary(list.parallelMap { ($0.id, tasks.shortID(of: $0.id)) }) { first, _ in first }
    }
}
