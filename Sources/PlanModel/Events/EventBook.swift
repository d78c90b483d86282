/// Every event of a plan: those that are written, those that routines give, and those of its calendars.
package struct EventBook: Sendable {
    package let series: [Series]
    /// Cancelled ones too.
    package private(set) var written: [Event] = []
    /// The events of the read-only calendars that touch some days.
    package var calendarEvents: @Sendable (ClosedRange<Day>) -> [Event] = { _ in [] }
    private var claimed: Set<String> = []
    private let dayStarts: ClockTime

    /// `lines` are in the order of their days.
    package init(
        _ lines: [TaskLine], routines: [Routine], today: Day, settings: Settings, pathKey: (String) -> String = \.self
    ) {
        dayStarts = settings.dayStarts
        let ids = lines.compactMap { $0.fields.id.flatMap(Occurrence.parts) }
        series = routines.filter { $0.kind == .event }.map { routine in
            // With no `since`, a rule that needs no start has always held.
            let first = ids.lazy.filter { $0.routine == routine.id }.map(\.date).min()
            let needsStart = routine.terms.recurrence.countsFromStart || routine.count != nil
            return Series(
                routine, start: needsStart ? min(first ?? today, today) : Day.all.lowerBound, settings: settings)
        }
        claimed = Set(lines.compactMap(\.fields.id))
        let byTitle = Dictionary(grouping: series, by: \.routine.title.folded)
        var ranks: [String: Int] = [:]
        for line in lines {
            guard let day = line.file.day else { continue }
            var occurrence = line.fields.id.flatMap(Occurrence.parts).flatMap { routine, date in
                series.first { $0.routine.id == routine }?.occurrence(dated: date)
            }
            if line.fields.id == nil, let namesakes = byTitle[line.fields.title.folded] {
                let free = namesakes.flatMap { $0.occurrences(in: day...day) }.filter { !claimed.contains($0.id) }
                occurrence = free.first { $0.window == line.fields.window } ?? free.first
                if let occurrence { claimed.insert(occurrence.id) }
            }
            let key = "\(pathKey(line.file.path))\nevent"
            let rank = ranks[key + line.fields.title, default: 0]
            ranks[key + line.fields.title] = rank + 1
            let id = line.fields.id ?? occurrence?.id ?? TaskID.derived(path: key, title: line.fields.title, rank: rank)
            written.append(Event(line, on: day, id: id, occurrence: occurrence, dayStarts: dayStarts))
        }
    }

    /// Those that touch any of the days and are not cancelled, in order of their start.
    package func events(in days: ClosedRange<Day>) -> [Event] {
        let computed = series.flatMap { unwritten(of: $0, in: days.lowerBound - 1...days.upperBound) }
        return (written + computed + calendarEvents(days)).filter { $0.days.overlaps(days) && !$0.isCancelled }
            .sorted {
                ($0.days.lowerBound, $0.span?.lowerBound ?? .min) < ($1.days.lowerBound, $1.span?.lowerBound ?? .min)
            }
    }

    package func unwritten(of series: Series, in days: ClosedRange<Day>) -> some Sequence<Event> {
        series.occurrences(in: days).lazy.filter { !claimed.contains($0.id) }.map {
            Event($0.line, on: $0.day, id: $0.id, occurrence: $0, isComputed: true, dayStarts: dayStarts)
        }
    }

    /// The one with this id, even if it is cancelled. Where it has moved, that is the line that it moved to.
    package subscript(id: String) -> Event? {
        let lines = written.filter { $0.id == id }
        if let event = lines.first(where: { !$0.isCancelled }) ?? lines.first { return event }
        guard let (routine, date) = Occurrence.parts(ofID: id) else { return nil }
        guard let series = series.first(where: { $0.routine.id == routine }) else {
            return calendarEvents(date...date).first { $0.id == id }
        }
        return unwritten(of: series, in: date - 2...date + 2).first { $0.id == id }
    }
}

extension [Event] {
    /// Those that share time with `span`, apart from the one with this id.
    package func overlapping(_ span: Range<Int>?, except id: String? = nil) -> [Event] {
        guard let span else { return [] }
        return filter {
            $0.id != id && $0.span.map { $0.overlaps(span) || (span.isEmpty && $0.contains(span.lowerBound)) } == true
        }
    }
}
