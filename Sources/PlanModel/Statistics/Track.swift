/// How a day counts.
package enum DayOutcome: Sendable {
    case done, missed
    /// Missed, but it bridges a streak.
    case frozen
    /// Unscheduled, skipped, paused, or outside the habit's life.
    case leftOut
}

/// What streaks, comebacks and rates count: a day, or a period of a weekly or monthly target.
struct Stretch: Sendable {
    let days: ClosedRange<Day>
    let outcome: DayOutcome
    /// If it is done, the day on which it became so.
    let reached: Day

    /// The stretch that holds `last` is not over, so it counts only once it is done.
    init(_ days: ClosedRange<Day>, _ outcome: DayOutcome, reached: Day, asOf last: Day) {
        self.days = days
        self.outcome = outcome == .done || days.upperBound < last ? outcome : .leftOut
        self.reached = reached
    }

    init(_ day: Day, _ outcome: DayOutcome, asOf last: Day) {
        self.init(day...day, outcome, reached: day, asOf: last)
    }

    static func streak(latestFirst stretches: some Sequence<Stretch>) -> Int {
        stretches.lazy.prefix { $0.outcome != .missed }.count { $0.outcome == .done }
    }
}

/// The history of anything that is kept up: a habit, Non-Zero days, or finishing tasks.
package struct Track: Sendable {
    package let since: Day
    package let today: Day
    /// One for each day from `since`.
    private let days: [DayOutcome]
    /// Oldest first.
    let stretches: [Stretch]

    /// Without `stretches`, each day is one.
    init(since: Day, today: Day, days: [DayOutcome], stretches: [Stretch]? = nil) {
        self.since = since
        self.today = today
        self.days = days
        self.stretches = stretches ?? days.enumerated().map { Stretch(since + $0, $1, asOf: today) }
    }

    subscript(day: Day) -> DayOutcome {
        let index = since.distance(to: day)
        return days.indices.contains(index) ? days[index] : .leftOut
    }

    /// Oldest first.
    package var doneDays: [Day] { days.indices.filter { days[$0] == .done }.map { since + $0 } }

    /// A week or month counts if any of its days is in the range.
    package func rate(in range: ClosedRange<Day>) -> Rate {
        let counted = stretches.filter { $0.outcome != .leftOut && $0.days.overlaps(range) }
        return Rate(done: counted.count { $0.outcome == .done }, total: counted.count)
    }
}
