import DayfoldFormat
import DayfoldModel

extension PlanSnapshot {
    /// Returns the selected tasks, looking first among those that can get this status on `earlierDay`, or else today.
    func tasks(_ selection: TaskSelection, toMarkAs status: Status, on earlierDay: Day?) throws -> [PlanTask] {
        guard let earlierDay else {
            return try tasks(selection, preferring: status == .open ? { $0.status != .open } : nil)
        }
        func isLaterOccurrence(_ task: PlanTask) -> Bool {
            task.occurrence != nil && (task.plannedDay ?? earlierDay) > earlierDay
        }
        let selected = try tasks(selection) { tasks.isPending($0) && !isLaterOccurrence($0) }
        guard let later = selected.first(where: { $0.isOpen && isLaterOccurrence($0) }) else { return selected }
        throw PlanError(
            "\(later.title.quoted) has no open occurrence \(phrase(on: earlierDay))",
            help: .perform(.showDay(earlierDay), "find its id on that day"))
    }
}

extension PlanTransaction {
    /// Gives tasks a status, and returns them as they then are. `earlierDay` is the day on which they were done.
    mutating func mark(_ tasks: [PlanTask], as status: Status, on earlierDay: Day? = nil) throws -> [PlanTask] {
        let ids = Set(tasks.map(\.id))
        guard status != .started || ids.count < 2 else {
            throw PlanError("only one task can be started at a time", help: "choose one of these \(ids.count) tasks")
        }
        let changing = tasks.filter { $0.status != status || $0.isOrphan || (status == .started && !$0.isTimerRunning) }
        if enforcesLimits, status == .done || status == .started {
            try requireUnlocked(changing, whileAlsoMarking: ids)
        }
        if status == .started { try stopTimers(except: tasks.first) }
        for task in changing where task.isTimerRunning { try stopTimer(of: task) }
        // A task that is carried over moves into today's file first, so that today still shows it once it is closed.
        for task in try materialize(changing) where task.isCarriedOver {
            try revise(task, to: destination(task.place, project: nil))
        }
        for task in try materialize(changing) where task.line.isFiled && !status.checkbox.isClosed {
            try revise(task, to: destination(.backlog, project: task.project))
        }
        for task in try materialize(changing) { try setStatus(of: task, to: status, on: earlierDay) }
        return try finishChange(toTasks: tasks.map(\.id), verb: status.historyVerb)
    }

    private func requireUnlocked(_ tasks: [PlanTask], whileAlsoMarking ids: Set<String>) throws(PlanError) {
        for task in tasks {
            guard let mustDo = plan.tasks.lockingMustDo(for: task), !ids.contains(mustDo.id) else { continue }
            throw PlanError(
                "\(task.title.quoted) is locked until the Must-Do is done",
                help: .perform(.unlockComplementary, "finish \(mustDo.title.quoted) first, or switch the lock off"))
        }
    }

    private mutating func setStatus(of task: PlanTask, to status: Status, on earlierDay: Day?) throws {
        let now = timestamp
        let timerStart = status == .started ? plan.clock.timestampWithOffset(at: plan.clock.instant / 60 * 60) : nil
        try updateFields(of: task) { fields in
            // A merge takes the checkbox with the later of `done:` and `reopened:`, so each must be later than the
            // other one was, even if this device's clock is behind.
            if status == .done {
                fields.doneAt = earlierDay.map { PlanDateTime($0) } ?? now.madeLater(than: fields.reopenedAt)
                fields.reopenedAt = nil
            } else if !task.isOpen {
                fields.reopenedAt = now.madeLater(than: fields.doneAt)
                fields.doneAt = nil
            }
            if status == .dropped, task.needsTimestampWhenSkipped { fields.doneAt = now }
            fields.checkbox = status.checkbox
            fields.clearTimer()
            fields.startedAt = timerStart
        }
    }
}

extension PlanTask {
    /// A routine that counts from the last occurrence that was done also counts from one that was skipped.
    var needsTimestampWhenSkipped: Bool { occurrence?.routine.timing.recurrence.isAfterDone == true }
}

extension Status {
    fileprivate var historyVerb: String {
        switch self {
        case .open: "reopen"
        case .started: "start"
        case .done: "done"
        case .dropped: "drop"
        }
    }
}
