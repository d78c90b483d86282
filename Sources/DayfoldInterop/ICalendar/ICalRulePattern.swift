import DayfoldModel

/// The parts of an RRULE that say on which days and at which times it falls. Each list is sorted.
struct ICalRulePattern: Sendable {
    /// One value of `BYDAY`. In `-1FR`, for example, the position is -1.
    struct PositionedWeekday: Sendable {
        let position: Int?
        let day: Weekday
    }

    /// The `SKIP` part of RFC 7529, which says what becomes of a date that its month lacks.
    enum MissingDatePolicy: String {
        case omit = "OMIT"
        case backward = "BACKWARD"
        case forward = "FORWARD"
    }

    static let frequencies: [TimeUnit: String] = [.day: "DAILY", .week: "WEEKLY", .month: "MONTHLY", .year: "YEARLY"]

    /// The length of a period. An hourly rule is evaluated a day at a time.
    let unit: TimeUnit
    let isHourly: Bool
    let interval: Int
    let weekStarts: Weekday
    let missingDates: MissingDatePolicy
    /// `BYMONTH`, `BYMONTHDAY`, `BYYEARDAY`, `BYWEEKNO` and `BYSETPOS`. A negative number counts from the end.
    let months, dates, yearDays, weeks, positions: [Int]
    let hours, minutes, seconds: [Int]
    let weekdays: [PositionedWeekday]

    /// Fails if a part is unknown, or has a value that is out of range.
    init?(_ parts: [String: String]) {
        var unread = parts
        func numbers(_ name: String, in range: ClosedRange<Int>) -> [Int]? {
            let values = unread.removeValue(forKey: name)?.split(separator: ",").map { Int($0) ?? .max } ?? []
            let isValid = values.allSatisfy { range.contains($0) && ($0 != 0 || range.lowerBound == 0) }
            return isValid ? Set(values).sorted() : nil
        }
        let frequency = unread.removeValue(forKey: "FREQ")
        isHourly = frequency == "HOURLY"
        guard let unit = isHourly ? .day : Self.frequencies.first(where: { $0.value == frequency })?.key,
            let interval = Int(unread.removeValue(forKey: "INTERVAL") ?? "1"), (1...9999).contains(interval),
            let weekStarts = Weekday(icalCode: unread.removeValue(forKey: "WKST") ?? "MO"),
            let missingDates = MissingDatePolicy(rawValue: unread.removeValue(forKey: "SKIP") ?? "OMIT"),
            let weekdays = Self.parseWeekdays(unread.removeValue(forKey: "BYDAY") ?? ""),
            let months = numbers("BYMONTH", in: 1...12), let dates = numbers("BYMONTHDAY", in: -31...31),
            let yearDays = numbers("BYYEARDAY", in: -366...366), let weeks = numbers("BYWEEKNO", in: -53...53),
            let positions = numbers("BYSETPOS", in: -366...366), let hours = numbers("BYHOUR", in: 0...23),
            let minutes = numbers("BYMINUTE", in: 0...59), let seconds = numbers("BYSECOND", in: 0...59),
            unread.isEmpty
        else { return nil }
        self.unit = unit
        self.interval = interval
        self.weekStarts = weekStarts
        self.missingDates = missingDates
        self.weekdays = weekdays
        self.months = months
        self.dates = dates
        self.yearDays = yearDays
        self.weeks = weeks
        self.positions = positions
        self.hours = hours
        self.minutes = minutes
        self.seconds = seconds
    }

    private static func parseWeekdays(_ list: String) -> [PositionedWeekday]? {
        var weekdays: [PositionedWeekday] = []
        for word in Set(list.split(separator: ",")).sorted() {
            let position = Int8(word.dropLast(2)).map(Int.init)
            guard let day = Weekday(icalCode: String(word.suffix(2))),
                word.count == 2 || position.map({ (1...53).contains(abs($0)) }) == true
            else { return nil }
            weekdays.append(PositionedWeekday(position: position, day: day))
        }
        return weekdays
    }

    /// The most instances that the rule can have on one day.
    var maxPerDay: Int {
        (hours.isEmpty && isHourly ? 24 : max(hours.count, 1)) * max(minutes.count, 1) * max(seconds.count, 1)
    }

    /// Whether no period can be without an instance, which allows some shortcuts.
    var hasInstanceInEachPeriod: Bool {
        let picksDates = !(months + dates + yearDays + weeks + positions).isEmpty
        return !picksDates && !isHourly && (unit == .week || (unit == .day && weekdays.isEmpty))
    }
}

extension Weekday {
    private static let icalCodes = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]

    var icalCode: String { Self.icalCodes[rawValue] }

    init?(icalCode: String) {
        guard let index = Self.icalCodes.firstIndex(of: icalCode) else { return nil }
        self.init(rawValue: index)
    }
}
