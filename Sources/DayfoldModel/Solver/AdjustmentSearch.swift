/// A change to a scheduling problem that helps its deadlines.
package enum Adjustment: Equatable, Sendable {
    /// The job's deadline moves to the end of the day with this index.
    case moveDeadline(job: Int, day: Int)
    case drop(job: Int)
    /// The job is no longer planned for a day.
    case unplan(job: Int)
    /// The job is no longer on hold.
    case endWait(job: Int)
    /// The job gets a pinned block outside its hours.
    case pin(JobBlock)
}

/// Looks for the smallest sets of adjustments after which every coming deadline is met.
///
/// Each set is backed by a schedule that was built, so applying it is known to be enough.
package struct AdjustmentSearch {
    /// The trials share this many jobs among them, within `trialCounts`.
    private static let jobsInAllTrials = 6000
    private static let trialCounts = 4...80
    private static let maxMoves = 3
    /// Extra hours are looked for between these minutes after midnight, and a day gets no more than `maxExtraPerDay`.
    private static let extraHours = 8 * 60..<22 * 60
    private static let maxExtraPerDay = 4 * 60

    private let problem: SchedulingProblem
    private let overloads: [Overload]
    private let finish: [Int?]
    /// The jobs that the complete schedule does not finish in time.
    private let lateJobs: [Int]
    private var trialsLeft: Int

    package init(_ solution: DeadlineSolution, completed: CompleteSolution) {
        let problem = solution.empty.problem
        self.problem = problem
        overloads = solution.overloads
        finish = completed.finish
        lateJobs = solution.missedJobs.filter { completed.finish[$0] ?? .max > problem.jobs[$0].deadline ?? .max }
        let affordable = Self.jobsInAllTrials / max(1, problem.jobs.count { $0.deadline != nil })
        trialsLeft = min(max(affordable, Self.trialCounts.lowerBound), Self.trialCounts.upperBound)
    }

    /// Returns the sets of adjustments, the least drastic first. The result is empty if no deadline is missed.
    package mutating func run() -> [[Adjustment]] {
        guard !lateJobs.isEmpty else { return [] }
        let unplanning = overloads.isEmpty ? unplanning() : nil
        let endedWaits = endedWaits()
        let extraTime = extraTime()
        let sufficient = jobsThatSuffice()
        var moves = sufficient.prefix(Self.maxMoves).compactMap { earliestMove(of: $0) }.map { [$0] }
        if moves.isEmpty, lateJobs.allSatisfy({ finish[$0] != nil }) {
            moves = [lateJobs.map { .moveDeadline(job: $0, day: problem.day(at: (finish[$0] ?? 0) - 1)) }]
        }
        let drops = (sufficient.isEmpty ? lateJobs : [sufficient[0]]).map(Adjustment.drop(job:))
        return [endedWaits, unplanning].compactMap(\.self) + moves + [extraTime, drops].compactMap(\.self)
    }

    private mutating func fits(after adjustments: [Adjustment]) -> Bool {
        guard trialsLeft > 0 else { return false }
        trialsLeft -= 1
        var adjusted = problem
        for adjustment in adjustments { adjusted.apply(adjustment) }
        return DeadlineSolution.fitsEasily(adjusted)
    }

    /// Returns some jobs that each make everything fit by being left out, the least important and shortest first.
    private mutating func jobsThatSuffice() -> [Int] {
        guard overloads.count <= 1 else { return [] }
        let jobs = problem.jobs
        let missing = overloads.first.map { $0.needed - $0.available } ?? 0
        let candidates = (overloads.first?.jobs ?? lateJobs).filter {
            jobs[$0].deadline != nil && jobs[$0].minutes >= missing
        }
        let sorted = candidates.sorted {
            (-jobs[$0].priority, jobs[$0].minutes, $0) < (-jobs[$1].priority, jobs[$1].minutes, $1)
        }
        var found: [Int] = []
        for job in sorted.prefix(trialsLeft / 3 + 1) where found.count < Self.maxMoves && fits(after: [.drop(job: job)])
        {
            found.append(job)
        }
        return found
    }

    /// Finds the first day to which a job's deadline can move, by doubling the delay and then halving the range.
    private mutating func earliestMove(of job: Int) -> Adjustment? {
        // A deadline at a time of day can move to the end of that same day.
        var tooEarly = problem.day(at: problem.jobs[job].deadline ?? problem.end) - 1
        var enough = tooEarly + 1
        var step = 1
        while enough >= problem.dayCount || !fits(after: [.moveDeadline(job: job, day: enough)]) {
            guard enough < problem.dayCount - 1, trialsLeft > 0 else { return nil }
            tooEarly = enough
            enough = min(enough + step, problem.dayCount - 1)
            step *= 2
        }
        while enough - tooEarly > 1 {
            let middle = (tooEarly + enough) / 2
            if fits(after: [.moveDeadline(job: job, day: middle)]) { enough = middle } else { tooEarly = middle }
        }
        return .moveDeadline(job: job, day: enough)
    }

    /// Returns the jobs on hold that keep a deadline from being met, if releasing them is enough.
    private mutating func endedWaits() -> [Adjustment]? {
        var involved = Set(lateJobs)
        var pending = lateJobs
        while let job = pending.popLast() {
            pending += problem.jobs[job].prerequisites.filter { involved.insert($0).inserted }
        }
        let adjustments = involved.sorted().filter { problem.jobs[$0].kind == .onHold }.map(Adjustment.endWait(job:))
        return !adjustments.isEmpty && fits(after: adjustments) ? adjustments : nil
    }

    /// Returns the fewest planned jobs that have to give up their days, if that is enough.
    private mutating func unplanning() -> [Adjustment]? {
        let planned = problem.jobs.indices.filter {
            problem.jobs[$0].kind == .task && !problem.jobs[$0].plannedTimes.isEmpty
        }
        var needed = planned.sorted { problem.jobs[$0].priority < problem.jobs[$1].priority }.map(
            Adjustment.unplan(job:))
        guard !needed.isEmpty, fits(after: needed) else { return nil }
        for adjustment in needed.prefix(trialsLeft / 2) where needed.count > 1 {
            let others = needed.filter { $0 != adjustment }
            if fits(after: others) { needed = others }
        }
        return needed
    }

    /// Returns blocks outside their jobs' hours that make up for what the overloads lack, if there is room for them.
    private mutating func extraTime() -> [Adjustment]? {
        guard !overloads.isEmpty else { return nil }
        var outside = problem
        let firstMidnight = problem.start - (problem.start % 1440 + 1440) % 1440
        outside.hours = [
            (0...problem.dayCount).map { day in
                let midnight = firstMidnight + day * SchedulingProblem.minutesPerDay
                return midnight + Self.extraHours.lowerBound..<midnight + Self.extraHours.upperBound
            }
        ]
        outside.busyTimes += Set(overloads.flatMap(\.jobs).map { problem.jobs[$0].hours }).flatMap { problem.hours[$0] }
        outside.settings.dailyLimit = Self.maxExtraPerDay
        outside.minutesWorked = 0
        for job in outside.jobs.indices { outside.jobs[job].hours = 0 }

        let late = Set(lateJobs)
        // Gaps that are too short for a block can make a little more time necessary than the proof says.
        for margin in [0, problem.settings.minBlock] {
            var extra = PartialSchedule(outside)
            for overload in overloads {
                extra.placeLast(
                    overload.needed - overload.available + margin,
                    of: overload.jobs.filter(late.contains) + overload.jobs.filter { !late.contains($0) })
            }
            let pins = extra.blocks.sorted { $0.time.lowerBound < $1.time.lowerBound }.map(Adjustment.pin)
            if !pins.isEmpty, fits(after: pins) { return pins }
        }
        return nil
    }
}

