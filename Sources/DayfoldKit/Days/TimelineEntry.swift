import DayfoldModel

/// An entry on a day's timeline.
@nonexhaustive public enum TimelineEntry: Sendable {
    /// An event, with the other events whose times it overlaps.
    case event(Event, overlaps: [Event])
    /// A task and its time, with the events that it overlaps if it is open.
    case task(DayRow, TimeRange, overlaps: [Event])
    /// A pinned block, with the events that it overlaps.
    case block(PinnedBlock, overlaps: [Event])
    /// The current time.
    case now(ClockTime)
}

extension DayOverview {
    /// The events, timed tasks and pinned blocks by their start. If any of today's has a time, the current time is among them.
    public var timeline: [TimelineEntry] {
        let timetable = plan.timetable
        var entries: [(start: Int, entry: TimelineEntry)] = events.map { event in
            (event.span?.lowerBound ?? .min, .event(event, overlaps: events.overlapping(event.span, except: event.id)))
        }
        for row in rows where row.checkbox != .dropped && row.checkbox != .movedOn {
            guard let span = timetable.span(of: row.task), let timeRange = row.task.fields.timeRange else { continue }
            let overlaps = row.task.isOpen ? events.overlapping(span) : []
            entries.append((span.lowerBound, .task(row, timeRange, overlaps: overlaps)))
        }
        entries += blocks.map { ($0.span.lowerBound, .block($0, overlaps: events.overlapping($0.span))) }
        if isToday, entries.contains(where: { $0.start > .min }), let time = timetable.now.time {
            entries.append((timetable.now.wallSeconds, .now(time)))
        }
        return entries.sorted { $0.start < $1.start }.map(\.entry)
    }
}
