import DayfoldModel

/// A calendar that has been fetched, and is whole.
package struct CalendarFeed {
    private static let maxWarnings = 5

    package let text: [UInt8]
    /// The name that the feed gives itself.
    package let name: String?
    package let eventCount: Int
    /// The first few problems with single events.
    package let warnings: [String]

    /// Throws for anything else, such as a sign-in page or a download that was cut short.
    package init(_ text: [UInt8], in context: ImportContext) throws(PlanError) {
        var problems: [Diagnostic] = []
        let calendars = ICalParser.parse(SourceText(name: "", bytes: text), diagnostics: &problems)
        guard calendars.contains(where: { $0.name == "vcalendar" }) else {
            throw PlanError("the answer is not a calendar", help: [])
        }
        if let cut = problems.first(where: { $0.line == calendars.last?.location.line }) { throw cut.reason }
        self.text = text
        name = calendars.lazy.compactMap { $0.text("x-wr-calname") ?? $0.text("name") }.first?.asTitle
        eventCount = calendars.flatMap(\.children).count(where: \.isEvent)
        warnings = CalendarSet([("", text)], in: context).diagnostics.prefix(Self.maxWarnings).map {
            "line \($0.line) of the calendar: \($0.reason.message)"
        }
    }
}
