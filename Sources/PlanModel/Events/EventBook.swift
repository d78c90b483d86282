/// Every event of a plan: those that are written, those that routines give, and those of its calendars.
package struct EventBook: Sendable {
    /// What some days' lines come to.
    private struct Lines: Sendable {
        var events: [Event] = []
        /// The ids of the occurrences that have one of them.
        var claimed: Set<String> = []
    }

    /// Questions about days no further back than this are answered without reading older lines.
    private static let recentDays = 14
    /// By how many days zones and late ends can move an event from its date.
    private static let margin = 5

    package let series: [Series]
    /// The events of the read-only calendars that touch some days.
    package var calendarEvents: @Sendable (ClosedRange<Day>) -> [Event] = { _ in [] }
    private let digests: [LineDigest]
    private let all, recent: Lazy<Lines>
    private let horizon: Day
    private let dayStarts: ClockTime

    /// `pathKey` is the form of a path that is hashed.
    package init(
        _ lines: DigestedLines, routines: [Routine], today: Day, settings: Settings,
        pathKey: @escaping @Sendable (String) -> String = { $0 }
    ) {
        let (dayStarts, floor) = (settings.dayStarts, today - Self.recentDays - Self.margin)
        let series = routines.filter { $0.kind == .event }.map { routine in
            // With no `since`, a rule that needs no start has always held.
            let needsStart = routine.terms.recurrence.countsFromStart || routine.count != nil
            return Series(
                routine, start: needsStart ? lines.start(of: routine, today: today) : Day.all.lowerBound,
                settings: settings)
        }
        (self.series, self.dayStarts, digests, horizon) = (series, dayStarts, lines.digests, today - Self.recentDays)
        all = Lazy {
            Self.settle(lines.digests.indices.map(lines.line), series: series, dayStarts: dayStarts, pathKey: pathKey)
        }
        recent = Lazy {
            // Whole days are taken, as a line's id depends on its neighbours.
            let days = Set(
                lines.digests.lazy.filter { line in
                    line.day ?? floor >= floor || line.ownDay.map { $0 >= floor } == true
                        || line.id.date.map { $0 >= floor } == true
                }.map(\.day))
            let positions = lines.digests.indices.filter { days.contains(lines.digests[$0].day) }
            return Self.settle(positions.map(lines.line), series: series, dayStarts: dayStarts, pathKey: pathKey)
        }
    }

    private static func settle(_ lines: [TaskLine], series: [Series], dayStarts: ClockTime, pathKey: (String) -> String)
        -> Lines
    {
        var settled = Lines(claimed: Set(lines.compactMap(\.fields.id)))
        let byTitle = Dictionary(grouping: series, by: \.routine.title.folded)
        for (line, own) in zip(lines, Event.ownIDs(of: lines, pathKey: pathKey)) {
            guard let day = line.file.day else { continue }
            var occurrence = line.fields.id.flatMap(Occurrence.parts).flatMap { routine, date in
                series.first { $0.routine.id == routine }?.occurrence(dated: date)
            }
            if line.fields.id == nil, let namesakes = byTitle[line.fields.title.folded] {
                let free = namesakes.flatMap { $0.occurrences(in: day...day) }.filter {
                    !settled.claimed.contains($0.id)
                }
                occurrence = free.first { $0.window == line.fields.window } ?? free.first
                if let occurrence { settled.claimed.insert(occurrence.id) }
            }
            let id = line.fields.id ?? occurrence?.id ?? own
            settled.events.append(Event(line, on: day, id: id, occurrence: occurrence, dayStarts: dayStarts))
        }
        return settled
    }

    /// Cancelled ones too.
    package var written: [Event] { all.value.events }

    package var isEmpty: Bool { digests.isEmpty }

    /// Those that last until this day or longer, cancelled ones too.
    package func written(from day: Day) -> [Event] { lines(from: day).events.filter { $0.days.upperBound >= day } }

    private func lines(from day: Day) -> Lines { (day >= horizon ? recent : all).value }

    /// Those that touch any of the days and are not cancelled, in order of their start.
    package func events(in days: ClosedRange<Day>) -> [Event] {
        let computed = series.flatMap { unwritten(of: $0, in: days.lowerBound - 1...days.upperBound) }
        return (lines(from: days.lowerBound).events + computed + calendarEvents(days)).filter {
            $0.days.overlaps(days) && !$0.isCancelled
        }
        .sorted {
            ($0.days.lowerBound, $0.span?.lowerBound ?? .min) < ($1.days.lowerBound, $1.span?.lowerBound ?? .min)
        }
    }

    package func unwritten(of series: Series, in days: ClosedRange<Day>) -> some Sequence<Event> {
        let claimed = lines(from: days.lowerBound).claimed
        return series.occurrences(in: days).lazy.filter { !claimed.contains($0.id) }.map { [dayStarts] in
            Event($0.line, on: $0.day, id: $0.id, occurrence: $0, isComputed: true, dayStarts: dayStarts)
        }
    }

    /// The one with this id, even if it is cancelled. Where it has moved, that is the line that it moved to.
    package subscript(id: String) -> Event? {
        let key = IDKey(id)
        guard key.date != nil || digests.contains(where: { $0.id == key }) else { return nil }
        let lines = lines(from: key.date ?? Day.all.lowerBound).events.filter { $0.id == id }
        if let event = lines.first(where: { !$0.isCancelled }) ?? lines.first { return event }
        guard let (routine, date) = Occurrence.parts(ofID: id) else { return nil }
        guard let series = series.first(where: { $0.routine.id == routine }) else {
            return calendarEvents(date...date).first { $0.id == id }
        }
        return unwritten(of: series, in: date - 2...date + 2).first { $0.id == id }
    }
}

extension Event {
    /// Each line's written id, or else the one that it derives from its file, its title and its rank among equal titles.
    static func ownIDs(of lines: [TaskLine], pathKey: (String) -> String) -> [String] {
        var ranks: [String: Int] = [:]
        return lines.map { line in
            let key = "\(pathKey(line.file.path))\nevent"
            let rank = ranks[key + line.fields.title, default: 0]
            ranks[key + line.fields.title] = rank + 1
            return line.fields.id ?? TaskID.derived(path: key, title: line.fields.title, rank: rank)
        }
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
