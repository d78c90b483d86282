/// A repeat rule, such as "every 2 weeks on mon, thu". It is the value of a routine's `repeat`.
///
/// Whatever the rule leaves open, such as the weekday of "every week", is taken from the day that it starts.
public struct Recurrence: Hashable, Sendable, CustomStringConvertible {
    /// The values that `interval` may have.
    package static let validIntervals = 1...9999

    /// The number of units from one repetition to the next.
    public let interval: Int
    /// The unit of `interval`.
    public let unit: TimeUnit
    /// Whether the interval counts from the day that the last occurrence was finished. Such a rule has no fixed days.
    public let isAfterDone: Bool
    /// The days of the week, for a weekly rule.
    public package(set) var weekdays: Set<Weekday> = []
    /// The days of the month, for a monthly rule.
    public package(set) var monthDays: [MonthDay] = []
    /// The days of the year, for a yearly rule.
    public package(set) var yearDays: [YearDay] = []

    /// Creates a rule that names no particular weekdays, days of the month or month.
    package init(every interval: Int, _ unit: TimeUnit, isAfterDone: Bool = false) {
        self.interval = interval
        self.unit = unit
        self.isAfterDone = isAfterDone
    }

    /// Whether the rule's days depend on the day that it starts. Those of "every weekday", for example, do not.
    package var dependsOnStart: Bool { interval > 1 || (unit != .day && !namesDays) }

    /// Whether the rule names weekdays, or days of the month or the year.
    package var namesDays: Bool { !weekdays.isEmpty || !monthDays.isEmpty || !yearDays.isEmpty }

    /// Returns the same rule, with the day of the month or the year that it would take from `start` spelt out.
    package func namingDays(of start: Day) -> Recurrence {
        guard !namesDays, !isAfterDone else { return self }
        var rule = self
        let date = MonthDay.date(start.components.day)
        if unit == .month { rule.monthDays = [date] }
        if unit == .year { rule.yearDays = [YearDay(month: start.components.month, day: date)] }
        return rule
    }

    /// Returns the rule's days within `range`, lazily, and none before `start`.
    /// The cost does not depend on how long ago the rule started.
    package func days(
        in range: ClosedRange<Day>, from start: Day, weekStarts: Weekday, backward: Bool = false
    ) -> some Sequence<Day> {
        let firstDay = max(range.lowerBound, start)
        let lastDay = min(range.upperBound, Day.all.upperBound)
        let first = repeatingPeriod(onOrBefore: firstDay, start: start, weekStarts: weekStarts)
        let last = repeatingPeriod(onOrBefore: lastDay, start: start, weekStarts: weekStarts)
        let periods =
            backward
            ? stride(from: last, through: first, by: -interval) : stride(from: first, through: last, by: interval)
        return periods.lazy.flatMap { period in
            let days = days(inPeriod: period, start: start, weekStarts: weekStarts).filter {
                firstDay <= $0 && $0 <= lastDay
            }
            return backward ? days.reversed() : days
        }
    }

    /// Returns the start for a rule that is to begin no earlier than `day`.
    /// For example, "every other Monday" starts on the first Monday on or after `day`.
    package func firstDay(onOrAfter day: Day, weekStarts: Weekday) -> Day {
        var everyPeriod = Recurrence(every: 1, unit)
        everyPeriod.weekdays = weekdays
        everyPeriod.monthDays = monthDays
        everyPeriod.yearDays = yearDays
        let days = everyPeriod.days(in: day...max(day, Day.all.upperBound), from: day, weekStarts: weekStarts)
        return days.first { _ in true } ?? day
    }

    /// Returns the number of the period that contains a day. Periods are the rule's unit, numbered consecutively.
    private func period(containing day: Day, weekStarts: Weekday) -> Int {
        switch unit {
        case .day: day.daysSinceEpoch
        // The year 1 starts on a Monday, and adding a week keeps the dividend positive.
        case .week: (Day.all.lowerBound.distance(to: day) + 7 - weekStarts.rawValue) / 7
        case .month: day.components.year * 12 + day.components.month - 1
        case .year: day.components.year
        }
    }

    /// Returns the last period up to a day that is a whole number of intervals after that of `start`.
    private func repeatingPeriod(onOrBefore day: Day, start: Day, weekStarts: Weekday) -> Int {
        let origin = period(containing: start, weekStarts: weekStarts)
        let elapsed = period(containing: max(day, start), weekStarts: weekStarts) - origin
        return origin + elapsed / interval * interval
    }

    /// Returns the rule's days within one period, in order.
    private func days(inPeriod period: Int, start: Day, weekStarts: Weekday) -> [Day] {
        switch unit {
        case .day: return [Day(daysSinceEpoch: period)]
        case .week:
            let first = Day.all.lowerBound + (period * 7 - 7 + weekStarts.rawValue)
            return (weekdays.isEmpty ? [start.weekday] : weekdays).map { first + weekStarts.days(until: $0) }.sorted()
        case .month, .year:
            let rule = namingDays(of: start)
            let picks = rule.yearDays + rule.monthDays.map { YearDay(month: period % 12 + 1, day: $0) }
            let year = unit == .year ? period : period / 12
            let days = picks.compactMap { pick in
                Day(year: year, month: pick.month, day: 1).flatMap { pick.day.day(in: $0.monthRange) }
            }
            return Set(days).sorted()
        }
    }

    /// The rule in English. Parsing this text gives the same rule.
    public var description: String {
        if isAfterDone { return "\(interval.counting(unit.rawValue)) after done" }
        let every = "every " + (interval == 1 ? unit.rawValue : interval.counting(unit.rawValue))
        if weekdays == Weekday.workdays { return interval == 1 ? "every weekday" : "\(every) on weekdays" }
        if !weekdays.isEmpty {
            let names = Weekday.allCases.filter(weekdays.contains).map(\.name.folded)
            let days = names.count == 1 ? names[0] : names.map { $0.prefix(3) }.joined(separator: ", ")
            return interval == 1 ? "every \(days)" : "\(every) on \(days)"
        }
        guard namesDays else { return every }
        // In "the 2nd and last friday", both are Fridays, so a date that comes before a weekday has to say "day".
        let hasWeekday = monthDays.contains { $0.namesWeekday }
        let days =
            yearDays.map(\.description)
            + monthDays.map { if hasWeekday, case .date(...5) = $0 { "\($0) day" } else { $0.description } }
        return "\(every) on the \(days.joinedAsList(conjunction: "and"))"
    }
}
