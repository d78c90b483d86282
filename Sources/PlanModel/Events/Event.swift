/// Something fixed in time: a list item under Events, or an occurrence of a routine.
package struct Event: Sendable {
    /// How long one that names no end is taken to last, unless it has an estimate.
    package static let usualLength = Amount(30)

    package let line: TaskLine
    package let id: String
    package let occurrence: Occurrence?
    /// Whether no line has been written for it.
    package let isComputed: Bool
    /// With the day after, if it runs past the turn of the day.
    package private(set) var days: ClosedRange<Day>
    /// In seconds on the wall clock. Nil if it lasts all day, which blocks no time.
    package private(set) var span: Range<Int>?
    /// Whether it belongs to a calendar, which Dayfold never writes.
    package private(set) var isReadOnly = false

    package var title: String { line.fields.title }
    package var window: Window? { line.fields.window }
    package var isCancelled: Bool { line.fields.box == .dropped || line.fields.box == .movedOn }

    init(
        _ line: TaskLine, on day: Day, id: String, occurrence: Occurrence?, isComputed: Bool = false,
        dayStarts: ClockTime
    ) {
        self.line = line
        self.id = id
        self.occurrence = occurrence
        self.isComputed = isComputed
        let last = max(day, line.fields.until ?? day)
        span = line.fields.window?.span(
            during: day...last, startingAt: dayStarts, lasting: line.fields.estimate ?? Self.usualLength)
        let reached =
            line.fields.window?.end == nil
            ? nil : span.map { Moment(wall: $0.upperBound - 1).day(startingAt: dayStarts) }
        days = day...max(last, reached ?? last)
    }
}

extension Event {
    /// Its id ends in its date, as an occurrence's does. One that `isFree` has an empty span, and so blocks no time.
    package init(ofCalendar line: TaskLine, on day: Day, key: String, isFree: Bool, dayStarts: ClockTime) {
        self.init(line, on: day, id: key + day.formatted("-%Y%m%d"), occurrence: nil, dayStarts: dayStarts)
        isReadOnly = true
        guard let whole = span, !whole.isEmpty else { return }
        // One that ends as a day starts is not on that day.
        if window?.end != nil { days = day...max(day, Moment(wall: whole.upperBound - 1).day(startingAt: dayStarts)) }
        if isFree { span = whole.lowerBound..<whole.lowerBound }
    }
}

extension Window {
    /// In seconds on the wall clock, from its start on the first of the plan's `days` to its end on the last.
    package func span(during days: ClosedRange<Day>, startingAt dayStarts: ClockTime, lasting minutes: Amount) -> Range<
        Int
    > {
        let first = Moment(at: start, during: days.lowerBound, startingAt: dayStarts).wall
        guard let end else { return first..<first + (days.count - 1) * 86400 + minutes.rounded * 60 }
        let last = Moment(at: end, during: days.upperBound, startingAt: dayStarts).wall
        return first..<(last < first ? last + 86400 : last)
    }
}
