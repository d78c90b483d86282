import DayfoldModel
import DayfoldSupport

/// Days that are given by date. A date that does not exist, or is ambiguous, is an error.
extension ByteScanner {
    /// Takes `25 Dec`, `Friday, December 25th 2026`, `12/25` or `the first Friday of next month`.
    mutating func takeCalendarDay(_ context: PhraseContext, isExpected: Bool) throws(PlanError) -> ParsedDay? {
        if let day = try wholeWordsThrowing({ scanner throws(PlanError) in try scanner.takeDayInMonth(context) }) {
            return day
        }
        return try wholeWordsThrowing { scanner throws(PlanError) in
            let weekday = scanner.takeWeekday()
            if weekday != nil { scanner.take(",") }
            let numeric = try scanner.wholeWordsThrowing { scanner throws(PlanError) in
                guard let date = scanner.takeNumericDate() else { return nil as ParsedDay? }
                guard weekday != nil, !date.isLikelyDate(order: context.dateOrder) else {
                    return try date.resolved(context, isExpected: isExpected || weekday != nil)
                }
                // In "wed 1-3" and "sat 8.30" the numbers are times, unless they are a date in the coming weeks that
                // falls on that weekday.
                let parsed = try? date.resolved(context, isExpected: true)
                let isSoon = parsed.map { context.today.distance(to: $0.day) < 28 } == true
                return parsed?.day.weekday == weekday && isSoon ? parsed : nil
            }
            if let numeric { return numeric }
            guard let (month, day) = scanner.takeMonthAndDay() else { return nil }
            let year = scanner.takeYear()
            return scanner.isAtPhraseEnd ? ParsedDay(try context.date(year: year, month: month, day: day), .dated) : nil
        }
    }

    /// Takes `Dec 25`, `December the twenty-fifth` or `the 25th of Dec`.
    mutating func takeMonthAndDay() -> (month: Int, day: Int)? {
        attempt { scanner in
            if let month = scanner.takeMonth() {
                scanner.take { $0.isOne(of: "./") }
                return scanner.takeDayNumber().map { (month, $0) }
            }
            guard let day = scanner.takeDayNumber() else { return nil }
            scanner.take { $0.isOne(of: "./") }
            scanner.accept("of")
            return scanner.takeMonth().map { ($0, day) }
        }
    }

    private mutating func takeDayNumber() -> Int? {
        accept("the")
        guard let number = takeOrdinal() ?? takeCardinal(), (1...31).contains(number) else { return nil }
        return number
    }

    /// Takes a year from 1900 to 2999. Any other four-digit number after a date is more likely part of the title.
    mutating func takeYear() -> Int? {
        attempt { scanner in
            scanner.take { $0.isOne(of: ",./") }
            guard let year = scanner.wholeWords({ $0.takeDigits(4...4) ?? $0.takeYearInWords() }) else { return nil }
            return (1900...2999).contains(year) ? year : nil
        }
    }

    /// Takes `twenty twenty-seven` or `two thousand and nine`.
    private mutating func takeYearInWords() -> Int? {
        if accept("two thousand") {
            let years = attempt { scanner in
                scanner.accept("and")
                return scanner.takeNumberInWords()
            }
            return 2000 + (years ?? 0)
        }
        guard let century = takeWord({ ["nineteen": 1900, "twenty": 2000][$0] }) else { return nil }
        let hasZero = accept("oh", "zero")
        guard let years = takeNumberInWords(), (years < 10) == hasZero else { return nil }
        return century + years
    }

    /// Takes `the 18th` or `Friday the 13th`, and returns the next such day. If only this month's day falls on the
    /// given weekday, it returns that day instead. The caller must backtrack on nil.
    mutating func takeDayOfMonth(_ context: PhraseContext, isExpected: Bool) -> ParsedDay? {
        let weekday = takeWeekday()
        if weekday != nil { take(",") }
        let hasArticle = accept("the")
        guard hasArticle || lookAhead({ $0.takeDigits(1...2) != nil }) else { return nil }
        let allowsCardinal = hasArticle || (isExpected && weekday == nil)
        guard let number = takeOrdinal() ?? (allowsCardinal ? takeCardinal() : nil) else { return nil }
        func day(monthOffset: Int) -> Day? {
            guard let parts = context.today.adding(months: monthOffset)?.components else { return nil }
            return Day(year: parts.year, month: parts.month, day: number)
        }
        let nearest = context.nearest(within: 3, day(monthOffset:))
        let onWeekday = [nearest, day(monthOffset: 0)].compactMap(\.self).first { $0.weekday == weekday }
        return ParsedDay(onWeekday ?? nearest, weekday == nil ? .vague : .dated)
    }

