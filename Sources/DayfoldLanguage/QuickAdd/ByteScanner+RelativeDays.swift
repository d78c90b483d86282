import DayfoldModel
import DayfoldSupport

/// Days that are given by their distance from today. ByteScanner+CalendarDays.swift has those that are given by date.
extension ByteScanner {
    /// Takes a day in any form. Pass `isExpected` where a day must come, as after "on", to accept forms that could
    /// otherwise be any number.
    mutating func takeDay(_ context: PhraseContext, isExpected: Bool = false) throws(PlanError) -> ParsedDay? {
        if let day = try wholeWordsThrowing({ scanner throws(PlanError) in try scanner.takeOffsetDay(context) }) {
            return day
        }
        if let day = try takeCalendarDay(context, isExpected: isExpected) { return day }
        if let day = wholeWords({ $0.takePointInPeriod(context) }) { return day }
        if let day = wholeWords({ $0.takeDayOfMonth(context, isExpected: isExpected) }) { return day }
        if let day = wholeWords({ $0.takeDayOfWeek(context) }) { return day }
        return wholeWords { $0.takeNamedDay(context) } ?? wholeWords { $0.takeHoliday(context) }
    }

    /// Takes `in two weeks`, `3 days from tomorrow`, `a week on Friday` or `1 month and 2 days ago`.
    private mutating func takeOffsetDay(_ context: PhraseContext) throws(PlanError) -> ParsedDay? {
        let today = context.today
        let hasIn = accept("in")
        if hasIn { takeApproximation() }
        if let day = attempt({ hasIn ? $0.takeWorkingDays(after: today) : $0.takeCountedWeekday(after: today) }) {
            return ParsedDay(day, .relative)
        }
        let intervals = takeIntervals()
        guard let firstUnit = intervals.first?.unit else { return nil }
        func offset(_ start: Day?, direction: Int) -> ParsedDay? {
            let end = intervals.reduce(start) { day, interval in
                day.flatMap { interval.unit.adding(direction * interval.count, to: $0) }
            }
            return ParsedDay(end, .relative)
        }
        if accept("from now", "later", "hence") { return offset(today, direction: 1) }
        if hasIn {
            // The phrase may end like "in two weeks' time".
            takeIf { scanner in
                scanner.takeApostrophe()
                scanner.take("s")
                return scanner.accept("time")
            }
            return offset(today, direction: 1)
        }
        if accept("ago") { return offset(today, direction: -1) }
        if accept("from", "after")
            || (firstUnit == .week && (accept("on") || lookAhead { $0.accept("today", "tomorrow") }))
        {
            return offset(try takeDay(context)?.day, direction: 1)
        }
        return accept("before") ? offset(try takeDay(context)?.day, direction: -1) : nil
    }

    /// Takes `1 month and 2 days`, or the start of `the day after tomorrow`.
    private mutating func takeIntervals() -> [(count: Int, unit: TimeUnit)] {
        guard let first = takeInterval() ?? (accept("the day", "day") ? (1, .day) : nil) else { return [] }
        var intervals = [first]
        while let next = attempt({ scanner in
            scanner.take(",")
            scanner.accept("and")
            return scanner.takeInterval()
        }) {
            intervals.append(next)
        }
        return intervals
    }

    /// Takes `two Sundays from now`.
    private mutating func takeCountedWeekday(after today: Day) -> Day? {
        guard let count = takeCardinal(), count > 0, let weekday = takeWeekday(plural: true) ?? takeWeekday(),
            accept("from now", "later")
        else { return nil }
        let tomorrow = today + 1
        return tomorrow + tomorrow.weekday.days(until: weekday) + (count - 1) * 7
    }

    /// Takes `3 business days`.
    private mutating func takeWorkingDays(after today: Day) -> Day? {
        guard let count = takeCardinal(), count > 0,
            accept("business days", "working days", "work days", "workdays", "business day", "working day")
        else { return nil }
        let workingDays = (today + 1...Day.all.upperBound + 1).lazy.filter { Weekday.workdays.contains($0.weekday) }
        return workingDays.dropFirst(count - 1).first
    }

    /// Takes `this week`, `next month`, `the year`, `March` or `March 2027`.
    mutating func takePeriod(_ context: PhraseContext) -> ClosedRange<Day>? {
        attempt { scanner in
            if let month = scanner.takeMonth() {
                guard let year = scanner.takeYear() else { return context.nearestMonth(month) }
                return Day(year: year, month: month, day: 1)?.monthRange
            }
            scanner.accept("the")
            let offset = scanner.takePeriodOffset() ?? 0
            guard let unit = scanner.takeWord(TimeUnit.init(rawValue:)), unit != .day else { return nil }
            return context.period(unit, offset: offset)
        }
    }

