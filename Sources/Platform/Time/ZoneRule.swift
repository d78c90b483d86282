import Libc

/// A POSIX zone rule, such as `CET-1CEST,M3.5.0,M10.5.0/3`.
struct ZoneRule: Sendable {
    private enum ChangeDay {
        case weekday(month: Int, week: Int, weekday: Int)
        /// From 1, and 29 February is never counted.
        case julian(Int)
        /// From 0.
        case ordinal(Int)
    }

    private typealias Change = (day: ChangeDay, time: Int)

    private let standard: Int
    private var summer: (offset: Int, start: Change, end: Change)?

    init?(_ bytes: [UInt8]) {
        var rest = bytes[...]
        guard Self.skipName(&rest), let west = Self.time(&rest) else { return nil }
        standard = -west
        if rest.isEmpty { return }
        guard Self.skipName(&rest) else { return nil }
        let offset = Self.time(&rest).map(-) ?? standard + 3600
        if rest.isEmpty { rest = ArraySlice(",M3.2.0,M11.1.0".utf8) }
        guard let start = Self.change(&rest), let end = Self.change(&rest), rest.isEmpty else { return nil }
        summer = (offset, start, end)
    }

    func offset(at instant: Int) -> Int {
        guard let summer else { return standard }
        var seconds = time_t(instant)
        var civil = tm()
        gmtime_r(&seconds, &civil)
        let year = Int(civil.tm_year) + 1900
        var latest = (instant: Int.min, offset: standard)
        for year in year - 1...year + 1 {
            let start = (instant: Self.wall(summer.start, in: year) - standard, offset: summer.offset)
            let end = (instant: Self.wall(summer.end, in: year) - summer.offset, offset: standard)
            for change in [start, end] where change.instant <= instant && change.instant >= latest.instant {
                latest = change
            }
        }
        return latest.offset
    }

    private static func wall(_ change: Change, in year: Int) -> Int {
        func midnight(month: Int, day: Int) -> (seconds: Int, weekday: Int) {
            var civil = tm()
            (civil.tm_year, civil.tm_mon, civil.tm_mday) = (Int32(clamping: year - 1900), Int32(month - 1), Int32(day))
            return (timegm(&civil), Int(civil.tm_wday))
        }
        switch change.day {
        case .julian(let day):
            return (day < 60 ? midnight(month: 1, day: day) : midnight(month: 3, day: day - 59)).seconds + change.time
        case .ordinal(let day):
            return midnight(month: 1, day: day + 1).seconds + change.time
        case .weekday(let month, let week, let weekday):
            let first = midnight(month: month, day: 1)
            let day = first.seconds + ((weekday - first.weekday + 7) % 7 + (week - 1) * 7) * 86400
            return (day < midnight(month: month + 1, day: 1).seconds ? day : day - 7 * 86400) + change.time
        }
    }

    // MARK: Reading

    private static func skip(_ character: Unicode.Scalar, _ rest: inout ArraySlice<UInt8>) -> Bool {
        guard rest.first == UInt8(ascii: character) else { return false }
        rest.removeFirst()
        return true
    }

    private static func skipName(_ rest: inout ArraySlice<UInt8>) -> Bool {
        if skip("<", &rest) {
            rest = rest.drop { $0 != UInt8(ascii: ">") }
            return skip(">", &rest)
        }
        let letters = rest.prefix { isalpha(Int32($0)) != 0 }.count
        rest.removeFirst(letters)
        return letters >= 3
    }

    private static func number(_ rest: inout ArraySlice<UInt8>, in range: ClosedRange<Int>) -> Int? {
        let digits = rest.prefix { isdigit(Int32($0)) != 0 }
        rest.removeFirst(digits.count)
        return Int(String(decoding: digits, as: UTF8.self)).flatMap { range.contains($0) ? $0 : nil }
    }

    private static func time(_ rest: inout ArraySlice<UInt8>) -> Int? {
        let sign = !skip("+", &rest) && skip("-", &rest) ? -1 : 1
        guard var seconds = number(&rest, in: 0...167).map({ $0 * 3600 }) else { return nil }
        for unit in [60, 1] where skip(":", &rest) {
            guard let count = number(&rest, in: 0...59) else { return nil }
            seconds += count * unit
        }
        return sign * seconds
    }

    private static func change(_ rest: inout ArraySlice<UInt8>) -> Change? {
        guard skip(",", &rest) else { return nil }
        let day: ChangeDay?
        if skip("M", &rest) {
            guard let month = number(&rest, in: 1...12), skip(".", &rest), let week = number(&rest, in: 1...5),
                skip(".", &rest), let weekday = number(&rest, in: 0...6)
            else { return nil }
            day = .weekday(month: month, week: week, weekday: weekday)
        } else if skip("J", &rest) {
            day = number(&rest, in: 1...365).map(ChangeDay.julian)
        } else {
            day = number(&rest, in: 0...365).map(ChangeDay.ordinal)
        }
        guard let day, let time = skip("/", &rest) ? time(&rest) : 7200 else { return nil }
        return (day, time)
    }
}
