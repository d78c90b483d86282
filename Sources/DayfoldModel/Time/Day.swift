/// A date in the Gregorian calendar, with no time or time zone.
public struct Day: Hashable, Strideable, Sendable, CustomStringConvertible {
    /// The number of days since 1970-01-01, which is negative for earlier dates.
    public let daysSinceEpoch: Int

    /// The years that a plan's files can hold.
    package static let supportedYears = 1...9999

    /// Every day of the supported years.
    package static let all =
        Day(
            daysSinceEpoch: startOfYear(supportedYears.lowerBound))...Day(
            daysSinceEpoch: startOfYear(supportedYears.upperBound + 1) - 1)

    /// An arbitrary day, for code that needs a date and does not care which.
    package static let placeholder = Day(daysSinceEpoch: 20_000)

    /// The Gregorian calendar repeats every 400 years.
    private static let daysPer400Years = 146_097

    /// Creates the day that is a number of days after 1970-01-01.
    package init(daysSinceEpoch: Int) {
        self.daysSinceEpoch = daysSinceEpoch
    }

    /// Creates a day, or returns nil if the date does not exist or its year is not supported. January is month 1.
    public init?(year: Int, month: Int, day: Int) {
        guard Self.supportedYears.contains(year), (1...12).contains(month),
            (1...Self.length(ofMonth: month, in: year)).contains(day)
        else { return nil }
        daysSinceEpoch = (1..<month).reduce(Self.startOfYear(year) + day - 1) {
            $0 + Self.length(ofMonth: $1, in: year)
        }
    }

    /// The year, the month from 1 to 12, and the day of the month from 1 to 31.
    public var components: (year: Int, month: Int, day: Int) {
        // The estimate is never too low, so it only needs correcting downward.
        var year = 1970 + daysSinceEpoch * 400 / Self.daysPer400Years + 1
        while Self.startOfYear(year) > daysSinceEpoch { year -= 1 }
        var month = 1
        var day = daysSinceEpoch - Self.startOfYear(year) + 1
        while month < 12, day > Self.length(ofMonth: month, in: year) {
            day -= Self.length(ofMonth: month, in: year)
            month += 1
        }
        return (year, month, day)
    }

    /// The first day that streaks and rates count. An earlier one probably has a mistyped year, and counting from there
    /// would take much time and memory.
    package static var historyStart: Day { Day(daysSinceEpoch: 0) }

    /// The day of the week.
    public var weekday: Weekday {
        // 1970-01-01 was a Thursday.
        Weekday.allCases[((daysSinceEpoch + Weekday.thursday.rawValue) % 7 + 7) % 7]
    }

    /// Returns the number of days in a month. January is month 1.
    package static func length(ofMonth month: Int, in year: Int) -> Int {
        switch month {
        case 2: year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28
        case 4, 6, 9, 11: 30
        default: 31
        }
    }

    /// Returns the `daysSinceEpoch` of 1 January.
    private static func startOfYear(_ year: Int) -> Int {
        // Counting from 400 years before the year 1 keeps the dividends positive.
        let elapsedYears = year + 399
        let leapDays = elapsedYears / 4 - elapsedYears / 100 + elapsedYears / 400
        let daysUntilEpoch = 865_259
        return elapsedYears * 365 + leapDays - daysUntilEpoch
    }

    /// Returns the same day of another month, or that month's last day if it is too short.
    /// The result is nil outside the supported years.
    public func adding(months: Int) -> Day? {
        let (year, month, day) = components
        let (newYear, monthIndex) = (year * 12 + month - 1 + months).quotientAndRemainder(dividingBy: 12)
        let newMonth = monthIndex + 1
        return Day(year: newYear, month: newMonth, day: min(day, Self.length(ofMonth: newMonth, in: newYear)))
    }

    /// Returns the seven days of the week that contains this day.
    package func weekRange(startingOn start: Weekday) -> ClosedRange<Day> {
        let first = self - start.days(until: weekday)
        return first...first + 6
    }

    /// The days of the month that contains this day.
    package var monthRange: ClosedRange<Day> {
        let (year, month, day) = components
        return self - (day - 1)...self + (Self.length(ofMonth: month, in: year) - day)
    }

    /// The date formatted like `2026-12-25`.
    public var description: String {
        let (year, month, day) = components
        guard Self.supportedYears.contains(year) else {
            return "\(year.padded(to: 4))-\(month.padded(to: 2))-\(day.padded(to: 2))"
        }
        return String(digitsOf: year * 10000 + month * 100 + day, in: "0000-00-00")
    }

    /// The date formatted like `Friday 25 December 2026`.
    public var longDescription: String { formatted("%A %e %B %Y") }

    /// Formats the date with a `strftime` pattern, which may use `%Y %y %m %d %e %B %b %A %a`.
    /// Names are in English, and `%e` is not padded.
    package func formatted(_ pattern: String) -> String {
        let (year, month, day) = components
        var text = ""
        var scalars = pattern.unicodeScalars.makeIterator()
        while let scalar = scalars.next() {
            switch scalar == "%" ? scalars.next() : nil {
            case "Y": text += year.padded(to: 4)
            case "y": text += (year % 100).padded(to: 2)
            case "m": text += month.padded(to: 2)
            case "d": text += day.padded(to: 2)
            case "e": text += String(day)
            case "B": text += Month.names[month - 1]
            case "b": text += Month.names[month - 1].prefix(3)
            case "A": text += weekday.name
            case "a": text += weekday.name.prefix(3)
            default: text.unicodeScalars.append(scalar)
            }
        }
        return text
    }

    /// Returns the day that is `days` later. The result may lie outside the supported years.
    public func advanced(by days: Int) -> Day { Day(daysSinceEpoch: daysSinceEpoch + days) }

    /// Returns the number of days until `other`, which is negative if `other` is earlier.
    public func distance(to other: Day) -> Int { other.daysSinceEpoch - daysSinceEpoch }

    /// Returns the day that is a number of days later.
    public static func + (day: Day, days: Int) -> Day { day.advanced(by: days) }
    /// Returns the day that is a number of days earlier.
    public static func - (day: Day, days: Int) -> Day { day.advanced(by: -days) }
}

extension Int {
    /// Formats a non-negative number with leading zeros, to at least `width` digits.
    package func padded(to width: Int) -> String {
        let digits = String(self)
        let zeroCount = width - digits.utf8.count
        guard zeroCount > 0 else { return digits }
        return (zeroCount == 1 ? "0" : String(repeating: "0", count: zeroCount)) + digits
    }
}

extension String {
    /// Replaces the zeros of a pattern with the digits of a number that fits, much faster than interpolation does.
    init(digitsOf number: Int, in pattern: StaticString) {
        self.init(unsafeUninitializedCapacity: pattern.utf8CodeUnitCount) { buffer in
            var rest = number
            for index in (0..<pattern.utf8CodeUnitCount).reversed() {
                buffer[index] = pattern.utf8Start[index]
                guard buffer[index] == UInt8(ascii: "0") else { continue }
                buffer[index] += UInt8(rest % 10)
                rest /= 10
            }
            return pattern.utf8CodeUnitCount
        }
    }
}
