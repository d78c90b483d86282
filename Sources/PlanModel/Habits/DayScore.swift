/// The share of a day's habits that are done.
package struct DayScore: Equatable, Sendable {
    package private(set) var done = 0
    /// How many habits the day asked for.
    package private(set) var expected = 0
    private var frozen = 0
    private let threshold: Int

    package init(_ records: [HabitRecord], on day: Day, threshold: Int) {
        self.init(records.map { $0.scoredOutcome(on: day) }, threshold: threshold)
    }

    fileprivate init(_ outcomes: some Sequence<DayOutcome>, threshold: Int) {
        self.threshold = threshold
        for outcome in outcomes where outcome != .leftOut {
            expected += 1
            if outcome == .done { done += 1 }
            if outcome == .frozen { frozen += 1 }
        }
    }

    /// From 0 to 100, rounded down.
    package var percent: Int { done * 100 / max(expected, 1) }
    package var isNonZero: Bool { suffices(done) }
    /// Whether nothing was missed, which also holds on a day that asked for nothing.
    var isClean: Bool { done == expected }

    /// The day is frozen if its frozen habits would have made it Non-Zero.
    var outcome: DayOutcome {
        expected == 0 ? .leftOut : isNonZero ? .done : suffices(done + frozen) ? .frozen : .missed
    }

    private func suffices(_ count: Int) -> Bool { count > 0 && count * 100 >= threshold * expected }
}

/// The Day Score of every day from the first habit's first day to today.
package struct ScoreRecord: Sendable {
    /// Of Non-Zero days.
    package let track: Track
    private let scores: [DayScore]

    package init(habits: [Track], today: Day, threshold: Int) {
        let since = min(habits.map(\.since).min() ?? today, today)
        scores = (since...today).map { day in DayScore(habits.lazy.map { $0[day] }, threshold: threshold) }
        track = Track(since: since, today: today, days: scores.map(\.outcome))
    }

    /// Nil before the first day and after today.
    package subscript(day: Day) -> DayScore? {
        (track.since...track.today).contains(day) ? scores[track.since.distance(to: day)] : nil
    }
}
