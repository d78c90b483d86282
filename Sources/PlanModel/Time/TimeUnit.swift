package enum TimeUnit: String, Keyword, Sendable {
    case day, week, month, year

    package static let noun = "period"
    package static let synonyms: [String: TimeUnit] = [
        "daily": .day, "weekly": .week, "monthly": .month, "yearly": .year,
    ]

    /// The period of the calendar that holds `day`.
    func days(around day: Day, weekStarts: Weekday) -> ClosedRange<Day> {
        switch self {
        case .day: return day...day
        case .week: return day.week(startingOn: weekStarts)
        case .month: return day.month
        case .year:
            let year = day.parts.year
            return (Day(year: year, month: 1, day: 1) ?? day)...(Day(year: year, month: 12, day: 31) ?? day)
        }
    }

    /// A day that the month lacks becomes its last. Nil outside `Day.years`.
    package func adding(_ count: Int, to day: Day) -> Day? {
        switch self {
        case .day, .week:
            let sum = day + count * (self == .week ? 7 : 1)
            return Day.all.contains(sum) ? sum : nil
        case .month: return day.adding(months: count)
        case .year: return day.adding(months: count * 12)
        }
    }
}
