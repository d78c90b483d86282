import DayfoldModel
import DayfoldSupport

/// The clauses that say how a task repeats, and for how long. A method here may consume text and return nil, because
/// `takeClause` backtracks.
extension ByteScanner {
    /// Takes a repeat rule, or a daily one with a region, such as `nightly`, `every morning` or `in the evenings`.
    mutating func takeRecurrenceClause() -> Clause? {
        let isDue = accept("due")
        let hasPreposition = isDue || lookAhead { $0.accept("every", "each", "on", "ev") }
        if let rule = takeRecurrence() {
            var clause = Clause(hasPreposition ? .anywhere : .end, isSelfContained: hasPreposition, .recurrence(rule))
            if isDue { clause.values.insert(.due(ParsedDateTime()), at: 0) }
            if accept("night", "nights") {
                clause.values.append(.night)
            } else if let (region, dayPart) = wholeWords({ $0.takeRegionWord(plural: true) }) {
                clause.values.append(.region(region, dayPart))
            }
            return clause
        }
        guard !isDue else { return nil }
        if let (rule, region, dayPart) = attempt({ $0.takeWeekdayWithPluralRegion() }) {
            return Clause(.end, .recurrence(rule), .region(region, dayPart))
        }
        let daily = Clause.Value.recurrence(Recurrence(every: 1, .day))
        if accept("nightly") { return Clause(.end, daily, .night) }
        if accept("every", "each") {
            guard let (region, dayPart) = takeRegionWord() else { return nil }
            takeIf { $0.takeDailyLandmark()?.region == region }
            return Clause(.anywhere, isSelfContained: true, daily, .region(region, dayPart))
        }
        accept("on", "in the")
        return takeRegionWord(plural: true).map { Clause(.end, daily, .region($0, $1)) }
    }

    /// Takes `Monday mornings` or `on weekday evenings`.
    private mutating func takeWeekdayWithPluralRegion() -> (Recurrence, Region, DayPart)? {
        accept("on")
        guard let weekdays = takeWeekdays(), let (region, dayPart) = takeRegionWord(plural: true) else { return nil }
        var rule = Recurrence(every: 1, .week)
        rule.weekdays = weekdays
        return (rule, region, dayPart)
    }

    /// Takes `starting Monday`, `until 1 June`, `for 3 weeks` or `for 10 times`.
    mutating func takeRecurrenceBound(_ context: PhraseContext) throws(PlanError) -> Clause? {
        let value: Clause.Value
        let hasTo = accept("to")
        if hasTo || accept("until", "till", "til", "through", "thru", "ending on", "ending", "ends") {
            guard let last = try takeDay(context)?.day ?? takePeriod(context)?.upperBound else { return nil }
            value = .until(last)
        } else if accept("starting on", "starting from", "starting", "starts", "start", "beginning", "from", "since") {
            accept("in")
            guard let first = try takeDay(context)?.day ?? takePeriod(context)?.lowerBound else { return nil }
            value = .day(first)
        } else if let (count, unit) = attempt({
            $0.accept("for the next", "for") ? $0.takeInterval() ?? $0.takeIntervalUnit() : nil
        }) {
            guard count > 0 else { return nil }
            value = .length(count, unit)
        } else {
            accept("for")
            let hasX = accept("x")
            guard let count = takeCardinal(), Routine.validOccurrenceCounts.contains(count),
                hasX || accept("times", "sessions", "lessons", "classes", "occurrences")
            else {
                return nil
            }
            value = .count(count)
        }
        var clause = Clause(.end, value)
        clause.needsRecurrence = true
        clause.needsDay = hasTo
        return clause
    }
}
