/// Lists of tasks that cost little, however long the plan's past is. Each is in the order of `allTasks`.
extension TaskCollection {
    /// The tasks that are neither done nor dropped.
    package var openTasks: [PlanTask] { activeAndOpenTasks.filter(\.isOpen) }

    /// The tasks whose timers are running. There is more than one only after a sync or an edit by hand.
    package var runningTasks: [PlanTask] { activeTasks.filter(\.isTimerRunning) }

    /// The tasks that are started, whether or not their timers are running.
    package var startedTasks: [PlanTask] { activeTasks.filter { $0.status == .started } }

    /// The tasks whose timers are paused.
    package var pausedTasks: [PlanTask] { activeTasks.filter(\.isTimerPaused) }

    /// The open tasks that have a deadline.
    package var openTasksWithDeadlines: [PlanTask] { activeTasks.filter { $0.isOpen && $0.fields.due != nil } }

    /// The open tasks that wait for a day or for another task.
    package var heldTasks: [PlanTask] { activeTasks.filter(isHeld) }

    /// The tasks whose ids are not written, and could change if another line changed.
    package var tasksWithUnstableIDs: [PlanTask] {
        tasks(addingIndependent: .openWithoutID).filter { $0.line.fields.id != $0.id }
    }

    /// Returns the open tasks that have `task` as a prerequisite.
    package func dependents(of task: PlanTask) -> [PlanTask] {
        activeTasks.filter { $0.isOpen && $0.id != task.id && prerequisites(of: $0).contains { $0.id == task.id } }
    }

    /// Returns the tasks that were done on some days, in the order of finishing. The result may leave out those whose lines
    /// lack one of the lower-case words.
    package func finishedTasks(in days: ClosedRange<Day>, mentioning words: [String]) -> [PlanTask] {
        let finished = tasks(addingIndependent: .done(in: days, mentioning: words)).compactMap { task in
            finishingDay(of: task).flatMap { days.contains($0) ? (task, task.fields.doneAt ?? PlanDateTime($0)) : nil }
        }
        return finished.sorted { $0.1 < $1.1 }.map(\.0)
    }

    /// The tasks that belong to a project, open or closed.
    package var tasksInProjects: [PlanTask] { tasks(addingIndependent: .inProjects).filter { $0.project != nil } }

    /// The untouched occurrences of routines that only their own days show.
    package var dormantTasks: [PlanTask] { activeTasks.filter(\.isDormant) }

    /// The tasks that repeat another task's id, or that have a superseded line.
    package var tasksWithDuplicateLines: [PlanTask] {
        activeTasks.filter { task in task.hasDuplicateID || task.relatedLines.contains { $0.relation == .superseded } }
    }

    /// All tasks that can have a diagnostic, and some others.
    package var tasksToCheck: [PlanTask] { settings.backlogLimit == nil ? activeTasks : activeAndOpenTasks }

    /// Returns the task that a line belongs to, even if the line is only the `[>]` that a move left behind.
    package func task(owning line: TaskLine) -> PlanTask? {
        tasks(titled: line.fields.title).first { $0.line == line }
            ?? activeTasks.first { $0.line == line || $0.relatedLines.contains { $0.line == line } }
    }
}
