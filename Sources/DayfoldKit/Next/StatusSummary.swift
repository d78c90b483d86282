import DayfoldModel
import DayfoldSupport

/// A short summary of today, for a prompt or a status bar.
public struct StatusSummary: Sendable {
    /// The progress of today's tasks, not counting those that are waiting.
    public let progress: DayProgress
    /// The number of overdue tasks in the whole plan.
    public let overdueCount: Int
    /// The number of habits that are still to do today, or nil if the `badge` setting is off.
    public let openHabitCount: Int?
    /// The suggested task and those after it, three at most.
    public let nextTasks: [PlanTask]
    /// The running timers, those of tasks first.
    public let timers: [TimerStatus]
    private let plan: PlanSnapshot

    init(_ plan: PlanSnapshot) {
        self.plan = plan
        progress = plan.todaysProgress
        overdueCount = plan.tasks.openTasksWithDeadlines.count(where: plan.timetable.isOverdue)
        openHabitCount = plan.settings.showsBadge ? plan.trackedHabits.count { $0.isOpen(on: plan.today) } : nil
        nextTasks = Array(plan.nextTaskReport.tasks.prefix(3))
        timers = plan.runningTimers
    }
}

extension PlanSnapshot {
    /// Today's counts, next tasks and running timers.
    public var statusSummary: StatusSummary { StatusSummary(self) }
}

extension StatusSummary: JSONValue {
    package var json: JSON {
        JSON([
            "date": plan.today, "open": progress.remaining, "done": progress.done, "total": progress.total,
            "overdue": overdueCount, "open_habits": openHabitCount, "next": nextTasks.map(plan.json(of:)),
            "timers": timers,
        ])
    }
}
