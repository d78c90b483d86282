import DayfoldModel

/// How the deadlines stand, for every front end that lists them.
extension WorkSchedule {
    package struct DeadlineStanding: Sendable {
        package enum State: Sendable {
            case inTime, late
            /// The task has used up its estimate, or ends after the last day of the schedule.
            case unknown
        }

        private static let comfortableChance = 0.8

        package let deadline: Deadline
        package let state: State
        package let isOverdue: Bool
        package let hasUsedUpEstimate: Bool
        /// The chance of finishing in time, or nil if there is none to give.
        package let chance: Double?

        package var isChanceLow: Bool { chance.map { $0 < Self.comfortableChance } == true }
    }

    /// Returns the deadlines that are not met, and then as many others as there is room for, all in order of time.
    package func leadingDeadlines(limit: Int) -> [Deadline] {
        let ids = Set((deadlines.filter { !$0.isMet } + deadlines.filter(\.isMet)).prefix(limit).map(\.task.id))
        return deadlines.filter { ids.contains($0.task.id) }
    }

    package func standings(of deadlines: [Deadline]) -> [DeadlineStanding] {
        let missedIDs = Set(missedDeadlines.map(\.task.id))
        let overrunIDs = Set(overrunTasks.map(\.id))
        return deadlines.map { deadline in
            let isOverdue = plan.isOverdue(deadline.task)
            let isOverrun = overrunIDs.contains(deadline.task.id)
            let isLate = isOverdue || missedIDs.contains(deadline.task.id)
            return DeadlineStanding(
                deadline: deadline, state: isLate ? .late : !deadline.isMet || isOverrun ? .unknown : .inTime,
                isOverdue: isOverdue, hasUsedUpEstimate: isOverrun, chance: isOverdue ? nil : chance(of: deadline))
        }
    }

    /// A sentence for each task that has a time before its prerequisite is finished, and for each Must-Do that is left to
    /// the user's own evening.
    package var notesOnPlannedTasks: [String] {
        let mustDos = input.freeEveningTasks.filter { $0.place.slot?.bucket == .mustDo && $0.place.day == plan.today }
        return prematureTasks.map {
            "\($0.task.title.quoted) starts before \($0.prerequisite.title.quoted) is finished."
        }
            + mustDos.map { "\($0.title.quoted) is for this evening, outside your hours, and gets no block." }
    }
}
