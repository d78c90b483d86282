import DayfoldModel

/// Some changes after which the schedule meets every deadline that has not passed.
public struct WayOut: Sendable {
    /// One of the changes. Those of one way out are all of the same kind.
    @nonexhaustive public enum Change: Sendable {
        /// The task's deadline moves to this day.
        case moveDeadline(PlanTask, to: Day)
        /// The task is dropped.
        case drop(PlanTask)
        /// The task goes to the Backlog, so that it no longer gets its day before other work does.
        case unplan(PlanTask)
        /// The task no longer waits for someday.
        case endWait(PlanTask)
        /// The task gets this block, which lies outside the hours.
        case pin(PlanTask, WorkSchedule.Block)

        /// The task that changes.
        public var task: PlanTask {
            switch self {
            case .moveDeadline(let task, _), .drop(let task), .unplan(let task), .endWait(let task), .pin(let task, _):
                task
            }
        }
    }

    /// The changes, of which there is at least one.
    public let changes: [Change]
}

extension WorkSchedule {
    /// The smallest ways to make everything fit, the least drastic first. It is empty if everything does.
    public var waysOut: [WayOut] {
        adjustments.value.map { WayOut(changes: $0.compactMap(change(for:))) }.filter { !$0.changes.isEmpty }
    }

    /// The minutes that the shortfalls lack between them.
    public var missingMinutes: Int { shortfalls.reduce(0) { $0 + $1.neededMinutes - $1.freeMinutes } }

    private func change(for adjustment: Adjustment) -> WayOut.Change? {
        switch adjustment {
        case .moveDeadline(let job, let day): input.subjects[job].task.map { .moveDeadline($0, to: plan.today + day) }
        case .drop(let job): input.subjects[job].task.map(WayOut.Change.drop)
        case .unplan(let job): input.subjects[job].task.map(WayOut.Change.unplan)
        case .endWait(let job): input.subjects[job].task.map(WayOut.Change.endWait)
        case .pin(let block): input.subjects[block.job].task.map { .pin($0, Self.block(block, of: input)) }
        }
    }
}
