import DayfoldModel
import DayfoldSupport

extension Recurrence {
    /// Parses the value of a `repeat` key, in which "every" may be omitted.
    package static func parse(_ text: String) throws(PlanError) -> Recurrence {
        for candidate in [text, "every " + text] where text.utf8.count <= PhraseContext.maximumLength {
            var scanner = ByteScanner(candidate.oneLine.folded)
            if let rule = scanner.takeRecurrence(), scanner.isAtEnd { return rule }
        }
        throw PlanError(
            "\(text.quoted) is not a way to repeat",
            help:
                "write it like \"every 2 days\", \"every mon, thu\", \"every month on the last friday\" or \"10 days after done\""
        )
    }
}

/// Repeat rules in English.
extension ByteScanner {
    /// Takes a rule in any form, with its exceptions.
    mutating func takeRecurrence() -> Recurrence? {
        let parsers: [(inout ByteScanner) -> Recurrence?] = [
            { $0.takeAfterDoneRule() }, { $0.takeDaysOfEveryMonth() }, { $0.takeEveryPeriod() },
            { $0.takeEveryDayOfYear() }, { $0.takeEveryMonthOnDays() }, { $0.takeEveryMonthDay() },
            { $0.takeEveryWeekday() },
        ]
        for parse in parsers {
            let rule = wholeWords { parse(&$0).flatMap { Recurrence.validIntervals.contains($0.interval) ? $0 : nil } }
            if let rule { return wholeWords { $0.takeExceptions(to: rule) } ?? rule }
        }
        return nil
    }

    /// Takes `except Sunday` after a rule that is daily or lists weekdays, and returns the narrower rule.
    private mutating func takeExceptions(to rule: Recurrence) -> Recurrence? {
        let isDaily = rule == Recurrence(every: 1, .day)
        take(",")
        guard isDaily || !rule.weekdays.isEmpty, accept("except on", "except for", "except", "but not", "but"),
            let excluded = takeWeekdays()
        else { return nil }
        var narrower = Recurrence(every: rule.interval, .week)
        narrower.weekdays = (isDaily ? Set(Weekday.allCases) : rule.weekdays).subtracting(excluded)
        return narrower.weekdays.isEmpty ? nil : narrower
    }

    /// Takes `10 days after done`.
    private mutating func takeAfterDoneRule() -> Recurrence? {
        // Todoist writes "every!" for this.
        let hasMark = takeEvery() && take("!")
        guard let (count, unit) = takeInterval() ?? takeIntervalUnit(),
            hasMark || accept("after done", "after completion", "after last done", "when done")
        else { return nil }
        return Recurrence(every: count, unit, isAfterDone: true)
    }

    /// Takes `on the 1st and 15th of every month`.
    private mutating func takeDaysOfEveryMonth() -> Recurrence? {
        accept("on")
        guard let days = takeMonthDays(), accept("of"), var rule = takeFrequency(),
            rule.unit == .month
        else { return nil }
        rule.monthDays = days
        return rule
    }

    /// Takes `every 2 weeks on Monday`, `monthly on the last Friday` or `every year on 14 March`.
    private mutating func takeEveryPeriod() -> Recurrence? {
        guard let frequency = takeFrequency() else { return nil }
        return attempt { $0.accept("on") || frequency.unit == .week ? $0.takeDays(for: frequency) : nil } ?? frequency
    }

    /// Takes the days within a period of `frequency`, and returns the rule that has them.
    private mutating func takeDays(for frequency: Recurrence) -> Recurrence? {
        var rule = frequency
        switch rule.unit {
        case .day: return nil
        case .week:
            guard let weekdays = takeWeekdays() else { return nil }
            rule.weekdays = weekdays
        case .month:
            guard let days = takeMonthDays(allowsBareNumber: true) else { return nil }
            rule.monthDays = days
        case .year:
            guard let days = takeList(of: { $0.takeDaysOfYear() }) else { return nil }
            rule.yearDays = days.joined().removingDuplicates(by: \.self)
        }
        return rule
    }

