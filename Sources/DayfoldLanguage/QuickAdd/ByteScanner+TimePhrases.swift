import DayfoldModel
import DayfoldSupport

/// Times of day and durations in English.
extension ByteScanner {
    /// Takes a time or a range, such as `2pm`, `2-3pm` or `9 to 11`. With `allowsAnd`, `9 and 11` is a range too.
    mutating func takeTimeRangePhrase(_ context: PhraseContext, allowsAnd: Bool = false) -> ParsedTimeRange? {
        guard let start = takeTimePhrase(context) else { return nil }
        let end = wholeWords { scanner -> ParsedTime? in
            scanner.skipSpaces()
            let hasConnector =
                scanner.takeDash() || scanner.accept("to", "until", "till", "til")
                || (allowsAnd && scanner.accept("and"))
            return hasConnector ? scanner.takeTimePhrase(context) : nil
        }
        return ParsedTimeRange(start: start, end: end)
    }

    /// Takes a time such as `2pm`, `noon`, `half past eight` or `7 sharp`.
    mutating func takeTimePhrase(_ context: PhraseContext) -> ParsedTime? {
        attempt { scanner in
            let minutes = scanner.takeMinutesPastOrTo()
            let base =
                scanner.wholeWords { $0.takeTimeAfterDayPart() } ?? scanner.takeNamedTime(context)
                ?? scanner.takeClockReading()
            guard var time = base else { return nil }
            if let minutes {
                time.seconds += minutes * SecondsPer.minute
                time.hasMinutes = true
                time.isCertain = true
            }
            if scanner.accept("ish", "sharp") { time.isCertain = true }
            time.zone = scanner.takeZone(context)
            if time.zone != nil { time.isCertain = true }
            return time
        }
    }

    /// Takes `lunchtime 1 o'clock` or `in the morning 7:30`.
    private mutating func takeTimeAfterDayPart() -> ParsedTime? {
        guard let dayPart = takeDayPartPhrase(), var time = takeClockReading(), time.dayPart == nil,
            time.isCertain || time.hasMinutes
        else { return nil }
        time.dayPart = dayPart
        time.isCertain = true
        return time
    }

    /// Takes `half past`, `a quarter to` or `20 min past`, and returns the minutes, which are negative for "to". The
    /// digits in `5 to 6` are left alone, because that is a range.
    private mutating func takeMinutesPastOrTo() -> Int? {
        attempt { scanner in
            // The British "half nine" is half past nine.
            if scanner.takeIf({ $0.accept("half") && $0.lookAhead { $0.wholeWords { $0.takeCardinal() } != nil } }) {
                return 30
            }
            let inDigits = scanner.takeDigits(1...2)
            guard let minutes = inDigits ?? scanner.takeMinutesInWords(), (1..<60).contains(minutes) else { return nil }
            let hasUnit = scanner.accept("minutes", "minute", "mins", "min")
            if scanner.accept("past") || (hasUnit && scanner.accept("after")) { return minutes }
            if hasUnit, scanner.accept("before") { return -minutes }
            let allowsTo = hasUnit || (inDigits == nil && minutes % 5 == 0)
            return allowsTo && scanner.accept("to") ? -minutes : nil
        }
    }

    private mutating func takeMinutesInWords() -> Int? {
        if accept("half") { return 30 }
        if accept("three quarters") { return 45 }
        return accept("a quarter", "quarter") ? 15 : takeNumberInWords()
    }

    private mutating func takeNamedTime(_ context: PhraseContext) -> ParsedTime? {
        attempt { scanner in
            if scanner.accept("end of day", "end of the day", "the end of the day", "eod") {
                let morningStart = context.settings.regionStarts[.morning] ?? .midnight
                var time = ParsedTime(context.settings.regionsEnd)
                if context.settings.regionsEnd <= morningStart { time.hour += 24 }
                return time
            }
            if scanner.accept("close of business", "cob", "eob", "end of business", "close of play") {
                return ParsedTime(ClockTime(hour: 17))
            }
            if scanner.accept("midmorning", "mid morning") { return ParsedTime(ClockTime(hour: 10)) }
            if scanner.accept("midafternoon", "mid afternoon") { return ParsedTime(ClockTime(hour: 14)) }
            // "Lunch" alone is a title.
            if scanner.bytes[..<scanner.index].suffix(3).elementsEqual(" at".utf8),
                scanner.accept("lunch time", "lunch")
            {
                return ParsedTime(ClockTime(hour: 12))
            }
            scanner.takeIf { $0.takeCardinal() == 12 }
            var time = ParsedTime(ClockTime(hour: 12))
            if scanner.accept("noon", "noonish", "midday", "mid day", "lunchtime") { return time }
            time.hour = 24
            return scanner.accept("midnight", "mid night") ? time : nil
        }
    }

    /// Takes `9a`, `8.30pm`, `14:00`, `7 o'clock`, `eight forty` or `8 in the evening`.
    private mutating func takeClockReading() -> ParsedTime? {
        guard var time = takeTimeInDigits() ?? takeTimeInWords() else { return nil }
        if takeOClock() { time.isCertain = true }
        let dayPart = attempt { scanner -> DayPart? in
            // Hardly anyone plans for the small hours, so `3a` is a label.
            if time.hour < 6, !time.hasMinutes, scanner.lookAhead({ $0.take("a") && $0.isAtWordEnd }) { return nil }
            guard let dayPart = scanner.takeMeridiem() ?? scanner.takeDayPartPhrase() else { return nil }
            // Only a redundant "pm" can follow an hour past 12.
            return (1...12).contains(time.hour) || (time.hour > 12 && dayPart != .am) ? dayPart : nil
        }
        if let dayPart {
            time.dayPart = dayPart
            time.isCertain = true
            time.isOn24HourClock = time.hour > 12
        }
        return time
    }

