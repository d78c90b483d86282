import DayfoldModel

/// The steps of a triage. Each is a change of its own, so stopping halfway loses nothing, and each can be undone.
extension PlanService {
    /// Applies the answer to one question, and returns the task as it then is.
    @discardableResult
    public func triage(_ task: Reference<PlanTask>, answer: Triage.Answer) throws -> ChangeResult<PlanTask> {
        try change { transaction in
            let decided = try transaction.triage(transaction.plan.task(task), answer: answer)
            transaction.warnAboutDeadlines(afterAnswering: answer, about: [decided])
            return decided
        }
    }

    /// Gives several tasks the same answer as one change, and returns them as they then are.
    @discardableResult
    public func triage(all selection: TaskSelection, answer: Triage.Answer) throws -> ChangeResult<[PlanTask]> {
        try change { transaction in
            let tasks = try transaction.plan.tasks(selection)
            if answer == .done || answer == .drop {
                return try transaction.mark(tasks, as: answer == .done ? .done : .dropped)
            }
            for task in tasks { _ = try transaction.triage(transaction.plan.task(.id(task.id)), answer: answer) }
            let decided = try transaction.finishChange(toTasks: tasks.map(\.id), verb: tasks.count > 1 ? "move" : nil)
            transaction.warnAboutDeadlines(afterAnswering: answer, about: decided)
            return decided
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
            let day = try plan.day(input)
            try unpin(task, before: day)
            return try move([plan.task(.id(task.id))], to: plan.triagePlace(for: task, on: day))[0]
        case .later, .someday:
            if answer == .someday { try unpin(task, before: nil) }
            let moved = try move([plan.task(.id(task.id))], to: .backlog)[0]
            // The timestamp records the decision even for a task that was in the Backlog already.
            let decidedAt = changes.isEmpty ? timestamp.madeLater(than: moved.fields.movedAt) : moved.fields.movedAt
            try updateFields(of: moved) { fields in
                fields.movedAt = decidedAt
                if answer == .someday { fields.wait = .someday }
            }
            return try finishChange(toTask: task.id, verb: answer == .someday ? "someday" : "later")
        }
    }

    /// Frees the time that was pinned for a task that is put off, up to a day or altogether.
    private mutating func unpin(_ task: PlanTask, before day: Day?) throws {
        guard day ?? Day.all.upperBound > plan.today else { return }
        let blocks = plan.pinnedBlocks(in: plan.today...(day.map { $0 - 1 } ?? Day.all.upperBound))
        let own = try blocks.filter { $0.task?.id == task.id }.filter(plan.isReplaceable)
        guard !own.isEmpty else { return }
        try remove(own)
        try applyEdits()
    }

    fileprivate mutating func warnAboutDeadlines(afterAnswering answer: Triage.Answer, about tasks: [PlanTask]) {
        switch answer {
        case .done, .drop: break
        case .day, .someday: warnAboutDeadlines(afterChanging: tasks)
        case .later: warnAboutDeadlines()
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

extension PlanSnapshot {
    /// The triage that suits the time of day.
    package var timelyTriageKind: Triage.Kind { now.time.map(settings.region(at:)) == .evening ? .evening : .morning }

    /// Says what an answer has done to some tasks, which are as it has left them.
    package func sentence(for answer: Triage.Answer, about tasks: [PlanTask]) -> String {
        switch answer {
        case .done: "Done: \(tasks.summary)"
        case .drop: "Dropped \(tasks.summary)"
        case .someday: "Left \(tasks.summary) for someday"
        case .day, .later: "Moved \(tasks.summary) to \(tasks.first?.place.day.map(name(of:)) ?? "the Backlog")"
        }
    }
}