extension PartialSchedule {
    /// Gives some jobs this many minutes between them, on the last days before their deadlines. On each day, it prefers
    /// the longest stretch.
    fileprivate mutating func placeLast(_ minutes: Int, of candidates: [Int]) {
        let deadlines = inherited(jobs.map { $0.deadline.flatMap { $0 > problem.now ? $0 : nil } ?? .max })
        var missing = minutes
        for job in candidates.filter({ problem.jobs[$0].prerequisites.isEmpty }).prefix(8) where missing > 0 {
            // A prerequisite has to leave time for the jobs that wait for it, so its extra time comes early.
            let direction = dependents[job].isEmpty ? 1 : -1
            let deadline = deadlines[job]
            let earliest = max(problem.now, problem.jobs[job].release)
            let segments = free.segments.filter { $0.start < deadline && $0.start >= earliest }
            for segment in segments.sorted(by: { (direction * $0.day, $0.length) > (direction * $1.day, $1.length) })
            where missing > 0 {
                let wanted = min(max(missing, problem.settings.minBlock), problem.jobs[job].minutes)
                let room = min(min(segment.end, deadline) - segment.start, free.allowance.minutesByDay[segment.day])
                let length = min(wanted, room)
                guard length > 0, length >= min(wanted, problem.settings.minBlock) else { continue }
                add(JobBlock(job: job, time: segment.start..<segment.start + length))
                missing -= length
            }
        }
    }
}

extension SchedulingProblem {
    fileprivate mutating func apply(_ adjustment: Adjustment) {
        switch adjustment {
        case .moveDeadline(let job, let day): jobs[job].deadline = start + (day + 1) * Self.minutesPerDay
        case .drop(let job): jobs[job] = Job(minutes: 0)
        case .endWait(let job): jobs[job].kind = .task
        case .unplan(let job): jobs[job].plannedTimes = []
        case .pin(let block):
            pinnedTimes.append(block.time)
            jobs[block.job].minutes -= block.time.count
            jobs[block.job].lastEnd = max(jobs[block.job].lastEnd, block.time.upperBound)
            jobs[block.job].plannedTimes.removeAll { [self] in day(at: $0.lowerBound) == day(at: block.time.lowerBound)
            }
        }
    }
}