    private mutating func takeOClock() -> Bool {
        accept("oclock") || takeIf { $0.accept("o") && ($0.takeApostrophe() || $0.takeSpace()) && $0.accept("clock") }
    }

    @discardableResult
    mutating func takeApostrophe() -> Bool { take("'") || take("’") }

    /// Takes `7`, `7:30`, `7.30`, `7h30` or `7:30:15`, or the digits of `730pm`.
    private mutating func takeTimeInDigits() -> ParsedTime? {
        attempt { scanner in
            scanner.skipSpaces()
            let start = scanner.index
            guard let number = scanner.takeNumber(digits: 1...4) else { return nil }
            var time = ParsedTime(hour: number)
            var minute: Int?
            if scanner.index - start > 2 {
                let hasDayPart = scanner.lookAhead { $0.takeMeridiem() != nil || $0.takeDayPartPhrase() != nil }
                guard number < 1300, hasDayPart else { return nil }
                time.hour = number / 100
                minute = number % 100
            } else if let separator = scanner.next, separator.isOne(of: ":.h") {
                minute = scanner.takeNumber(after: separator, digits: 2...2)
                // `1h30` is a length, and `18h30` is a time.
                time.isCertain =
                    minute != nil && (separator.isOne(of: ":") || (separator.isOne(of: "h") && number >= 7))
            }
            if let minute {
                let second = scanner.takeColonAndTwoDigits() ?? 0
                guard minute < 60, second < 60 else { return nil }
                time.seconds = minute * SecondsPer.minute + second
                time.hasMinutes = true
            }
            time.isOn24HourClock = time.hour > 12 || scanner.bytes[start] == UInt8(ascii: "0")
            return time.hour * SecondsPer.hour + time.seconds <= SecondsPer.day ? time : nil
        }
    }

    /// Takes one `separator` and the number that follows it.
    mutating func takeNumber(after separator: UInt8, digits: ClosedRange<Int>) -> Int? {
        attempt { $0.take(while: { $0 == separator }).count == 1 ? $0.takeNumber(digits: digits) : nil }
    }

    /// Takes `eight`, `eight forty` or `eight oh five`.
    private mutating func takeTimeInWords() -> ParsedTime? {
        guard let hour = attempt({ $0.takeNumberInWords().flatMap { $0 < 24 ? $0 : nil } }) else { return nil }
        let minute = attempt { scanner in
            scanner.accept("oh")
            return scanner.takeNumberInWords().flatMap { $0 < 60 ? $0 : nil }
        }
        var time = ParsedTime(hour: hour)
        time.seconds = (minute ?? 0) * SecondsPer.minute
        time.hasMinutes = minute != nil
        time.isOn24HourClock = hour > 12
        time.isInWords = true
        return time
    }

    /// Takes `am` or `pm` in any usual form, such as `p.m.` or the `a` of `9a`.
    private mutating func takeMeridiem() -> DayPart? {
        attempt { scanner in
            let followsSpace = scanner.skipSpaces()
            guard let letter = scanner.next, letter.isOne(of: "apAP") else { return nil }
            scanner.index += 1
            let hasM =
                scanner.take("m") || scanner.take(".m.") || scanner.take(".m") || scanner.take(". m.")
                || scanner.take(" m")
            // `12A` is a seat, and the `a` of `7 a day` is an article.
            guard scanner.next?.isLetter != true, hasM || (!followsSpace && letter.isOne(of: "ap")) else { return nil }
            return letter.isOne(of: "aA") ? .am : .pm
        }
    }

    private mutating func takeDayPartPhrase() -> DayPart? {
        if accept("in the morning") { return .am }
        if accept("in the afternoon", "in the evening") { return .pm }
        if accept("lunchtime") { return .midday }
        return accept("at night", "in the night", "midnight") ? .night : nil
    }

    /// Takes a duration such as `45m`, `1h 30m`, `two hours` or `an hour and a half`, and returns its minutes.
    mutating func takeDurationPhrase() -> Amount? {
        attempt { scanner in
            scanner.takeApproximation()
            let inDigits = scanner.attempt { scanner in
                scanner.skipSpaces()
                return try? scanner.takeMinutes()
            }
            guard let minutes = inDigits ?? scanner.takeDurationInWords() else { return nil }
            scanner.accept("or so", "ish")
            return minutes
        }
    }

    /// Takes a word such as "about" before an amount.
    @discardableResult
    mutating func takeApproximation() -> Bool {
        accept("about", "around", "roughly", "approx", "approximately", "maybe")
    }

    private mutating func takeDurationInWords() -> Amount? {
        if accept("half an hour", "a half hour", "half hour", "half an hr") { return Amount(30) }
        if accept("a quarter of an hour", "quarter of an hour") { return Amount(15) }
        guard let quantity = takeQuantity() else { return nil }
        if accept("minutes", "minute", "mins", "min") { return Amount(quantity) }
        let hasHalfBeforeUnit = accept("and a half")
        guard accept("hours", "hour", "hrs", "hr") else { return nil }
        let hasHalf = hasHalfBeforeUnit || accept("and a half")
        return Amount(quantity * 60 + (hasHalf ? 30 : 0))
    }
}
