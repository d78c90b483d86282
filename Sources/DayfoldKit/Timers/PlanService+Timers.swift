import DayfoldLanguage
import DayfoldModel

/// A change would have logged a timer that ran for over 12 hours. Only ``PlanService/askingAboutForgottenTimers`` throws it.
public struct ForgottenTimerError: Error, Sendable {
    /// Which timer it is, how long it ran, and what to do if it was left running.
    public let reason: PlanError
}

/// The use cases for timers. Only one timer runs at a time, so starting one stops any other, of a task or of a habit.
extension PlanService {
    /// Starts a task and its timer.
    ///
    /// - Parameters:
    ///   - task: The task. By default, it is the one that Dayfold suggests next.
    ///   - start: When the work began, if that was before now. Any other timer is stopped at that time.
    ///   - countdown: Minutes, or a length such as "25m", after which a reminder says that the time is up.
    /// - Returns: The task.
    /// - Throws: `PlanError`, `AmbiguousMatchError` or `StaleEditError`, like every use case.
    @discardableResult
    public func startTask(
        _ task: Reference<PlanTask>? = nil, at start: DateTimeInput? = nil, countdown: (any FieldValue)? = nil
    )
        throws -> ChangeResult<PlanTask>
    {
        try change { transaction in
            let plan = transaction.plan
            let task = try task.map(plan.task) ?? plan.suggestedTask()
            let countdown = try countdown.map { try Amount.parseMinutes($0.fieldText) }
            if let countdown, !(Amount.one...Amount(24 * 60)).contains(countdown) {
                throw PlanError("a countdown lasts from 1m to 24h", help: "give a length such as 25m")
            }
            return try transaction.startTimer(
                of: task, at: start.map { try plan.pastInstant($0) },
                countdownSeconds: countdown.map { $0.rounded * 60 })
        }
    }

    /// Stops the timers of tasks, and writes their time into the time log. The tasks stay in progress.
    /// If no timer at all is running, this ends those that are paused.
    ///
    /// - Parameters:
    ///   - end: When the work ended, if that was before now. A time without a day is the first one after the start.
    ///   - logsTime: Whether to log the time, or to discard it.
    /// - Returns: The tasks.
    /// - Throws: `PlanError` if no task has a timer.
    @discardableResult
    public func stopTaskTimers(at end: DateTimeInput? = nil, logsTime: Bool = true) throws -> ChangeResult<[PlanTask]> {
        try change { transaction in
            let plan = transaction.plan
            let tasks = plan.runningTimers.isEmpty ? plan.tasks.pausedTasks : plan.runningTasks
            guard !tasks.isEmpty else {
                throw PlanError(
                    "no task's timer is running",
                    help: .perform(.startTask, "start one"), .perform(.stopHabitTimer, "stop a habit's timer"))
            }
            for task in tasks {
                let start = task.fields.startedAt.flatMap(plan.clock.instant(of:))
                try transaction.stopTimer(
                    of: task, at: end.map { try plan.pastInstant($0, from: start) }, isEndConfirmed: end != nil,
                    logsTime: logsTime)
            }
            return try transaction.finishChange(toTasks: tasks.map(\.id), verb: "stop")
        }
    }

    /// Stops the timer of one task, and logs its time.
    package func stopTimer(of reference: Reference<PlanTask>) throws -> ChangeResult<PlanTask> {
        try change { transaction in
            let task = try transaction.plan.task(reference)
            guard transaction.plan.timer(of: task) != nil else {
                throw PlanError("\(task.title.quoted) has no timer running", help: .perform(.startTask, "start one"))
            }
            try transaction.stopTimer(of: task)
            return try transaction.finishChange(toTask: task.id, verb: "stop")
        }
    }

    /// Pauses the running timer, and logs its time so far. Returns the timer as it then is.
    @discardableResult
    public func pauseTimer() throws -> ChangeResult<TimerStatus> {
        try change { try $0.pauseTimers() }
    }

    /// Runs a paused timer again, with what was left of its countdown. `name` is words of a task's title or of a habit's
    /// name, or a task's id. By default, this resumes the timer that was paused last.
    @discardableResult
    public func resumeTimer(_ name: String? = nil) throws -> ChangeResult<TimerStatus> {
        try change { try $0.resume($0.plan.pausedTimer(named: name)) }
    }
}

extension PlanSnapshot {
    fileprivate func pausedTimer(named name: String?) throws -> TimerStatus {
        let paused = pausedTimers
        guard let latest = paused.first else {
            throw PlanError("no timer is paused", help: .perform(.startTask, "start one"))
        }
        guard let name else { return latest }
        let ids = tasks.tasks(withID: String(name.drop { $0 == "^" })).map(\.id)
        let byID = paused.filter { timer in ids.contains { $0 == timer.task?.id } }
        let matches = byID.isEmpty ? TaskCollection.titleMatches(for: name, among: paused, title: \.title) : byID
        guard matches.count != 1 else { return matches[0] }
        throw AmbiguousMatchError(
            reason: PlanError(
                "\(name.quoted) matches \(matches.count.counting("paused timer"))", help: "name one of these"),
            choices: (matches.isEmpty ? paused : matches).map { ($0.task.map(shortID(of:)) ?? "-", $0.title) })
    }
}
