import DayfoldLanguage
import DayfoldModel

/// Converts between a routine's rule and an RRULE.
extension Recurrence {
    /// `hasSameDays` compares two rules for at most this many days.
    private static let daysCompared = 28 * 366

    /// Returns an RRULE, which is only a candidate until `hasSameDays` confirms it.
    func icalText(from start: Day, weekStarts: Weekday) -> String {
        var parts = [
            ("FREQ", [ICalRulePattern.frequencies[unit] ?? ""]), ("INTERVAL", interval == 1 ? [] : ["\(interval)"]),
        ]
        if unit == .week {
            parts.append(("BYDAY", Self.codes(of: weekdays)))
            parts.append(("WKST", interval > 1 && weekdays.count > 1 ? [weekStarts.icalCode] : []))
        } else if unit == .month || unit == .year {
            parts += namingDays(of: start).monthParts
        }
        return parts.filter { !$1.isEmpty }.map { "\($0)=\($1.joined(separator: ","))" }.joined(separator: ";")
    }

    private static func codes(of days: Set<Weekday>) -> [String] {
        Weekday.allCases.filter(days.contains).map(\.icalCode)
    }

    /// iCalendar skips a month that lacks a date, where Dayfold uses the month's last day. So a late date is written as
    /// "the last of these dates that exists".
    private var monthParts: [(name: String, values: [String])] {
        let months = Set(yearDays.map(\.month)).sorted()
        let shortestMonth = months.map { Day.length(ofMonth: $0, in: 2001) }.min() ?? 28
        let longestMonth = months.map { Day.length(ofMonth: $0, in: 2000) }.max() ?? 31
        var dates: Set<Int> = []
        var dayCodes: [String] = []
        var positions: [Int] = []
        for day in (monthDays + yearDays.map(\.day)).removingDuplicates(by: \.self) {
            switch day {
            case .date(let date): dates.insert(date >= longestMonth ? -1 : date)
            case .nth(let number, let days) where days.count == 7: dates.insert(number)
            case .nth(let number, let days) where days.count == 1:
                dayCodes += Self.codes(of: days).map { "\(number)\($0)" }
            case .nth(let number, let days):
                dayCodes = Self.codes(of: days)
                positions.append(number)
            }
        }
        if !dates.contains(-1), let latest = dates.max(), latest > shortestMonth {
            positions = Array(1...dates.count).dropLast() + [-1]
            dates.formUnion(shortestMonth...latest)
        }
        return [
            ("BYMONTH", months.map(\.description)), ("BYMONTHDAY", dates.sorted().map(\.description)),
            ("BYDAY", dayCodes), ("BYSETPOS", positions.map(\.description)),
        ]
    }

    /// Finds the rule that has exactly the days of an RRULE, whose `COUNT` and `UNTIL` are ignored.
    init?(_ rule: ICalRule, from start: PlanDateTime, weekStarts: Weekday) {
        let pattern = rule.pattern
        guard !pattern.isHourly, pattern.yearDays.isEmpty, pattern.weeks.isEmpty else { return nil }
        // The candidate must survive being written to routines.yaml and parsed again.
        guard let candidate = try? Recurrence.parse(Self.candidate(for: pattern, from: start.date).description),
            candidate.hasSameDays(asICalRule: rule.text, from: start, weekStarts: weekStarts)
        else { return nil }
        self = candidate
    }

    private static func candidate(for pattern: ICalRulePattern, from start: Day) -> Recurrence {
        let picks = monthDays(of: pattern)
        if !pattern.months.isEmpty, pattern.months.count < 12 {
            var rule = Recurrence(every: pattern.unit == .year ? pattern.interval : 1, .year)
            guard !picks.isEmpty || pattern.months != [start.components.month] else { return rule }
            rule.yearDays = pattern.months.flatMap { month in
                (picks.isEmpty ? [.date(start.components.day)] : picks).map { YearDay(month: month, day: $0) }
            }
            return rule
        }
        if !picks.isEmpty {
            var rule = Recurrence(every: pattern.unit == .month ? pattern.interval : 1, .month)
            rule.monthDays = picks
            return rule
        }
        guard !pattern.weekdays.isEmpty else { return Recurrence(every: pattern.interval, pattern.unit) }
        var rule = Recurrence(every: pattern.interval, .week)
        rule.weekdays = Set(pattern.weekdays.map(\.day))
        return rule
    }

    private static func monthDays(of pattern: ICalRulePattern) -> [MonthDay] {
        var picks: [MonthDay]
        if pattern.weekdays.isEmpty {
            let selected = pattern.positions.compactMap {
                $0 < 0 ? pattern.dates.last : pattern.dates.dropFirst($0 - 1).first
            }
            picks = (pattern.positions.isEmpty ? pattern.dates : selected).map {
                $0 < 0 ? .nth($0, Set(Weekday.allCases)) : .date($0)
            }
        } else {
            picks = pattern.positions.map { .nth($0, Set(pattern.weekdays.map(\.day))) }
            picks += pattern.weekdays.compactMap { weekday in weekday.position.map { .nth($0, [weekday.day]) } }
        }
        func countsFromEnd(_ pick: MonthDay) -> Bool { if case .nth(..<0, _) = pick { true } else { false } }
        return picks.filter { !countsFromEnd($0) } + picks.filter(countsFromEnd)
    }

    /// Returns whether an RRULE has the same days as this rule. Its `COUNT` and `UNTIL` are ignored.
    func hasSameDays(asICalRule text: String, from start: PlanDateTime, weekStarts: Weekday) -> Bool {
        let endless = text.split(separator: ";").filter { part in
            !["COUNT", "UNTIL"].contains(where: part.uppercased().hasPrefix)
        }
        guard let rule = try? ICalRule(endless.joined(separator: ";"), start: start) else { return false }
        // Rules that count only days or weeks soon repeat themselves.
        let limit = rule.pattern.hasInstanceInEachPeriod && (unit == .day || unit == .week) ? 30 : 1000
        let lastDay = min(start.date + Self.daysCompared, Day.all.upperBound)
        let expected = days(in: start.date...lastDay, from: start.date, weekStarts: weekStarts)
            .prefix(limit).map { PlanDateTime($0, start.time).wallSeconds }
        let first = start.wallSeconds + (includes(start: start.date, weekStarts: weekStarts) ? 0 : 1)
        let range = first...max(first, PlanDateTime(lastDay, start.time).wallSeconds)
        return rule.wallTimes(from: start, in: range, limit: limit) == Array(expected)
    }

    /// Returns whether the rule falls on its own first day. In iCalendar, that day is an instance either way.
    func includes(start: Day, weekStarts: Weekday) -> Bool {
        days(in: start...start, from: start, weekStarts: weekStarts).contains(start)
    }
}
