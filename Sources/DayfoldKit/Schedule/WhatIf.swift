import DayfoldModel
import DayfoldSupport

/// What taking on one more task would do to the schedule.
public struct WhatIf: Sendable {
    /// The task as it would be added. Its id exists in no file.
    public let task: PlanTask
    /// The schedule with the task.
    public let schedule: WorkSchedule
    /// The other deadlines that are met without the task, and are not with it.
    public let endangered: [WorkSchedule.Deadline]
    /// Whether some deadline is missed even without the task.
    public let wasOverloaded: Bool

    /// When the task would be finished, or nil if that is not within a year.
    public var finish: PlanDateTime? {
        schedule.jobsByTaskID[task.id].flatMap { schedule.completed.finish[$0] }.map {
            PlanDateTime(wallSeconds: $0 * 60)
        }
    }

    /// The task's own deadline, if it has one.
    public var deadline: WorkSchedule.Deadline? { schedule.deadlines.first { $0.task.id == task.id } }

    /// Whether the task is finished, in time if it has a deadline, at the cost of no other deadline.
    public var fits: Bool { endangered.isEmpty && finish != nil && deadline?.isMet != false }
}

extension PlanService {
    /// Returns the schedule as it would be with one more task, and writes nothing.
    /// Unless the request names a day, the task goes to the Backlog. `days` are the days to show.
    public func whatIf(_ request: AddRequest, showing days: ClosedRange<Day>? = nil) throws -> WhatIf {
        var request = request
        request.prefersBacklog = true
        let result = try dryRun.change { try $0.addTask(request) }
        let task = result.value.task
        let missedBefore = Set(result.previousPlan.schedule().missedDeadlines.map(\.task.id))
        let schedule = result.plan.schedule(for: days)
        return WhatIf(
            task: task, schedule: schedule,
            endangered: schedule.missedDeadlines.filter { $0.task.id != task.id && !missedBefore.contains($0.task.id) },
            wasOverloaded: !missedBefore.isEmpty)
    }
}

extension WhatIf: JSONValue {
    package var json: JSON {
        let answer = JSON([
            "task": schedule.plan.json(of: task), "fits": fits, "finish": finish,
            "endangered": endangered.map(\.task.id),
        ])
        return schedule.json.adding(["what_if": answer])
    }
}
