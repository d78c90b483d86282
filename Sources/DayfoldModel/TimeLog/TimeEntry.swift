/// The values on one line of a day's time log.
public struct TimeEntry: Hashable, Sendable {
    /// When the work was done, if the line says so. An end that is earlier than the start falls on the next date.
    public package(set) var timeRange: TimeRange?
    /// The length in minutes that is written on the line. A line with a start and an end needs one only if the clock
    /// gives another length, as it does across a change of daylight saving time.
    package var writtenLength: Amount?
    /// The line's text without its fields. It may be empty.
    public package(set) var title: String
    /// `for:`, the id of the task that the time was spent on, or the start of that id.
    package var taskID: String?
    /// The line's own tags, without their `#`.
    package var tags: [String] = []
    /// The line's own project, which takes precedence over that of its task.
    package var project: String?
    /// The line's HTML comments, as they were typed.
    package var comments: [String] = []

    package init(title: String = "") {
        self.title = title
    }

    /// The time that was spent, in minutes.
    public var minutes: Amount { writtenLength ?? timeRange?.minutesOnClock ?? .zero }

    /// The end that is written, or else the one that follows from the start and the length.
    public var end: ClockTime? {
        timeRange.map { $0.end ?? ClockTime(seconds: $0.start.seconds + minutes.rounded * 60) }
    }

    /// Returns the seconds that the entry covers, counted from the start of its day. It is nil without a start.
    package func interval(dayStarts: ClockTime) -> Range<Int>? {
        guard let timeRange else { return nil }
        let start = timeRange.start.seconds(after: dayStarts)
        return start..<start + (timeRange.minutesOnClock ?? minutes).rounded * 60
    }

    /// Returns whether the entry runs overnight for so long that its start and end are probably the wrong way round.
    package func seemsReversed(dayStarts: ClockTime) -> Bool {
        guard writtenLength == nil, let interval = interval(dayStarts: dayStarts) else { return false }
        return interval.upperBound > ClockTime.secondsPerDay && interval.count > ClockTime.secondsPerDay / 2
    }

    /// Gives the entry the same start, end and length as another.
    package mutating func copyTime(from other: TimeEntry) {
        timeRange = other.timeRange
        writtenLength = other.writtenLength
    }
}

extension TimeRange {
    /// The minutes from the start to the end on the wall clock, or nil if there is no end.
    package var minutesOnClock: Amount? { end.map { Amount(thousandths: $0.seconds(after: start) * 1000 / 60) } }
}

/// A time entry, and where it is written.
package struct TimeLogLine: Sendable {
    package let day: Day
    /// The line's position in its day's log, counted from 1.
    package let number: Int
    package let entry: TimeEntry

    package init(day: Day, number: Int, entry: TimeEntry) {
        self.day = day
        self.number = number
        self.entry = entry
    }
}
