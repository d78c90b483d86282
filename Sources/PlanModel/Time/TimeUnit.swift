package enum TimeUnit: String, Sendable {
    case day, week, month, year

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
