import DayfoldModel
import DayfoldSupport

/// The clauses that name more than one day. A method here may consume text and return nil, because `takeClause`
/// backtracks.
extension ByteScanner {
    /// Takes `Jan 20-22`, `20 to 22 January`, `from 30 Jan until 2 Feb` or `mon-wed`.
    mutating func takeDayRangeClause(_ context: PhraseContext) -> Clause? {
        let hasBetween = accept("between")
        let hasPreposition = hasBetween || accept("from", "on")
        let range =
            wholeWords { $0.takeDatesInOneMonth(context) }
            ?? wholeWords { $0.takeTwoDays(context, allowsAnd: hasBetween) }
        guard let range, range.count > 1 else { return nil }
        return Clause(
            hasPreposition ? .anywhere : .startOrEnd, isSelfContained: hasPreposition, .day(range.lowerBound),
            .until(range.upperBound))
    }

    private mutating func takeRangeConnector() -> Bool {
        takeIf { scanner in
            scanner.skipSpaces()
            return scanner.takeDash() || scanner.accept("to", "until", "till", "til", "through", "thru")
        }
    }

    private mutating func takeDatesInOneMonth(_ context: PhraseContext) -> ClosedRange<Day>? {
        func takeNumber(_ scanner: inout ByteScanner) -> Int? {
            scanner.accept("the")
            return scanner.takeOrdinal() ?? scanner.takeDigits(1...2)
        }
        let leadingMonth = takeMonth()
        guard let first = takeNumber(&self), takeRangeConnector(), let last = takeNumber(&self), first >= 1,
            first < last,
            // In "Jan 8 - 9 pm", the second number is a time.
            !lookAhead({ $0.accept("am", "pm") })
        else { return nil }
        if leadingMonth == nil { accept("of") }
        guard let month = leadingMonth ?? takeMonth(),
            let end = try? context.date(year: takeYear(), month: month, day: last)
        else { return nil }
        return end - (last - first)...end
    }

    /// The second day counts from the first, so that "fri to mon" is four days.
    private mutating func takeTwoDays(_ context: PhraseContext, allowsAnd: Bool) -> ClosedRange<Day>? {
        // A day has to end where a word ends, so one before a dash is parsed apart from the rest.
        var head = self
        var firstDay = try? head.takeDay(context)
        if firstDay == nil || !head.lookAhead({ $0.takeRangeConnector() || (allowsAnd && $0.accept("and")) }),
            let dash = bytes[index..<end].firstIndex(where: { $0.isOne(of: "-") || $0 == 0xE2 })
        {
            var beforeDash = ByteScanner(bytes, index..<dash)
            firstDay = try? beforeDash.takeDay(context)
            head.index = beforeDash.index
        }
        self = head
        guard let first = firstDay?.day, takeRangeConnector() || (allowsAnd && accept("and")) else { return nil }
        if firstDay?.form != .dated, let last = attempt({ $0.takeWeekdayInNamedWeek(context) }) {
            // In "mon-wed next week", the week is that of both days.
            let isWeekday = firstDay?.form == .weekday || firstDay?.form == .vague
            let start = isWeekday ? last - first.weekday.days(until: last.weekday) : first
            return start < last ? start...last : nil
        }
        var fromFirst = context
        if !lookAhead({ $0.accept("next", "this", "tomorrow", "end", "the end") }) { fromFirst.today = first }
        guard let last = try? takeDay(fromFirst)?.day, last > first, first.distance(to: last) < 360 else { return nil }
        return first...last
    }

    /// Takes `Wednesday next week` or `Friday of this week`.
    private mutating func takeWeekdayInNamedWeek(_ context: PhraseContext) -> Day? {
        let start = index
        guard lookAhead({ $0.takeWeekday() != nil }), let parsed = try? takeDay(context) else { return nil }
        return text(start..<index).folded.words.last?.hasPrefix("week") == true ? parsed.day : nil
    }

    /// Takes `tue and thu` or `on mon/wed/fri`, which mean the next of each. Two weekdays with only a space between
    /// them are left alone, as in "Swap Monday Tuesday".
    mutating func takeWeekdayListClause(_ context: PhraseContext) -> Clause? {
        let hasOn = accept("on")
        let weekOffset = attempt { $0.takePeriodOffset() }
        let start = index
        guard let list = takeList(of: { $0.takeWeekday() }), case let weekdays = Set(list), weekdays.count > 1,
            weekdays.count > 2 || text(start..<index).words.count != 2 || text(start..<index).contains(",")
        else { return nil }
        let isNextWeek = weekOffset == 1 || accept("next week", "of next week")
        accept("this week")
        guard weekOffset != -1, let first = isNextWeek ? context.period(.week, offset: 1)?.lowerBound : context.today
        else { return nil }
        var rule = Recurrence(every: 1, .week)
        rule.weekdays = weekdays
        var clause = Clause(hasOn ? .anywhere : .startOrEnd, isSelfContained: hasOn, .listedDays(rule))
        if isNextWeek { clause.values.insert(.day(first), at: 0) }
        return clause
    }

    /// Takes a holiday that has the same date every year. Its name alone, as in "Plan Christmas", is what a title is
    /// about, so it counts only after a preposition or with "Eve" or "Day".
    mutating func takeHoliday(_ context: PhraseContext) -> ParsedDay? {
        var words: [String] = []
        var found: (scanner: ByteScanner, date: (month: Int, day: Int), words: [String])?
        while words.count < 3, let word = takeWord({ $0 }) {
            if takeApostrophe() { take("s") }
            if word == "st" { take(".") }
            words.append(["years", "valentines", "patricks", "fools"].contains(word) ? String(word.dropLast()) : word)
            if let date = Self.holidays[words.joined(separator: " ")] { found = (self, date, words) }
        }
        guard let found else { return nil }
        self = found.scanner
        let day = try? context.date(year: nil, month: found.date.month, day: found.date.day)
        return ParsedDay(day, ["eve", "day"].contains(found.words.last) ? .weekday : .holiday)
    }

    private static let holidays: [String: (month: Int, day: Int)] = [
        "new year day": (1, 1), "new year": (1, 1), "valentine day": (2, 14), "valentine": (2, 14),
        "st patrick day": (3, 17), "st paddys day": (3, 17), "april fool day": (4, 1), "april fool": (4, 1),
        "may day": (5, 1), "halloween": (10, 31), "bonfire night": (11, 5), "christmas eve": (12, 24),
        "xmas eve": (12, 24), "christmas": (12, 25), "christmas day": (12, 25), "xmas": (12, 25), "xmas day": (12, 25),
        "boxing day": (12, 26), "new year eve": (12, 31), "nye": (12, 31),
    ]
}
