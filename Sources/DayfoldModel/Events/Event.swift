/// Something that is fixed in time: a list item under a day's Events heading, an occurrence of a routine, or an entry
/// of a read-only calendar.
public struct Event: Sendable {
    /// The minutes that an event lasts if it has a start, but no end and no estimate.
    package static let defaultDuration = Amount(30)

    /// The event's line, which holds its fields and notes.
    public let line: TaskLine
    /// The id on the event's line, or else its occurrence's, or else a derived one.
    public let id: String
    /// The occurrence of a routine that this event represents, if any.
    public let occurrence: Occurrence?
    /// Whether the event is an occurrence that is not written in any day yet.
    package let isComputed: Bool
    /// The days of the plan that the event touches. An end past the turn of the day adds the next day.
    public private(set) var days: ClosedRange<Day>
    /// The time that the event blocks, in `PlanDateTime.wallSeconds`. An all-day event blocks none, and has nil.
    package private(set) var span: Range<Int>?
    /// Whether the event belongs to a calendar, which Dayfold never writes.
    public private(set) var isReadOnly = false

    /// The event's title.
    public var title: String { line.fields.title }
    /// The start and the optional end, or nil for an all-day event.
    public var timeRange: TimeRange? { line.fields.timeRange }
    /// Whether the event was cancelled with `[-]`, or has moved elsewhere and left this `[>]`.
    public var isCancelled: Bool { line.fields.checkbox == .dropped || line.fields.checkbox == .movedOn }

    init(
        _ line: TaskLine, on day: Day, id: String, occurrence: Occurrence?, isComputed: Bool = false,
        dayStarts: ClockTime
    ) {
        self.line = line
        self.id = id
        self.occurrence = occurrence
        self.isComputed = isComputed
        days = day...max(day, line.fields.until ?? day)
        span = line.fields.timeRange?.span(
            during: days, dayStarts: dayStarts, defaultDuration: line.fields.estimate ?? Self.defaultDuration)
        if let endDay = dayOfExplicitEnd(dayStarts: dayStarts) { days = day...max(days.upperBound, endDay) }
    }

    /// Creates the event that a routine gives for an occurrence, whatever has been written for it.
    package init(_ occurrence: Occurrence, dayStarts: ClockTime) {
        self.init(
            occurrence.line, on: occurrence.day, id: occurrence.id, occurrence: occurrence, isComputed: true,
            dayStarts: dayStarts)
    }

    /// Creates a read-only event for an entry of a calendar. Its id is `idPrefix` and the date, like an occurrence's.
    /// An event that `isFree` gets an empty span, so it blocks no time.
    package init(calendarLine line: TaskLine, on day: Day, idPrefix: String, isFree: Bool, dayStarts: ClockTime) {
        self.init(
            line, on: day, id: Occurrence.makeID(prefix: idPrefix, date: day), occurrence: nil, dayStarts: dayStarts)
        isReadOnly = true
        guard let fullSpan = span, !fullSpan.isEmpty else { return }
        // An event that ends just as a day starts is not on that day, even if `until:` names it.
        if let endDay = dayOfExplicitEnd(dayStarts: dayStarts) { days = day...max(day, endDay) }
        if isFree { span = fullSpan.lowerBound..<fullSpan.lowerBound }
    }

    /// Returns the day of the event's last second, or nil if its line gives no end time.
    private func dayOfExplicitEnd(dayStarts: ClockTime) -> Day? {
        guard timeRange?.end != nil, let span else { return nil }
        return PlanDateTime(wallSeconds: span.upperBound - 1).planDay(dayStarts: dayStarts)
    }

    /// Returns each line's written id, or else the id derived from its file, its title and its rank among equal titles.
    /// `pathKey` normalises a file's path before it is hashed.
    package static func ids(of lines: [TaskLine], pathKey: (String) -> String) -> [String] {
        var nextRanks: [String: Int] = [:]
        return lines.map { line in
            // The suffix keeps an event's id apart from that of a task with the same title.
            let path = "\(pathKey(line.file.path))\nevent"
            let rankKey = path + line.fields.title
            let rank = nextRanks[rankKey, default: 0]
            nextRanks[rankKey] = rank + 1
            return line.fields.id ?? TaskID.derived(path: path, title: line.fields.title, rank: rank)
        }
    }
}

extension [Event] {
    /// Without a limit, a day on which thousands of events overlap would take more memory than there is.
    private static var maxOverlaps: Int { 20 }

    /// Returns up to 20 events that share time with `span`, except for the one with this id.
    /// An empty span overlaps the events that contain its instant.
    package func overlapping(_ span: Range<Int>?, except id: String? = nil) -> [Event] {
        guard let span else { return [] }
        var found: [Event] = []
        for index in indices {
            guard let other = self[index].span, span.isEmpty ? other.contains(span.lowerBound) : other.overlaps(span),
                self[index].id != id
            else { continue }
            found.append(self[index])
            if found.count == Self.maxOverlaps { break }
        }
        return found
    }
}
