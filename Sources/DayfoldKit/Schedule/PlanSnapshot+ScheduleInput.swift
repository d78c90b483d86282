import DayfoldModel
import DayfoldStore
import Synchronization

/// Remembers a snapshot's outlook, which several parts of one view ask for. A server moves a snapshot's clock forward,
/// so the outlook is kept together with its minute.
final class OutlookCache: Sendable {
    private let stored = Mutex<(now: PlanDateTime, outlook: Outlook)?>(nil)

    func outlook(at now: PlanDateTime, compute: () -> Outlook) -> Outlook {
        if let (time, outlook) = stored.withLock({ $0 }), time == now { return outlook }
        let outlook = compute()
        stored.withLock { $0 = (now, outlook) }
        return outlook
    }
}

/// What the scheduler needs to know about the clock and the past.
extension PlanSnapshot {
    private static let maxRatioCount = 100

    /// What the deadlines mean for today.
    package var outlook: Outlook {
        let timetable = timetable
        guard !timetable.tasksWithDeadlines.isEmpty else { return Outlook() }
        return outlookCache.outlook(at: timetable.now) { Outlook(scheduleInput(.deadlines), in: timetable) }
    }

    /// The tasks of the Backlog that `today` and `next` bring up because they are unfinished: the Must-Dos and started tasks
    /// that the last working day left open, and the started ones that have been worked on since.
    var unfinishedTasks: [PlanTask] {
        let firstDay = tasks.daysSinceLastWorkingDay.lowerBound
        let worked = tasks.startedTasks.filter { task in
            guard task.place == .backlog, !task.isTimerRunning, !tasks.isHeld(task),
                let last = timeLog.lines(of: task).last
            else { return false }
            let end = PlanDateTime(
                at: last.entry.end ?? settings.dayStarts, during: last.day, dayStarts: settings.dayStarts)
            return last.day >= firstDay && task.fields.movedAt ?? end <= end
        }
        return (tasks.importantLeftovers.map(\.task) + worked).removingDuplicates(by: \.id)
    }

    func scheduleInput(_ scope: ScheduleInput.Scope) -> ScheduleInput {
        let worked = settings.schedule.dailyLimit == nil ? [] : loggedTime(in: today...today).map(\.minutes.rounded)
        return ScheduleInput(
            timetable, scope: scope, minutesWorkedToday: worked.reduce(0, +), skippedTimes: skippedTimes(on:))
    }

    /// Returns the times that the clocks jump over. No zone changes its offset twice within a week.
    private func skippedTimes(on days: ClosedRange<Day>) -> [Range<Int>] {
        let week = 7 * ClockTime.secondsPerDay
        let first = PlanDateTime(days.lowerBound - 1).wallSeconds
        return stride(from: first, to: PlanDateTime(days.upperBound + 2).wallSeconds, by: week).compactMap { start in
            let before = clock.offset(at: start)
            let after = clock.offset(at: start + week)
            guard after > before else { return nil }
            let change = (start..<start + week).partitioningIndex { clock.offset(at: $0) > before }
            return change + before..<change + after
        }
    }

    /// The ratios of spent to estimated time of the latest finished tasks that have both.
    var estimateRatios: [Double] {
        let words = indexedFiles.timeLog.isEmpty ? ["~", "spent:"] : ["~"]
        var ratios: [Double] = []
        var last = today
        var length = 60
        // The past is read in growing steps, because the last few months usually have enough.
        while ratios.count < Self.maxRatioCount, last >= Day.all.lowerBound {
            let days = max(last - length, Day.all.lowerBound)...last
            ratios += tasks.finishedTasks(in: days, mentioning: words).reversed().compactMap { task in
                guard let estimate = task.fields.estimate, estimate > .zero, let spent = recordedTime(on: task),
                    spent > .zero
                else { return nil }
                return Double(spent.thousandths) / Double(estimate.thousandths)
            }
            last = days.lowerBound - 1
            length *= length < 1000 ? 4 : 1000
        }
        return Array(ratios.prefix(Self.maxRatioCount))
    }
}
