import PlanModel

/// A timer of a habit. It is a line of the log, so it outlives the program.
package struct HabitTimer: Sendable {
    package let name: String
    /// The day that its time goes to.
    package let day: Day
    package let start: ClockTime
    /// How long it has run. A start that the clock has not reached gives 0.
    package let seconds: Int
}

extension Plan {
    /// Oldest first. Only hand edits and merges make more than one.
    package var habitTimers: [HabitTimer] {
        pages.flatMap { page in
            page.entries.compactMap { _, entry in
                guard case .running(let offset) = entry.value, let day = page.file.day, let time = entry.time else {
                    return nil
                }
                let date = Moment(at: time, during: day, startingAt: settings.dayStarts).date
                let start = clock.instant(of: Moment(date, time, zone: offset.map(Moment.ZoneName.offset)))
                return HabitTimer(
                    name: entry.habit, day: day, start: time, seconds: start.map { max(0, clock.instant - $0) } ?? 0)
            }
        }
    }

    package var runningHabitTimer: (name: String, minutes: Int)? { habitTimers.last.map { ($0.name, $0.seconds / 60) } }
}
