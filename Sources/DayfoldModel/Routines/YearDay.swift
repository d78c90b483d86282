/// A way to pick one day of a year, for a yearly repeat rule.
public struct YearDay: Hashable, Sendable, CustomStringConvertible {
    /// The month, from 1 to 12.
    public let month: Int
    /// The day within that month.
    public let day: MonthDay

    package init(month: Int, day: MonthDay) {
        self.month = month
        self.day = day
    }

    /// The words for this day in a repeat rule, such as `14th of March`.
    public var description: String { "\(day) of \(Month.names[month - 1])" }
}
