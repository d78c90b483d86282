/// Days that the calendar names. One that does not exist, or can be read in two ways, is refused.
extension Cursor {
    /// `25 Dec`, `Friday, December 25th 2026`, `12/25`, `the first Friday of next month`.
    mutating func date(_ context: PhraseContext, isExpected: Bool) throws(Refusal) -> SpokenDay? {
        if let day = try phrase({ cursor throws(Refusal) in try cursor.dayOfPeriod(context) }) { return day }
        return try phrase { cursor throws(Refusal) in
            let hasWeekday = cursor.weekday() != nil
            if hasWeekday { cursor.take(",") }
            if let day = try cursor.phrase({ cursor throws(Refusal) in
                try cursor.numericDate(context, isExpected: isExpected || hasWeekday)
            }) {
                return day
            }
            guard let (month, day) = cursor.monthAndDay() else { return nil }
            let year = cursor.year()
            return cursor.isAtPhraseEnd ? SpokenDay(try context.date(year: year, month: month, day: day), .dated) : nil
        }
    }

    /// `Dec 25`, `December the twenty-fifth`, `the 25th of Dec`.
    mutating func monthAndDay() -> (month: Int, day: Int)? {
        func dayNumber(_ cursor: inout Cursor) -> Int? {
            cursor.words("the")
            return (cursor.ordinal() ?? cursor.number()).flatMap { (1...31).contains($0) ? $0 : nil }
        }
        return maybe { cursor in
            if let month = cursor.month() {
                cursor.take { $0.isOne(of: "./") }
                return dayNumber(&cursor).map { (month, $0) }
            }
            guard let day = dayNumber(&cursor) else { return nil }
            cursor.take { $0.isOne(of: "./") }
            cursor.words("of")
            return cursor.month().map { ($0, day) }
        }
    }

    /// Other four-digit numbers after a date are more likely part of a title.
    mutating func year() -> Int? {
        maybe { cursor in
            cursor.take { $0.isOne(of: ",./") }
            return cursor.wholeWords { $0.digits(4...4) ?? $0.spelledYear() }.flatMap {
                (1900...2999).contains($0) ? $0 : nil
            }
        }
    }

    /// `twenty twenty-seven`, `two thousand and nine`.
    private mutating func spelledYear() -> Int? {
        if words("two thousand") {
            return 2000
                + (maybe { cursor in
                    cursor.words("and")
                    return cursor.spelledNumber()
                } ?? 0)
        }
        guard let century = word({ ["nineteen": 1900, "twenty": 2000][$0] }) else { return nil }
        let hasZero = words("oh", "zero")
        return spelledNumber().flatMap { ($0 < 10) == hasZero ? century + $0 : nil }
    }

    /// `the 18th`, `Friday the 13th`: the next such day, or with a weekday, that of this month if only it fits.
    mutating func dayOfMonth(_ context: PhraseContext, isExpected: Bool) -> SpokenDay? {
        let weekday = weekday()
        if weekday != nil { take(",") }
        let hasArticle = words("the")
        var inDigits = self
        guard hasArticle || inDigits.digits(1...2) != nil,
            let number = ordinal() ?? (hasArticle || (isExpected && weekday == nil) ? number() : nil)
        else { return nil }
        func day(_ months: Int) -> Day? {
            context.today.adding(months: months).flatMap {
                Day(year: $0.parts.year, month: $0.parts.month, day: number)
            }
        }
        let next = context.nearest(within: 3, day)
        let fitting = [next, day(0)].first { $0 != nil && $0?.weekday == weekday } ?? next
        return SpokenDay(fitting, weekday == nil ? .vague : .dated)
    }

    /// `the 20th of next month`, `the last Friday in March`.
    private mutating func dayOfPeriod(_ context: PhraseContext) throws(Refusal) -> SpokenDay? {
        words("the")
        guard let rule = monthDay() else { return nil }
        guard words("of", "in") else {
            // "Last Friday" is the one just gone.
            guard case .nth(let number, let weekdays) = rule, number != MonthDay.last, weekdays.count == 1 else {
                return nil
            }
            return SpokenDay(
                context.nearest(within: 4) { context.period(.month, shift: $0).flatMap(rule.day(in:)) }, .weekday)
        }
        var rest = self
        // With a month's name, a plain date is the next such day, which `monthAndDay` finds.
        if case .date = rule, rest.month() != nil { return nil }
        guard let days = period(context), days == days.lowerBound.month, isAtPhraseEnd else { return nil }
        let (year, month, _) = days.lowerBound.parts
        if case .date(let day) = rule { return SpokenDay(try Day.existing(year: year, month: month, day: day), .dated) }
        guard let day = rule.day(in: days) else {
            throw Refusal("\(days.lowerBound.formatted("%B %Y")) has no \(rule)", help: "say \"last\" for the last one")
        }
        return SpokenDay(day, .dated)
    }

    private mutating func numericDate(_ context: PhraseContext, isExpected: Bool) throws(Refusal) -> SpokenDay? {
        skipSpaces()
        let start = index
        guard let first = takeNumber(digits: 1...4), let separator = next, separator.isOne(of: "-/.") else {
            return nil
        }
        let isYearFirst = index - start == 4
        index += 1
        guard let second = takeNumber(digits: 1...2) ?? (isYearFirst ? month() : nil) else { return nil }
        let thirdStart = index + 1
        let third = maybe { $0.take(while: { $0 == separator }).count == 1 ? $0.takeNumber(digits: 1...4) : nil }
        let thirdWidth = third == nil ? 0 : index - thirdStart
        let setOff = third == nil && next?.isOne(of: ",") == true ? year() : nil
        guard isAtPhraseEnd else { return nil }
        if isYearFirst {
            guard let third, thirdWidth <= 2 else { return nil }
            return SpokenDay(try Day.existing(year: first, month: second, day: third), .dated)
        }
        // `2-3`, `1.5`, `1.2.10` and `24/7` are seldom dates.
        let isLikely =
            thirdWidth == 4 || (separator.isOne(of: "/") && (first, second) != (24, 7))
            || (separator.isOne(of: "-") && third != nil)
            || (separator.isOne(of: ".") && third == nil && next == separator && context.order == .dayFirst)
        guard isLikely || isExpected, [0, 2, 4].contains(thirdWidth), (1...12).contains(min(first, second)),
            max(first, second) <= 31
        else { return nil }
        let year = third.map { thirdWidth == 4 ? $0 : $0 + ($0 < 70 ? 2000 : 1900) } ?? setOff
        let order = context.order == .yearFirst && year != nil ? nil : context.order
        if order == nil, first <= 12, second <= 12, first != second {
            guard year != nil || isExpected else { return nil }
            let readings = [(second, first), (first, second)].compactMap {
                try? context.date(year: year, month: $0, day: $1)
            }
            throw .ambiguousDate(text(start..<index), readings: readings)
        }
        let isDayFirst = first > 12 || (second <= 12 && order == .dayFirst)
        let day = try context.date(year: year, month: isDayFirst ? second : first, day: isDayFirst ? first : second)
        return SpokenDay(day, year == nil ? .vague : .dated)
    }
}

extension PhraseContext {
    fileprivate func date(year: Int?, month: Int, day: Int) throws(Refusal) -> Day {
        // Eight years always hold a 29 February.
        if year == nil, let date = nearest(within: 8, { Day(year: today.parts.year + $0, month: month, day: day) }) {
            return date
        }
        let coming = today.parts.year + (month < today.parts.month && !looksBack ? 1 : 0)
        return try Day.existing(year: year ?? coming, month: month, day: day)
    }
}
