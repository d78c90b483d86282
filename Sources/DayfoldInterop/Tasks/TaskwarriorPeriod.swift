import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// The value of Taskwarrior's `recur`, such as `weekly`, `3d`, `2months` or `P1W`.
struct TaskwarriorPeriod {
    private static let namedPeriods: [String: (Int, TimeUnit)] = [
        "daily": (1, .day), "weekly": (1, .week), "biweekly": (2, .week), "fortnight": (2, .week),
        "sennight": (2, .week), "monthly": (1, .month), "bimonthly": (2, .month), "quarterly": (3, .month),
        "semiannual": (6, .month), "annual": (1, .year), "yearly": (1, .year), "biannual": (2, .year),
        "biyearly": (2, .year),
    ]
    private static let units: KeyValuePairs<[String], (Int, TimeUnit)> = [
        ["d", "day", "days"]: (1, .day), ["w", "wk", "wks", "week", "weeks"]: (1, .week),
        ["m", "mo", "mos", "mth", "mths", "mnths", "month", "months"]: (1, .month),
        ["q", "qtr", "qtrs", "quarter", "quarters"]: (3, .month), ["y", "yr", "yrs", "year", "years"]: (1, .year),
    ]

    let rule: Recurrence
    /// Whether Taskwarrior counts this spelling of months or years as a fixed number of days, such as 30 for a month.
    let isApproximate: Bool

    init?(_ text: String) {
        var scanner = ByteScanner(text)
        let isISO = scanner.take("p")
        let count = scanner.takeNumber(digits: 1...3) ?? 1
        scanner.skipSpaces()
        let word = scanner.takeLetters()
        guard scanner.isAtEnd, count > 0 else { return nil }
        if word == "weekdays" {
            var weekdays = Recurrence(every: 1, .week)
            weekdays.weekdays = Weekday.workdays
            rule = weekdays
        } else if let (size, unit) = Self.namedPeriods[word]
            ?? Self.units.first(where: { $0.key.contains(word) })?.value
        {
            rule = Recurrence(every: count * size, unit)
        } else {
            return nil
        }
        let followsCalendar = Self.namedPeriods[word] != nil || word == "m" || word == "q" || (isISO && count <= 2)
        isApproximate = (rule.unit == .month || rule.unit == .year) && !followsCalendar
    }
}
