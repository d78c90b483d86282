import DayfoldModel

/// The use cases for tasks. Where a task is an occurrence of a routine, they change only that occurrence.
extension PlanService {
    /// Adds a task or, if the request says how it repeats, a routine.
    @discardableResult
    public func addTask(_ request: AddRequest) throws -> ChangeResult<AddedTask> {
        try change { transaction in
            let added = try transaction.addTask(request)
            transaction.warnAboutDeadlines(afterChanging: [added.task])
            return added
        }
    }

    /// Changes tasks, and returns them as they then are. A new time takes a task to that time's region, if it has room.
    ///
    /// - Parameters:
    ///   - selection: The tasks to change.
    ///   - changes: Their new values.
    ///   - status: Their new status, if that changes too.
    ///   - repeatRule: A rule such as "every monday". It makes a routine of each task, or changes its routine's rule.
    ///   - phrase: Words to remove from the titles, and to save as a quick-add shortcut for these changes.
    /// - Returns: The tasks.
    /// - Throws: `PlanError`, `AmbiguousMatchError` or `StaleEditError`, like every use case.
    @discardableResult
    public func updateTasks(
        _ selection: TaskSelection, _ changes: TaskChanges, status: Status? = nil, repeatRule: String? = nil,
        rememberingAs phrase: String? = nil
    ) throws -> ChangeResult<[PlanTask]> {
        try change { transaction in
            var tasks = try transaction.update(transaction.plan.tasks(selection), with: changes)
            if let phrase { tasks = try transaction.remember(phrase, for: tasks, as: changes, PlaceRequest()) }
            if let status { tasks = try transaction.mark(tasks, as: status) }
            if let repeatRule { tasks = try transaction.makeRoutines(of: tasks, rule: repeatRule) }
            transaction.warnAboutDeadlines(afterChanging: tasks)
            return tasks
        }
    }

    /// Finishes, drops, reopens or starts tasks. Starting takes one task, runs its timer and stops all others. Any other
    /// status stops the tasks' own timers. `day` is the earlier day on which they were done. For a routine, it also
    /// selects that day's occurrence.
    @discardableResult
    public func markTasks(_ selection: TaskSelection, as status: Status, on day: DayInput? = nil) throws
        -> ChangeResult<[PlanTask]>
    {
        try change { transaction in
            let plan = transaction.plan
            let day = try plan.pastDay(day)
            let earlierDay = day == plan.today ? nil : day
            let tasks = try plan.tasks(selection, toMarkAs: status, on: earlierDay)
            return try transaction.mark(tasks, as: status, on: earlierDay)
        }
    }

    /// Plans tasks for another place or, with `anchor`, puts them in front of that task.
    /// A `phrase` is remembered as in ``updateTasks(_:_:status:repeatRule:rememberingAs:)``.
    @discardableResult
    public func moveTasks(
        _ selection: TaskSelection, to place: PlaceRequest, before anchor: Reference<PlanTask>? = nil,
        rememberingAs phrase: String? = nil
    ) throws -> ChangeResult<[PlanTask]> {
        try change { transaction in
            try place.validate()
            let plan = transaction.plan
            let tasks = try transaction.move(plan.tasks(selection), to: place, before: anchor.map(plan.task))
            transaction.warnAboutDeadlines(afterChanging: tasks)
            guard let phrase else { return tasks }
            return try transaction.remember(phrase, for: tasks, as: TaskChanges(), place)
        }
    }

    /// Moves a task to where it was dragged: in front of `anchor`, or else to the end of the place.
    /// In the Backlog, the task stays in its own project, and goes as near to the anchor as it can.
    @discardableResult
    public func dragTask(_ task: Reference<PlanTask>, to place: PlaceRequest, before anchor: Reference<PlanTask>?)
        throws -> ChangeResult<PlanTask>
    {
        try change { transaction in
            let plan = transaction.plan
            let moved = try transaction.drag(plan.task(task), to: place, before: anchor.map(plan.task))
            transaction.warnAboutDeadlines(afterChanging: [moved])
            return moved
        }
    }

    /// Moves a task among the others of its bucket, or of its group in the Backlog.
    @discardableResult
    public func reorderTask(_ task: Reference<PlanTask>, to position: ListPosition) throws
        -> ChangeResult<ReorderedTask>
    {
        try change { try $0.reorder($0.plan.task(task), to: position) }
    }

    /// Deletes a task with its notes and subtasks, and returns it as it was.
    @discardableResult
    public func removeTask(_ task: Reference<PlanTask>) throws -> ChangeResult<PlanTask> {
        try change { try $0.removeTask(task) }
    }

    /// Deletes several tasks as one change, and returns them as they were.
    @discardableResult
    public func removeTasks(_ selection: TaskSelection) throws -> ChangeResult<[PlanTask]> {
        try change { transaction in
            let tasks = try transaction.plan.tasks(selection)
            for task in tasks {
                _ = try transaction.removeTask(.id(task.id))
                try transaction.applyEdits()
            }
            if tasks.count > 1 { transaction.label = "rm \(tasks.count) tasks" }
            return tasks
        }
    }
}

/// The result of reordering a task.
public struct ReorderedTask: Sendable {
    /// The task in its new position.
    public let task: PlanTask
    /// Its position in its list, counted from 1.
    public let position: Int
    /// The length of that list.
    public let count: Int
}

extension ChangeResult<[PlanTask]> {
    /// Today's regions whose Complementary tasks are unlocked, because one of these tasks is a closed Must-Do.
    public var unlockedRegions: [Region] {
        guard plan.settings.locksComplementary else { return [] }
        let slots = value.filter { !$0.isOpen && $0.place.day == plan.today }.compactMap(\.place.slot)
        return slots.filter { $0.bucket == .mustDo }.map(\.region)
    }
}