    /// Takes `end of month`, `the start of next week`, `mid March` or `EOM`.
    private mutating func takePointInPeriod(_ context: PhraseContext) -> ParsedDay? {
        if let unit = takeWord({ ["eow": TimeUnit.week, "eom": .month, "eoy": .year][$0] }) {
            return ParsedDay(context.period(unit, offset: 0)?.upperBound, .relative)
        }
        accept("at the", "at", "the")
        if accept("start of", "beginning of") { return ParsedDay(takePeriod(context)?.lowerBound, .dated) }
        if accept("end of", "last day of") { return ParsedDay(takePeriod(context)?.upperBound, .dated) }
        guard accept("middle of", "mid"), let days = takePeriod(context) else { return nil }
        return ParsedDay(days.lowerBound + (days.count - 1) / 2, .dated)
    }

    /// Takes `Friday`, `next Friday`, `Tuesday of next week`, `last week Sunday` or `Friday after next`.
    private mutating func takeDayOfWeek(_ context: PhraseContext) -> ParsedDay? {
        func day(_ weekday: Weekday, weekOffset: Int) -> ParsedDay? {
            ParsedDay(context.period(.week, offset: weekOffset)?.first { $0.weekday == weekday }, .dated)
        }
        let offset = takeWeekdayModifier()
        if let offset, accept("week on", "week") { return takeWeekday().flatMap { day($0, weekOffset: offset) } }
        let start = index
        guard let weekday = takeWeekday() else { return nil }
        let isOrdinaryWord = ["sun", "sat", "wed"].contains(text(start..<index).lookupKey)
        if let weekOffset = takeWeekAfterWeekday() { return day(weekday, weekOffset: weekOffset) }

        let today = context.today
        let nearest = context.nearest(within: 6) { (today + $0).weekday == weekday ? today + $0 : nil }
        switch offset {
        case 1: return day(weekday, weekOffset: 1)
        case -1: return ParsedDay(today - 1 - weekday.days(until: (today - 1).weekday), .dated)
        case nil: return ParsedDay(nearest, isOrdinaryWord ? .vague : .weekday)
        default: return ParsedDay(nearest, .dated)
        }
    }

    /// Works like `takePeriodOffset()`, but also accepts `this coming` and `this past`.
    private mutating func takeWeekdayModifier() -> Int? {
        if accept("this coming", "the coming") { return 0 }
        return accept("this past") ? -1 : takePeriodOffset()
    }

    /// Takes `after next` or `of next week`, and returns that week's offset from the current one.
    private mutating func takeWeekAfterWeekday() -> Int? {
        attempt { scanner in
            if scanner.accept("after next") { return 2 }
            scanner.accept("of")
            guard let offset = scanner.takePeriodOffset(), scanner.accept("week") else { return nil }
            return offset
        }
    }

    /// Takes `tomorrow`, `this weekend` or `next month`.
    private mutating func takeNamedDay(_ context: PhraseContext) -> ParsedDay? {
        let today = context.today
        let offsets = [
            "today": 0, "tomorrow": 1, "tomorow": 1, "tommorow": 1, "tommorrow": 1, "tmr": 1, "tmrw": 1,
            "tmw": 1, "tomo": 1, "tmoro": 1, "yesterday": -1,
        ]
        if takeIf({ $0.takeDigits(1...1) == 2 && ["moro", "morrow"].contains($0.takeLetters()) }) {
            return ParsedDay(today + 1, .relative)
        }
        if accept("later today") { return ParsedDay(today, .relative) }
        if let offset = takeWord({ ["tod": 0, "tom": 1][$0] }) { return ParsedDay(today + offset, .vague) }
        if let offset = takeWord({ offsets[$0] }) { return ParsedDay(today + offset, .relative) }
        let saturday = today.weekRange(startingOn: .monday).upperBound - 1
        if accept("this weekend", "at the weekend", "on the weekend", "over the weekend") {
            return ParsedDay(max(saturday, today), .relative)
        }
        if accept("next weekend") { return ParsedDay(saturday + 7, .relative) }
        if accept("the week after next", "week after next") {
            return ParsedDay(context.period(.week, offset: 2)?.lowerBound, .relative)
        }
        guard accept("the next", "next", "early next"),
            let unit = takeWord({ $0 == "wk" ? .week : TimeUnit(rawValue: $0) })
        else {
            return nil
        }
        return ParsedDay(context.period(unit, offset: 1)?.lowerBound, .relative)
    }
}
