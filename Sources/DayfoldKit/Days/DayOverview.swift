import DayfoldFormat
import DayfoldModel
import DayfoldSupport
import DayfoldSystem

/// The tasks, events, deadlines, habits and countdowns of one day.
public struct DayOverview: Sendable {
    /// The time that is left in a region, against the time that its open tasks need.
    public struct Workload: Equatable, Sendable {
        /// Morning, Afternoon or Evening.
        public let region: Region
        /// The minutes that events leave free in the rest of the region.
        public let freeMinutes: Int
        /// The minutes that the region's open tasks are expected to take.
        public let plannedMinutes: Int
    }

    private static let maxCountdowns = 3

    /// The day of the plan.
    public let date: Day
    /// The region of the current time, or nil unless the day is today.
    public let currentRegion: Region?
    /// The period that makes this a day away, if there is one.
    public let away: AwayPeriod?
    /// The day's tasks in display order, without those that are waiting.
    public let rows: [DayRow]
    /// The number of the day's tasks that are left out because they are waiting.
    public let waitingCount: Int
    /// The events that cover the day.
    public let events: [Event]
    /// The task to do now, or nil unless the day is today.
    public let suggestion: NextTaskSuggestion?
    /// The open tasks that are due on the day, earliest first. For today, it includes overdue tasks.
    public let dueTasks: [PlanTask]
    /// The day's pinned blocks, apart from those of closed tasks.
    public let blocks: [PinnedBlock]
    /// The tasks that have to be worked on today for a later deadline, and are not among `rows`. Other days have none.
    public let pressingTasks: [PlanTask]
    /// The other Must-Dos and started tasks of the Backlog that are unfinished. Only today has any.
    public let leftovers: [PlanTask]
    /// The tasks whose deadlines the schedule does not meet, earliest first. Only today has any.
    public let tasksAtRisk: [PlanTask]
    /// The habits that are scheduled or logged on the day.
    public var habits: [HabitStatus] { habitResults.value.statuses }
    /// The share of the day's habits that are done.
    public var score: DayScore { habitResults.value.score }
    /// The three nearest upcoming countdowns.
    public let countdowns: [CountdownRow]
    /// The Backlog as it is today.
    public let backlog: BacklogOverview
    let plan: PlanSnapshot
    /// `rows` and those that the context hides, which still take up room and time.
    private let unnarrowedRows: [DayRow]
    /// Streaks can go back for years, so they are computed while the rest of the day is prepared and drawn.
    private let habitResults: ComputedOnce<(statuses: [HabitStatus], score: DayScore)>

    package init(_ plan: PlanSnapshot, on date: Day, region: Region? = nil) {
        habitResults = ComputedOnce {
            let records = plan.trackedHabits
            let shown = records.filter { $0.isScheduled(on: date) || $0.log(on: date).isLogged }
            let score = DayScore(records, on: date, threshold: plan.settings.dayScoreThreshold)
            return (shown.map { HabitStatus($0, on: date, in: plan) }, score)
        }
        habitResults.startInBackground()
        let isToday = date == plan.today
        self.plan = plan
        self.date = date
        away = plan.awayPeriod(on: date)
        currentRegion = isToday ? plan.now.time.map(plan.settings.region(at:)) : nil
        suggestion = isToday ? plan.nextTaskReport.suggestion : nil

        let allRows = plan.tasks.rows(on: date).filter { region == nil || $0.slot.region == region }
        let isVisible = plan.visibilityTest()
        unnarrowedRows = allRows.filter { $0.checkbox == .movedOn || !plan.tasks.isWaiting($0.task) }
        rows = unnarrowedRows.filter { isVisible($0.task) }
        waitingCount = allRows.count { isVisible($0.task) } - rows.count
        events = plan.events.events(in: date...date)
        dueTasks = plan.tasksDue(on: date).filter(isVisible)
        backlog = plan.backlog()
        blocks = plan.pinnedBlocks(in: date...date).filter { $0.isActive && $0.task.map(isVisible) != false }

        let outlook = isToday ? plan.outlook : Outlook()
        var shownIDs = Set(allRows.map(\.task.id) + dueTasks.map(\.id))
        func notShownYet(_ tasks: [PlanTask]) -> [PlanTask] {
            tasks.filter { isVisible($0) && shownIDs.insert($0.id).inserted }
        }
        pressingTasks = notShownYet(outlook.pressingTasks)
        leftovers = notShownYet(isToday ? plan.unfinishedTasks : [])
        tasksAtRisk = outlook.tasksAtRisk.filter(isVisible)

        let lists = CountdownLists(plan.countdownsFile.countdowns, on: isToday ? plan.now.date : date)
        countdowns = Array(lists.upcoming.prefix(Self.maxCountdowns))
    }

    /// Returns the tasks of one region.
    public func rows(in region: Region) -> [DayRow] { rows.filter { $0.slot.region == region } }

    /// Returns the tasks of one bucket of a region.
    public func rows(in slot: Slot) -> [DayRow] { rows.filter { $0.slot == slot } }

    /// Returns the progress of a region, or of the whole day for nil.
    public func progress(in region: Region? = nil) -> DayProgress { DayProgress(region.map(rows(in:)) ?? rows) }

