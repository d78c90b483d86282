/// The `reminders` setting, which says when to remind. How a reminder is delivered is up to each device.
package struct ReminderSettings: Equatable, Sendable {
    package var isEnabled = true
    /// How many minutes before its start to remind of a timed task or event that has no `remind:`.
    package var leadTime = Amount.zero
    /// Whether a task of high priority alerts when it becomes overdue.
    package var announcesOverdueTasks = true
    /// Whether a deadline alerts when the schedule can no longer meet it.
    package var announcesRisks = true
    /// Whether the start of the afternoon and of the evening each give an alert.
    package var announcesRegions = false
    /// The time of the morning summary, or nil if it is off.
    package var summaryTime: ClockTime? = ClockTime(hour: 8)
    /// The time of the prompt to review the day, or nil if it is off.
    package var reviewTime: ClockTime? = ClockTime(hour: 18)
    /// The hours during which reminders are held back. The range may run past midnight.
    package var quietHours: TimeRange?

    /// Returns whether a time is within the quiet hours.
    package func isQuiet(at time: ClockTime) -> Bool {
        guard let hours = quietHours, let end = hours.end else { return false }
        return time.seconds(after: hours.start) < end.seconds(after: hours.start)
    }
}
