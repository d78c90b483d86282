import DayfoldModel

/// A summary of what was planned and done in a day, a week, a month or a year, up to today.
public struct Review: Sendable {
    /// One day's completion rate and Day Score.
    package struct DayLine: Sendable {
        package let day: Day
        package let tasks: CompletionRate
        /// This is nil if no habit was due.
        package let score: DayScore?
    }

    /// A Must-Do of one day, and what became of it.
    struct MustDo: Sendable {
        /// An unfinished Must-Do is `open` today, and `carried` on an earlier day.
        enum Status: String {
            case kept, late, open, carried
        }

        let day: Day
        let task: PlanTask
        let status: Status
    }

    /// A task that was done in the period, and when.
    struct FinishedTask: Sendable {
        let day: Day
        let time: ClockTime?
        /// The region of its `done:` time, which need not be the one that it was planned for.
        let region: Region?
        let task: PlanTask
    }

    /// The totals of one category, or with a nil name, of the tasks that have none.
    package struct CategoryLine: Sendable {
        package let name: String?
        /// The number of finished tasks and done habit days.
        package var done = 0
        package var minutes = Amount.zero
    }

    /// The time that was spent on one task, or on the lines of the time log that have one title and no task.
    struct TimeLine: Sendable {
        let title: String
        let task: PlanTask?
        /// The minutes by the categories of the lines that they come from.
        var parts: [(categories: Set<String>, minutes: Amount)]

        var minutes: Amount { parts.reduce(.zero) { $0 + $1.minutes } }
    }

    /// One habit's totals for the period.
    struct HabitLine: Sendable {
        let habit: Habit
        let trend: Trend
        let doneDays: Int
        /// The sum of the amounts, or the last reading of a measurement.
        let total: Amount

        var sum: Amount? { habit.type == .measurement ? nil : total }
        var minutes: Amount { habit.type == .time ? total : .zero }
    }

    /// The days that the review covers.
    public let period: ReportPeriod
    /// The day on which the review was made.
    let today: Day
    /// The completion rate of the planned tasks. A review of several days leaves out today, which is not over.
    public let tasks: Trend
    /// The share of the days that were Non-Zero.
    public let nonZeroDays: Trend
    package let days: [DayLine]
    let mustDos: [MustDo]
    let finished: [FinishedTask]
    /// What time was spent on in this period, longest first.
    let timeSpent: [TimeLine]
    /// The tasks that are still open after two or more earlier days, most often carried first.
    public let carried: [PlanTask]
    let habits: [HabitLine]
    let achievements: [(day: Day, achievement: Achievement)]

    init(_ plan: PlanSnapshot, of period: ReportPeriod) {
        let history = plan.activityHistory
        let elapsed = period.days.filter { $0 <= plan.today }
        let planned = history.tasks.plannedRows(in: period.previousDays.lowerBound...period.days.upperBound)
        self.period = period
        today = plan.today
        tasks = Trend(period, rate: (period.unit == .day ? planned : planned.ended(before: plan.today)).rate)
        nonZeroDays = Trend(period, rate: history.scores.completionSeries.rate)
        days = elapsed.map { day in
            DayLine(
                day: day, tasks: planned.rate(in: day...day),
                score: history.scores[day].flatMap { $0.dueCount > 0 ? $0 : nil })
        }
        mustDos = elapsed.flatMap { Self.mustDos(among: planned[$0, default: []], on: $0, in: plan) }
        let finishedByDay = history.tasks.finishedTasks(in: period.days)
        finished = elapsed.flatMap { Self.ordered(finishedByDay[$0, default: []], on: $0, settings: plan.settings) }
        timeSpent = Self.timeSpent(on: period.days.clamped(to: Day.all.lowerBound...plan.today), in: plan)
        carried = Self.carriedTasks(in: plan, planned: elapsed.flatMap { planned[$0, default: []] }, during: period)
        habits = Self.habitLines(in: history, period: period, elapsed: elapsed)
        achievements = history.achievements.flatMap { achievement in
            achievement.earnedDays.filter(period.days.contains).map { (day: $0, achievement: achievement) }
        }.sorted { $0.day < $1.day }
    }

    private static func mustDos(among rows: [DayRow], on day: Day, in plan: PlanSnapshot) -> [MustDo] {
        rows.filter { $0.slot.bucket == .mustDo && $0.checkbox != .dropped }.map { row in
            guard let finishedOn = plan.tasks.finishingDay(of: row.task) else {
                return MustDo(day: day, task: row.task, status: day == plan.today ? .open : .carried)
            }
            return MustDo(day: day, task: row.task, status: finishedOn <= day ? .kept : .late)
        }
    }

