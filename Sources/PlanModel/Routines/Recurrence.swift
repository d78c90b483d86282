/// A day of a month.
package enum MonthDay: Hashable, Sendable, CustomStringConvertible {
    /// Short months use their last day.
    case date(Int)
    /// The Nth of the month's days that fall on these weekdays. A month that lacks it has none.
    case nth(Int, Set<Weekday>)

    /// The N of the last one.
    package static let last = -1

    func day(in month: ClosedRange<Day>) -> Day? {
        switch self {
        case .date(let number): min(month.lowerBound + (number - 1), month.upperBound)
        case .nth(Self.last, let weekdays): month.last { weekdays.contains($0.weekday) }
        case .nth(let number, let weekdays): month.filter { weekdays.contains($0.weekday) }.dropFirst(number - 1).first
        }
    }

    package var description: String {
        switch self {
        case .date(let number): number.ordinalName
        case .nth(let number, let weekdays):
            (number == Self.last ? "last" : number.ordinalName) + " "
                + (weekdays.count == 7
                    ? "day" : weekdays == Weekday.working ? "weekday" : weekdays.map(\.name.folded).joined())
        }
    }
}

/// The value of a routine's `repeat`. What it leaves open, such as the weekday of "every week", is that of its start.
package struct Recurrence: Hashable, Sendable, CustomStringConvertible {
    static let intervals = 1...9999

    package let interval: Int
    package let unit: TimeUnit
    /// Whether each one comes that long after the last was finished.
    package let isAfterDone: Bool
    package var weekdays: Set<Weekday> = []
    package var monthDays: [MonthDay] = []
    /// From 1, for a yearly rule.
    package var month: Int?

    package init(every interval: Int, _ unit: TimeUnit, isAfterDone: Bool = false) {
        self.interval = interval
        self.unit = unit
        self.isAfterDone = isAfterDone
    }

    /// Whether its days depend on the day that it starts.
    package var countsFromStart: Bool { interval > 1 || (unit != .day && weekdays.isEmpty && monthDays.isEmpty) }

    /// Its days within `range`, none before `start`. It goes straight to the first of them, however old the start is.
    package func days(in range: ClosedRange<Day>, from start: Day, weekStarts: Weekday, backward: Bool = false)
        -> some Sequence<Day>
    {
        let (low, high) = (max(range.lowerBound, start), min(range.upperBound, Day.all.upperBound))
        let origin = period(of: start, weekStarts)
        func onOrBefore(_ day: Day) -> Int {
            origin + (period(of: max(day, start), weekStarts) - origin) / interval * interval
        }
        let (first, last) = (onOrBefore(low), onOrBefore(high))
        return stride(
            from: backward ? last : first, through: backward ? first : last, by: backward ? -interval : interval
        ).lazy.flatMap { period in
            let days = days(ofPeriod: period, start, weekStarts).filter { low <= $0 && $0 <= high }
            return backward ? days.reversed() : days
        }
    }

    /// The day to count from, for a rule that is to begin no earlier than `day`: "every other Monday" begins on the next Monday.
    package func firstDay(from day: Day, weekStarts: Weekday) -> Day {
        var every = Recurrence(every: 1, unit)
        (every.weekdays, every.monthDays, every.month) = (weekdays, monthDays, month)
        return every.days(in: day...max(day, Day.all.upperBound), from: day, weekStarts: weekStarts).first { _ in true }
            ?? day
    }

    /// Days, weeks, months or years are numbered in a row.
    private func period(of day: Day, _ weekStarts: Weekday) -> Int {
        switch unit {
        case .day: day.number
        // The year 1 starts on a Monday, and a week more keeps the number positive.
        case .week: (Day.all.lowerBound.distance(to: day) + 7 - weekStarts.rawValue) / 7
        case .month: day.parts.year * 12 + day.parts.month - 1
        case .year: day.parts.year
        }
    }

    private func days(ofPeriod period: Int, _ start: Day, _ weekStarts: Weekday) -> [Day] {
        switch unit {
        case .day: return [Day(number: period)]
        case .week:
            let first = Day.all.lowerBound + (period * 7 - 7 + weekStarts.rawValue)
            return (weekdays.isEmpty ? [start.weekday] : weekdays).map { first + weekStarts.days(until: $0) }.sorted()
        case .month, .year:
            let (year, number) = unit == .month ? (period / 12, period % 12 + 1) : (period, month ?? start.parts.month)
            guard let days = Day(year: year, month: number, day: 1)?.month else { return [] }
            return Set((monthDays.isEmpty ? [.date(start.parts.day)] : monthDays).compactMap { $0.day(in: days) })
                .sorted()
        }
    }

    /// It reads back as the same rule.
    package var description: String {
        if isAfterDone { return "\(interval.counting(unit.rawValue)) after done" }
        let every = "every " + (interval == 1 ? unit.rawValue : interval.counting(unit.rawValue))
        if !weekdays.isEmpty {
            let names = Weekday.allCases.filter(weekdays.contains).map(\.name.folded)
            let days =
                weekdays == Weekday.working
                ? "weekday" : names.count == 1 ? names[0] : names.map { $0.prefix(3) }.joined(separator: ", ")
            return interval == 1 ? "every \(days)" : "\(every) on \(days == "weekday" ? "weekdays" : days)"
        }
        guard !monthDays.isEmpty else { return every }
        return "\(every) on the \(monthDays.map(\.description).listed("and"))"
            + (month.map { " of \(Month.names[$0 - 1])" } ?? "")
    }
}
