/// A way to pick one day of a month, for a monthly or yearly repeat rule.
@nonexhaustive public enum MonthDay: Hashable, Sendable, CustomStringConvertible {
    /// The day with this number. A month that is too short uses its last day.
    case date(Int)
    /// The nth of the month's days that fall on these weekdays, counted from 1, or from -1 at the month's end. A
    /// month with too few is skipped.
    case nth(Int, Set<Weekday>)

    /// The ordinal that makes `nth` pick the last matching day.
    package static let lastOrdinal = -1

    /// Returns the day that this picks in a month, if there is one.
    package func day(in month: ClosedRange<Day>) -> Day? {
        switch self {
        case .date(let number): min(month.lowerBound + (number - 1), month.upperBound)
        case .nth(let number, let weekdays) where number < 0:
            month.reversed().lazy.filter { weekdays.contains($0.weekday) }.dropFirst(-number - 1).first
        case .nth(let number, let weekdays): month.filter { weekdays.contains($0.weekday) }.dropFirst(number - 1).first
        }
    }

    /// Whether this picks among particular weekdays, and not among all days.
    package var namesWeekday: Bool {
        if case .nth(_, let weekdays) = self { weekdays.count < Weekday.allCases.count } else { false }
    }

    /// The words for this day in a repeat rule, such as `15th`, `2nd last tuesday` or `last day`.
    public var description: String {
        switch self {
        case .date(let number): return number.ordinalName
        case .nth(let number, let weekdays):
            let ordinal = number == Self.lastOrdinal ? "last" : abs(number).ordinalName + (number < 0 ? " last" : "")
            if weekdays.count == Weekday.allCases.count { return "\(ordinal) day" }
            if weekdays == Weekday.workdays { return "\(ordinal) weekday" }
            return "\(ordinal) \(weekdays.map(\.name.folded).joined())"
        }
    }
}
