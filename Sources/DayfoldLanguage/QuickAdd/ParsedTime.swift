import DayfoldModel

/// A part of the day, which decides whether an hour on the 12-hour clock is before or after noon.
enum DayPart {
    case am, pm, midday, night
}

/// A time that was parsed from a phrase, which may not say whether it is before or after noon.
struct ParsedTime {
    var hour: Int
    /// The seconds past the hour, which are negative in "quarter to nine".
    var seconds = 0
    var dayPart: DayPart?
    /// Whether the time needs no `am` or `pm`, like `09:00` and `14:00`.
    var isOn24HourClock = false
    /// Whether the phrase can only be a time, unlike `7` or `eight forty`.
    var isCertain = false
    var hasMinutes = false
    var isInWords = false
    /// The zone that follows the time, as in `3pm EST`.
    var zone: PlanDateTime.ZoneName?

    init(hour: Int) { self.hour = hour }

    init(_ time: ClockTime) {
        hour = time.seconds / SecondsPer.hour
        seconds = time.seconds % SecondsPer.hour
        isOn24HourClock = true
        isCertain = true
    }

    /// Whether the phrase does not say which half of the day it means.
    var isAmbiguous: Bool { dayPart == nil && !isOn24HourClock }

    /// Returns the seconds since the midnight that starts the date. The small hours of a night are 24 hours or more.
    ///
    /// An ambiguous time falls in `impliedPart`. If that is nil too, the hours from 12 to 6 are in the afternoon, and
    /// so is a whole hour that is already over at `now`.
    func offset(during impliedPart: DayPart?, now: ClockTime? = nil) -> Int {
        guard !isOn24HourClock else { return hour * SecondsPer.hour + seconds }
        let am = hour % 12 * SecondsPer.hour + seconds
        let pm = am + SecondsPer.halfDay
        let nextAM = am + SecondsPer.day
        let isSmallHour = hour % 12 < 5
        switch dayPart ?? impliedPart {
        case .am where dayPart == nil && hour == 12: return pm
        case .am: return isSmallHour && impliedPart == .night ? nextAM : am
        case .pm: return pm
        case .midday: return isSmallHour ? pm : am
        case .night: return isSmallHour ? nextAM : pm
        case nil:
            if let now, !hasMinutes, (am..<pm).contains(now.seconds - SecondsPer.minute) { return pm }
            return hour % 12 <= 6 ? pm : am
        }
    }
}

/// A time, or a range of times, that was parsed from a phrase.
struct ParsedTimeRange {
    var start: ParsedTime
    var end: ParsedTime?

    var isCertain: Bool { start.isCertain || end?.isCertain == true }

    /// Returns the clock times, and the start's offset as `ParsedTime` defines it. An ambiguous end, or else an
    /// ambiguous start, is placed so that the range is as short as possible.
    func resolved(during impliedPart: DayPart?, now: ClockTime?) -> (range: TimeRange, startOffset: Int) {
        var startOffset = start.offset(during: impliedPart, now: now)
        guard let end else { return (TimeRange(start: ClockTime(seconds: startOffset)), startOffset) }
        var endOffset = end.offset(during: impliedPart)
        // This is the distance on a 12-hour clock face, from 1 second to 12 hours.
        let length = ClockTime(seconds: endOffset - startOffset - 1).seconds % SecondsPer.halfDay + 1
        if end.isAmbiguous {
            endOffset = startOffset + length
        } else if start.isAmbiguous {
            startOffset = ClockTime(seconds: endOffset - length).seconds
        }
        return (TimeRange(start: ClockTime(seconds: startOffset), end: ClockTime(seconds: endOffset)), startOffset)
    }
}
