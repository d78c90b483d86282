/// The time of a task or an event: a start, and optionally an end.
public struct TimeRange: Hashable, Sendable, CustomStringConvertible {
    /// The start time.
    public let start: ClockTime
    /// The end, if there is one. An end that is earlier than the start falls on the next date.
    public let end: ClockTime?

    /// Creates a range, whose end may be left open.
    public init(start: ClockTime, end: ClockTime? = nil) {
        self.start = start
        self.end = end
    }

    /// The range formatted like `14:00` or `14:00-15:30`.
    public var description: String { end.map { "\(start)-\($0)" } ?? start.description }

    /// Returns the time from the start on the first of `days` to the end on the last, in `PlanDateTime.wallSeconds`.
    ///
    /// A range with no end stops `defaultDuration` minutes after its start time on the last day.
    package func span(
        during days: ClosedRange<Day>, dayStarts: ClockTime, defaultDuration: Amount
    ) -> Range<Int> {
        let first = PlanDateTime(at: start, during: days.lowerBound, dayStarts: dayStarts).wallSeconds
        guard let end else {
            let length = (days.count - 1) * ClockTime.secondsPerDay + defaultDuration.rounded * 60
            return first..<first + length
        }
        let last = PlanDateTime(at: end, during: days.upperBound, dayStarts: dayStarts).wallSeconds
        return first..<(last < first ? last + ClockTime.secondsPerDay : last)
    }
}

extension TimeRange? {
    /// Returns a range with another start, and with the same length if this one has an end.
    package func moved(to start: ClockTime) -> TimeRange {
        guard let old = self, let end = old.end else { return TimeRange(start: start) }
        return TimeRange(start: start, end: ClockTime(seconds: start.seconds + end.seconds(after: old.start)))
    }
}
