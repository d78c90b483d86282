extension Recurrence {
    /// The value of `repeat`, in which "every" may be left out.
    package static func read(_ text: String) throws(Refusal) -> Recurrence {
        for spelling in [text, "every " + text] where text.utf8.count <= PhraseContext.longestText {
            var cursor = Cursor(spelling.oneLine.folded)
            if let rule = cursor.recurrence(), cursor.isAtEnd { return rule }
        }
        throw Refusal(
            "\(text.quoted) is not a way to repeat",
            help:
                "write it like \"every 2 days\", \"every mon, thu\", \"every month on the last friday\" or \"10 days after done\""
        )
    }
}

extension Cursor {
    mutating func recurrence() -> Recurrence? {
        let readers = [
            Self.afterDone, Self.daysOfEveryMonth, Self.everyPeriod, Self.everyDayOfYear, Self.everyMonthDay,
            Self.everyWeekday,
        ]
        for read in readers {
            if let rule = wholeWords({ read(&$0).flatMap { Recurrence.intervals.contains($0.interval) ? $0 : nil } }) {
                return wholeWords { $0.excepting(from: rule) } ?? rule
            }
        }
        return nil
    }

    /// `except Sunday`, after a rule that goes by the days of the week.
    private mutating func excepting(from rule: Recurrence) -> Recurrence? {
        let isDaily = rule == Recurrence(every: 1, .day)
        take(",")
        guard isDaily || !rule.weekdays.isEmpty, words("except on", "except for", "except", "but not", "but"),
            let left = weekdays()
        else { return nil }
        var narrower = Recurrence(every: rule.interval, .week)
        narrower.weekdays = (isDaily ? Set(Weekday.allCases) : rule.weekdays).subtracting(left)
        return narrower.weekdays.isEmpty ? nil : narrower
    }

    /// `10 days after done`.
    private static func afterDone(_ cursor: inout Cursor) -> Recurrence? {
        cursor.words("every")
        guard let (count, unit) = cursor.span() ?? cursor.timeUnit(),
            cursor.words("after done", "after completion", "after last done", "when done")
        else { return nil }
        return Recurrence(every: count, unit, isAfterDone: true)
    }

    /// `on the 1st and 15th of every month`.
    private static func daysOfEveryMonth(_ cursor: inout Cursor) -> Recurrence? {
        cursor.words("on")
        guard let days = cursor.list({ $0.monthDay() }), cursor.words("of"), var rule = cursor.frequency(),
            rule.unit == .month
        else { return nil }
        rule.monthDays = days
        return rule
    }

    /// `every 2 weeks on Monday`, `monthly on the last Friday`, `every year on 14 March`.
    private static func everyPeriod(_ cursor: inout Cursor) -> Recurrence? {
        guard let rule = cursor.frequency() else { return nil }
        return cursor.maybe { cursor in
            guard cursor.words("on") else { return nil }
            var rule = rule
            switch rule.unit {
            case .day: return nil
            case .week: rule.weekdays = cursor.weekdays() ?? []
            case .month: rule.monthDays = cursor.list { $0.monthDay(allowsBareNumber: true) } ?? []
            case .year: (rule.month, rule.monthDays) = cursor.dayOfYear().map { ($0.month, [$0.day]) } ?? (nil, [])
            }
            return !rule.weekdays.isEmpty || !rule.monthDays.isEmpty ? rule : nil
        } ?? rule
    }

    /// `every 14 March`.
    private static func everyDayOfYear(_ cursor: inout Cursor) -> Recurrence? {
        guard cursor.words("every", "each"), let (month, day) = cursor.dayOfYear() else { return nil }
        var rule = Recurrence(every: 1, .year)
        (rule.month, rule.monthDays) = (month, [day])
        return rule
    }

    /// `every 15th`, `every second Tuesday of the month`.
    private static func everyMonthDay(_ cursor: inout Cursor) -> Recurrence? {
        guard cursor.words("every", "each"), let days = cursor.list({ $0.monthDay() }) else { return nil }
        cursor.words("of the month", "of month", "of each month", "of every month")
        var rule = Recurrence(every: 1, .month)
        rule.monthDays = days
        return rule
    }

