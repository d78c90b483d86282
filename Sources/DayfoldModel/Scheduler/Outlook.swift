/// What the deadlines mean for today. Everyday views use this, which costs much less than a whole schedule.
package struct Outlook: Sendable {
    /// The tasks that have to be worked on today for a deadline, their own or that of a task that waits for them.
    /// The most urgent comes first.
    package private(set) var pressingTasks: [PlanTask] = []
    /// The tasks whose deadlines have not passed, and that the schedule does not meet. The earliest comes first.
    ///
    /// Someone who has set neither hours nor an estimate has told Dayfold nothing to judge by, so such a task is left out.
    package private(set) var tasksAtRisk: [PlanTask] = []
    /// The proofs that the deadlines cannot all be met.
    package private(set) var shortfalls: [Shortfall] = []

    /// Creates the outlook of a plan that has no deadlines.
    package init() {}

    package init(_ input: ScheduleInput, in timetable: Timetable) {
        let solution = DeadlineSolution(input.problem)
        let jobs = input.problem.jobs
        pressingTasks = solution.jobsToStartToday().compactMap { input.subjects[$0].task }
        tasksAtRisk = solution.missedJobs.filter { jobs[$0].kind != .onHold }
            .sorted { jobs[$0].deadline ?? 0 < jobs[$1].deadline ?? 0 }
            .compactMap { input.subjects[$0].task }
            .filter { $0.fields.estimate != nil || !timetable.settings.hours.isEmpty }
        shortfalls = solution.overloads.map { Shortfall($0, of: input, in: timetable) }
    }
}

/// A proof that some tasks cannot all be finished in time.
public struct Shortfall: Sendable {
    /// The tasks, which include the prerequisites of those that have a deadline.
    public let tasks: [PlanTask]
    /// The latest of their deadlines.
    public let deadline: PlanDateTime
    /// The minutes that they still need, apart from their pinned blocks.
    public let neededMinutes: Int
    /// The free minutes that any of them could use before its own deadline.
    public let freeMinutes: Int

    package init(_ overload: Overload, of input: ScheduleInput, in timetable: Timetable) {
        let owner = input.problem.jobs.firstIndex { $0.deadline == overload.deadline }
        tasks = overload.jobs.compactMap { input.subjects[$0].task }
        deadline =
            owner.flatMap { input.subjects[$0].task }.flatMap(timetable.deadline)
            ?? PlanDateTime(wallSeconds: overload.deadline * 60)
        neededMinutes = overload.needed
        freeMinutes = overload.available
    }
}
