/// Some days that are looked back on, and those that they are compared with.
package struct DaySpan: Sendable {
    /// Nil for a number of days that is no period of the calendar.
    package let unit: TimeUnit?
    package let days: ClosedRange<Day>
    package let before: ClosedRange<Day>

    package init(last count: Int, upTo day: Day) {
        unit = nil
        days = day - (count - 1)...day
        before = day - (2 * count - 1)...day - count
    }

    package init(_ unit: TimeUnit, around day: Day, weekStarts: Weekday) {
        self.unit = unit
        days = unit.days(around: day, weekStarts: weekStarts)
        before = unit.days(around: days.lowerBound - 1, weekStarts: weekStarts)
    }

    /// `Friday 25 December 2026`, `21 Dec to 27 Dec 2026`, `December 2026`, `2026`.
    package var name: String {
        let (first, last) = (days.lowerBound, days.upperBound)
        switch unit {
        case .day: return first.longName
        case .month: return first.formatted("%B %Y")
        case .year: return first.formatted("%Y")
        case .week, nil:
            let start = first.formatted(first.parts.year == last.parts.year ? "%e %b" : "%e %b %Y")
            return "\(start) to \(last.formatted("%e %b %Y"))"
        }
    }
}
