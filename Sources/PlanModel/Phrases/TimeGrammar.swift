/// A time of day as it was said, which may leave open which half of the day is meant.
struct SpokenTime {
    enum Half { case am, pm, midday, night }

    var hour: Int
    /// Negative in "quarter to nine".
    var seconds = 0
    var half: Half?
    /// As `09:00` and `14:00` are.
    var isOn24HourClock = false
    /// Whether it could be nothing but a time, unlike `7` or `eight forty`.
    var isCertain = false
    var hasMinutes = false
    var isSpelt = false

    init(hour: Int) { self.hour = hour }

    init(_ time: ClockTime) {
        (hour, seconds) = time.seconds.quotientAndRemainder(dividingBy: 3600)
        (isOn24HourClock, isCertain) = (true, true)
    }

    /// Seconds after the midnight that starts its date. The small hours of a night are 24 hours or more.
    ///
    /// With no half said, nor a `part` of the day, 1 to 6 are afternoon; and so is a bare hour that is `past`.
    func offset(during part: Half?, past: ClockTime? = nil) -> Int {
        guard !isOn24HourClock else { return hour * 3600 + seconds }
        let morning = hour % 12 * 3600 + seconds
        switch half ?? part {
        case .am:
            return morning + (half == nil && hour == 12 ? 43200 : 0) + (hour % 12 < 5 && part == .night ? 86400 : 0)
        case .pm: return morning + 43200
        case .midday: return morning + (hour % 12 < 5 ? 43200 : 0)
        case .night: return morning + (hour % 12 < 5 ? 86400 : 43200)
        case nil:
            let isPast = !hasMinutes && past.map { (morning..<morning + 43200).contains($0.seconds - 60) } == true
            return morning + (hour % 12 <= 6 || isPast ? 43200 : 0)
        }
    }
}

struct SpokenWindow {
    var start: SpokenTime
    var end: SpokenTime?

    var isCertain: Bool { start.isCertain || end?.isCertain == true }

    /// With the start's `offset`. Where only one end says its half of the day, the other is the nearer reading.
    func resolved(during part: SpokenTime.Half?, past: ClockTime?) -> (window: Window, offset: Int) {
        var offset = start.offset(during: part, past: past)
        guard let end else { return (Window(start: ClockTime(seconds: offset)), offset) }
        var last = end.offset(during: part)
        func gap(_ from: Int, _ to: Int) -> Int { ((to - from - 1) % 43200 + 43200) % 43200 + 1 }
        if end.half == nil, !end.isOn24HourClock {
            last = offset + gap(offset, last)
        } else if start.half == nil, !start.isOn24HourClock {
            offset = ClockTime(seconds: last - gap(offset, last)).seconds
        }
        return (Window(start: ClockTime(seconds: offset), end: ClockTime(seconds: last)), offset)
    }
}

extension Cursor {
    /// `2pm`, `2-3pm`, `from 9 to 11`. Spelt-out `and` counts only with `allowsAnd`.
    mutating func window(_ context: PhraseContext, allowsAnd: Bool = false) -> SpokenWindow? {
        guard let start = time(context) else { return nil }
        let end = maybe { cursor -> SpokenTime? in
            cursor.skipSpaces()
            guard cursor.takeDash() || cursor.words("to", "until", "till", "til") || (allowsAnd && cursor.words("and"))
            else { return nil }
            return cursor.time(context).flatMap { cursor.isAtPhraseEnd ? $0 : nil }
        }
        return SpokenWindow(start: start, end: end)
    }

    mutating func time(_ context: PhraseContext) -> SpokenTime? {
        maybe { cursor in
            let shift = cursor.minutesPastOrTo()
            guard
                var time = cursor.wholeWords({ $0.timeAfterItsHalf() }) ?? cursor.namedTime(context)
                    ?? cursor.clockTime()
            else { return nil }
            if let shift { (time.seconds, time.hasMinutes, time.isCertain) = (time.seconds + shift * 60, true, true) }
            if cursor.words("ish", "sharp") { time.isCertain = true }
            return time
        }
    }

    /// `lunchtime 1 o'clock`, `in the morning 7:30`.
    private mutating func timeAfterItsHalf() -> SpokenTime? {
        guard let half = partOfDayAfterTime(), var time = clockTime(), time.half == nil,
            time.isCertain || time.hasMinutes
        else { return nil }
        (time.half, time.isCertain) = (half, true)
        return time
    }

    /// `half past`, `a quarter to`, `20 min past`. In digits, `5 to 6` is a window.
    private mutating func minutesPastOrTo() -> Int? {
        maybe { cursor in
            let inDigits = cursor.digits(1...2)
            let minutes =
                inDigits
                ?? (cursor.words("half")
                    ? 30
                    : cursor.words("three quarters")
                        ? 45 : cursor.words("a quarter", "quarter") ? 15 : cursor.spelledNumber())
            guard let minutes, (1..<60).contains(minutes) else { return nil }
            let hasUnit = cursor.words("minutes", "minute", "mins", "min")
            if cursor.words("past") || (hasUnit && cursor.words("after")) { return minutes }
            return (hasUnit || (inDigits == nil && minutes % 5 == 0)) && cursor.words("to") ? -minutes : nil
        }
    }

