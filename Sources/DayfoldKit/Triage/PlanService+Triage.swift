import DayfoldModel

/// The steps of a triage. Each is a change of its own, so stopping halfway loses nothing, and each can be undone.
extension PlanService {
    /// Applies the answer to one question, and returns the task as it then is.
    @discardableResult
    public func triage(_ task: Reference<PlanTask>, answer: Triage.Answer) throws -> ChangeResult<PlanTask> {
        try change { try $0.triage($0.plan.task(task), answer: answer) }
    }

    /// Gives several tasks the same answer as one change, and returns them as they then are.
    @discardableResult
    public func triage(all selection: TaskSelection, answer: Triage.Answer) throws -> ChangeResult<[PlanTask]> {
        try change { transaction in
            let tasks = try transaction.plan.tasks(selection)
            var warnings: [PlanWarning] = []
            for task in tasks {
                _ = try transaction.triage(transaction.plan.task(.id(task.id)), answer: answer)
                // Only the warnings about the deadlines in the end still hold.
                warnings += transaction.warnings.filter { $0.kind != .schedule || task.id == tasks.last?.id }
                transaction.warnings = []
            }
            transaction.warnings = warnings
            let verb = answer == .done ? "done" : answer == .drop ? "drop" : "move"
            return try transaction.finishChange(toTasks: tasks.map(\.id), verb: tasks.count > 1 ? verb : nil)
        }
    }

    /// Plans the tasks of a proposal for their slots, and returns them as they then are.
    /// It fails with `StaleEditError` if one of them has changed since the proposal was made.
    @discardableResult
    public func accept(_ proposal: DayProposal) throws -> ChangeResult<[PlanTask]> {
        try change { transaction in
            for item in proposal.items {
                _ = try transaction.plan.task(.id(item.task.id, revision: item.task.revision))
            }
            for item in proposal.items {
                let place = PlaceRequest(day: .day(proposal.day), region: item.slot.region, bucket: item.slot.bucket)
                _ = try transaction.move([transaction.plan.task(.id(item.task.id))], to: place)
            }
            // Without pins, a long task would take the whole day that it is planned for.
            _ = try transaction.pin(proposal.items.filter(\.continues).flatMap(\.blocks))
            transaction.label = "triage: plan \(proposal.day)"
            return proposal.items.compactMap { transaction.plan.tasks[$0.task.id] }
        }
    }
}

extension PlanTransaction {
    mutating func triage(_ task: PlanTask, answer: Triage.Answer) throws -> PlanTask {
        switch answer {
        case .done: return try mark([task], as: .done)[0]
        case .drop: return try mark([task], as: .dropped)[0]
        case .day(let input):
            let moved = try move([task], to: plan.triagePlace(for: task, on: plan.day(input)))
            warnAboutDeadlines(afterChanging: moved)
            return moved[0]
        case .later, .someday:
            let moved = try move([task], to: .backlog)[0]
            // The timestamp records the decision even for a task that was in the Backlog already.
            let decidedAt = changes.isEmpty ? timestamp.madeLater(than: moved.fields.movedAt) : moved.fields.movedAt
            try updateFields(of: moved) { fields in
                fields.movedAt = decidedAt
                if answer == .someday { fields.wait = .someday }
            }
            let decided = try finishChange(toTask: task.id, verb: answer == .someday ? "someday" : "later")
            warnAboutDeadlines()
            return decided
        }
    }
}

extension PlanSnapshot {
    /// A Must-Do and a task that has a slot or a time keep those where there is room. Any other task goes to Anytime, and
    /// the proposal then gives it a slot.
    fileprivate func triagePlace(for task: PlanTask, on day: Day) throws -> PlaceRequest {
        guard day >= today else { throw PlanError("\(day) is over", help: "name today or a later day") }
        let request = PlaceRequest(day: .day(day))
        let place = try place(for: task, requested: request)
        let keepsPlace = place.slot?.bucket == .mustDo || task.place != .backlog || task.fields.timeRange != nil
        return keepsPlace && (place == task.place || tasks.hasRoom(in: place))
            ? request : PlaceRequest(day: .day(day), region: .anytime)
    }
}
