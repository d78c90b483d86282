/// A plan's tasks and events at one moment, from which the scheduler, free time and reminders are worked out.
package struct Timetable: Sendable {
    package let book: TaskBook
    package let events: EventBook
    /// To the minute.
    package let now: Moment
    /// On the user's wall clock.
    let deadline: @Sendable (PlanTask) -> Moment?
    /// With what a running timer has counted.
    let spent: @Sendable (PlanTask) -> Amount

    package init(
        _ book: TaskBook, events: EventBook, now: Moment, deadline: @escaping @Sendable (PlanTask) -> Moment?,
        spent: @escaping @Sendable (PlanTask) -> Amount
    ) {
        self.book = book
        self.events = events
        self.now = Moment(now.date, now.time?.wholeMinute)
        self.deadline = deadline
        self.spent = spent
    }

    var settings: Settings { book.settings }

    /// In seconds on the wall clock, as are all instants here.
    func instant(_ time: ClockTime, during day: Day) -> Int {
        Moment(at: time, during: day, startingAt: settings.dayStarts).wall
    }

    func end(of day: Day) -> Int { instant(settings.dayStarts, during: day + 1) }

    /// A deadline with no time is the end of its day.
    func dueInstant(of task: PlanTask) -> Int? {
        deadline(task).map { $0.time == nil ? end(of: $0.date) - 1 : $0.wall }
    }

    package func isOverdue(_ task: PlanTask) -> Bool {
        book.isPending(task) && dueInstant(of: task).map { $0 < now.wall } == true
    }

    /// The time that a timed task takes up on its day.
    package func span(of task: PlanTask) -> Range<Int>? {
        task.place.day.flatMap {
            task.fields.window?.span(
                during: $0...$0, startingAt: settings.dayStarts, lasting: task.fields.estimate ?? .zero)
        }
    }

    /// What its estimate has left, in minutes.
    package func remaining(of task: PlanTask) -> Int? {
        task.fields.estimate.map { max(0, $0.rounded - spent(task).rounded) }
    }

    /// In minutes: what events leave of a region from now on, and what its open tasks are expected to take.
    package func load(of region: Region, on day: Day, rows: [DayRow]) -> (free: Int, planned: Int)? {
        guard let whole = settings.span(of: region, on: day), whole.upperBound > now.wall else { return nil }
        var (free, position) = (0, max(whole.lowerBound, now.wall))
        for span in events.events(in: day...day).compactMap(\.span).sorted(by: { $0.lowerBound < $1.lowerBound }) {
            free += max(0, min(span.lowerBound, whole.upperBound) - position)
            position = max(position, span.upperBound)
        }
        let open = rows.filter { $0.slot.region == region && $0.task.isOpen }.map(\.task)
        let planned = open.reduce(0) { $0 + (remaining(of: $1) ?? (span(of: $1)?.count ?? 0) / 60) }
        return ((free + max(0, whole.upperBound - position)) / 60, planned)
    }
}
