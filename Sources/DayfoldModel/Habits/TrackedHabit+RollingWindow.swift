/// A rolling window holds the latest days that count, so it reaches back further across skips and pauses.
extension TrackedHabit {
    /// Whether a rolling window allows a day off.
    enum WindowState {
        /// The day has to be done. This is also the state of every day that has no rolling window.
        case due
        /// The window that ends on the day has enough done days, or is the first and can still get them.
        case met
        /// The day is over, nothing has been done yet, and the first window can still be met.
        case notStarted
    }

    func windowState(on day: Day) -> WindowState {
        let index = firstCountedDay.distance(to: day)
        return windowStates.indices.contains(index) ? windowStates[index] : .due
    }

    /// Returns the states from `firstCountedDay` until one window after today.
    func makeWindowStates() -> [WindowState] {
        func window(of terms: Habit.Terms) -> (times: Int, days: Int)? {
            if case .rolling(let times, let days) = terms.schedule, terms.per == nil { (times, days) } else { nil }
        }
        let lengths = ([habit.terms] + habit.earlierTerms.map(\.terms)).compactMap { window(of: $0)?.days }
        guard let longest = lengths.max(), firstCountedDay <= today else { return [] }
        var doneDays = RunningSum()
        return (firstCountedDay...today + longest).map { day in
            guard isScheduled(on: day), !log(on: day).isSkipped else { return .due }
            doneDays.append(isDone(on: day) ? 1 : 0)
            guard let (times, days) = window(of: habit.terms(on: day)) else { return .due }
            let done = Int(doneDays.sum(ofLast: days))
            if done >= times { return .met }
            guard day < today, done + days - doneDays.count >= times else { return .due }
            return done > 0 ? .met : .notStarted
        }
    }

    /// The next day on which a rolling window needs the habit. It is nil unless today's window is met.
    package var nextDueDay: Day? {
        guard windowState(on: today) == .met else { return nil }
        return (today + 1...today + Schedule.longestWindow).first { outcome(on: $0) == .missed }
    }
}

/// A growing list of numbers that gives the sum of its last ones in constant time.
struct RunningSum {
    private var sums = [0.0]

    var count: Int { sums.count - 1 }

    mutating func append(_ value: Double) { sums.append(sums[count] + value) }

    func sum(ofLast length: Int) -> Double { sums[count] - sums[max(0, count - length)] }
}