    /// `every Monday and Thursday`, `every other Friday`, `on Sundays`, `weekdays`.
    private static func everyWeekday(_ cursor: inout Cursor) -> Recurrence? {
        let isEvery = cursor.words("every", "each")
        var rule = Recurrence(every: isEvery && cursor.words("other") ? 2 : 1, .week)
        if !isEvery {
            cursor.words("on")
            var rest = cursor
            guard rest.weekday(plural: true) != nil || rest.words("weekdays", "weekends", "workdays") else {
                return nil
            }
        }
        rule.weekdays = cursor.weekdays() ?? []
        return rule.weekdays.isEmpty ? nil : rule
    }

    /// `daily`, `once a week`, `every other month`, `every 3 days`.
    private mutating func frequency() -> Recurrence? {
        let named: [String: (Int, TimeUnit)] = [
            "daily": (1, .day), "everyday": (1, .day), "weekly": (1, .week), "biweekly": (2, .week),
            "fortnightly": (2, .week),
            "monthly": (1, .month), "quarterly": (3, .month), "yearly": (1, .year), "annually": (1, .year),
        ]
        let span =
            word { named[$0] }
            ?? maybe { cursor -> (Int, TimeUnit)? in
                guard cursor.words("every", "each", "once a", "once per", "once every") else { return nil }
                if let span = cursor.span() { return span }
                let ordinal = cursor.ordinal()
                let count = ordinal ?? (cursor.words("other") ? 2 : 1)
                guard let (each, unit) = cursor.timeUnit() else { return nil }
                // "Every 15th day of the month" is a date.
                var rest = cursor
                return ordinal != nil && rest.words("of") ? nil : (count * each, unit)
            }
        return span.map { Recurrence(every: $0, $1) }
    }

    /// `15th`, `last day`, `second Tuesday`, `last weekday`.
    mutating func monthDay(allowsBareNumber: Bool = false) -> MonthDay? {
        maybe { cursor in
            cursor.words("the")
            if allowsBareNumber { cursor.words("day") }
            guard
                let number = cursor.words("last")
                    ? MonthDay.last : cursor.ordinal() ?? (allowsBareNumber ? cursor.digits(1...2) : nil)
            else { return nil }
            let isPosition = number == MonthDay.last || (1...5).contains(number)
            if isPosition, cursor.words("weekday", "workday", "working day", "business day") {
                return .nth(number, Weekday.working)
            }
            if isPosition, let weekday = cursor.weekday() { return .nth(number, [weekday]) }
            let saysDay = cursor.words("day")
            if number == MonthDay.last {
                return saysDay || allowsBareNumber ? .nth(number, Set(Weekday.allCases)) : nil
            }
            return (1...31).contains(number) ? .date(number) : nil
        }
    }

    /// `14 March`, `the fourth Thursday of November`.
    private mutating func dayOfYear() -> (month: Int, day: MonthDay)? {
        if let (month, day) = monthAndDay() {
            return day <= Day.length(ofMonth: month, in: 2000) ? (month, .date(day)) : nil
        }
        return maybe { cursor in
            guard let day = cursor.monthDay(), cursor.words("of", "in") else { return nil }
            return cursor.month().map { ($0, day) }
        }
    }

    /// `mon, wed and fri`, `mon-fri`, `weekend`.
    private mutating func weekdays() -> Set<Weekday>? {
        let groups = list { cursor -> Set<Weekday>? in
            if cursor.words("weekday", "weekdays", "workday", "workdays", "working day", "business day") {
                return Weekday.working
            }
            if cursor.words("weekend", "weekends") { return [.saturday, .sunday] }
            guard let first = cursor.weekday() ?? cursor.weekday(plural: true) else { return nil }
            let last = cursor.maybe { cursor -> Weekday? in
                cursor.skipSpaces()
                return cursor.takeDash() || cursor.words("to", "through") ? cursor.weekday() : nil
            }
            return Set(Weekday.allCases.filter { first.days(until: $0) <= first.days(until: last ?? first) })
        }
        return groups?.reduce([]) { $0.union($1) }
    }

    /// One item or more, parted by commas, slashes, "and" or only spaces.
    private mutating func list<Item>(_ item: (inout Cursor) -> Item?) -> [Item]? {
        var items: [Item] = []
        while let next = maybe({ cursor -> Item? in
            if !items.isEmpty {
                cursor.skipSpaces()
                cursor.take { $0.isOne(of: ",/&+") }
                cursor.words("and")
            }
            return item(&cursor).flatMap { cursor.isAtPhraseEnd || cursor.next?.isOne(of: ",/&+") == true ? $0 : nil }
        }) {
            items.append(next)
        }
        return items.isEmpty ? nil : items
    }
}
