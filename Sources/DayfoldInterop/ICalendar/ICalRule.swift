import DayfoldModel

/// An RRULE, which is evaluated in wall times without a zone.
struct ICalRule: Sendable {
    /// A `COUNT` has to be counted from the start of the rule, which is done for at most this many instances.
    static let maxCount = 20_000
    /// The most instances that one query steps through.
    private static let maxSteps = 200_000
    /// Within this many days, every date falls on every weekday.
    private static let daysSearchedForFirstInstance = 41 * 366
    /// The Gregorian calendar repeats after this many days.
    private static let daysSearchedForCount = 146_097
    private static let maxInstancesPerDay = 96
    static let repairHelp = "mend it in the program that keeps this calendar"

    let text: String
    let pattern: ICalRulePattern
    let count: Int?
    let until: PlanDateTime?
    /// Whether the `COUNT` reaches further than it is followed, so that later instances are missing.
    private(set) var isTruncated = false

    init(_ text: String, start: PlanDateTime) throws(PlanError) {
        func failure(_ problem: String) -> PlanError {
            PlanError("the rule \(text.quoted) \(problem)", help: Self.repairHelp)
        }
        var parts = Self.parseParts(text)
        let countText = parts.removeValue(forKey: "COUNT")
        let untilText = parts.removeValue(forKey: "UNTIL")
        let writtenCount = countText.flatMap { Int32($0) }.map(Int.init)
        self.text = text
        // Some programs write a count of -1 or 0 for a rule that has none.
        count = writtenCount.flatMap { $0 > 0 ? $0 : nil }
        until = untilText.flatMap { PlanDateTime(compact: $0.utf8) }
        guard parts.removeValue(forKey: "RSCALE") ?? "GREGORIAN" == "GREGORIAN" else {
            throw failure("is not in the Gregorian calendar")
        }
        let tooOften = PlanError(
            "the rule \(text.quoted) repeats more often than is read", help: "make it hourly at most")
        guard !["SECONDLY", "MINUTELY"].contains(parts["FREQ"]) else { throw tooOften }
        guard let pattern = ICalRulePattern(parts), Day.all.contains(start.date),
            countText == nil || writtenCount != nil,
            untilText == nil || until != nil
        else { throw failure("cannot be read") }
        self.pattern = pattern
        guard pattern.maxPerDay <= Self.maxInstancesPerDay else { throw tooOften }
        guard hasInstance(from: start) else { throw failure("has no day") }
        isTruncated = !reachesCount(from: start)
    }

    /// Returns the names and values in upper case.
    private static func parseParts(_ text: String) -> [String: String] {
        let pairs = text.uppercased().filter { !$0.isWhitespace }.split(separator: ";").map {
            $0.split(separator: "=").map(String.init)
        }
        return Dictionary(pairs.filter { $0.count == 2 && !$0[0].hasPrefix("X-") }.map { ($0[0], $0[1]) }) { first, _ in
            first
        }
    }

    /// The most instances that the rule can have on one day.
    var maxPerDay: Int { pattern.maxPerDay }

    private func hasInstance(from start: PlanDateTime) -> Bool {
        guard !pattern.hasInstanceInEachPeriod else { return true }
        var isFound = false
        ICalRuleExpander(pattern, start: start).visit(
            start.date...Day.all.upperBound, examiningAtMost: Self.daysSearchedForFirstInstance
        ) { _ in
            isFound = true
            return false
        }
        return isFound
    }

    private func reachesCount(from start: PlanDateTime) -> Bool {
        guard let count else { return true }
        guard count <= Self.maxCount else { return false }
        guard !pattern.hasInstanceInEachPeriod else { return true }
        var remaining = count - 1
        let last = min(max(until?.date ?? Day.all.upperBound, start.date), Day.all.upperBound)
        return ICalRuleExpander(pattern, start: start).visit(
            start.date...last, examiningAtMost: Self.daysSearchedForCount
        ) { wall in
            if wall > start.wallSeconds { remaining -= 1 }
            return remaining > 0
        }
    }

    /// Returns the wall times of the instances in `range`. The start always counts as an instance.
    ///
    /// The result may run up to two days past `until`. The caller has to apply that, since only it knows the zone.
    func wallTimes(from start: PlanDateTime, in range: ClosedRange<Int>, limit: Int = .max) -> [Int] {
        var walls = range.contains(start.wallSeconds) ? [start.wallSeconds] : []
        let endOfCalendar = PlanDateTime(Day.all.upperBound + 1).wallSeconds - 1
        let last = min(range.upperBound, endOfCalendar, until.map { $0.wallSeconds + 2 * Seconds.day } ?? .max)
        guard last > start.wallSeconds, last >= range.lowerBound else { return walls }
        let days =
            PlanDateTime(wallSeconds: max(range.lowerBound, start.wallSeconds))
            .date...PlanDateTime(
                wallSeconds: last
            ).date
        let expander = ICalRuleExpander(pattern, start: start)
        if let count, pattern.hasInstanceInEachPeriod, expander.periodsElapsed(at: days.lowerBound) > count {
            return walls
        }
        var remaining = (count.map { min($0, Self.maxCount) } ?? Self.maxSteps) - 1
        let isBounded = count != nil && !pattern.hasInstanceInEachPeriod
        expander.visit(
            count == nil ? days : start.date...days.upperBound,
            examiningAtMost: isBounded ? Self.daysSearchedForCount : .max
        ) { wall in
            guard remaining > 0, wall <= last, walls.count < limit else { return false }
            guard wall > start.wallSeconds else { return true }
            remaining -= 1
            if wall >= range.lowerBound { walls.append(wall) }
            return true
        }
        return walls
    }
}
