/// A list item under Events.
package struct Event: Equatable, Sendable {
    package let title: String
    /// Nil if it lasts all day.
    package let window: Window?
    package let days: ClosedRange<Day>
    package let isCancelled: Bool

    package init(_ fields: TaskFields, on day: Day) {
        title = fields.title
        window = fields.window
        days = day...max(day, fields.until ?? day)
        isCancelled = fields.box == .dropped
    }
}
