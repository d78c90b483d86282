/// A day as it was said.
struct SpokenDay {
    enum Form {
        /// `tomorrow`, `next week`, `in 3 days`: no "on" goes before it.
        case relative
        /// `25 Dec`, `next Friday`.
        case dated
        case weekday
        /// `the 2nd`, `3/4`, `sun`: often no date at all.
        case vague
    }

    let day: Day
    let form: Form

    init?(_ day: Day?, _ form: Form) {
        guard let day, Day.all.contains(day) else { return nil }
        self.day = day
        self.form = form
    }

    func footing(afterPreposition: Bool) -> Footing {
        if afterPreposition { return form == .vague ? .beforeLink : .anywhere }
        return form == .vague || form == .weekday ? .end : .startOrEnd
    }
}

/// Days by their distance from today. `DateGrammar` has those that the calendar names.
extension Cursor {
    /// With `isExpected`, as after "on", forms count that could otherwise be any number.
    mutating func day(_ context: PhraseContext, isExpected: Bool = false) throws(Refusal) -> SpokenDay? {
        if let day = try phrase({ cursor throws(Refusal) in try cursor.offsetDay(context) }) { return day }
        if let day = try date(context, isExpected: isExpected) { return day }
        if let day = wholeWords({ Self.edgeOfPeriod(&$0, context) }) { return day }
        if let day = wholeWords({ $0.dayOfMonth(context, isExpected: isExpected) }) { return day }
        if let day = wholeWords({ Self.weekdayOfWeek(&$0, context) }) { return day }
        return wholeWords { Self.namedDay(&$0, context) }
    }

    /// `in two weeks`, `3 days from tomorrow`, `a week on Friday`, `1 month and 2 days ago`.
    private mutating func offsetDay(_ context: PhraseContext) throws(Refusal) -> SpokenDay? {
        let isAhead = words("in")
        if isAhead, let day = maybe({ $0.workingDays(after: context.today) }) { return SpokenDay(day, .relative) }
        if !isAhead, let day = maybe({ $0.countedWeekday(after: context.today) }) { return SpokenDay(day, .relative) }
        guard let first = span() ?? (words("the day", "day") ? (1, .day) : nil) else { return nil }
        var spans = [first]
        while let next = maybe({ cursor in
            cursor.take(",")
            cursor.words("and")
            return cursor.span()
        }) {
            spans.append(next)
        }
        func moved(_ start: Day?, _ sign: Int) -> SpokenDay? {
            SpokenDay(
                spans.reduce(start) { day, span in day.flatMap { span.unit.adding(sign * span.count, to: $0) } },
                .relative)
        }
        if words("from now", "later", "hence") { return moved(context.today, 1) }
        if isAhead {
            succeeds { cursor in
                _ = cursor.take("'") || cursor.take("’")
                cursor.take("s")
                return cursor.words("time")
            }
            return moved(context.today, 1)
        }
        if words("ago") { return moved(context.today, -1) }
        let sign = words("from", "after") || (first.unit == .week && words("on")) ? 1 : words("before") ? -1 : 0
        return sign == 0 ? nil : moved(try day(context)?.day, sign)
    }

    /// `two Sundays from now`.
    private mutating func countedWeekday(after today: Day) -> Day? {
        guard let count = number(), count > 0, let weekday = weekday(plural: true) ?? weekday(),
            words("from now", "later")
        else { return nil }
        return today + 1 + (today + 1).weekday.days(until: weekday) + (count - 1) * 7
    }

    private mutating func workingDays(after start: Day) -> Day? {
        guard let count = number(), count > 0,
            words("business days", "working days", "work days", "workdays", "business day", "working day")
        else { return nil }
        return (start + 1...Day.all.upperBound + 1).lazy.filter { Weekday.working.contains($0.weekday) }.dropFirst(
            count - 1
        ).first { _ in true }
    }

