/// When a habit is due.
package enum Schedule: Hashable, Sendable, CustomStringConvertible {
    package enum Period: String, Sendable {
        case week, month

        package func days(around day: Day, weekStarts: Weekday) -> ClosedRange<Day> {
            self == .week ? day.week(startingOn: weekStarts) : day.month
        }
    }

    /// Counted from the habit's first day.
    case everyDays(Int)
    case weekdays(Set<Weekday>)
    case times(Int, per: Period)

    package static let daily = Schedule.everyDays(1)

    package static func read(_ text: String) throws(Refusal) -> Schedule {
        let filler = ["every", "each", "on", "and", "a", "per", "times", "time"]
        let words = text.folded.split { $0.isWhitespace || ",/&".contains($0) }.map(String.init).filter {
            !filler.contains($0)
        }
        guard let schedule = Schedule(words: words, isEvery: text.folded.hasPrefix("every")) else {
            throw Refusal(
                "\(text.quoted) is not a habit's schedule",
                help: "write it like \"every day\", \"every mon, wed, fri\", \"every 2 days\" or \"3 times a week\"")
        }
        return schedule
    }

    private init?(words: [String], isEvery: Bool) {
        let named = ["once": 1, "twice": 2, "other": 2]
        let count = words.first.flatMap {
            named[$0] ?? UInt16($0.last == "x" ? String($0.dropLast()) : $0).map(Int.init)
        }
        let weekdays = words.compactMap(Weekday.init(word:))
        switch (words.dropFirst(count == nil ? 0 : 1).joined(separator: " "), count) {
        case ("day", nil), ("daily", nil): self = .daily
        case ("weekday", nil), ("weekdays", nil): self = .weekdays(Set(Weekday.allCases.prefix(5)))
        case ("weekend", nil), ("weekends", nil): self = .weekdays([.saturday, .sunday])
        case ("week", nil), ("weekly", nil): self = .times(1, per: .week)
        case ("month", nil), ("monthly", nil): self = .times(1, per: .month)
        case ("day", let count?) where isEvery && count > 0, ("days", let count?) where count > 0:
            self = .everyDays(count)
        case ("week", let count?) where isEvery && count > 0, ("weeks", let count?) where count > 0:
            // It is written in days, which must read back.
            guard count * 7 <= UInt16.max else { return nil }
            self = .everyDays(count * 7)
        case ("week", let count?) where (1...7).contains(count): self = .times(count, per: .week)
        case ("month", let count?) where !isEvery && (1...31).contains(count): self = .times(count, per: .month)
        case _ where !words.isEmpty && weekdays.count == words.count: self = .weekdays(Set(weekdays))
        default: return nil
        }
    }

    /// A weekly or monthly target can be worked on any day.
    func includes(_ day: Day, since: Day) -> Bool {
        switch self {
        case .everyDays(let count): since.distance(to: day) % count == 0
        case .weekdays(let weekdays): weekdays.contains(day.weekday)
        case .times: true
        }
    }

    /// Whether its days depend on the habit's first day.
    package var countsFromStart: Bool {
        if case .everyDays(let count) = self { count > 1 } else { false }
    }

    package var period: Period? {
        if case .times(_, let period) = self { period } else { nil }
    }

    package var description: String {
        switch self {
        case .everyDays(let count): count == 1 ? "every day" : "every \(count) days"
        case .weekdays(let weekdays):
            "every "
                + Weekday.allCases.filter(weekdays.contains).map { $0.name.folded.prefix(3) }.joined(separator: ", ")
        case .times(let count, let period): "\(count == 1 ? "once" : "\(count) times") a \(period.rawValue)"
        }
    }
}
