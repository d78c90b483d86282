/// The blocks that have been decided so far, with the work and the free time that remain.
struct PartialSchedule: Sendable {
    /// Blocks start at a multiple of this many minutes after the clock has been read, so that they are easy to read and
    /// do not move with every minute that passes.
    private static let startStep = 5

    /// The problem, in which each job has only the minutes that are still to be placed.
    private(set) var problem: SchedulingProblem
    private(set) var free: FreeTime
    private(set) var blocks: [JobBlock] = []
    /// The jobs that can be started some time, each after its prerequisites. The others are on hold or in a cycle, or
    /// wait for a job that is.
    let startableJobs: [Int]
    /// For each job, the jobs that have it as a prerequisite.
    let dependents: [[Int]]

    var jobs: [SchedulingProblem.Job] { problem.jobs }

    init(_ problem: SchedulingProblem) {
        self.problem = problem
        free = FreeTime(problem)
        let gap = problem.settings.gap
        for time in problem.pinnedTimes where gap > 0 { free.remove(time.lowerBound - gap..<time.upperBound + gap) }
        let overshoot = (problem.now - problem.start) % Self.startStep
        if overshoot > 0 { free.remove(problem.now..<problem.now + Self.startStep - overshoot) }

        var dependents = [[Int]](repeating: [], count: problem.jobs.count)
        for (job, details) in problem.jobs.enumerated() {
            for prerequisite in details.prerequisites { dependents[prerequisite].append(job) }
        }
        var waitingFor = problem.jobs.map { $0.prerequisites.count + ($0.kind == .onHold ? 1 : 0) }
        var startable = problem.jobs.indices.filter { waitingFor[$0] == 0 }
        var position = 0
        while position < startable.count {
            for dependent in dependents[startable[position]] {
                waitingFor[dependent] -= 1
                if waitingFor[dependent] == 0 { startable.append(dependent) }
            }
            position += 1
        }
        self.dependents = dependents
        startableJobs = startable
    }

    mutating func add(_ block: JobBlock) {
        let job = block.job
        let gap = problem.settings.gap
        free.allowance.use(block.time.count, in: problem.regions(of: block.time), countedRegion: countedRegion(of: job))
        free.remove(block.time.lowerBound - gap..<block.time.upperBound + gap)
        problem.jobs[job].minutes -= block.time.count
        problem.jobs[job].lastEnd = max(problem.jobs[job].lastEnd, block.time.upperBound)
        blocks.append(block)
    }

    /// Makes a time unavailable to all jobs.
    mutating func exclude(_ time: Range<Int>) { free.remove(time) }

    mutating func delay(_ job: Int, until time: Int) {
        problem.jobs[job].release = max(problem.jobs[job].release, time)
    }

    /// Returns the region of a job's last block, in which the job is counted already, or -1 if there is none.
    func countedRegion(of job: Int) -> Int {
        let lastEnd = problem.jobs[job].lastEnd
        return lastEnd > problem.start && lastEnd <= problem.end ? problem.region(at: lastEnd - 1) : -1
    }

    /// Gives a job as much of a stretch of time as it needs and as is free.
    mutating func place(_ job: Int, in window: Range<Int>, earliest: Int = .min) {
        var time = max(window.lowerBound, problem.jobs[job].release, earliest)
        while problem.jobs[job].minutes > 0, let block = firstBlock(of: job, from: time, until: window.upperBound) {
            add(block)
            time = block.time.upperBound
        }
    }

    /// Gives a session of a habit the first time that it fits in.
    mutating func placeHabit(_ job: Int) {
        for window in problem.jobs[job].plannedTimes { place(job, in: window) }
    }

    private func firstBlock(of job: Int, from earliest: Int, until end: Int) -> JobBlock? {
        let details = problem.jobs[job]
        for index in free.firstIndex(after: earliest)..<free.segments.count {
            let start = max(earliest, free.segments[index].start)
            guard start < end else { break }
            let available = free.room(
                from: start, in: index, hours: details.hours, countedRegion: countedRegion(of: job),
                allowance: free.allowance)
            let room = min(available, end - start)
            let length =
                details.kind == .habit
                ? (room >= details.minutes ? details.minutes : 0)
                : problem.settings.blockLength(for: details.minutes, in: room, isLast: start >= details.lastEnd)
            if length > 0 { return JobBlock(job: job, time: start..<start + length) }
        }
        return nil
    }
}

extension ScheduleSettings {
    /// Returns the length of the next block of a job that needs `minutes`, or 0 if it can have none in `room`.
    ///
    /// `isLast` says that the job has no later block already, so that it may end with a short one. With
    /// `avoidsShortRest`, the block is shortened if that saves the job from ending with a short one.
    func blockLength(for minutes: Int, in room: Int, isLast: Bool, avoidsShortRest: Bool = true) -> Int {
        var length = min(minutes, room, maxBlock)
        if length == minutes { return isLast || length >= minBlock ? length : 0 }
        // Time that is too short for any block would be lost.
        let spare = room - length - gap
        if spare > 0, spare < minBlock, minutes - length > spare, length - (minBlock - spare) >= minBlock {
            length -= minBlock - spare
        }
        if avoidsShortRest || !isLast, minutes - length < minBlock, minutes >= 2 * minBlock {
            length = minutes - minBlock
        }
        return length >= minBlock ? length : 0
    }
}
