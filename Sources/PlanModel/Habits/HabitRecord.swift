/// A habit with its whole log, from which streaks and scores are computed.
package struct HabitRecord: Sendable {
    /// How a day counts.
    package enum Outcome: Sendable {
        case done, missed
        /// Missed, but it bridges a streak.
        case frozen
        /// Unscheduled, skipped, paused, or outside the habit's life.
        case leftOut
    }

    package let habit: Habit
    /// Its `since`, else its first entry, else today.
    package let since: Day
    let entries: [Day: [HabitEntry]]
    let today: Day
    private let weekStarts: Weekday

    package init(_ habit: Habit, entries: [Day: [HabitEntry]], today: Day, weekStarts: Weekday) {
        self.habit = habit
        self.entries = entries
        self.today = today
        self.weekStarts = weekStarts
        let first = entries.lazy.filter { $0.value.contains { $0.value != .nothingYet } }.map(\.key).min()
        since = habit.since ?? min(first ?? today, today)
    }

    package func log(on day: Day) -> HabitDay { HabitDay(entries[day] ?? [], terms: habit.terms(on: day)) }

    /// A day with nothing logged is within a maximum, but only once that day is over.
    package func isDone(on day: Day) -> Bool {
        let log = log(on: day)
        return habit.terms(on: day).isMet(by: log.total) && (log.isLogged || (since <= day && day < today))
    }

    /// Whether the schedule asks for it, skips aside.
    package func isScheduled(on day: Day) -> Bool {
        day >= since && !habit.isArchived(on: day) && !habit.isPaused(on: day)
            && habit.terms(on: day).schedule.includes(day, since: since)
    }

    package func outcome(on day: Day) -> Outcome {
        guard isScheduled(on: day) else { return .leftOut }
        let log = log(on: day)
        return log.isSkipped ? .leftOut : isDone(on: day) ? .done : log.isFrozen ? .frozen : .missed
    }

    /// For a weekly or monthly target: the calendar period around `day`, and how far it has come.
    /// The target shrinks to the days that the period has left after skips and pauses.
    package func progress(around day: Day) -> (days: ClosedRange<Day>, done: Int, target: Int)? {
        guard case .times(let target, let period) = habit.terms(on: day).schedule else { return nil }
        let days = period == .week ? day.week(startingOn: weekStarts) : day.month
        let own = days.filter { habit.terms(on: $0).schedule.period == period }
        let available = own.count { day in !habit.isPaused(on: day) && !log(on: day).isSkipped }
        return (days, own.count { outcome(on: $0) == .done }, min(target, available))
    }

    /// The days, or the periods of a weekly or monthly target, done in a row up to `last`.
    /// The one that holds `last` adds to it when done, and cannot break it.
    package func streak(on last: Day) -> Int {
        var count = 0
        var day = min(last, habit.until ?? last)
        while day >= since {
            let days: ClosedRange<Day>
            let outcome: Outcome
            if let progress = progress(around: day) {
                days = progress.days
                let isFrozen = days.contains { self.outcome(on: $0) == .frozen }
                outcome =
                    progress.target == 0
                    ? .leftOut : progress.done >= progress.target ? .done : isFrozen ? .frozen : .missed
            } else {
                (days, outcome) = (day...day, self.outcome(on: day))
            }
            if outcome == .missed, !days.contains(last) { break }
            if outcome == .done { count += 1 }
            // Where the schedule changed within a period, the days before that count by their own.
            let period = habit.terms(on: day).schedule.period
            day = (days.lowerBound..<day).last { habit.terms(on: $0).schedule.period != period } ?? days.lowerBound - 1
        }
        return count
    }

    /// Whether `day` counts towards the Day Score. A period's target that is met already asks for nothing more.
    package func isExpected(on day: Day) -> Bool {
        let outcome = outcome(on: day)
        guard outcome == .missed, let progress = progress(around: day) else {
            return outcome == .done || outcome == .missed
        }
        return progress.done < progress.target
    }

    /// A word of encouragement after missed days.
    package func hint(on day: Day) -> String? {
        let terms = habit.terms(on: day)
        guard outcome(on: day) == .missed, terms.schedule.period == nil, terms.maximum == nil else { return nil }
        let before = (1...30).map { (day: day - $0, outcome: outcome(on: day - $0)) }
        let missed = before.filter { $0.outcome != .leftOut }.prefix { $0.outcome == .missed }
        switch missed.count {
        case 0: return nil
        case 1 where missed.first?.day != day - 1: return nil
        case 1 where log(on: day - 1).total == .zero: return "Yesterday was zero. Today doesn't have to be."
        case 1 where habit.type == .time: return "Almost there! Try \(terms.tick)m today?"
        case 1: return "Almost there yesterday! Try \(terms.tick) today?"
        case 2: return "Two quiet days. Let's move again."
        case 3...5: return "\(missed.count) days paused. No worries. Just start small."
        default: return "You don't need perfect. Just one non-zero today."
        }
    }
}

/// The share of a day's habits that are done.
package struct DayScore: Equatable, Sendable {
    /// From 0 to 100, rounded down.
    package let percent: Int
    package let isNonZero: Bool

    package init(_ records: [HabitRecord], on day: Day, threshold: Int) {
        let expected = records.filter { $0.isExpected(on: day) }
        let done = expected.count { $0.isDone(on: day) }
        percent = done * 100 / max(expected.count, 1)
        isNonZero = done > 0 && percent >= threshold
    }
}
