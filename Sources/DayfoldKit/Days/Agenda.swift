import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// The events, tasks and deadlines of a range of days.
public struct Agenda: Sendable {
    /// An event, a task or a pinned block, with the events whose times it overlaps.
    @nonexhaustive public enum Item: Sendable {
        /// An event that covers the day.
        case event(Event, overlaps: [Event])
        /// A task that is planned for the day.
        case task(DayRow, overlaps: [Event])
        /// A block that is pinned on the day.
        case block(PinnedBlock, overlaps: [Event])
    }

    /// One day of an agenda.
    public struct Entry: Sendable {
        /// The day of the plan.
        public let date: Day
        /// All-day events, then timed events and tasks by their start, and then the other tasks in display order.
        public let items: [Item]
        /// The open tasks that are due on this day, but are planned for another day or are in the Backlog.
        public let dueTasks: [PlanTask]
    }

    /// The days that were asked for.
    public let days: ClosedRange<Day>
    /// The days that have an item or a deadline, in order.
    public let entries: [Entry]
    /// The away periods that overlap the days, in order.
    public let awayPeriods: [AwayPeriod]
}

extension PlanSnapshot {
    /// Returns the agenda of some days.
    public func agenda(for days: ClosedRange<Day>) -> Agenda {
        let days = days.clamped(to: Day.all)
        let isVisible = visibilityTest()
        let rowsByDay = tasks.rowsByDay(in: days).mapValues { $0.filter { isVisible($0.task) } }
        let dueTasksByDay = tasksDueOnAnotherDay(in: days).mapValues { $0.filter(isVisible) }
        var eventsByDay: [Day: [Event]] = [:]
        for event in events.events(in: days) {
            for day in event.days.clamped(to: days) { eventsByDay[day, default: []].append(event) }
        }
        let blocks = pinnedBlocks(in: days).filter { $0.isActive && $0.task.map(isVisible) != false }
        let blocksByDay = Dictionary(grouping: blocks, by: \.day)
        let busyDays = Set(rowsByDay.keys).union(eventsByDay.keys).union(dueTasksByDay.keys).union(blocksByDay.keys)
        let entries = busyDays.sorted().map { day in
            let items = agendaItems(
                on: day, events: eventsByDay[day] ?? [], rows: rowsByDay[day] ?? [], blocks: blocksByDay[day] ?? [])
            return Agenda.Entry(date: day, items: items, dueTasks: dueTasksByDay[day] ?? [])
        }
        return Agenda(
            days: days, entries: entries.filter { !$0.items.isEmpty || !$0.dueTasks.isEmpty },
            awayPeriods: awayPeriods.filter { $0.days.overlaps(days) })
    }

    private func tasksDueOnAnotherDay(in days: ClosedRange<Day>) -> [Day: [PlanTask]] {
        var tasksByDay: [Day: [PlanTask]] = [:]
        for task in tasks.openTasksWithDeadlines where tasks.isPending(task) {
            guard let day = deadline(of: task)?.planDay(dayStarts: settings.dayStarts) else { continue }
            if days.contains(day), day != tasks.day(of: task) { tasksByDay[day, default: []].append(task) }
        }
        return tasksByDay
    }

    private func agendaItems(on day: Day, events: [Event], rows: [DayRow], blocks: [PinnedBlock]) -> [Agenda.Item] {
        let timetable = timetable
        var items: [(start: Int, item: Agenda.Item)] = events.map { event in
            (event.span?.lowerBound ?? .min, .event(event, overlaps: events.overlapping(event.span, except: event.id)))
        }
        for row in rows where row.checkbox != .dropped && !tasks.isWaiting(row.task) {
            // A task that has been planned again appears only on its new day.
            if let plannedDay = row.task.place.day, plannedDay != day { continue }
            let start = row.task.fields.timeRange.map {
                PlanDateTime(at: $0.start, during: day, dayStarts: settings.dayStarts).wallSeconds
            }
            let overlaps = row.task.isOpen ? events.overlapping(timetable.span(of: row.task)) : []
            items.append((start ?? .max, .task(row, overlaps: overlaps)))
        }
        items += blocks.map { ($0.span.lowerBound, .block($0, overlaps: events.overlapping($0.span))) }
        return items.sorted { $0.start < $1.start }.map(\.item)
    }
}

// MARK: Parsing the range

extension PlanSnapshot {
    private static let maxAgendaDays = 36_600

    /// Parses a first and a last day, a period such as "next week", or one day, which starts a range of seven.
    package func parseAgendaDays(_ words: [String]) throws -> ClosedRange<Day> {
        let parsed = words.isEmpty ? nil : try phraseContext.parseRange(words: words)
        let days = parsed.map { $0.isOneDay ? week(from: $0.days.lowerBound) : $0.days } ?? week(from: today)
        guard days.count <= Self.maxAgendaDays else {
            throw PlanError("an agenda spans a hundred years at most", help: "ask for a part at a time")
        }
        return days
    }

    /// Parses `this`, `next`, `last` or any day, and returns that calendar week. Empty text means this week.
    package func parseWeek(_ text: String) throws -> ClosedRange<Day> {
        let isRelative = ["this", "next", "last"].contains(text.folded)
        let day = text.isEmpty ? today : try phraseContext.parseDays(isRelative ? text + " week" : text).lowerBound
        return day.weekRange(startingOn: settings.weekStarts)
    }

    /// Returns seven days, or fewer at the end of the calendar.
    package func week(from first: Day) -> ClosedRange<Day> { first...min(first + 6, Day.all.upperBound) }
}

// MARK: Output

extension Agenda.Item {
    package var event: Event? {
        if case .event(let event, _) = self { event } else { nil }
    }

    package var task: PlanTask? {
        if case .task(let row, _) = self { row.task } else { nil }
    }

    package var block: PinnedBlock? {
        if case .block(let block, _) = self { block } else { nil }
    }

    package var title: String { event?.title ?? task?.title ?? block?.title ?? "" }

    fileprivate func json(on date: Day) -> JSON {
        let range = (event?.line.fields ?? task?.fields)?.timeRange ?? block?.timeRange
        let kind = block != nil ? "block" : task != nil ? "task" : "event"
        let occurrence = event?.occurrence ?? task?.occurrence
        let overlaps =
            switch self {
            case .event(_, let events), .task(_, let events), .block(_, let events): events
            }
        return JSON([
            "date": date, "kind": kind, "title": title, "start": range?.start,
            "end": range?.end, "id": event?.id ?? task?.id ?? block?.task?.id, "status": task?.status.rawValue,
            "repeat": occurrence?.routine.timing.recurrence.description, "overlaps": overlaps.map(\.title),
        ])
    }
}

extension Agenda: JSONValue {
    /// Each day away comes first among its day's items, with the same keys as they have.
    package var json: JSON {
        let away = awayPeriods.flatMap { period in period.days.clamped(to: days).map { (date: $0, note: period.note) } }
        let awayItems = away.removingDuplicates(by: \.date).map { date, note in
            let json = JSON([
                "date": date, "kind": "away", "title": note ?? "Away", "start": nil, "end": nil, "id": nil,
                "status": nil, "repeat": nil, "overlaps": [String](),
            ])
            return (date: date, json: json)
        }
        let items = entries.flatMap { entry in entry.items.map { (date: entry.date, json: $0.json(on: entry.date)) } }
        return (awayItems + items).sorted { $0.date < $1.date }.map(\.json).json
    }
}
