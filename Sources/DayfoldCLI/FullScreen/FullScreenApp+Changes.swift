import DayfoldKit
import DayfoldModel
import DayfoldSupport

extension PlanTask {
    /// A reference that fails if the task is no longer as it was shown.
    var asShown: Reference<PlanTask> { .id(id, revision: revision) }
}

extension [PlanTask] {
    var asShown: TaskSelection { .each(map(\.asShown)) }
}

/// Each action is one call of a use case, followed by a message.
extension FullScreenApp {
    /// Shows the plan after a change, with a sentence about it and its warnings.
    func announce<Value>(_ text: String, after result: ChangeResult<Value>, isProgress: Bool = false) {
        if let number = result.undoNumber {
            undoNumbers.append(number)
            redoNumbers = []
        }
        markedTaskIDs = []
        reload(keepsSelectedTask: false)
        message = [.styled(result.didChange ? text + "." : "Nothing has changed.", .good)]
        message += result.warnings.map { .styled($0.commandLineText.sentenceCased + ".", .warning) }
        if isProgress { message += lines { $0.draw(result.rewards, in: result.plan) } }
    }

    func report(_ error: any Error) {
        let (cause, warnings) = ErrorWithWarnings.unwrap(error)
        if let reason = (cause as? ForgottenTimerError)?.reason { return askWhenTimerEnded(because: reason.message) }
        if cause is StaleEditError { reload(keepsSelectedTask: true) }
        let reason = PlanError(reducing: cause)
        message = [
            .styled(reason.message.sentenceCased + ".", .error), .plain(reason.remedies.commandLineText.sentenceCased),
        ]
        message = message.filter { !$0.isEmpty } + warnings.map { .styled($0.commandLineText, .warning) }
    }

    // MARK: Tasks

    func decide(_ answer: Triage.Answer, about tasks: [PlanTask]) throws {
        let result = try service.triage(all: tasks.asShown, answer: answer)
        announce(result.plan.sentence(for: answer, about: result.value), after: result, isProgress: answer == .done)
    }

    func reopen(_ tasks: [PlanTask]) throws {
        announce("Reopened \(tasks.summary)", after: try service.markTasks(tasks.asShown, as: .open))
    }

    func move(_ tasks: [PlanTask], to place: PlaceRequest, isChecked: Bool = true) throws {
        let result = try service.moveTasks(isChecked ? tasks.asShown : .each(tasks.map { .id($0.id) }), to: place)
        announce("Moved \(tasks.summary) to \(result.plan.name(of: result.value[0].place))", after: result)
    }

    func tick(subtask number: Int, of task: PlanTask) throws {
        let subtask = task.subtasks[number - 1]
        let isDone = !subtask.checkbox.isClosed
        let result = try service.markSubtask(.id(String(number)), of: task.asShown, isDone: isDone)
        announce("\(isDone ? "Ticked" : "Unticked") \(subtask.title.quoted)", after: result)
    }

    func remove(subtask number: Int, of task: PlanTask) throws {
        let result = try service.removeSubtask(.id(String(number)), of: task.asShown)
        announce("Deleted \(task.subtasks[number - 1].title.quoted)", after: result)
    }

    func accept(_ proposal: DayProposal) throws {
        let result = try service.accept(proposal)
        show(tab: .day(offset: plan.today.distance(to: proposal.day)))
        announce("Planned \(result.value.count.counting("task")) for \(plan.name(of: proposal.day))", after: result)
    }

    func pinSuggestions(on day: Day) throws {
        let result = try service.ifUnchanged(since: plan).acceptSchedule(for: day...day)
        announce("Pinned \(result.value.count.counting("block")) \(plan.phrase(on: day))", after: result)
    }

    func unpin(_ block: PinnedBlock) throws {
        announce(
            "Unpinned \(block.title.quoted)", after: try service.removeBlock(.id(block.id, revision: block.revision)))
    }

    /// `target` is what `dayfold edit` takes.
    func edit(_ target: String) throws {
        let target = try plan.editTarget(matching: target)
        _ = try service.beginEditing(target)
        try withoutTerminal { try environment.openEditor(on: service.absolutePath(of: target.path), line: target.line) }
        let report = try service.finishEditing(target)
        livePlan.refresh()
        reload(keepsSelectedTask: true)
        message = Invocation.warnings(naming: report.diagnostics.first.map { ($0, report.diagnostics.count) })
            .map { .styled($0, .warning) }
    }

    // MARK: Timers

    func toggleTimer(of task: PlanTask) throws {
        if task.isTimerPaused { return try setTimerPaused(false, name: task.id) }
        guard task.isTimerRunning else {
            return announce("Started \(task.title.quoted)", after: try service.startTask(task.asShown))
        }
        let result = try service.stopTimer(of: task.asShown)
        announce("Stopped \(task.title.quoted) \(result.plan.spentText(of: result.value))".oneLine, after: result)
    }

    func focus(on task: PlanTask) throws {
        let result = try service.startTask(task.asShown, countdown: TimerStatus.usualCountdown)
        if let timer = result.plan.timer(of: result.value) { service.announceEnd(of: timer) }
        announce("Started \(task.title.quoted) for \(TimerStatus.usualCountdown)", after: result)
    }

    func setTimerPaused(_ isPaused: Bool, name: String? = nil) throws {
        let result = try isPaused ? service.pauseTimer() : service.resumeTimer(name)
        if !isPaused { service.announceEnd(of: result.value) }
        announce("\(isPaused ? "Paused" : "Resumed") \(result.value.title.quoted)", after: result)
    }

    func setTimer(ofHabit name: String, runs: Bool) throws {
        let result = try runs ? service.startHabitTimer(.id(name)) : service.stopHabitTimer(of: .id(name))
        announce("\(runs ? "Started" : "Stopped") the timer of \(name.quoted)", after: result, isProgress: !runs)
    }

    // MARK: Habits

    func tick(_ status: HabitStatus) throws {
        try log(status, amount: status.takesYesOrNo ? (status.isTicked ? "no" : "yes") : nil)
    }

    /// Without an amount, this logs what is left of the day's minimum.
    func log(_ status: HabitStatus, amount: String?) throws {
        var request = HabitLogRequest(.id(status.habit.name), amount: amount, on: .day(status.date))
        request.completesDay = amount == nil
        let result = try service.logHabit(request)
        let state = result.value.takesYesOrNo ? (result.value.isDone ? "done" : "not done") : result.value.progressText
        announce("\(status.habit.name): \(state)", after: result, isProgress: true)
    }

    // MARK: Undo

    func undo() throws {
        guard let number = undoNumbers.popLast() else {
            message = [.dim("There is nothing from here to undo.")]
            return
        }
        let result: ChangeResult<[HistoryEntry]>
        do { result = try service.undo(number: number) } catch {
            let next = undoNumbers.isEmpty ? "" : "; u now takes back the change before it"
            throw PlanError(PlanError(reducing: error).message, help: "nothing was changed" + next)
        }
        redoNumbers += [result.undoNumber].compactMap(\.self)
        reload(keepsSelectedTask: false)
        message = result.value.map { .styled("Undid \($0.originalChange.label).", .good) + .dim(" U makes it again.") }
    }

    func redo() throws {
        guard let number = redoNumbers.popLast() else {
            message = [.dim("There is nothing to redo.")]
            return
        }
        let remaining = redoNumbers
        let result = try service.undo(number: number)
        announce("Redid \(result.value.map(\.originalChange.label).joined())", after: result)
        redoNumbers = remaining
    }
}
