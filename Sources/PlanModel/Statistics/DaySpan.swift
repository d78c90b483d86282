/// Some days that are looked back on, and those that they are compared with.
package struct DaySpan: Sendable {
    package enum Unit: String, Keyword, Sendable {
        case day, week, month, year

        package static let noun = "period"
        package static let synonyms: [String: Unit] = [
            "daily": .day, "weekly": .week, "monthly": .month, "yearly": .year,
        ]

        fileprivate func days(around day: Day, weekStarts: Weekday) -> ClosedRange<Day> {
            switch self {
            case .day: return day...day
            case .week: return day.week(startingOn: weekStarts)
            case .month: return day.month
            case .year:
                let year = day.parts.year
                return (Day(year: year, month: 1, day: 1) ?? day)...(Day(year: year, month: 12, day: 31) ?? day)
            }
        }
    }

    /// Nil for a number of days that is no period of the calendar.
    package let unit: Unit?
    package let days: ClosedRange<Day>
    package let before: ClosedRange<Day>

    package init(last count: Int, upTo day: Day) {
        unit = nil
        days = day - (count - 1)...day
        before = day - (2 * count - 1)...day - count
    }

    package init(_ unit: Unit, around day: Day, weekStarts: Weekday) {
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
