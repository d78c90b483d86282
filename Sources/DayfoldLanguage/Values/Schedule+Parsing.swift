import DayfoldModel

extension Schedule {
    private static let fillerWords: Set = ["every", "each", "on", "and", "a", "per", "times", "time"]
    private static let countWords = ["once": 1, "twice": 2, "other": 2]

    /// Parses a schedule such as `every day`, `every mon, wed, fri`, `3 times a week` or `once in 3 days`.
    package static func parse(_ text: String) throws(PlanError) -> Schedule {
        let allWords = text.folded.split { $0.isWhitespace || ",/&".contains($0) }.map(String.init)
        let words = allWords.filter { !fillerWords.contains($0) }
        let schedule =
            if let count = words.first.flatMap(parseCount) {
                Schedule(times: count, window: words.dropFirst())
                    ?? Schedule(
                        count: count, unit: words.dropFirst().joined(separator: " "),
                        startsWithEvery: text.folded.hasPrefix("every"))
            } else {
                Schedule(uncounted: words)
            }
        guard let schedule else {
            throw PlanError(
                "\(text.quoted) is not a habit's schedule",
                help: "write it like \"every day\", \"every mon, wed, fri\", \"every 2 days\", \"3 times a week\" "
                    + "or \"once in 3 days\"")
        }
        return schedule
    }

    /// Parses a count such as `3`, `3x` or `twice`.
    private static func parseCount(_ word: String) -> Int? {
        let digits = word.last == "x" ? String(word.dropLast()) : word
        return countWords[word] ?? UInt16(digits).map(Int.init)
    }

    /// Parses the words after the count in `once in 3 days` or `3 times every 2 weeks`.
    private init?(times: Int, window: ArraySlice<String>) {
        let words = Array(window.drop { $0 == "in" || $0 == "any" })
        guard words.count == 2, let length = UInt16(words[0]),
            let daysPerUnit = ["day": 1, "days": 1, "week": 7, "weeks": 7][words[1]]
        else { return nil }
        let days = Int(length) * daysPerUnit
        guard times > 0, times <= days, days <= Self.longestWindow else { return nil }
        self = times == days ? .daily : .rolling(times, inDays: days)
    }

    /// The word "every" distinguishes "every other week" from "twice a week", which have the same count and unit.
    private init?(count: Int, unit: String, startsWithEvery: Bool) {
        guard count > 0 else { return nil }
        switch unit {
        case "day" where startsWithEvery, "days": self = .everyDays(count)
        case "week" where startsWithEvery, "weeks":
            // The interval is serialized in days, and that number must parse again.
            guard count * 7 <= UInt16.max else { return nil }
            self = .everyDays(count * 7)
        case "week" where count <= 7: self = .times(count, per: .week)
        case "month" where !startsWithEvery && count <= 31: self = .times(count, per: .month)
        default: return nil
        }
    }

    private init?(uncounted words: [String]) {
        switch words.joined(separator: " ") {
        case "day", "daily": self = .daily
        case "weekday", "weekdays": self = .weekdays(Weekday.workdays)
        case "weekend", "weekends": self = .weekdays([.saturday, .sunday])
        case "week", "weekly": self = .times(1, per: .week)
        case "month", "monthly": self = .times(1, per: .month)
        default:
            let weekdays = words.compactMap(Weekday.init(parsing:))
            guard !words.isEmpty, weekdays.count == words.count else { return nil }
            self = .weekdays(Set(weekdays))
        }
    }
}

extension String {
    /// Splits a habit's name such as "Run 3 times a week" at the longest schedule that it ends in.
    package func splittingOffSchedule() -> (name: String, schedule: String)? {
        let words = words
        // A word such as "day" or "sun" is a schedule only after "every", and ends many a name.
        let starts = ["every", "each", "on", "once", "twice", "daily", "weekly", "monthly", "weekdays", "weekends"]
        for index in words.indices.dropFirst().suffix(12) {
            let schedule = words[index...].joined(separator: " ")
            let isCounted =
                words[index].first?.isNumber == true
                && (schedule.containsSubstring("time") || words[index].hasSuffix("x"))
            guard starts.contains(words[index].folded) || isCounted, (try? Schedule.parse(schedule)) != nil else {
                continue
            }
            return (words[..<index].joined(separator: " "), schedule)
        }
        return nil
    }
}
