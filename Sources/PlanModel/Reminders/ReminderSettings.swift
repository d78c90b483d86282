/// The setting `reminders`. It says when to remind, and never how: that is each device's own.
package struct ReminderSettings: Equatable, Sendable {
    package var isEnabled = true
    /// How long before a timed task or event, unless it has its own `remind:`.
    package var before = Amount.zero
    package var tellsOverdue = true
    /// Whether the start of the afternoon and of the evening is told.
    package var tellsRegions = false
    package var summary: ClockTime? = ClockTime(hour: 8)
    package var review: ClockTime? = ClockTime(hour: 18)
    package var quiet: Window?

    package func isQuiet(at time: ClockTime) -> Bool {
        guard let quiet, let end = quiet.end else { return false }
        return time.seconds(after: quiet.start) < end.seconds(after: quiet.start)
    }
}