    /// Takes `the 20th of next month`, `the last Friday in March` or `the second Tuesday`.
    private mutating func takeDayInMonth(_ context: PhraseContext) throws(PlanError) -> ParsedDay? {
        accept("the")
        guard let rule = takeMonthDay() else { return nil }
        guard accept("of", "in") else {
            // "Last Friday" means the most recent one, and not the month's last.
            guard case .nth(let number, let weekdays) = rule, number > 0, weekdays.count == 1 else {
                return nil
            }
            let day = context.nearest(within: 4) { context.period(.month, offset: $0).flatMap(rule.day(in:)) }
            return ParsedDay(day, .weekday)
        }
        // A plain date with a month's name means the next such day, so it is left to `takeMonthAndDay()`.
        if case .date = rule, lookAhead({ $0.takeMonth() != nil }) { return nil }
        guard let days = takePeriod(context), days == days.lowerBound.monthRange, isAtPhraseEnd else { return nil }
        if case .date(let number) = rule {
            let first = days.lowerBound.components
            return ParsedDay(try Day.validated(year: first.year, month: first.month, day: number), .dated)
        }
        guard let day = rule.day(in: days) else {
            throw PlanError(
                "\(days.lowerBound.formatted("%B %Y")) has no \(rule)", help: "say \"last\" for the last one")
        }
        return ParsedDay(day, .dated)
    }

    private mutating func takeNumericDate() -> NumericDate? {
        skipSpaces()
        let start = index
        guard let first = takeNumber(digits: 1...4), let separator = next, separator.isOne(of: "-/.") else {
            return nil
        }
        let isYearFirst = index - start == 4
        index += 1
        guard let second = takeNumber(digits: 1...2) ?? (isYearFirst ? takeMonth() : nil) else { return nil }
        let thirdStart = index + 1
        let third = takeNumber(after: separator, digits: 1...4)
        let thirdWidth = third == nil ? 0 : index - thirdStart
        let yearAfterComma = third == nil && next?.isOne(of: ",") == true ? takeYear() : nil
        guard isAtPhraseEnd else { return nil }
        return NumericDate(
            text: text(start..<index), first: first, second: second, third: third, thirdWidth: thirdWidth,
            yearAfterComma: yearAfterComma, isYearFirst: isYearFirst, separator: Unicode.Scalar(separator),
            endsWithSeparator: next == separator)
    }
}

/// Two or three separated numbers that may be a date, such as `25/12` or `3.4.26`.
private struct NumericDate {
    let text: String
    let first: Int
    let second: Int
    let third: Int?
    /// The number of digits in `third`, or 0 if it is nil.
    let thirdWidth: Int
    /// The year in `12/25, 2026`.
    let yearAfterComma: Int?
    let isYearFirst: Bool
    let separator: Unicode.Scalar
    /// Whether one more separator follows, as in `25.12.`.
    let endsWithSeparator: Bool

    /// The year of a date that does not start with it. A two-digit year is between 1970 and 2069.
    private var year: Int? {
        guard let third else { return yearAfterComma }
        if thirdWidth == 4 { return third }
        return third + (third < 70 ? 2000 : 1900)
    }

    /// Returns false for `2-3`, `1.5`, `1.2.10` and `24/7`, which are seldom dates.
    func isLikelyDate(order: DateOrder?) -> Bool {
        if thirdWidth == 4 { return true }
        return switch separator {
        case "/": (first, second) != (24, 7)
        case "-": third != nil
        default: third == nil && endsWithSeparator && order == .dayFirst
        }
    }

    /// Returns nil if the numbers are probably not a date. Throws if they are a date that is invalid or ambiguous.
    func resolved(_ context: PhraseContext, isExpected: Bool) throws(PlanError) -> ParsedDay? {
        if isYearFirst {
            guard let third, thirdWidth <= 2 else { return nil }
            return ParsedDay(try Day.validated(year: first, month: second, day: third), .dated)
        }
        guard isExpected || isLikelyDate(order: context.dateOrder), [0, 2, 4].contains(thirdWidth),
            (1...12).contains(min(first, second)), max(first, second) <= 31
        else { return nil }
        let order = context.dateOrder == .yearFirst && year != nil ? nil : context.dateOrder
        if order == nil, first <= 12, second <= 12, first != second {
            guard year != nil || isExpected else { return nil }
            let candidates = [(second, first), (first, second)].compactMap { month, day in
                try? context.date(year: year, month: month, day: day)
            }
            throw .ambiguousDate(text, candidates: candidates)
        }
        let isDayFirst = first > 12 || (second <= 12 && order == .dayFirst)
        let day = try context.date(year: year, month: isDayFirst ? second : first, day: isDayFirst ? first : second)
        return ParsedDay(day, year == nil ? .vague : .dated)
    }
}
