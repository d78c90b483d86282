import DayfoldFormat
import DayfoldModel
import DayfoldStore
import DayfoldSupport

/// A running or paused timer of a task or a habit.
public struct TimerStatus: Sendable {
    /// The task that is being timed. It is nil for a habit.
    public let task: PlanTask?
    /// The task's title or the habit's name.
    public let title: String
    /// Whether the timer is paused. Its time up to the pause is logged already.
    public let isPaused: Bool
    /// The seconds since the timer was started or resumed, or since it was paused.
    public let seconds: Int
    /// The seconds until the countdown ends, which are negative afterwards. It is nil without a countdown.
    public let secondsLeft: Int?

    /// The whole minutes of `seconds`.
    public var minutes: Int { seconds / 60 }

    /// The minutes until the countdown ends, rounded up.
    public var minutesLeft: Int? { secondsLeft.map { $0 > 0 ? ($0 + 59) / 60 : $0 / 60 } }

    /// Text such as `12m left`, `time is up` or `5m over`. It is nil without a countdown.
    package var countdownText: String? {
        minutesLeft.map { $0 == 0 ? "time is up" : Amount(abs($0)).formattedDuration + ($0 > 0 ? " left" : " over") }
    }
}

extension TimerStatus: JSONValue {
    package var json: JSON {
        JSON([
            "title": title, "minutes": isPaused ? 0 : minutes, "task": task?.id, "paused": isPaused,
            "left": minutesLeft,
        ])
    }
}

extension PlanSnapshot {
    private static let maxRunningMinutes = 999_999_999

    /// The running timers, those of tasks first. There is more than one only after a sync or an edit by hand.
    public var runningTimers: [TimerStatus] {
        runningTasks.compactMap(timer(of:))
            + habitTimers.map {
                TimerStatus(task: nil, title: $0.name, isPaused: false, seconds: $0.seconds, secondsLeft: nil)
            }
    }

    /// The paused timers, the one that was paused last first. A habit's pause lasts until the end of the next day.
    public var pausedTimers: [TimerStatus] {
        let ofHabits = pausedHabitEntries.map { entry in
            let pause = PlanDateTime(
                at: entry.time ?? settings.dayStarts, during: entry.day, dayStarts: settings.dayStarts)
            return TimerStatus(
                task: nil, title: habitsFile.habits[entry.habitIndex].name, isPaused: true,
                seconds: max(0, now.wallSeconds - pause.wallSeconds), secondsLeft: nil)
        }
        let all = tasks.pausedTasks.compactMap(timer(of:)) + ofHabits.reversed().removingDuplicates(by: \.title)
        return all.sorted { $0.seconds < $1.seconds }
    }

    var pausedHabitEntries: [HabitEntrySummary] {
        indexedFiles.habitEntries(since: today - 1).filter { $0.value == .paused }
    }

    /// The tasks whose timers are running.
    public var runningTasks: [PlanTask] { tasks.runningTasks }

    /// Returns a task's timer, or nil if it is neither running nor paused.
    public func timer(of task: PlanTask) -> TimerStatus? {
        guard task.isTimerRunning || task.isTimerPaused else { return nil }
        let isPaused = task.isTimerPaused
        let now = clock.instant
        let since = (isPaused ? task.fields.timerPausedAt : task.fields.startedAt).flatMap(clock.instant(of:)) ?? now
        let end = task.fields.timerEndsAt.flatMap(clock.instant(of:))
        return TimerStatus(
            task: task, title: task.title, isPaused: isPaused, seconds: max(0, now - since),
            secondsLeft: end.map { $0 - (isPaused ? since : now) })
    }

    package func runningMinutes(of task: PlanTask) -> Int? {
        task.isTimerRunning ? timer(of: task).map { min($0.minutes, Self.maxRunningMinutes) } : nil
    }
}

extension ChangeResult {
    /// The timers that were running before the change and are not afterwards, as they were before.
    public var stoppedTimers: [TimerStatus] {
        let running = plan.runningTimers
        return previousPlan.runningTimers.filter { before in !running.contains(where: before.hasSameSubject) }
    }
}

extension TimerStatus {
    func hasSameSubject(as other: TimerStatus) -> Bool {
        task?.id == other.task?.id && (task != nil || title == other.title)
    }
}

extension TimerStatus {
    /// The length of a countdown that is started with one key or one tap.
    package static let usualCountdown = "25m"
}