    /// The workload of each region that has hours and is not over yet.
    public var workloads: [Workload] {
        Region.timed.compactMap { region in
            plan.timetable.workload(of: region, on: date, rows: unnarrowedRows).map {
                Workload(region: region, freeMinutes: $0.free, plannedMinutes: $0.planned)
            }
        }
    }

    /// The free minutes in the rest of the day, and those that all of its open tasks and pinned blocks need.
    public var load: (freeMinutes: Int, plannedMinutes: Int) {
        let (free, planned) = plan.timetable.workload(on: date, rows: unnarrowedRows)
        return (free, isPast ? 0 : planned)
    }

    /// Returns by how many minutes a region's open tasks exceed the time that it has left, or else zero.
    package func excessMinutes(in region: Region) -> Int {
        workloads.first { $0.region == region }.map { max(0, $0.plannedMinutes - $0.freeMinutes) } ?? 0
    }

    /// Returns whether a region has more open tasks than one of its limits allows. A past day has no limits.
    package func isOverLimit(in region: Region) -> Bool {
        !isPast && Slot.all.contains { $0.region == region && openCount(in: $0) > limit(of: $0) ?? .max }
    }

    package var isToday: Bool { date == plan.today }
    package var isPast: Bool { date < plan.today }

    /// The tasks of `dueTasks` that are not among the day's rows.
    package var dueElsewhere: [PlanTask] {
        let shownIDs = Set(rows.map(\.task.id))
        return dueTasks.filter { !shownIDs.contains($0.id) }
    }

    /// Whether the day has no task, not even one that the context hides.
    package var isUnplanned: Bool { unnarrowedRows.isEmpty }

    /// Returns text such as `2 outside the context` for the tasks of some slots, or nil if the context hides none.
    package func hiddenText(where isCounted: (Slot) -> Bool) -> String? {
        let count = unnarrowedRows.count { isCounted($0.slot) } - rows.count { isCounted($0.slot) }
        return count == 0 ? nil : "\(count) outside the context"
    }

    /// Returns the number of tasks that count toward a slot's limit.
    package func openCount(in slot: Slot) -> Int {
        unnarrowedRows.count { $0.slot == slot && ($0.checkbox == .open || $0.checkbox == .started) }
    }

    /// Returns nil for Anytime, which has no limit.
    package func limit(of slot: Slot) -> Int? { slot.bucket.map(plan.settings.limit(for:)) }

    package func isFull(_ slot: Slot) -> Bool { openCount(in: slot) >= (limit(of: slot) ?? .max) }

    /// Returns whether a task in the slot must wait for the region's Must-Do.
    package func isLocked(_ slot: Slot) -> Bool {
        rows(in: slot).contains { plan.tasks.lockingMustDo(for: $0.task) != nil }
    }

    /// Returns whether a region has no Must-Do, and could still be given one.
    package func needsMustDo(in region: Region) -> Bool {
        plan.timetable.remainingRegions(on: date).contains(region) && away == nil
            && !unnarrowedRows.contains { $0.slot == Slot(region, .mustDo) }
    }
}

extension PlanSnapshot {
    /// Returns the overview of a day, which is today by default. With a region, its rows are only that region's.
    public func overview(of day: DayInput? = nil, region: Region? = nil) throws(PlanError) -> DayOverview {
        DayOverview(self, on: try self.day(day), region: region)
    }

    fileprivate func tasksDue(on day: Day) -> [PlanTask] {
        guard day >= today else { return [] }
        let timetable = timetable
        var found: [(deadline: PlanDateTime, task: PlanTask)] = []
        for task in tasks.openTasksWithDeadlines where tasks.isPending(task) && !task.isDormant {
            guard let deadline = deadline(of: task) else { continue }
            let isDue = deadline.planDay(dayStarts: settings.dayStarts) == day
            if isDue || (day == today && timetable.isOverdue(task)) { found.append((deadline, task)) }
        }
        return found.sorted { $0.deadline < $1.deadline }.map(\.task)
    }
}

extension DayOverview {
    /// Text such as `Today: 4h planned, 2h left`.
    package var loadText: String {
        let (free, planned) = load
        let balance = Amount(abs(free - planned)).formattedDuration + (planned > free ? " over" : " left")
        return "\(plan.name(of: date).sentenceCased): \(Amount(planned).formattedDuration) planned, \(balance)"
    }
}

extension DayOverview: JSONValue {
    package var json: JSON {
        let progress = progress()
        let eventsJSON = events.map { plan.json(of: $0, among: events) }
        let regions = workloads.map {
            JSON(["region": $0.region.rawValue, "free": $0.freeMinutes, "planned": $0.plannedMinutes])
        }
        return JSON([
            "date": date, "tasks": rows.map { plan.json(of: $0.task) }, "events": eventsJSON, "habits": habits,
            "day_score": score.percent, "non_zero": score.isNonZero, "backlog": backlog.count,
            "progress": JSON(["done": progress.done, "total": progress.total]), "waiting": waitingCount,
            "overdue": dueTasks.filter(plan.isOverdue).map(plan.json(of:)), "countdowns": countdowns,
            "now": suggestion?.task.map(plan.json(of:)), "regions": regions,
            "away": away, "load": JSON(["free": load.freeMinutes, "planned": load.plannedMinutes]), "blocks": blocks,
            "pressing": pressingTasks.map(plan.json(of:)), "leftovers": leftovers.map(plan.json(of:)),
            "at_risk": tasksAtRisk.map(plan.json(of:)),
        ])
    }
}