    private mutating func namedTime(_ context: PhraseContext) -> SpokenTime? {
        maybe { cursor in
            if cursor.words("end of day", "end of the day", "the end of the day", "eod") {
                var time = SpokenTime(context.settings.regionsEnd)
                if context.settings.regionsEnd <= context.settings.regionStarts[.morning] ?? .midnight {
                    time.hour += 24
                }
                return time
            }
            if cursor.words("close of business") { return SpokenTime(ClockTime(hour: 17)) }
            if cursor.words("midmorning", "mid morning") { return SpokenTime(ClockTime(hour: 10)) }
            if cursor.words("midafternoon", "mid afternoon") { return SpokenTime(ClockTime(hour: 14)) }
            cursor.succeeds { $0.number() == 12 }
            var time = SpokenTime(ClockTime(hour: 12))
            if cursor.words("noon", "noonish", "midday", "mid day", "lunchtime") { return time }
            time.hour = 24
            return cursor.words("midnight", "mid night") ? time : nil
        }
    }

    /// `9a`, `8.30pm`, `14:00`, `7 o'clock`, `eight forty`, `8 in the evening`.
    private mutating func clockTime() -> SpokenTime? {
        guard var time = digitTime() ?? spelledTime() else { return nil }
        let isOnTheHour = succeeds { cursor in
            cursor.words("oclock")
                || (cursor.words("o") && (cursor.take("'") || cursor.take("’") || cursor.takeSpace())
                    && cursor.words("clock"))
        }
        time.isCertain = time.isCertain || isOnTheHour
        var rest = self
        // Only a redundant "pm" can follow an hour past 12.
        if let half = rest.halfOfDay(), (1...12).contains(time.hour) || (time.hour > 12 && half != .am) {
            (time.half, time.isCertain, time.isOn24HourClock, self) = (half, true, time.hour > 12, rest)
        }
        return time
    }

    private mutating func digitTime() -> SpokenTime? {
        maybe { cursor in
            cursor.skipSpaces()
            let start = cursor.index
            guard let number = cursor.takeNumber(digits: 1...4) else { return nil }
            var time = SpokenTime(hour: number)
            var minute: Int?
            if cursor.index - start > 2 {
                var rest = cursor
                guard number < 1300, rest.halfOfDay() != nil else { return nil }
                (time.hour, minute) = (number / 100, number % 100)
            } else if let mark = cursor.next, mark.isOne(of: ":.h") {
                minute = cursor.maybe { $0.take(while: { $0 == mark }).count == 1 ? $0.takeNumber(digits: 2...2) : nil }
                time.isCertain = minute != nil && mark.isOne(of: ":")
            }
            let second = minute == nil ? nil : cursor.maybe { $0.take(":") ? $0.takeNumber(digits: 2...2) : nil }
            (time.seconds, time.hasMinutes) = ((minute ?? 0) * 60 + (second ?? 0), minute != nil)
            time.isOn24HourClock = time.hour > 12 || cursor.bytes[start] == 0x30
            return minute ?? 0 < 60 && second ?? 0 < 60 && time.hour * 3600 + time.seconds <= 86400 ? time : nil
        }
    }

    private mutating func spelledTime() -> SpokenTime? {
        guard let hour = maybe({ $0.spelledNumber().flatMap { $0 < 24 ? $0 : nil } }) else { return nil }
        var time = SpokenTime(hour: hour)
        (time.isOn24HourClock, time.isSpelt) = (hour > 12, true)
        let minute = maybe { cursor in
            cursor.words("oh")
            return cursor.spelledNumber().flatMap { $0 < 60 ? $0 : nil }
        }
        (time.seconds, time.hasMinutes) = ((minute ?? 0) * 60, minute != nil)
        return time
    }

    private mutating func halfOfDay() -> SpokenTime.Half? {
        let short = maybe { cursor -> SpokenTime.Half? in
            let isApart = cursor.skipSpaces()
            guard let letter = cursor.next, letter.isOne(of: "apAP") else { return nil }
            cursor.index += 1
            let hasM =
                cursor.take("m") || cursor.take(".m.") || cursor.take(".m") || cursor.take(". m.") || cursor.take(" m")
            // `12A` is a seat, and the `a` of `7 a day` an article.
            guard cursor.next?.isLetter != true, hasM || (!isApart && letter.isOne(of: "ap")) else { return nil }
            return letter.isOne(of: "aA") ? .am : .pm
        }
        return short ?? partOfDayAfterTime()
    }

    private mutating func partOfDayAfterTime() -> SpokenTime.Half? {
        if words("in the morning") { return .am }
        if words("in the afternoon", "in the evening") { return .pm }
        return words("lunchtime") ? .midday : words("at night", "in the night", "midnight") ? .night : nil
    }

    /// A length of time in minutes: `45m`, `1h 30m`, `two hours`, `half an hour`, `an hour and a half`.
    mutating func length() -> Amount? {
        maybe { cursor in
            cursor.skipSpaces()
            return try? cursor.takeMinutes()
        }
            ?? maybe { cursor in
                if cursor.words("half an hour", "a half hour") { return Amount(30) }
                if cursor.words("a quarter of an hour") { return Amount(15) }
                guard let count = cursor.words("a couple of") ? 2 : cursor.words("an", "a") ? 1 : cursor.number() else {
                    return nil
                }
                if cursor.words("minutes", "minute", "mins", "min") { return Amount(count) }
                let hasHalf = cursor.words("and a half")
                guard cursor.words("hours", "hour") else { return nil }
                return Amount(count * 60 + (hasHalf || cursor.words("and a half") ? 30 : 0))
            }
    }
}