    /// Sorts one day's finished tasks by their time. Tasks without a time come last.
    private static func ordered(_ tasks: [PlanTask], on day: Day, settings: Settings) -> [FinishedTask] {
        func order(_ item: FinishedTask) -> Int { item.time?.seconds(after: settings.dayStarts) ?? .max }
        return tasks.map { task in
            let time = task.fields.doneAt?.time
            return FinishedTask(day: day, time: time, region: time.map(settings.region(at:)), task: task)
        }.sorted { order($0) < order($1) }
    }

    /// Logged time counts on the day that it was spent. A `spent:` field has no date, so it counts on the day that its
    /// task was finished, or else on the day that the task is planned for.
    private static func timeSpent(on days: ClosedRange<Day>, in plan: PlanSnapshot) -> [TimeLine] {
        let undated = plan.tasks.searchCandidates(for: ["spent:"]).compactMap { task -> TimeLine? in
            guard let spent = task.fields.spent, let day = plan.tasks.finishingDay(of: task) ?? task.plannedDay,
                days.contains(day)
            else { return nil }
            return TimeLine(title: task.title, task: task, parts: [(task.categoryKeys, spent)])
        }
        let logged = plan.loggedTime(in: days).map {
            TimeLine(
                title: $0.task?.title ?? $0.title, task: $0.task, parts: [(Set($0.tags.map(\.folded)), $0.minutes)])
        }
        func key(_ line: TimeLine) -> String { line.task?.id ?? " " + line.title.folded }
        let all = undated + logged
        let groups = Dictionary(grouping: all, by: key)
        let lines = all.removingDuplicates(by: key).map {
            TimeLine(title: $0.title, task: $0.task, parts: groups[key($0), default: []].flatMap(\.parts))
        }
        return lines.filter { $0.minutes > .zero }.sorted { $0.minutes > $1.minutes }
    }

    /// A period that is over lists only the tasks that it had planned.
    private static func carriedTasks(in plan: PlanSnapshot, planned: [DayRow], during period: ReportPeriod)
        -> [PlanTask]
    {
        let plannedIDs = Set(planned.map(\.task.id))
        let isCurrent = period.days.contains(plan.today)
        return plan.tasks.openTasks.filter {
            $0.carryCount >= 2 && plan.tasks.isPending($0) && (isCurrent || plannedIDs.contains($0.id))
        }.sorted { $0.carryCount > $1.carryCount }
    }

    /// Leaves out the habits that were neither due nor logged.
    private static func habitLines(in history: ActivityHistory, period: ReportPeriod, elapsed: [Day]) -> [HabitLine] {
        history.habits.compactMap { tracked, series in
            let total = tracked.total(in: period.days)
            guard total > .zero || elapsed.contains(where: tracked.isDue) else { return nil }
            return HabitLine(
                habit: tracked.habit, trend: Trend(period, rate: series.rate),
                doneDays: series.doneDays.count(where: period.days.contains), total: total)
        }
    }

    /// The tasks that were done in the period, in the order in which they were done.
    public var finishedTasks: [PlanTask] { finished.map(\.task) }

    var mustDosKept: CompletionRate { CompletionRate(done: mustDos.count { $0.status == .kept }, total: mustDos.count) }

    /// How many tasks were finished in each region. The nil region counts the tasks without a time.
    var doneByRegion: [(region: Region?, done: Int)] {
        (Region.timed + [nil]).map { region in (region, finished.count { $0.region == region }) }
    }

    var taskMinutes: Amount { timeSpent.reduce(.zero) { $0 + $1.minutes } }
    var habitMinutes: Amount { habits.reduce(.zero) { $0 + $1.minutes } }

    /// The categories with the most done first, and the uncategorised line last. A task counts under each of its tags.
    package var categories: [CategoryLine] {
        var lines: [String?: CategoryLine] = [:]
        func add(done: Int = 0, minutes: Amount = .zero, to names: some Collection<String>) {
            for name in names.isEmpty ? [nil] : names.map(Optional.some) where done > 0 || minutes > .zero {
                var line = lines[name] ?? CategoryLine(name: name)
                line.done += done
                line.minutes = line.minutes + minutes
                lines[name] = line
            }
        }
        for item in finished { add(done: 1, to: item.task.categoryKeys) }
        for (categories, minutes) in timeSpent.flatMap(\.parts) { add(minutes: minutes, to: categories) }
        for line in habits {
            if let name = line.habit.categoryKey { add(done: line.doneDays, minutes: line.minutes, to: [name]) }
        }
        func order(_ line: CategoryLine) -> (Int, Int, String) {
            (line.name == nil ? 1 : 0, -line.done, line.name ?? "")
        }
        return lines.values.sorted { order($0) < order($1) }
    }
}
