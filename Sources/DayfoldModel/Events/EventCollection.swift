/// Every event of a plan: the written ones, the occurrences of routines, and those of the read-only calendars.
package struct EventCollection: Sendable {
    /// A question about this many past days, or fewer, is answered without the older lines.
    private static let recentDays = 14
    /// Time zones and late ends can move an event this many days from its date.
    private static let maxDayShift = 5

    /// The series of the routine events.
    package let series: [RoutineSeries]
    /// Returns the events of the read-only calendars that touch some days.
    package var calendarEvents: @Sendable (ClosedRange<Day>) -> [Event] = { _ in [] }
    private let source: any EventLineSource
    private let all: Lazy<WrittenEvents>
    /// A subset of `all` that is complete from `firstRecentDay` on.
    private let recent: Lazy<WrittenEvents>
    private let firstRecentDay: Day
    private let dayStarts: ClockTime

    /// Creates the collection. `pathKey` normalises a file's path before it is hashed into a derived id.
    package init(
        source: any EventLineSource, routines: [Routine], today: Day, settings: Settings,
        pathKey: @escaping @Sendable (String) -> String
    ) {
        let series = routines.filter { $0.kind == .event }.map {
            RoutineSeries($0, defaultStart: Self.defaultStart(of: $0, source: source, today: today), settings: settings)
        }
        let firstRecentDay = today - Self.recentDays
        let dayStarts = settings.dayStarts
        self.source = source
        self.series = series
        self.firstRecentDay = firstRecentDay
        self.dayStarts = dayStarts
        all = Lazy { WrittenEvents(source.allLines(), series: series, dayStarts: dayStarts, pathKey: pathKey) }
        recent = Lazy {
            let lines = source.lines(reaching: firstRecentDay - Self.maxDayShift)
            return WrittenEvents(lines, series: series, dayStarts: dayStarts, pathKey: pathKey)
        }
    }

    /// Without a `since`, a rule whose days do not depend on a start has always applied.
    private static func defaultStart(of routine: Routine, source: any EventLineSource, today: Day) -> Day {
        guard routine.timing.recurrence.dependsOnStart || routine.maxOccurrences != nil else {
            return Day.all.lowerBound
        }
        return routine.defaultStart(today: today, firstWritten: source.firstOccurrenceDate(ofRoutine: routine.id))
    }

    /// Every event that has a line, including cancelled ones.
    package var writtenEvents: [Event] { all.value.events }

    /// Whether no event has a line. Routines and calendars do not count.
    package var isEmpty: Bool { source.isEmpty }

    /// Returns the events with a line that last until `day` or longer, including cancelled ones.
    package func writtenEvents(from day: Day) -> [Event] {
        resolved(from: day).events.filter { $0.days.upperBound >= day }
    }

    /// Returns the events that touch any of the days and are not cancelled, sorted by their start.
    /// On each day, all-day events come first.
    package func events(in days: ClosedRange<Day>) -> [Event] {
        // An occurrence of the day before may run past the turn of the day.
        let computed = series.flatMap { computedEvents(of: $0, in: days.lowerBound - 1...days.upperBound) }
        let candidates = resolved(from: days.lowerBound).events + computed + calendarEvents(days)
        return candidates.filter { $0.days.overlaps(days) && !$0.isCancelled }.sorted {
            ($0.days.lowerBound, $0.span?.lowerBound ?? .min) < ($1.days.lowerBound, $1.span?.lowerBound ?? .min)
        }
    }

    /// Returns the events for a series' occurrences on some days that have no line, lazily.
    package func computedEvents(of series: RoutineSeries, in days: ClosedRange<Day>) -> some Sequence<Event> {
        let writtenIDs = resolved(from: days.lowerBound).ids
        return series.occurrences(in: days).lazy.filter { !writtenIDs.contains($0.id) }.map { [dayStarts] in
            Event($0, dayStarts: dayStarts)
        }
    }

    /// Returns the event with this id, even if it is cancelled. For an event that has moved, this is its new line.
    package subscript(id: String) -> Event? {
        guard let (routineID, date) = Occurrence.components(ofID: id) else {
            return source.mayContainEvent(withID: id) ? writtenEvent(withID: id, from: Day.all.lowerBound) : nil
        }
        if let event = writtenEvent(withID: id, from: date) { return event }
        guard let series = series.first(where: { $0.routine.id == routineID }) else {
            return calendarEvents(date...date).first { $0.id == id }
        }
        return computedEvents(of: series, in: date - RoutineSeries.maxZoneShift...date + RoutineSeries.maxZoneShift)
            .first { $0.id == id }
    }

    private func writtenEvent(withID id: String, from day: Day) -> Event? {
        let matches = resolved(from: day).events.filter { $0.id == id }
        return matches.first { !$0.isCancelled } ?? matches.first
    }

    /// Returns the smallest set of written events that is complete from a day on.
    private func resolved(from day: Day) -> WrittenEvents { (day >= firstRecentDay ? recent : all).value }
}

/// The events of some days' lines, each matched to the occurrence that it represents, if any.
private struct WrittenEvents: Sendable {
    private(set) var events: [Event] = []
    /// The ids that are written on the lines, and those of the occurrences that were matched by title.
    private(set) var ids: Set<String>

    init(_ lines: [TaskLine], series: [RoutineSeries], dayStarts: ClockTime, pathKey: (String) -> String) {
        ids = Set(lines.compactMap(\.fields.id))
        let seriesByTitle = Dictionary(grouping: series, by: \.routine.title.folded)
        for (line, ownID) in zip(lines, Event.ids(of: lines, pathKey: pathKey)) {
            guard let day = line.file.day else { continue }
            var occurrence: Occurrence?
            if let id = line.fields.id {
                if let (routineID, date) = Occurrence.components(ofID: id) {
                    occurrence = series.first { $0.routine.id == routineID }?.occurrence(dated: date)
                }
            } else if let sameTitle = seriesByTitle[line.fields.title.folded] {
                occurrence = claimOccurrence(of: sameTitle, for: line, on: day)
            }
            let id = line.fields.id ?? occurrence?.id ?? ownID
            events.append(Event(line, on: day, id: id, occurrence: occurrence, dayStarts: dayStarts))
        }
    }

    /// Matches a line to an occurrence on its day that has no line yet, preferring one with the line's time.
    private mutating func claimOccurrence(of series: [RoutineSeries], for line: TaskLine, on day: Day) -> Occurrence? {
        let free = series.flatMap { $0.occurrences(in: day...day) }.filter { !ids.contains($0.id) }
        let occurrence = free.first { $0.timeRange == line.fields.timeRange } ?? free.first
        if let occurrence { ids.insert(occurrence.id) }
        return occurrence
    }
}
