import DayfoldLanguage
import DayfoldModel

/// The open work, laid into the free hours. It is computed from a snapshot, and nothing of it is written.
///
/// The schedule always plans a year ahead, so the days that are asked for change only what `blocks` and `loads` show.
public struct WorkSchedule: Sendable {
    /// A stretch of time for one task or habit.
    public struct Block: Sendable {
        /// The task, which is nil for a habit and for a pinned block that names none.
        public let task: PlanTask?
        /// The task's title, the habit's name, or the pinned line's own text.
        public let title: String
        /// The day of the plan.
        public let day: Day
        /// The line that pins the block, or nil if the block is computed.
        public let pin: PinnedBlock?
        /// The job that the block is for. A pinned block has none.
        let job: Int?
        /// The time in minutes on the wall clock.
        package let time: Range<Int>

        /// The start and the end.
        public var timeRange: TimeRange {
            TimeRange(start: ClockTime(seconds: time.lowerBound * 60), end: ClockTime(seconds: time.upperBound * 60))
        }
        /// The length in minutes.
        public var minutes: Int { time.count }
    }

    /// How full a day is.
    public struct Load: Equatable, Sendable {
        /// The day of the plan.
        public let day: Day
        /// The minutes of its hours, from now on, that events and timed tasks leave free.
        public let freeMinutes: Int
        /// The minutes of its blocks.
        public let plannedMinutes: Int
    }

    /// How an open task stands against its deadline.
    public struct Deadline: Sendable {
        /// The task.
        public let task: PlanTask
        /// Its deadline on the user's wall clock.
        public let due: PlanDateTime
        /// The end of its last block, or nil if it is not finished within a year.
        public let finish: PlanDateTime?
        /// Whether it is finished in time.
        public let isMet: Bool
        let job: Int
    }

    /// Whether the deadlines that have not passed are all met.
    @nonexhaustive public enum Verdict: String, Sendable {
        /// The schedule meets them all.
        case fits
        /// `shortfalls` prove that no schedule can.
        case cannotFit = "cannot-fit"
        /// The schedule misses one, and there is no proof that it has to.
        case noWayFound = "no-way-found"
    }

    /// The days that were asked for.
    public let days: ClosedRange<Day>
    /// The deadline of every open task, earliest first.
    public let deadlines: [Deadline]
    /// The proofs that the deadlines cannot all be met.
    public let shortfalls: [Shortfall]
    /// The blocks of all days from today on, in order of time.
    let allBlocks: [Block]
    package let plan: PlanSnapshot
    let input: ScheduleInput
    let solution: DeadlineSolution
    let completed: CompleteSolution
    let jobsByTaskID: [String: Int]
    let mostUrgentDependents: [Int?]
    /// By the id of each task that waits for itself, its prerequisite on that cycle.
    let cycles: Lazy<[String: PlanTask]>
    private let chances: Lazy<[Double]?>
    let adjustments: Lazy<[[Adjustment]]>

    init(_ plan: PlanSnapshot, days: ClosedRange<Day>) {
        let input = plan.scheduleInput(
            .everything(habits: plan.trackedHabits, unfinishedIDs: Set(plan.unfinishedTasks.map(\.id))))
        let solution = DeadlineSolution(input.problem)
        let completed = solution.completed()
        self.days = days
        self.plan = plan
        self.input = input
        self.solution = solution
        self.completed = completed
        let tasks = input.subjects.enumerated().compactMap { job, subject in subject.task.map { (job: job, task: $0) } }
        jobsByTaskID = Dictionary(tasks.map { ($0.task.id, $0.job) }) { first, _ in first }

        let timetable = plan.timetable
        let now = timetable.now.wallSeconds
        let pinned = plan.pinnedBlocks(in: plan.today - 1...Day.all.upperBound).filter {
            $0.isActive && $0.span.upperBound > now
        }
        let pinnedBlocks = pinned.map {
            Block(task: $0.task, title: $0.title, day: $0.day, pin: $0, job: nil, time: $0.span.inMinutes)
        }
        allBlocks = (pinnedBlocks + completed.blocks.map { Self.block($0, of: input) })
            .sorted { $0.time.lowerBound < $1.time.lowerBound }

        let jobs = input.problem.jobs
        deadlines = tasks.compactMap { job, task -> Deadline? in
            guard let deadline = jobs[job].deadline, let due = plan.deadline(of: task) else { return nil }
            let finish = completed.finish[job]
            return Deadline(
                task: task, due: due, finish: finish.map { PlanDateTime(wallSeconds: $0 * 60) },
                isMet: finish ?? .max <= deadline && !timetable.isOverdue(task), job: job)
        }.sorted { jobs[$0.job].deadline ?? 0 < jobs[$1.job].deadline ?? 0 }
        shortfalls = solution.overloads.map { Shortfall($0, of: input, in: timetable) }
        mostUrgentDependents = solution.mostUrgentDependents
        cycles = Lazy { plan.tasks.prerequisitesInCycles }
        chances = Lazy { solution.chances(ratios: plan.estimateRatios) }
        adjustments = Lazy {
            var search = AdjustmentSearch(solution, completed: completed)
            return search.run()
        }
    }

    static func block(_ block: JobBlock, of input: ScheduleInput) -> Block {
        let subject = input.subjects[block.job]
        let title =
            switch subject {
            case .task(let task): task.title
            case .habit(let habit): habit.name
            }
        return Block(
            task: subject.task, title: title, day: input.day(at: block.time.lowerBound), pin: nil, job: block.job,
            time: block.time)
    }

