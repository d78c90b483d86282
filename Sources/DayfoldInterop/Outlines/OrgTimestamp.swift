import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// A timestamp of org-mode, such as `<2026-12-28 Mon 09:30-10:00 +1w>`. Logseq writes them too.
struct OrgTimestamp {
    /// A repeater such as `+1w`, or a habit's `.+2d/4d`.
    struct Repeater {
        private static let units: [Character?: TimeUnit] = ["d": .day, "w": .week, "m": .month, "y": .year]

        let text: String
        /// This is nil for hours, which no routine counts.
        let rule: Recurrence?
        /// The longest gap that a habit allows, in days.
        let maxDays: Int?

        init?(_ text: String) {
            guard text.hasPrefix("+") || text.hasPrefix(".+") else { return nil }
            let intervals = text.drop { $0 == "." || $0 == "+" }.split(separator: "/").map { part -> Recurrence? in
                guard let count = Int(part.dropLast()), Recurrence.validIntervals.contains(count) else { return nil }
                return Self.units[part.last].map { Recurrence(every: count, $0, isAfterDone: text.hasPrefix(".")) }
            }
            self.text = text
            rule = intervals.first ?? nil
            maxDays = (intervals.last ?? nil).flatMap { last in
                [TimeUnit.day: 1, .week: 7, .month: 30, .year: 365][last.unit].map { $0 * last.interval }
            }
        }
    }

    /// An active timestamp, in angle brackets, puts its entry on the agenda.
    let isActive: Bool
    let day: Day
    private(set) var timeRange: TimeRange?
    private(set) var repeater: Repeater?
    /// A period such as `-3d`, by which a deadline warns earlier or a scheduled task shows later.
    private(set) var delay: String?

    var dateTime: PlanDateTime { PlanDateTime(day, timeRange?.start) }

    /// Parses the text between the brackets.
    fileprivate init?(_ text: String, isActive: Bool) {
        let words = text.words
        guard let first = words.first, first.utf8.count == 10, let day = try? Day.parse(first, order: nil) else {
            return nil
        }
        self.isActive = isActive
        self.day = day
        for word in words.dropFirst() {
            if let repeater = Repeater(word) {
                self.repeater = repeater
            } else if word.hasPrefix("-") {
                delay = word
            } else if word.first?.isNumber == true {
                // The other words are the name of the weekday, in the user's language.
                guard let range = try? TimeRange.parse(word) else { return nil }
                timeRange = range
            }
        }
    }
}

extension ByteScanner {
    /// Takes a timestamp with its brackets, after any spaces.
    mutating func takeOrgTimestamp() -> OrgTimestamp? {
        attempt { scanner in
            scanner.skipSpaces()
            let isActive = scanner.take("<")
            guard isActive || scanner.take("["), scanner.next?.isDigit == true else { return nil }
            let text = scanner.text(scanner.take { !$0.isOne(of: "<>[]") })
            return scanner.take(isActive ? ">" : "]") ? OrgTimestamp(text, isActive: isActive) : nil
        }
    }
}
