/// The ids of occurrences, like `gym-session-20261228`, and the short ids that views show for them, like `gym-1228`.
extension Occurrence {
    /// The lengths of `YYYYMMDD` and `MMDD`.
    private static let fullDateLength = 8
    private static let shortDateLength = 4
    /// A short id omits the year of a date that is at most this many days from today.
    private static let maxDaysWithoutYear = 180

    package static func makeID(prefix: String, date: Day) -> String { prefix + date.formatted("-%Y%m%d") }

    /// Splits an occurrence's id into its routine's id and its date. Returns nil for any other id.
    package static func components(ofID id: String) -> (routineID: String, date: Day)? {
        let bytes = id.utf8
        guard bytes.count > fullDateLength + 1, bytes.dropLast(fullDateLength).last == UInt8(ascii: "-"),
            let number = number(fromDigits: bytes.suffix(fullDateLength)), let date = Day(yearMonthDay: number)
        else { return nil }
        return (String(id.dropLast(fullDateLength + 1)), date)
    }

    /// Returns the shortest unique prefix of the routine's id, followed by the date.
    /// `sharedLength` is the length of the longest prefix that the routine's id shares with another's.
    func shortID(sharedLength: Int, today: Day) -> String {
        let routineID = routine.id
        let bytes = Array(routineID.utf8)
        // The prefix must not end in a hyphen, since another one follows it.
        let minLength = max(sharedLength + 1, TaskID.minPrefixLength)
        let lastIndex = bytes.indices.dropFirst(minLength - 1).first { !bytes[$0].isOne(of: "-") } ?? bytes.count
        let isNearby = abs(today.distance(to: date)) <= Self.maxDaysWithoutYear
        return routineID.prefix(lastIndex + 1) + date.formatted(isNearby ? "-%m%d" : "-%Y%m%d")
    }

    /// Returns the id of the routine that a short id names, or nil if it names none or several.
    package static func routineID(forShortID text: String, among routineIDs: [String]) -> String? {
        guard let (prefix, _) = split(shortID: text) else { return nil }
        if let exact = routineIDs.first(where: { $0 == prefix }) { return exact }
        let folded = prefix.folded
        let matches = routineIDs.filter { $0.folded.hasPrefix(folded) }
        guard matches.count == 1, folded.count >= min(TaskID.minPrefixLength, matches[0].count) else { return nil }
        return matches[0]
    }

    /// Expands a short id. A date without a year means the one that is nearest to today.
    package static func fullID(forShortID text: String, among routineIDs: [String], today: Day) -> String? {
        guard let routineID = routineID(forShortID: text, among: routineIDs), let (_, digits) = split(shortID: text),
            let number = number(fromDigits: digits.utf8)
        else { return nil }
        let year = today.components.year
        let candidates = digits.count == fullDateLength ? [number] : (year - 1...year + 1).map { $0 * 10000 + number }
        let nearest = candidates.compactMap(Day.init(yearMonthDay:)).min {
            abs(today.distance(to: $0)) < abs(today.distance(to: $1))
        }
        return nearest.map { makeID(prefix: routineID, date: $0) }
    }

    private static func split(shortID text: String) -> (prefix: String, digits: Substring)? {
        guard let hyphen = text.lastIndex(of: "-") else { return nil }
        let digits = text[hyphen...].dropFirst()
        guard [shortDateLength, fullDateLength].contains(digits.count), digits.utf8.allSatisfy(\.isDigit) else {
            return nil
        }
        return (String(text[..<hyphen]), digits)
    }

    private static func number(fromDigits digits: some Collection<UInt8>) -> Int? {
        guard digits.allSatisfy(\.isDigit) else { return nil }
        return digits.reduce(0) { $0 * 10 + Int($1 - UInt8(ascii: "0")) }
    }
}

extension Day {
    /// Creates a day from a number such as 20261228.
    fileprivate init?(yearMonthDay digits: Int) {
        self.init(year: digits / 10000, month: digits / 100 % 100, day: digits % 100)
    }
}
