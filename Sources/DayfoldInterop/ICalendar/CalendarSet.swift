import DayfoldModel

/// The plan's read-only calendars. Their events are computed only for the days that are asked for.
package struct CalendarSet: Sendable {
    /// Every diagnostic is a warning, because a broken calendar must not block the plan.
    package let diagnostics: [Diagnostic]
    private let series: [CalendarSeries]
    private let context: ImportContext

    /// The text of each file must not be in UTF-16.
    package init(_ files: [(path: String, text: [UInt8])], in context: ImportContext) {
        var reader = CalendarReader(context)
        var series: [CalendarSeries] = []
        for (path, text) in files {
            var entries: [CalendarEntry] = []
            for calendar in reader.parseCalendars(in: SourceText(name: path, bytes: text)) {
                reader.enter(calendar)
                for component in calendar.children where component.isEvent {
                    do { entries.append(try CalendarEntry(component, reader: &reader)) } catch {
                        reader.diagnostics.append(error)
                    }
                }
            }
            series += CalendarSeries.group(entries, in: context)
        }
        self.series = series
        self.context = context
        diagnostics = reader.diagnostics.map {
            Diagnostic(file: $0.file, line: $0.line, severity: .warning, reason: $0.reason)
        }
    }

    /// An event that is in several calendars is returned once.
    package func events(in days: ClosedRange<Day>) -> [Event] {
        eventsWithDuplicates(in: days).removingDuplicates(by: \.id)
    }

    /// Two copies of an event may end on different days, so which of them counts depends on the days that are asked for.
    package func eventsWithDuplicates(in days: ClosedRange<Day>) -> [Event] {
        let walls = PlanDateTime(days.lowerBound).wallSeconds...PlanDateTime(days.upperBound + 1).wallSeconds
        return series.flatMap { $0.instances(near: walls, in: context) }.compactMap { instance in
            guard instance.start.date <= days.upperBound + 1, (instance.end ?? instance.start).date >= days.lowerBound,
                let event = makeEvent(instance)
            else { return nil }
            return event.days.overlaps(days) ? event : nil
        }
    }

    private func makeEvent(_ instance: CalendarInstance) -> Event? {
        var item = instance.item(in: context)
        item.fields.title = item.fields.title.asTitle
        item.fields.location = item.fields.location?.asTitle
        guard let day = item.day, Day.all.contains(day) else { return nil }
        let line = TaskLine(
            file: PlanFile(path: item.location.file, kind: .day(day)), index: item.location.line - 1, slot: .anytime,
            fields: item.fields, notes: item.body.map(\.printable), subtasks: [])
        // Without a UID, two instances are the same event only if they also end together.
        let identity = instance.entry.uid.isEmpty ? instance.end?.description ?? "" : instance.entry.uid
        let key = TaskID.derived(path: identity, title: item.fields.title, rank: instance.start.wallSeconds)
        return Event(
            calendarLine: line, on: day, idPrefix: key, isFree: instance.entry.isFree,
            dayStarts: context.settings.dayStarts)
    }
}
