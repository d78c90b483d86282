/// The deadline that a routine or a template gives to each of its tasks, counted from the task's own day.
public struct RelativeDeadline: Hashable, Sendable, CustomStringConvertible {
    /// The values that `daysLater` may have.
    package static let validDistances = 0...9999

    /// The number of days from the task's day to that of its deadline.
    public let daysLater: Int
    /// The time on that day, or nil if the task is due by the end of it.
    public let time: ClockTime?

    /// Fails if the distance is negative or too long.
    package init?(daysLater: Int, time: ClockTime?) {
        guard Self.validDistances.contains(daysLater) else { return nil }
        self.daysLater = daysLater
        self.time = time
    }

    /// Measures a deadline from a day. Fails if the deadline is earlier, or too much later.
    package init?(_ deadline: PlanDateTime, after day: Day, dayStarts: ClockTime) {
        self.init(daysLater: day.distance(to: deadline.planDay(dayStarts: dayStarts)), time: deadline.time)
    }

    /// Returns the deadline of a task on a day.
    package func resolved(for day: Day, dayStarts: ClockTime) -> PlanDateTime {
        let dueDay = min(day + daysLater, Day.all.upperBound)
        return time.map { PlanDateTime(at: $0, during: dueDay, dayStarts: dayStarts) } ?? PlanDateTime(dueDay)
    }

    /// The value as files have it: `17:00`, `same day`, `9 days later` or `9 days later at 17:00`.
    public var description: String {
        guard daysLater > 0 else { return time?.description ?? "same day" }
        return "\(daysLater.counting("day")) later" + (time.map { " at \($0)" } ?? "")
    }
}