    /// `this week`, `next month`, `the year`, `March`, `March 2027`.
    mutating func period(_ context: PhraseContext) -> ClosedRange<Day>? {
        maybe { cursor in
            if let month = cursor.month() {
                if let year = cursor.year() { return Day(year: year, month: month, day: 1)?.month }
                return context.nearest(within: 1) {
                    let days = Day(year: context.today.parts.year + $0, month: month, day: 1)?.month
                    return context.looksBack ? days?.lowerBound : days?.upperBound
                }?.month
            }
            cursor.words("the")
            let shift = cursor.shift() ?? 0
            return cursor.word(TimeUnit.init(rawValue:)).flatMap { $0 == .day ? nil : context.period($0, shift: shift) }
        }
    }

    /// `end of month`, `the start of next week`, `mid March`, `EOM`.
    private static func edgeOfPeriod(_ cursor: inout Cursor, _ context: PhraseContext) -> SpokenDay? {
        if let unit = cursor.word({ ["eow": TimeUnit.week, "eom": .month, "eoy": .year][$0] }) {
            return SpokenDay(context.period(unit, shift: 0)?.upperBound, .relative)
        }
        cursor.words("at the", "at", "the")
        let halves =
            cursor.words("start of", "beginning of")
            ? 0 : cursor.words("middle of", "mid") ? 1 : cursor.words("end of", "last day of") ? 2 : nil
        guard let halves, let days = cursor.period(context) else { return nil }
        return SpokenDay(days.lowerBound + (days.count - 1) * halves / 2, .dated)
    }

    /// `Friday`, `next Friday`, `Tuesday of next week`, `last week Sunday`, `Friday after next`.
    private static func weekdayOfWeek(_ cursor: inout Cursor, _ context: PhraseContext) -> SpokenDay? {
        let today = context.today
        func inWeek(_ shift: Int, _ weekday: Weekday) -> SpokenDay? {
            SpokenDay(context.period(.week, shift: shift)?.first { $0.weekday == weekday }, .dated)
        }
        let isComing = cursor.words("this coming", "coming")
        let shift = isComing ? 0 : cursor.words("this past") ? -1 : cursor.shift()
        if let shift, cursor.words("week on", "week") { return cursor.weekday().flatMap { inWeek(shift, $0) } }
        let start = cursor.index
        guard let weekday = cursor.weekday() else { return nil }
        let isOrdinaryWord = ["sun", "sat", "wed"].contains(cursor.text(start..<cursor.index).bare)
        let week = cursor.maybe { cursor -> Int? in
            if cursor.words("after next") { return 2 }
            cursor.words("of")
            return cursor.shift().flatMap { cursor.words("week") ? $0 : nil }
        }
        if let week = week ?? (shift == 1 ? 1 : nil) { return inWeek(week, weekday) }
        if shift == -1 { return SpokenDay(today - 1 - weekday.days(until: (today - 1).weekday), .dated) }
        let day = context.nearest(within: 6) { (today + $0).weekday == weekday ? today + $0 : nil }
        return SpokenDay(day, shift != nil ? .dated : isOrdinaryWord ? .vague : .weekday)
    }

    /// `tomorrow`, `this weekend`, `next month`.
    private static func namedDay(_ cursor: inout Cursor, _ context: PhraseContext) -> SpokenDay? {
        let today = context.today
        let names = [
            "today": 0, "tomorrow": 1, "tomorow": 1, "tommorow": 1, "tommorrow": 1, "tmr": 1, "tmrw": 1,
            "yesterday": -1,
        ]
        if let days = cursor.word({ names[$0] }) { return SpokenDay(today + days, .relative) }
        let saturday = today.week(startingOn: .monday).upperBound - 1
        if cursor.words("this weekend", "at the weekend", "on the weekend", "over the weekend") {
            return SpokenDay(max(saturday, today), .relative)
        }
        if cursor.words("next weekend") { return SpokenDay(saturday + 7, .relative) }
        if cursor.words("the week after next", "week after next") {
            return SpokenDay(context.period(.week, shift: 2)?.lowerBound, .relative)
        }
        guard cursor.words("the next", "next"), let unit = cursor.word(TimeUnit.init(rawValue:)) else { return nil }
        return SpokenDay(context.period(unit, shift: 1)?.lowerBound, .relative)
    }
}
