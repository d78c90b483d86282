/// The time that a habit with a length and a flexible day asks of the schedule.
extension TrackedHabit {
    /// Some minutes of the habit on one of some days, of which the first is best.
    typealias Session = (minutes: Int, days: [Day])

    /// A weekly or monthly total is split into sessions of about this many minutes.
    private static let usualSessionLength = 60

    /// Returns the sessions that the habit still needs from today on, spread evenly over the days that are left.
    /// `pinnedMinutes` has the days on which it has a block already.
    func sessions(in days: ClosedRange<Day>, onWeekdays weekdays: Set<Weekday>, pinnedMinutes: [Day: Int]) -> [Session]
    {
        let terms = habit.terms(on: today)
        guard habit.type == .time, let length = (terms.minimum ?? terms.goal)?.rounded, length > 0 else { return [] }
        func isAvailable(_ day: Day) -> Bool {
            days.contains(day) && weekdays.contains(day.weekday) && pinnedMinutes[day] == nil && isScheduled(on: day)
                && !log(on: day).isSkipped && !isDone(on: day)
        }
        if case .rolling(let times, let window) = terms.schedule, terms.per == nil {
            let firstDue = nextDueDay ?? (isDone(on: today) ? today + 1 : today)
            return rollingDays(from: firstDue, times: times, window: window, until: days.upperBound)
                .filter { !$0.contains { pinnedMinutes[$0] != nil } }
                .map { (length, $0.filter(isAvailable)) }.filter { !$0.days.isEmpty }
        }
        var sessions: [Session] = []
        var day = days.lowerBound
        while day <= days.upperBound, let period = period(containing: day) {
            let pinned = pinnedMinutes.filter { period.days.contains($0.key) && !isDone(on: $0.key) }
            let missing = period.total.map { length - $0.rounded - pinned.values.reduce(0, +) }
            let wanted = missing.map { ($0 + Self.usualSessionLength - 1) / Self.usualSessionLength }
            let count = min(
                wanted ?? period.target - period.doneCount - pinned.count, period.days.count(where: isAvailable))
            // A day that is pinned or done keeps its share of the period, so that the other sessions stay where they were.
            let taken = Set(pinned.keys).union(period.days.contains(today) && isDone(on: today) ? [today] : [])
            let shares = Self.split(
                period.days.filter { isAvailable($0) || taken.contains($0) }, into: max(0, count) + taken.count)
            let open = shares.filter(taken.isDisjoint).prefix(max(0, count))
            sessions += open.map { share in (missing.map { ($0 + count - 1) / count } ?? length, share) }
            day = period.days.upperBound + 1
        }
        return sessions
    }

    private static func split(_ days: [Day], into count: Int) -> [[Day]] {
        (0..<count).map { Array(days[$0 * days.count / count..<($0 + 1) * days.count / count]) }
    }

    /// Returns evenly spaced days, each followed by the days since the previous one, the latest first.
    private func rollingDays(from first: Day, times: Int, window: Int, until last: Day) -> [[Day]] {
        var result: [[Day]] = []
        var previous = today - 1
        while case let due = first + result.count * window / max(1, times), due <= last, due > previous {
            result.append(Array((previous + 1...due).reversed()))
            previous = due
        }
        return result
    }
}
