/// How to read a date such as `03/04/2026`.
package enum DateOrder: String, Keyword, Sendable {
    case dayFirst = "dmy"
    case monthFirst = "mdy"
    /// Settles nothing: a date that starts with its year is never ambiguous.
    case yearFirst = "ymd"

    package static let noun = "date order"
    package static let synonyms: [String: DateOrder] = ["dayfirst": .dayFirst, "monthfirst": .monthFirst]
}

extension Cursor {
    /// A date with its year: `2026-12-25`, `2026/12/25`, `25.12.2026`, `25 Dec 2026` or `December 25th, 2026`.
    /// Nil if there is none; a refusal if there is one that does not exist or can be read in two ways.
    package mutating func takeDate(order: DateOrder?) throws(Refusal) -> Day? {
        try attempt { cursor throws(Refusal) in
            guard let (year, month, day) = try cursor.takeNumericDate(order: order) ?? cursor.takeNamedDate() else {
                return nil
            }
            return try Day.existing(year: year, month: month, day: day)
        }
    }

    private mutating func takeNumericDate(order: DateOrder?) throws(Refusal) -> (Int, Int, Int)? {
        try attempt { cursor throws(Refusal) in
            let start = cursor.index
            if let compact = cursor.takeNumber(digits: 8...8) {
                return (compact / 10000, compact / 100 % 100, compact % 100)
            }
            guard let first = cursor.takeNumber(digits: 1...4) else { return nil }
            let isYearFirst = cursor.index - start == 4
            guard let separator = cursor.next, separator.isOne(of: "-/.") else { return nil }
            cursor.index += 1
            guard let second = cursor.takeNumber(digits: 1...2), cursor.next == separator else { return nil }
            cursor.index += 1
            if isYearFirst { return cursor.takeNumber(digits: 1...2).map { (first, second, $0) } }
            guard let year = cursor.takeNumber(digits: 4...4) else { return nil }
            if order == .dayFirst { return (year, second, first) }
            if order == .monthFirst { return (year, first, second) }
            guard first > 12 || second > 12 || first == second else {
                let readings = [Day(year: year, month: second, day: first), Day(year: year, month: first, day: second)]
                throw .ambiguousDate(cursor.text(start..<cursor.index), readings: readings.compactMap(\.self))
            }
            return first > 12 ? (year, second, first) : (year, first, second)
        }
    }

    private mutating func takeNamedDate() -> (Int, Int, Int)? {
        maybe { cursor in
            _ = cursor.maybe { Weekday(word: $0.takeLetters()) != nil && $0.skipDateGap() ? true : nil }
            guard let (month, day) = cursor.takeMonthAndDay(), cursor.skipDateGap(),
                let year = cursor.takeNumber(digits: 4...4)
            else { return nil }
            return (year, month, day)
        }
    }

    /// `25 Dec` or `December 25th`.
    private mutating func takeMonthAndDay() -> (month: Int, day: Int)? {
        maybe { cursor in
            if let day = cursor.takeDayOfMonth() {
                cursor.skipDateGap()
                return Month.number(of: cursor.takeLetters()).map { ($0, day) }
            }
            guard let month = Month.number(of: cursor.takeLetters()) else { return nil }
            cursor.skipDateGap()
            return cursor.takeDayOfMonth().map { (month, $0) }
        }
    }

    private mutating func takeDayOfMonth() -> Int? {
        guard let day = takeNumber(digits: 1...2) else { return nil }
        _ = take("st") || take("nd") || take("rd") || take("th")
        return day
    }

    @discardableResult
    private mutating func skipDateGap() -> Bool {
        let marks = take { $0.isOne(of: "-/.,") }
        return skipSpaces() || !marks.isEmpty
    }

    /// A date, perhaps followed by `T`, a time and a zone.
    package mutating func takeMoment(order: DateOrder?) throws(Refusal) -> Moment? {
        guard let date = try takeDate(order: order) else { return nil }
        guard let time = try attempt({ cursor throws(Refusal) in cursor.take("t") ? try cursor.takeTime() : nil })
        else {
            return Moment(date)
        }
        _ = maybe { $0.take(".") ? $0.takeNumber() : nil }
        let offset = takeOffset().map(Moment.ZoneName.offset)
        let name = maybe { cursor -> Moment.ZoneName? in
            guard cursor.take("[") else { return nil }
            let name = cursor.take { $0.isLetter || $0.isDigit || $0.isOne(of: "/_+-") }
            return !name.isEmpty && cursor.take("]") ? .named(cursor.text(name)) : nil
        }
        return Moment(date, time, zone: offset ?? name)
    }

    /// A moment whose time may follow after a space instead of a `T`.
    package mutating func takeSpacedMoment(order: DateOrder?) throws(Refusal) -> Moment? {
        guard let moment = try takeMoment(order: order) else { return nil }
        guard moment.time == nil else { return moment }
        let time = maybe { cursor -> ClockTime? in
            guard cursor.takeSpace(), let time = try? cursor.takeTime(), cursor.isAtWordEnd else { return nil }
            return time
        }
        return Moment(moment.date, time)
    }

    /// `Z`, `+01:00` or `-0800`, as seconds east of UTC.
    package mutating func takeOffset() -> Int? {
        maybe { cursor in
            if cursor.take("z") { return 0 }
            guard let sign = cursor.take("+") ? 1 : cursor.take("-") ? -1 : nil else { return nil }
            let packed =
                cursor.takeNumber(digits: 4...4)
                ?? cursor.takeNumber(digits: 2...2).flatMap { hours in
                    (cursor.take(":") ? cursor.takeNumber(digits: 2...2) : 0).map { hours * 100 + $0 }
                }
            guard let packed, packed < 1900, packed % 100 < 60 else { return nil }
            return sign * (packed / 100 * 3600 + packed % 100 * 60)
        }
    }
}

extension Refusal {
    static func ambiguousDate(_ text: String, readings: [Day]) -> Refusal {
        Refusal(
            "\(text) is ambiguous: the day or the month may come first",
            help: "write \(readings.map(\.description).listed()), or set date_order to dmy or mdy in dayfold.yaml")
    }
}

extension Day {
    package static func read(_ text: String, order: DateOrder?) throws(Refusal) -> Day {
        try Cursor.whole(text, as: "a date", example: "2026-12-25 or 25 Dec 2026") { cursor throws(Refusal) in
            try cursor.takeDate(order: order)
        }
    }

    static func existing(year: Int, month: Int, day: Int) throws(Refusal) -> Day {
        if let day = Day(year: year, month: month, day: day) { return day }
        guard years.contains(year) else { throw Refusal("there is no year \(year)", help: "years go from 1 to 9999") }
        guard let first = Day(year: year, month: month, day: 1) else {
            throw Refusal("there is no month \(month)", help: "write the date as year-month-day, like 2026-12-25")
        }
        throw Refusal(
            "\(first.formatted("%B %Y")) has no day \(day)",
            help: day == 0
                ? "the first day of that month is \(first)" : "the last day of that month is \(first.month.upperBound)")
    }
}
