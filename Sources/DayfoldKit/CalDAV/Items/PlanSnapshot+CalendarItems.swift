import DayfoldModel

/// Which items CalDAV apps are shown, and how a key finds its item again.
extension PlanSnapshot {
    /// Finished tasks stay listed for this many days.
    static let daysListedAfterFinishing = 30
    /// The occurrences of a routine of tasks are listed this many days ahead, so that their alarms ring on a phone that
    /// cannot reach the server. The next one is always listed.
    private static let daysOfOccurrences = 7

    /// Events are listed from the start of last year on.
    var firstListedDay: Day { Day(year: today.components.year - 1, month: 1, day: 1) ?? today }

    var listedTasks: [CalendarItem] {
        let lastDay = min(today + Self.daysOfOccurrences, Day.all.upperBound)
        let next = tasks.series.flatMap { series in
            tasks.upcomingTasks(of: series, limit: 1).filter { $0.place.day ?? today > lastDay && $0.isComputed }
        }
        let open = tasks.openTasks.filter(tasks.isPending) + tasks.computedTasks(in: today...lastDay) + next
        let finished = tasks.finishedTasks(
            in: today - Self.daysListedAfterFinishing...Day.all.upperBound, mentioning: [])
        return (open + finished).removingDuplicates(by: \.id).flatMap { task -> [CalendarItem] in
            // An app that has no subtasks shows them as tasks, which is of use only while they can be worked on.
            guard task.isOpen, !task.isDormant else { return [.task(task)] }
            let shown = task.subtasks.indices.filter { task.subtasks[$0].checkbox != .dropped }
            return [.task(task)] + shown.map { .subtask($0, of: task) }
        }
    }

    /// A tick cannot stand for a measurement, for staying under a maximum, or for a share of a weekly total of time.
    var listedHabits: [CalendarItem] {
        habits().filter { status in
            let needsAmount =
                status.habit.type == .measurement || (status.habit.type == .time && status.terms.per != nil)
            return status.isScheduled && !status.log.isSkipped && status.terms.maximum == nil && !needsAmount
        }.map(CalendarItem.habit)
    }

    /// The events of read-only calendars are left out, since a phone can get them from where they come.
    var listedEvents: [CalendarItem] {
        let written = events.writtenEvents.filter { !$0.isCancelled }
        let firstLines = Dictionary(written.map { ($0.id, $0.line) }) { first, _ in first }
        let underEarlierTerms = events.series.flatMap { series -> [Event] in
            let end = series.routine.firstDayOfCurrentTiming
            let start = today - Self.daysListedAfterFinishing
            return start < end ? Array(events.computedEvents(of: series, in: start...end - 1)) : []
        }
        let singles = (written + underEarlierTerms).filter { $0.days.upperBound >= firstListedDay && !isInSeries($0) }
        var items = singles.map { CalendarItem.event($0, isCopy: firstLines[$0.id] ?? $0.line != $0.line) }
        items += events.series.filter { firstEvent(of: $0) != nil }.map(CalendarItem.series)
        let blocks = pinnedBlocks(in: today - Self.daysListedAfterFinishing...Day.all.upperBound)
        items += blocks.filter { $0.isActive || $0.span.upperBound <= now.wallSeconds }.map(CalendarItem.block)
        return items + savedCountdowns.map(CalendarItem.countdown)
    }

    /// Returns the first day from which a routine of events is served as one repeating resource.
    func firstDay(of series: RoutineSeries) -> Day {
        max(series.routine.firstDayOfCurrentTiming, series.routine.timing.since ?? firstListedDay)
    }

    /// Returns the first occurrence of that resource as the routine gives it, whether or not it has a line.
    func firstEvent(of series: RoutineSeries) -> Event? {
        series.firstOccurrence(onOrAfter: firstDay(of: series)).map { Event($0, dayStarts: settings.dayStarts) }
    }

    /// Returns whether an event is an instance of its routine's repeating resource.
    func isInSeries(_ event: Event) -> Bool {
        guard let occurrence = event.occurrence, occurrence.date >= firstDay(of: occurrence.series) else {
            return false
        }
        return occurrence.series.occurrences(in: occurrence.day...occurrence.day).contains { $0.id == occurrence.id }
    }

    /// Returns the item with a key, even if it is no longer listed. An app that has been offline may still change it.
    func calendarItem(withKey key: String) -> CalendarItem? {
        let id = String(key.prefix { $0 != "." })
        let dated = Occurrence.components(ofID: id)
        let candidates: [CalendarItem]
        switch key.dropFirst(id.count).prefix(while: { $0 != "-" }) {
        case "": return tasks[id].map(CalendarItem.task)
        case ".sub":
            guard let task = tasks[id] else { return nil }
            return CalendarItem.subtaskKeys(of: task).firstIndex(of: key).map { .subtask($0, of: task) }
        case ".event": return events[id].flatMap { $0.isReadOnly || isInSeries($0) ? nil : .event($0) }
        case ".copy": candidates = dated.map { eventItems(withID: $0.routineID, on: $0.date) } ?? []
        case ".routine":
            candidates = events.series.filter { $0.routine.id == id && firstEvent(of: $0) != nil }.map { .series($0) }
        case ".habit":
            candidates = dated.flatMap { $0.date <= today ? habits(on: $0.date) : nil }?.map { .habit($0) } ?? []
        case ".block": candidates = dated.map { pinnedBlocks(in: $0.date...$0.date) }?.map { .block($0) } ?? []
        case ".countdown": candidates = savedCountdowns.map { .countdown($0) }
        default: return nil
        }
        return candidates.first { $0.key == key }
    }

    /// Returns the items for the lines of one day that have an id.
    func eventItems(withID id: String, on day: Day) -> [CalendarItem] {
        events.writtenEvents(from: day).filter {
            $0.id == id && $0.days.lowerBound == day && $0.line.fields.checkbox != .movedOn
        }
        .map { .event($0, isCopy: events[id]?.line != $0.line) }
    }
}
