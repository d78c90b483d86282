/// Turns a plan's tasks, events and settings into a `SchedulingProblem`. docs/reference/schedule.md has the rules.
package struct ScheduleInput: Sendable {
    /// Which work the problem includes.
    package enum Scope: Sendable {
        /// Only what decides whether the deadlines can be met, up to the last of them.
        case deadlines
        /// All open tasks and the sessions of these habits, for a year. `unfinishedIDs` are the tasks that `next` brings up.
        case everything(habits: [TrackedHabit], unfinishedIDs: Set<String>)
    }

    /// What a job stands for.
    package enum Subject: Sendable {
        case task(PlanTask)
        case habit(Habit)

        package var task: PlanTask? {
            if case .task(let task) = self { task } else { nil }
        }
    }

    package static let maxDays = 366

    package private(set) var problem: SchedulingProblem
    /// For each job, what it stands for.
    package private(set) var subjects: [Subject] = []
    /// The tasks that get no job, because they are planned for an evening outside their hours.
    package private(set) var freeEveningTasks: [PlanTask] = []
    package let days: ClosedRange<Day>
    private let timetable: Timetable
    /// The times that events and days away take.
    private var eventTimes: [Range<Int>] = []

    /// `skippedTimes` returns the wall-clock times of some days that do not exist, because the clocks go forward.
    package init(
        _ timetable: Timetable, scope: Scope, minutesWorkedToday: Int, skippedTimes: (ClosedRange<Day>) -> [Range<Int>]
    ) {
        let settings = timetable.settings
        let today = timetable.tasks.today
        self.timetable = timetable
        days = today...Self.lastDay(of: scope, in: timetable)
        problem = SchedulingProblem(
            now: timetable.now.wallSeconds.minutesRoundedDown, start: timetable.end(of: today - 1).minutesRoundedDown,
            dayCount: days.count)
        problem.settings = settings.schedule
        problem.jobsPerRegion = Bucket.allCases.map(settings.limit(for:)).reduce(0, +)
        problem.regionOffsets = (offset(of: .afternoon), offset(of: .evening))
        problem.hours = settings.allHours.map { [days] in $0.times(on: days) }
        problem.minutesWorked = minutesWorkedToday
        eventTimes =
            (timetable.events.events(in: days).compactMap(\.span) + skippedTimes(days)).map(\.inMinutes)
            + days.filter(settings.isAway(on:)).map(time(of:))

        problem.busyTimes = eventTimes
        let pinned = timetable.pinnedBlocks.filter { $0.isActive && $0.span.upperBound > timetable.now.wallSeconds }
        problem.pinnedTimes = pinned.map(\.span.inMinutes)
        let tasks = selectTasks(in: scope, pinned: pinned)
        addJobs(for: tasks, pinned: Dictionary(grouping: pinned, by: \.task?.id))
        guard case .everything(let habits, let unfinishedIDs) = scope else { return }
        for (job, subject) in subjects.enumerated() where problem.jobs[job].prerequisites.isEmpty {
            guard let task = subject.task, task.isTimerRunning || unfinishedIDs.contains(task.id) else { continue }
            // A long task would hold up everything else for days.
            problem.jobs[job].goesFirst = problem.jobs[job].minutes <= 2 * settings.schedule.maxBlock
        }
        for habit in habits { addSessions(of: habit) }
    }

    private static func lastDay(of scope: Scope, in timetable: Timetable) -> Day {
        let tasks = timetable.tasks
        let limit = min(tasks.today + maxDays - 1, Day.all.upperBound - 1)
        guard case .deadlines = scope else { return max(tasks.today, limit) }
        let days = timetable.tasksWithDeadlines.flatMap { [timetable.deadline($0)?.date, $0.place.day] }
        return max(tasks.today, min(days.compactMap(\.self).max() ?? tasks.today, limit))
    }

    /// Returns a day's time in the problem's minutes.
    package func time(of day: Day) -> Range<Int> {
        let start = problem.start + days.lowerBound.distance(to: day) * SchedulingProblem.minutesPerDay
        return start..<start + SchedulingProblem.minutesPerDay
    }

    /// Returns the day of the plan that has one of the problem's times.
    package func day(at time: Int) -> Day { days.lowerBound + problem.day(at: time) }

    private func offset(of region: Region) -> Int {
        (timetable.settings.regionStarts[region]?.seconds(after: timetable.settings.dayStarts) ?? 0) / 60
    }

    // MARK: Tasks

    /// Returns the tasks that get a job, in the order that breaks ties: started ones, and then the oldest.
    private mutating func selectTasks(in scope: Scope, pinned: [PinnedBlock]) -> [PlanTask] {
        let collection = timetable.tasks
        var found: [PlanTask] =
            switch scope {
            case .everything: collection.openTasks
            case .deadlines:
                collection.activeTasks.filter { $0.fields.due != nil || $0.place.day.map(days.contains) == true }
            }
        found = found.filter(collection.isPending) + pinned.compactMap(\.task)
        if days.count > 1 { found += collection.computedTasks(in: days.lowerBound + 1...days.upperBound) }
        let pinnedIDs = Set(pinned.compactMap(\.task?.id))
        let eveningTasks = found.filter { isForFreeEvening($0) && !pinnedIDs.contains($0.id) }
        let eveningIDs = Set(eveningTasks.map(\.id))
        var seen: Set<String> = []
        found.removeAll { eveningIDs.contains($0.id) || !seen.insert($0.id).inserted }
        var position = 0
        while position < found.count {
            found += collection.openPrerequisites(of: found[position]).filter { seen.insert($0.id).inserted }
            position += 1
        }
        freeEveningTasks = eveningTasks.filter { !seen.contains($0.id) }
        // The Backlog's own order does not depend on whether `rollover` has run.
        let backlog = collection.backlog(includingHeld: true, among: found).map(\.task)
        let ordered = found.filter { $0.place != .backlog } + backlog
        let keys = ordered.map { ($0.status == .started ? 0 : 1, $0.earliestKnownDate?.wallSeconds ?? .min) }
        return ordered.indices.sorted { keys[$0] < keys[$1] }.map { ordered[$0] }
    }

    /// A task for an evening without working hours is for the user's own time, unless it has an estimate or a deadline.
    private func isForFreeEvening(_ task: PlanTask) -> Bool {
        guard case .day(let day, let slot) = task.place, slot.region == .evening, days.contains(day),
            task.fields.estimate == nil, task.fields.due == nil, task.fields.timeRange == nil,
            let evening = plannedTimes(at: task.place).first
        else { return false }
        return !problem.hours[timetable.settings.indexOfHours(of: task)].contains { $0.overlaps(evening) }
    }

    private mutating func addJobs(for tasks: [PlanTask], pinned: [String?: [PinnedBlock]]) {
        let indexByID = Dictionary(zip(tasks.map(\.id), tasks.indices)) { first, _ in first }
        let projects = Set(tasks.compactMap(\.project?.folded)).sorted()
        problem.jobs.reserveCapacity(tasks.count)
        for task in tasks {
            var job = makeJob(for: task, pinned: pinned[task.id] ?? [])
            job.project = task.project.map { name in 1 + projects.partitioningIndex { $0 >= name.folded } } ?? 0
            job.prerequisites = timetable.tasks.openPrerequisites(of: task).compactMap { indexByID[$0.id] }
            problem.jobs.append(job)
        }
        // An occurrence that others wait for must be finished some day, even if its own has no room.
        for job in problem.jobs.flatMap(\.prerequisites) where problem.jobs[job].kind == .occurrence {
            problem.jobs[job].kind = .task
        }
        subjects = tasks.map(Subject.task)
    }

    private mutating func makeJob(for task: PlanTask, pinned: [PinnedBlock]) -> SchedulingProblem.Job {
        let settings = timetable.settings
        let span = timetable.span(of: task)?.inMinutes
        let ownLength = task.fields.estimate?.rounded ?? span.flatMap { $0.isEmpty ? nil : $0.count }
        var job = SchedulingProblem.Job(minutes: ownLength ?? settings.schedule.defaultEstimate)
        job.spent = timetable.spent(task).rounded
        job.hours = settings.indexOfHours(of: task)
        job.priority = task.isTimerRunning ? 0 : task.effectivePriority.sortOrder
        if !task.isDormant { job.deadline = timetable.dueInstant(of: task).map { ($0 + 1).minutesRoundedDown } }
        if task.occurrence != nil, task.place != .backlog, job.deadline == nil { job.kind = .occurrence }
        switch task.fields.wait {
        case .someday: job.kind = .onHold
        case .until(let day): job.release = time(of: day).lowerBound
        case nil: break
        }

        var fixedTimes = pinned.map { (time: $0.span.inMinutes, isWorked: $0.isWorked || task.isTimerRunning) }
        // Of a block that is under way, the past counts as done, unless the time log says how much really was.
        func coming(_ time: Range<Int>, isWorked: Bool) -> Range<Int> {
            time.clamped(to: (isWorked ? problem.now : .min)..<Int.max)
        }
        // A meeting or a day away takes its time from a pinned block, and that work is scheduled again.
        job.fixedMinutes = fixedTimes.map(coming).size(excluding: fixedTimes.isEmpty ? [] : eventTimes)
        if let span, case let time = span.isEmpty ? span.lowerBound..<span.lowerBound + job.estimate : span,
            time.upperBound > problem.now
        {
            problem.busyTimes.append(time)
            problem.timedStarts.append(time.lowerBound)
            fixedTimes.append((time, job.spent > 0))
            job.fixedMinutes += coming(time, isWorked: job.spent > 0).count
        }
        job.minutes = max(0, job.estimate - job.spent - job.fixedMinutes)
        job.lastEnd = fixedTimes.map(\.time.upperBound).max() ?? .min
        job.pinnedStart = fixedTimes.map(\.time.lowerBound).min()
        if let day = task.place.day, day > days.upperBound { job.release = max(job.release, time(of: day).lowerBound) }
        // Pinned blocks say how much of its day a task is to get.
        if !pinned.contains(where: { $0.day == task.place.day }) { job.plannedTimes = plannedTimes(at: task.place) }
        return job
    }

    /// Returns a place's region, then the rest of its day, and then the start of that day.
    private func plannedTimes(at place: Place) -> [Range<Int>] {
        guard case .day(let day, let slot) = place, day >= days.lowerBound else { return [] }
        let whole = time(of: day)
        guard let index = Region.timed.firstIndex(of: slot.region) else { return [whole] }
        let offsets = [0, problem.regionOffsets.afternoon, problem.regionOffsets.evening, whole.count]
        let start = whole.lowerBound + offsets[index]
        let end = max(start, whole.lowerBound + offsets[index + 1])
        return [start..<end, end..<whole.upperBound, whole.lowerBound..<start]
    }

    // MARK: Habits

    private mutating func addSessions(of tracked: TrackedHabit) {
        let habit = tracked.habit
        let hours = timetable.settings.indexOfHours(forNames: [habit.categoryKey].compactMap(\.self))
        let weekdays = Set(timetable.settings.allHours[hours].periods.flatMap(\.weekdays))
        let names = habit.allNames.map(\.folded)
        let pinned = timetable.pinnedBlocks.filter {
            $0.task == nil && names.contains($0.title.folded) && $0.span.upperBound > timetable.now.wallSeconds
        }
        let pinnedMinutes = Dictionary(pinned.map { ($0.day, $0.span.count / 60) }, uniquingKeysWith: +)
        for session in tracked.sessions(in: days, onWeekdays: weekdays, pinnedMinutes: pinnedMinutes) {
            var job = SchedulingProblem.Job(minutes: session.minutes)
            job.kind = .habit
            job.hours = hours
            job.plannedTimes = session.days.map(time(of:))
            problem.jobs.append(job)
            subjects.append(.habit(habit))
        }
    }
}

extension Int {
    /// The value, taken as seconds, in whole minutes.
    fileprivate var minutesRoundedDown: Int { (self - (self % 60 + 60) % 60) / 60 }
}

extension Range<Int> {
    /// The whole minutes that cover these seconds.
    package var inMinutes: Range<Int> {
        lowerBound.minutesRoundedDown..<(isEmpty ? upperBound : upperBound + 59).minutesRoundedDown
    }
}