    private mutating func takeEvery() -> Bool { accept("every", "each", "ev") }

    /// Takes `every April and December on the 1st and 24th`.
    private mutating func takeEveryMonthOnDays() -> Recurrence? {
        guard takeEvery(), let months = takeList(of: { $0.takeMonth() }), accept("on"),
            let days = takeMonthDays(allowsBareNumber: true)
        else { return nil }
        var rule = Recurrence(every: 1, .year)
        rule.yearDays = months.flatMap { month in days.map { YearDay(month: month, day: $0) } }
        return rule.yearDays.allSatisfy(\.exists) ? rule : nil
    }

    /// Takes `every 14 March` or `every 14 jan, 14 apr`.
    private mutating func takeEveryDayOfYear() -> Recurrence? {
        takeEvery() ? takeDays(for: Recurrence(every: 1, .year)) : nil
    }

    /// Takes `every 15th` or `every second Tuesday of the month`.
    private mutating func takeEveryMonthDay() -> Recurrence? {
        guard takeEvery(), let days = takeMonthDays() else { return nil }
        accept("of the month", "of month", "of each month", "of every month")
        var rule = Recurrence(every: 1, .month)
        rule.monthDays = days
        return rule
    }

    /// Takes `every Monday and Thursday`, `every other Friday`, `on Sundays` or `weekdays`.
    private mutating func takeEveryWeekday() -> Recurrence? {
        if takeEvery() {
            let interval = accept("other") ? 2 : 1
            return takeDays(for: Recurrence(every: interval, .week))
        }
        accept("on")
        if accept("alternate") { return takeDays(for: Recurrence(every: 2, .week)) }
        let isPlural = lookAhead {
            $0.takeWeekday(plural: true) != nil || $0.accept("weekdays", "weekends", "workdays")
        }
        return isPlural ? takeDays(for: Recurrence(every: 1, .week)) : nil
    }

    /// Takes `daily`, `once a week`, `every other month` or `every 3 days`.
    private mutating func takeFrequency() -> Recurrence? {
        let adverbs: [String: (Int, TimeUnit)] = [
            "daily": (1, .day), "everyday": (1, .day), "weekly": (1, .week), "biweekly": (2, .week),
            "fortnightly": (2, .week), "monthly": (1, .month), "quarterly": (3, .month), "yearly": (1, .year),
            "annually": (1, .year), "semiannually": (6, .month),
        ]
        if accept("twice a year", "twice yearly", "twice per year") { return Recurrence(every: 6, .month) }
        if accept("three times a year") { return Recurrence(every: 4, .month) }
        if accept("four times a year") { return Recurrence(every: 3, .month) }
        if let (count, unit) = takeWord({ adverbs[$0] }) { return Recurrence(every: count, unit) }
        return attempt { scanner in
            guard scanner.takeEvery() || scanner.accept("once a", "once per", "once every") else { return nil }
            if let (count, unit) = scanner.takeInterval() { return Recurrence(every: count, unit) }
            let ordinal = scanner.takeOrdinal()
            let multiple = ordinal ?? (scanner.accept("other") ? 2 : 1)
            guard let (count, unit) = scanner.takeIntervalUnit() else { return nil }
            // "Every 15th day of the month" is a date.
            if ordinal != nil, scanner.lookAhead({ $0.accept("of") }) { return nil }
            return Recurrence(every: multiple * count, unit)
        }
    }

    /// Takes a list of days of the month. In `1st and 3rd Friday`, the weekday belongs to both numbers.
    private mutating func takeMonthDays(allowsBareNumber: Bool = false) -> [MonthDay]? {
        let items = takeList { scanner -> (day: MonthDay, isBare: Bool)? in
            let start = scanner.index
            guard let day = scanner.takeMonthDay(allowsBareNumber: allowsBareNumber) else { return nil }
            return (day, !scanner.text(start..<scanner.index).folded.containsSubstring("day") && !day.namesWeekday)
        }
        var weekdays: Set<Weekday>?
        return items?.reversed().map { day, isBare in
            if isBare, let weekdays, case .date(let number) = day, number <= 5 { return .nth(number, weekdays) }
            if case .nth(_, let own) = day, day.namesWeekday { weekdays = own } else { weekdays = nil }
            return day
        }.reversed()
    }

