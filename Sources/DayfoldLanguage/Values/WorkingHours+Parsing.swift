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
            } else if let range = scanner.attempt(Self.takeRange) {
                let previousEnd = needsTime ? nil : periods.last?.minutes.upperBound
                guard let minutes = Self.minutes(from: range.start, to: range.end, after: previousEnd) else {
                    throw PlanError("\(scanner.text(start..<scanner.index).quoted) is no stretch of a day", help: help)
                }
                periods.append(Period(days, minutes: minutes))
                needsTime = false
            } else if scanner.takeIf({ Self.wordsForNoHours.contains($0.takeLetters()) }) {
                periods = periods.map { Period($0.weekdays.subtracting(days), minutes: $0.minutes) }
                needsTime = false
            } else if scanner.takeIf({ Self.fillerWords.contains($0.takeLetters()) }) {
                continue
            } else {
                scanner.skipWord()
                let word = scanner.text(start..<scanner.index).filter { $0 != "," }
                throw PlanError("\(word.quoted) is neither a weekday nor a start and an end", help: help)
            }
        }
        guard !needsTime else { throw PlanError("the last days of \(text.quoted) have no time", help: help) }
        self.init(name.oneLine, periods: periods.filter { !$0.weekdays.isEmpty })
    }

    /// Returns the one range of time that a text such as `18-19` is, or nil if it is anything else.
    package static func timeRange(parsing text: String) -> TimeRange? {
        var scanner = ByteScanner(text.oneLine.folded)
        guard let range = takeRange(&scanner), scanner.isAtEnd,
            let minutes = minutes(from: range.start, to: range.end, after: nil)
        else { return nil }
        return TimeRange(
            start: ClockTime(seconds: minutes.lowerBound * 60), end: ClockTime(seconds: minutes.upperBound * 60))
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

    private static func takeRange(_ scanner: inout ByteScanner) -> (start: TypedTime, end: TypedTime)? {
        guard let start = takeTime(&scanner), takeSeparator(&scanner), let end = takeTime(&scanner) else { return nil }
        return (start, end)
    }

    /// Decides which of two times that have no am or pm are in the afternoon. `previousEnd` is that of the last range
    /// of the same days.
    private static func minutes(from first: TypedTime, to last: TypedTime, after previousEnd: Int?) -> Range<Int>? {
        var start = first.minutes(isPM: first.isPM)
        var end = last.minutes(isPM: last.isPM)
        if first.isPM == nil, (1...11).contains(first.hour) {
            // The start is in the afternoon in "2-5pm", in "1-5", and in the second range of "9-12, 6-8".
            let isTooEarly = !first.isPadded && last.isPM == nil && (first.hour <= 4 || start < previousEnd ?? 0)
            let fitsBeforeEnd =
                first.minutes(isPM: true) < (last.hour > 12 || last.isPM != nil ? end : last.minutes(isPM: true))
            if isTooEarly || last.isPM == true, fitsBeforeEnd { start = first.minutes(isPM: true) }
        }
        // The end is in the afternoon in "9-5" and "7pm-10", and at midnight in "6pm-12".
        if last.isPM == nil, last.hour <= 12, end <= start, !last.isPadded || !first.isPadded || first.isPM == true,
            end + 720 > start
        {
            end += 720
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