    /// The blocks of `days` that are not over, in order of time.
    public var blocks: [Block] { allBlocks.filter { days.contains($0.day) } }

    /// Returns all blocks of a task, whichever days they are on.
    public func blocks(of task: PlanTask) -> [Block] { allBlocks.filter { $0.task?.id == task.id } }

    /// How full each of `days` is.
    public var loads: [Load] {
        let planned = Dictionary(blocks.map { ($0.day, $0.minutes) }, uniquingKeysWith: +)
        let free = input.problem.freeMinutesByDay
        return days.map { day in
            let index = plan.today.distance(to: day)
            return Load(
                day: day, freeMinutes: free.indices.contains(index) ? free[index] : 0, plannedMinutes: planned[day] ?? 0
            )
        }
    }

    /// The deadlines of the coming year that the schedule does not meet.
    public var missedDeadlines: [Deadline] { deadlines.filter { !$0.isMet && input.problem.hasComingDeadline($0.job) } }

    /// Whether the deadlines that have not passed are all met.
    public var verdict: Verdict {
        if missedDeadlines.isEmpty { return .fits }
        return shortfalls.isEmpty ? .noWayFound : .cannotFit
    }

    /// Returns the probability of meeting a deadline, by how the user's finished tasks compared with their estimates.
    /// It is nil while fewer than ten of those have both an estimate and tracked time.
    public func chance(of deadline: Deadline) -> Double? {
        guard deadline.isMet || plan.isOverdue(deadline.task) || input.problem.hasComingDeadline(deadline.job) else {
            return nil
        }
        return chances.value.map { plan.isOverdue(deadline.task) ? 0 : ($0[deadline.job] * 100).rounded() / 100 }
    }

    /// The day of the last block of any task that is not a routine's, or nil if there is none. It leaves out work that
    /// cannot start until more than a week after the rest is done.
    public var bookedUntil: Day? {
        var last: Block?
        for block in allBlocks where block.task != nil && block.task?.occurrence == nil {
            let earliestStart = block.job.map { input.problem.jobs[$0].release } ?? block.time.lowerBound
            if earliestStart <= (last?.time.upperBound ?? input.problem.now) + 7 * 24 * 60 { last = block }
        }
        return last?.day
    }

    /// The tasks that need time and do not get all of it, with the minutes that are missing. It leaves out the tasks for
    /// someday that have no deadline, and the occurrences of routines.
    public var unplacedTasks: [(task: PlanTask, minutes: Int)] {
        input.problem.jobs.enumerated().compactMap { job, details in
            guard completed.unplacedMinutes[job] > 0, details.release < input.problem.end,
                details.kind == .task || details.deadline != nil
            else {
                return nil
            }
            return input.subjects[job].task.map { ($0, completed.unplacedMinutes[job]) }
        }
    }

    /// The open tasks that get no time because they have taken as long as their estimates already.
    public var overrunTasks: [PlanTask] {
        zip(input.problem.jobs, input.subjects).compactMap { job, subject in
            job.kind == .task && job.spent > 0 && job.spent >= job.estimate && job.fixedMinutes == 0
                ? subject.task : nil
        }
    }

    /// The timed tasks that start before one of their prerequisites is finished, each with that prerequisite.
    public var prematureTasks: [(task: PlanTask, prerequisite: PlanTask)] {
        let timetable = plan.timetable
        return zip(input.problem.jobs, input.subjects).compactMap { job, subject in
            guard job.pinnedStart != nil, let task = subject.task,
                let start = timetable.span(of: task)?.inMinutes.lowerBound
            else { return nil }
            return job.prerequisites.first { completed.finish[$0] ?? .max > start }.flatMap { input.subjects[$0].task }
                .map { (task, $0) }
        }
    }

    /// The pinned blocks that collide with something, or that passed unworked in the last seven days.
    public var problems: [PinnedBlockProblem] {
        plan.recentPinnedBlocks.value.compactMap { block in
            plan.problem(with: block) { task in jobsByTaskID[task.id].flatMap { completed.finish[$0] }.map { $0 * 60 } }
        }
    }

    /// Whether the settings have no default hours, so that the schedule assumes 09:00-17:00 on every day.
    public var assumesHours: Bool { plan.settings.assumesHours }
}

extension PlanSnapshot {
    /// Returns the schedule, showing some days, which are by default the next seven.
    public func schedule(for days: ClosedRange<Day>? = nil) -> WorkSchedule {
        WorkSchedule(self, days: days ?? week(from: today))
    }

    /// Returns the schedule for those of some days that it reaches, or nil if it reaches none.
    package func schedule(showing days: ClosedRange<Day>) -> WorkSchedule? {
        let planned = today...today + ScheduleInput.maxDays - 1
        return days.overlaps(planned) ? schedule(for: days.clamped(to: planned)) : nil
    }

    /// Parses a day, a first and a last day, or a period such as "next week", and leaves out the days that are over.
    /// No words give nil.
    package func parseScheduleDays(_ words: [String]) throws -> ClosedRange<Day>? {
        guard !words.isEmpty else { return nil }
        let days = try phraseContext.parseRange(words: words).days
        let planned = today...today + ScheduleInput.maxDays - 1
        guard days.overlaps(planned) else {
            throw PlanError(
                days.upperBound < today ? "the schedule starts today" : "the schedule reaches a year ahead",
                help: "name days from \(planned.lowerBound) to \(planned.upperBound)")
        }
        return days.clamped(to: planned)
    }
}
