import PlanModel

/// One day as the dashboard shows it.
package struct DayView: Sendable, JSONValue {
    package struct Row: Sendable {
        package let task: PlanTask
        package let slot: Slot
        /// As it stands on this day: on a day that is over, what was left open has moved on.
        package let box: Box
    }

    package let date: Day
    /// Nil unless the day is today.
    package let currentRegion: Region?
    /// In the order of the screen.
    package let rows: [Row]
    /// Tasks of this day that `wait:` keeps out of the way.
    package let waiting: Int
    package let events: [Event]
    /// Today's deadlines and missed ones, earliest first.
    package let due: [PlanTask]
    package let habits: [HabitView]
    package let score: DayScore
    /// The nearest ones.
    package let countdowns: [CountdownRow]
    package let backlog: BacklogView
    private let plan: Plan

    /// With a `region`, only its tasks.
    package init(_ plan: Plan, on date: Day, region: Region? = nil) {
        self.plan = plan
        self.date = date
        let book = plan.book
        let isToday = date == plan.today
        currentRegion = isToday ? plan.now.time.map(plan.settings.region(at:)) : nil

        let all =
            (date < plan.today
            ? Self.history(of: date, in: book)
            : book.tasks(on: date).map { Row(task: $0, slot: $0.place.slot ?? .anytime, box: $0.fields.box) })
            .filter { region == nil || $0.slot.region == region }
        rows = all.filter { $0.box == .movedOn || !book.isWaiting($0.task) }
        waiting = all.count - rows.count

        func start(_ event: Event) -> Int {
            event.days.lowerBound == date ? event.window?.start.seconds(after: plan.settings.dayStarts) ?? -1 : -1
        }
        events = plan.pages.flatMap(\.events).filter { $0.days.contains(date) && !$0.isCancelled }.sorted {
            start($0) < start($1)
        }

        let deadlines = book.tasks.compactMap { task in
            date >= plan.today && book.isPending(task) ? plan.deadline(of: task).map { ($0, task) } : nil
        }
        due = deadlines.filter { deadline, task in
            deadline.day(startingAt: plan.settings.dayStarts) == date || (isToday && plan.isOverdue(task))
        }.sorted { $0.0 < $1.0 }.map(\.1)

        let records = plan.habitRecords
        habits = records.filter { $0.isScheduled(on: date) || $0.log(on: date).isLogged }.map {
            HabitView($0, on: date, today: plan.today)
        }
        score = DayScore(records, on: date, threshold: plan.settings.dayScore)
        countdowns = Array(
            CountdownLists(plan.countdownsFile.countdowns, on: isToday ? plan.now.date : date).upcoming.prefix(3))
        backlog = BacklogView(plan)
    }

    /// Every line that the day has, whatever became of its task.
    private static func history(of date: Day, in book: TaskBook) -> [Row] {
        var found: [(line: Int, row: Row)] = []
        for task in book.tasks {
            guard
                let line = task.line.file.day == date
                    ? task.line : task.kin.first(where: { $0.line.file.day == date })?.line
            else { continue }
            let box = task.place.day == date ? task.fields.box : line.fields.box == .dropped ? .dropped : .movedOn
            found.append((line.index, Row(task: task, slot: line.slot, box: box)))
        }
        return Slot.all.flatMap { slot in found.filter { $0.row.slot == slot }.sorted { $0.line < $1.line }.map(\.row) }
    }

    /// Dropped tasks count for nothing.
    package func progress(in region: Region? = nil) -> (done: Int, total: Int) {
        let counted = rows.filter { (region == nil || $0.slot.region == region) && $0.box != .dropped }
        return (counted.count { $0.box == .done }, counted.count)
    }

    /// How many tasks take up room in a slot.
    package func openCount(in slot: Slot) -> Int {
        rows.count { $0.slot == slot && ($0.box == .open || $0.box == .started) }
    }

    package var json: JSON {
        let events = events.map { JSON(["title": $0.title, "start": $0.window?.start, "end": $0.window?.end]) }
        return JSON([
            "date": date, "tasks": rows.map { plan.json(of: $0.task) }, "events": events, "habits": habits,
            "day_score": score.percent, "non_zero": score.isNonZero, "backlog": backlog.count,
            "progress": JSON(["done": progress().done, "total": progress().total]), "waiting": waiting,
            "overdue": due.filter(plan.isOverdue).map(plan.json(of:)), "countdowns": countdowns,
        ])
    }
}
