import DayfoldModel
import DayfoldSupport

extension WorkingHours {
    private static let namedDays: [String: Set<Weekday>] = [
        "daily": Set(Weekday.allCases), "everyday": Set(Weekday.allCases), "day": Set(Weekday.allCases),
        "weekday": Weekday.workdays, "weekdays": Weekday.workdays, "workdays": Weekday.workdays,
        "weekend": [.saturday, .sunday], "weekends": [.saturday, .sunday],
    ]
    private static let fillerWords = ["and", "every", "on", "from"]
    private static let wordsForNoHours = ["none", "off", "closed"]

    /// Parses text such as `mon-fri 9-12, 13:00-17:00, sat sun 10am-4pm`.
    ///
    /// A range of time belongs to the days that were named last, or to every day if none were.
    package init(_ name: String, parsing text: String) throws(PlanError) {
        let help: Remedy = "write hours like mon-fri 09:00-17:00"
        var scanner = ByteScanner(text.oneLine.folded)
        var periods: [Period] = []
        var days = Set(Weekday.allCases)
        var needsTime = false
        while true {
            scanner.take { $0.isOne(of: " ,;:&/") }
            guard !scanner.isAtEnd else { break }
            let start = scanner.index
            if let named = scanner.attempt(Self.takeDays) {
                days = needsTime ? days.union(named) : named
                needsTime = true
            } else if let minutes = scanner.attempt(Self.takeMinutes) {
                periods.append(Period(days, minutes: minutes))
                needsTime = false
            } else if case let word = scanner.takeLetters(), (Self.fillerWords + Self.wordsForNoHours).contains(word) {
                if Self.wordsForNoHours.contains(word) { needsTime = false }
            } else {
                scanner.skipWord()
                let word = scanner.text(start..<scanner.index).filter { $0 != "," }
                throw PlanError("\(word.quoted) is neither a weekday nor a start and an end", help: help)
            }
        }
        guard !needsTime else { throw PlanError("the last days of \(text.quoted) have no time", help: help) }
        self.init(name.oneLine, periods: periods)
    }

    /// Returns whether a text is only a weekday, a range of weekdays, or a word such as "weekend".
    package static func namesDays(_ text: String) -> Bool {
        var scanner = ByteScanner(text.oneLine.folded)
        return takeDays(&scanner) != nil && scanner.isAtEnd
    }

    private static func takeDays(_ scanner: inout ByteScanner) -> Set<Weekday>? {
        let word = scanner.takeLetters()
        guard let first = Weekday(parsing: word) else { return namedDays[word] }
        let last = scanner.attempt { takeSeparator(&$0) ? Weekday(parsing: $0.takeLetters()) : nil } ?? first
        return Set(Weekday.allCases.filter { first.days(until: $0) <= first.days(until: last) })
    }

    private static func takeSeparator(_ scanner: inout ByteScanner) -> Bool {
        scanner.skipSpaces()
        guard scanner.takeDash() || scanner.take("to") || scanner.take("..") else { return false }
        scanner.skipSpaces()
        return true
    }

    /// A time as it was typed. `isPM` is nil if it has neither am nor pm.
    private struct TypedTime {
        let hour: Int
        let minute: Int
        let isPM: Bool?
        /// Whether the hour has two digits, as in 05:00, and so is on the 24-hour clock.
        let isPadded: Bool

        func minutes(isPM: Bool?) -> Int { (isPM.map { hour % 12 + ($0 ? 12 : 0) } ?? hour) * 60 + minute }
    }

    private static func takeMinutes(_ scanner: inout ByteScanner) -> Range<Int>? {
        guard let first = takeTime(&scanner), takeSeparator(&scanner), let last = takeTime(&scanner) else { return nil }
        var start = first.minutes(isPM: first.isPM)
        var end = last.minutes(isPM: last.isPM)
        // In "2-5pm" the start is in the afternoon, and in "9-5" the end is.
        if first.isPM == nil, last.isPM == true, first.minutes(isPM: true) < end { start = first.minutes(isPM: true) }
        if last.isPM == nil, !last.isPadded, end <= start, last.minutes(isPM: true) > start {
            end = last.minutes(isPM: true)
        }
        guard start < 1440, end <= 1440, start != end || start == 0 else { return nil }
        return start..<(end > start ? end : end + 1440)
    }

    private static func takeTime(_ scanner: inout ByteScanner) -> TypedTime? {
        let start = scanner.index
        guard let hour = scanner.takeNumber(digits: 1...2) else { return nil }
        let isPadded = scanner.index - start == 2
        let minute = scanner.attempt { $0.take(":") || $0.take(".") ? $0.takeNumber(digits: 2...2) : nil } ?? 0
        let isPM = scanner.attempt { scanner in
            scanner.skipSpaces()
            return ["am": false, "pm": true][scanner.takeLetters()]
        }
        guard minute < 60, hour <= (isPM == nil ? 24 : 12) else { return nil }
        return TypedTime(hour: hour, minute: minute, isPM: isPM, isPadded: isPadded)
    }
}
