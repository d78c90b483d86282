/// A plan's tasks and events at one time. The next task, free time and reminders are all computed from it.
///
/// Every *instant* here is a `PlanDateTime.wallSeconds` value.
package struct Timetable: Sendable {
    package let tasks: TaskCollection
    package let events: EventCollection
    /// The current time, rounded down to the minute.
    package let now: PlanDateTime
    /// Returns a task's deadline, converted to the user's wall clock.
    let deadline: @Sendable (PlanTask) -> PlanDateTime?
    /// Returns the minutes spent on a task, including those of a running timer.
    let spent: @Sendable (PlanTask) -> Amount
    private let recentPinnedBlocks: Lazy<[PinnedBlock]>

    package init(
        _ tasks: TaskCollection, events: EventCollection, now: PlanDateTime,
        deadline: @escaping @Sendable (PlanTask) -> PlanDateTime?,
        spent: @escaping @Sendable (PlanTask) -> Amount, pinnedBlocks: Lazy<[PinnedBlock]> = Lazy { [] }
    ) {
        self.tasks = tasks
        self.events = events
        self.now = PlanDateTime(now.date, now.time?.roundedDownToMinute)
        self.deadline = deadline
        self.spent = spent
        recentPinnedBlocks = pinnedBlocks
    }

    var settings: Settings { tasks.settings }

    /// The pinned blocks from a week ago on.
    var pinnedBlocks: [PinnedBlock] { recentPinnedBlocks.value }

    /// The tasks that are still to be done and have a deadline, apart from the occurrences of later days.
    package var tasksWithDeadlines: [PlanTask] {
        tasks.openTasksWithDeadlines.filter { tasks.isPending($0) && !$0.isDormant }
    }

    /// Returns the instant at which the clock shows `time` during a day of the plan.
    func instant(_ time: ClockTime, during day: Day) -> Int {
        PlanDateTime(at: time, during: day, dayStarts: settings.dayStarts).wallSeconds
    }

    /// Returns the instant at which the next day starts.
    package func end(of day: Day) -> Int { instant(settings.dayStarts, during: day + 1) }

    /// Returns the instant of a task's deadline. A deadline without a time is the last second of its day.
    package func dueInstant(of task: PlanTask) -> Int? {
        deadline(task).map { $0.time == nil ? end(of: $0.date) - 1 : $0.wallSeconds }
    }

    /// Returns whether a task is pending and its deadline has passed.
    package func isOverdue(_ task: PlanTask) -> Bool {
        guard tasks.isPending(task), let due = dueInstant(of: task) else { return false }
        return due < now.wallSeconds
    }

    /// Returns the instants that a timed task takes up on its day. Without an end, it lasts as long as its estimate.
    package func span(of task: PlanTask) -> Range<Int>? {
        guard let day = task.place.day, let range = task.fields.timeRange else { return nil }
        return range.span(
            during: day...day, dayStarts: settings.dayStarts, defaultDuration: task.fields.estimate ?? .zero)
    }

    /// Returns the minutes of a task's estimate that are not spent yet, or nil if it has no estimate.
    package func remainingMinutes(of task: PlanTask) -> Int? {
        task.fields.estimate.map { max(0, $0.rounded - spent(task).rounded) }
    }

    /// Returns the minutes that a task still needs, by its estimate or else its time range, if it has either.
    package func neededMinutes(of task: PlanTask) -> Int? {
        remainingMinutes(of: task) ?? span(of: task).flatMap { $0.isEmpty ? nil : $0.count / 60 }
    }

    /// Returns today's open tasks of a region that are not waiting, in display order.
    package func openTasks(in region: Region) -> [PlanTask] {
        let rows = tasks.rows(on: tasks.today)
        return rows.filter { $0.slot.region == region && $0.task.isOpen && !tasks.isWaiting($0.task) }.map(\.task)
    }

    /// Returns the tasks of today and the Backlog that can be done now at a location, in display order.
    /// `normalize` gives the form in which locations are compared.
    package func availableTasks(at location: String, normalize: (String) -> String) -> [PlanTask] {
        tasks.sortedForDisplay(tasks.activeAndOpenTasks).filter { task in
            let isTodayOrBacklog = task.place == .backlog || task.place.day == tasks.today
            return tasks.isPending(task) && !tasks.isHeld(task) && isTodayOrBacklog
                && task.fields.location.map(normalize) == normalize(location)
        }
    }
}
