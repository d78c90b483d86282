/// A date of the Gregorian calendar, with no zone.
package struct Day: Hashable, Strideable, Sendable, CustomStringConvertible {
    /// Days since 1970-01-01.
    package let number: Int

    /// The years that can be written and read.
    package static let years = 1...9999

    /// Every day of `years`.
    package static let all = Day(number: newYear(years.lowerBound))...Day(number: newYear(years.upperBound + 1) - 1)

    /// For where any day would do.
    static let sample = Day(number: 20_000)

    package init(number: Int) {
        self.number = number
    }

    package init?(year: Int, month: Int, day: Int) {
        guard Self.years.contains(year), (1...12).contains(month),
            (1...Self.length(ofMonth: month, in: year)).contains(day)
        else { return nil }
        number = (1..<month).reduce(Self.newYear(year) + day - 1) { $0 + Self.length(ofMonth: $1, in: year) }
    }

    package var parts: (year: Int, month: Int, day: Int) {
        var year = 1970 + number * 400 / 146_097 + 1
        while Self.newYear(year) > number { year -= 1 }
        var (month, day) = (1, number - Self.newYear(year) + 1)
        while month < 12, day > Self.length(ofMonth: month, in: year) {
            day -= Self.length(ofMonth: month, in: year)
            month += 1
        }
        return (year, month, day)
    }

    package var weekday: Weekday { Weekday.allCases[((number + 3) % 7 + 7) % 7] }

    package static func length(ofMonth month: Int, in year: Int) -> Int {
        switch month {
        case 2: year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28
        case 4, 6, 9, 11: 30
        default: 31
        }
    }

    private static func newYear(_ year: Int) -> Int {
        // Counting from 400 years earlier keeps the divisions positive, and the calendar repeats in that time.
        let before = year + 399
        return before * 365 + before / 4 - before / 100 + before / 400 - 865_259
    }

    /// A day that the month lacks becomes its last. Nil outside `years`.
    package func adding(months: Int) -> Day? {
        let (year, month, day) = parts
        let (years, index) = (year * 12 + month - 1 + months).quotientAndRemainder(dividingBy: 12)
        return Day(year: years, month: index + 1, day: min(day, Self.length(ofMonth: index + 1, in: years)))
    }

    package func week(startingOn start: Weekday) -> ClosedRange<Day> {
        let first = self - start.days(until: weekday)
        return first...first + 6
    }

    package var month: ClosedRange<Day> {
        let (year, month, day) = parts
        return self - (day - 1)...self + (Self.length(ofMonth: month, in: year) - day)
    }

    /// `2026-12-25`.
    package var description: String { formatted("%Y-%m-%d") }

    /// `Friday 25 December 2026`.
    package var longName: String { formatted("%A %e %B %Y") }

    /// Fills in strftime's `%Y %y %m %d %e %B %b %A %a`, with English names and no padding for `%e`.
    package func formatted(_ pattern: String) -> String {
        let (year, month, day) = parts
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

    package func advanced(by days: Int) -> Day { Day(number: number + days) }
    package func distance(to other: Day) -> Int { other.number - number }
    package static func + (day: Day, days: Int) -> Day { day.advanced(by: days) }
    package static func - (day: Day, days: Int) -> Day { day.advanced(by: -days) }
}

extension Int {
    package func padded(to width: Int) -> String {
        let digits = String(self)
        return String(repeating: "0", count: Swift.max(0, width - digits.utf8.count)) + digits
    }
}
