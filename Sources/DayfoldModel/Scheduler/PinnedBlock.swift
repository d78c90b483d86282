/// A line under a day's Time blocks heading. The schedule keeps it where it is, and works around it.
public struct PinnedBlock: Sendable {
    /// The day whose file has the line.
    public let day: Day
    /// The line's position among its day's blocks, counted from 1.
    public let number: Int
    /// The task that the line names by its id or its title. A block without one only takes up time.
    public let task: PlanTask?
    package let entry: TimeEntry
    /// The time that the block takes, in `PlanDateTime.wallSeconds`.
    package let span: Range<Int>
    /// Whether time has been logged for the task on the block's day.
    package let isWorked: Bool

    package init(_ line: TimeLogLine, task: PlanTask?, isWorked: Bool, dayStarts: ClockTime) {
        let dayStart = PlanDateTime(at: dayStarts, during: line.day, dayStarts: dayStarts).wallSeconds
        let interval = line.entry.interval(dayStarts: dayStarts) ?? 0..<0
        day = line.day
        number = line.number
        entry = line.entry
        span = dayStart + interval.lowerBound..<dayStart + interval.upperBound
        self.task = task
        self.isWorked = isWorked
    }

    /// The day and the number, as in `2026-12-25/2`. It changes when an earlier block of that day is added or removed.
    public var id: String { "\(day)/\(number)" }
    /// The task's title, or else the line's own.
    public var title: String { task?.title ?? entry.title }
    /// The start and the end.
    public var timeRange: TimeRange { TimeRange(start: entry.timeRange?.start ?? .midnight, end: entry.end) }
    /// A value that changes whenever the line does, for a `Reference`. It is valid only within one process.
    public var revision: String { String(entry.hashValue, radix: 36) }

    /// Whether the block still takes up time, which one for a closed task does not.
    package var isActive: Bool { task?.isOpen != false }
}