    /// Takes `15th`, `last day`, `second Tuesday`, `2nd last Friday` or `last weekday`. With `allowsBareNumber`, it also takes `15`,
    /// `day 15` and `last`.
    mutating func takeMonthDay(allowsBareNumber: Bool = false) -> MonthDay? {
        attempt { scanner in
            scanner.accept("the")
            if allowsBareNumber { scanner.accept("day") }
            var number = scanner.accept("last") ? MonthDay.lastOrdinal : scanner.takeOrdinal()
            if let count = number, count > 1, scanner.accept("last", "to last", "from last") { number = -count }
            if number == nil, scanner.accept("penultimate") { number = -2 }
            if number == nil, allowsBareNumber { number = scanner.takeDigits(1...2) }
            guard let number, (1...31).contains(abs(number)) else { return nil }
            if abs(number) <= 5 {
                if scanner.accept("weekday", "workday", "working day", "business day") {
                    return .nth(number, Weekday.workdays)
                }
                if let weekday = scanner.takeWeekday() { return .nth(number, [weekday]) }
            }
            let hasDay = scanner.accept("day")
            if number < 0 {
                return hasDay || allowsBareNumber ? .nth(number, Set(Weekday.allCases)) : nil
            }
            return .date(number)
        }
    }

    /// Takes `14 March` or `the fourth Thursday of November`.
    private mutating func takeDaysOfYear() -> [YearDay]? {
        if let (month, date) = takeMonthAndDay() {
            let day = YearDay(month: month, day: .date(date))
            return day.exists ? [day] : nil
        }
        guard let picks = takeMonthDays(), accept("of", "in"), let month = takeMonth() else { return nil }
        let days = picks.map { YearDay(month: month, day: $0) }
        return days.allSatisfy(\.exists) ? days : nil
    }

    /// Takes a list such as `mon, wed and fri`.
    mutating func takeWeekdays() -> Set<Weekday>? {
        takeList { $0.takeWeekdayGroup() }.map { Set($0.joined()) }
    }

    /// Takes `mon`, `mon-fri` or `weekend`.
    private mutating func takeWeekdayGroup() -> Set<Weekday>? {
        if accept("weekday", "weekdays", "workday", "workdays", "working day", "business day") {
            return Weekday.workdays
        }
        if accept("weekend", "weekends") { return [.saturday, .sunday] }
        guard let first = takeWeekday() ?? takeWeekday(plural: true) else { return nil }
        let last = attempt { scanner -> Weekday? in
            scanner.skipSpaces()
            return scanner.takeDash() || scanner.accept("to", "through") ? scanner.takeWeekday() : nil
        }
        return Set(Weekday.allCases.filter { first.days(until: $0) <= first.days(until: last ?? first) })
    }

    /// Takes one or more items, separated by commas, slashes, "and" or only spaces.
    mutating func takeList<Item>(of parseItem: (inout ByteScanner) -> Item?) -> [Item]? {
        func isSeparator(_ byte: UInt8) -> Bool { byte.isOne(of: ",/&+") }
        var items: [Item] = []
        while let item = attempt({ scanner -> Item? in
            if !items.isEmpty {
                scanner.skipSpaces()
                scanner.take(while: isSeparator)
                scanner.accept("and")
            }
            guard let item = parseItem(&scanner) else { return nil }
            return scanner.isAtPhraseEnd || scanner.next.map(isSeparator) == true ? item : nil
        }) {
            items.append(item)
        }
        return items.isEmpty ? nil : items
    }
}

extension YearDay {
    /// Whether any year has this day, unlike 30 February.
    fileprivate var exists: Bool {
        let leapYear = 2000
        guard case .date(let date) = day else { return true }
        return date <= Day.length(ofMonth: month, in: leapYear)
    }
}
