/// Walks through the free time once, and gives each moment to the first job of a list that can use it.
///
/// This is the only code that places unplanned work, so every list gives a schedule that follows the rules. The search
/// only chooses the list.
struct ListScheduler {
    /// The ways to fill the time, from the one that reads best to the one that wastes least.
    enum Style: Comparable, CaseIterable {
        /// A short job is not split if it fits later that day, and no job is left with a few minutes to do.
        case tidy
        /// Each job takes all the time that it can.
        case tight
        /// As `tight`, but time that several sets of hours share goes to the set that runs out of its own time first.
        case balanced
    }

    /// A list of jobs, and how to go through it.
    struct Strategy {
        var order: [Int]
        var style = Style.tidy
        /// Times that a job must leave to others. They repair what taking all that fits gets wrong, such as leaving a
        /// gap that is just too short for any block.
        var exclusions: [Exclusion] = []
    }

    /// A time that a job, or with no job a whole set of hours, does not get.
    struct Exclusion {
        let job: Int?
        let hours: Int
        let time: Range<Int>
    }

    /// The schedule that one strategy gives.
    struct Outcome {
        let strategy: Strategy
        /// The new blocks in order of time.
        var blocks: [JobBlock] = []
        /// For each job, the end of its last block, or `Int.max` if it was not finished.
        var finish: [Int]
        /// How much work this took, which is what the search is limited by.
        var steps = 0
    }

    /// When the first jobs of a list do not fit a short gap, this many are tried before the gap is left empty.
    private static let maxCandidates = 24

    private let base: PartialSchedule
    private let space: SearchSpace
    private let order: [Int]
    private let style: Style
    private var outcome: Outcome
    private var allowance: FreeTime.Allowance
    private var remaining: [Int]
    /// The progress of each job in the list, by its position there.
    private var states: [JobState]
    /// For each job, its position in the list, or -1.
    private var positions: [Int]
    /// For each set of hours, the positions of the jobs that can start, with the first of the list at the end.
    private var ready: [[Int]]
    /// The jobs that wait only for a time, with the earliest at the end.
    private var delayed: [(time: Int, position: Int)] = []
    private var unfinishedCount: Int

    private struct JobState {
        var openPrerequisites = 0
        var earliestStart: Int
        var countedRegion: Int
    }

    /// Schedules the jobs of a list up to a time. `minutes` replaces the minutes that each job needs.
    static func run(_ strategy: Strategy, in space: SearchSpace, until end: Int, minutes: [Int]? = nil) -> Outcome {
        var scheduler = ListScheduler(strategy, in: space, minutes: minutes ?? space.minutes)
        scheduler.fill(until: end)
        return scheduler.outcome
    }

    private init(_ strategy: Strategy, in space: SearchSpace, minutes: [Int]) {
        base = space.base
        self.space = space
        order = strategy.order
        style = strategy.style
        outcome = Outcome(strategy: strategy, finish: space.finishBefore)
        allowance = base.free.allowance
        remaining = minutes
        ready = Array(repeating: [], count: base.problem.hours.count)
        unfinishedCount = order.count
        positions = Array(repeating: -1, count: minutes.count)
        states = []
        states.reserveCapacity(order.count)
        for (position, job) in order.enumerated() {
            positions[job] = position
            outcome.finish[job] = .max
        }
        for job in order {
            var state = JobState(
                earliestStart: base.problem.jobs[job].release, countedRegion: base.countedRegion(of: job))
            for prerequisite in base.problem.jobs[job].prerequisites {
                if positions[prerequisite] >= 0 {
                    state.openPrerequisites += 1
                } else {
                    state.earliestStart = max(state.earliestStart, outcome.finish[prerequisite])
                }
            }
            states.append(state)
        }
        outcome.steps = order.count
        let startable = states.indices.reversed().filter { states[$0].openPrerequisites == 0 }
        for position in startable { enqueue(position, at: base.problem.now) }
    }

    private mutating func fill(until end: Int) {
        var time = Int.min
        for index in base.free.segments.indices {
            let segment = base.free.segments[index]
            guard unfinishedCount > 0, segment.start < end else { break }
            time = max(time, segment.start)
            while time < segment.end {
                while let next = delayed.last, next.time <= time { enqueue(delayed.removeLast().position, at: time) }
                outcome.steps += 1
                if let choice = choose(at: time, in: index) {
                    time = place(choice, at: time) + base.problem.settings.gap
                } else if let next = delayed.last, next.time < segment.end {
                    time = next.time
                } else {
                    break
                }
            }
        }
    }

    // MARK: Choosing a job

    /// A job, by its set of hours and its index in that set's `ready` list, with the length of its block.
    private struct Choice {
        let hours: Int
        let index: Int
        let length: Int
    }

    private mutating func choose(at time: Int, in segmentIndex: Int) -> Choice? {
        let segment = base.free.segments[segmentIndex]
        let weighsSets = style == .balanced && isContested(segment)
        var best: (choice: Choice, rank: (Int, Int))?
        for hours in ready.indices where segment.belongs(to: hours) {
            guard let choice = firstChoice(ofHours: hours, at: time, in: segmentIndex) else { continue }
            let rank = (weighsSets ? timeOfShortage(inHours: hours, from: time) : 0, ready[hours][choice.index])
            if best.map({ rank < $0.rank }) ?? true { best = (choice, rank) }
        }
        return best?.choice
    }

    /// Returns whether several sets of hours have a job that could use a segment.
    private func isContested(_ segment: FreeTime.Segment) -> Bool {
        segment.sets.nonzeroBitCount > 1 && ready.indices.count { segment.belongs(to: $0) && !ready[$0].isEmpty } > 1
    }

    private mutating func firstChoice(ofHours hours: Int, at time: Int, in segmentIndex: Int) -> Choice? {
        let untilNextChoice = style == .tidy ? .max : timeToNextChoice(from: time, in: segmentIndex)
        for index in ready[hours].indices.reversed().prefix(Self.maxCandidates) {
            outcome.steps += 1
            let position = ready[hours][index]
            let job = order[position]
            let minutes = remaining[job]
            var room = base.free.room(
                from: time, in: segmentIndex, hours: hours, countedRegion: states[position].countedRegion,
                allowance: allowance)
            for excluded in outcome.strategy.exclusions where excluded.time.upperBound > time {
                guard excluded.hours == hours, excluded.job ?? job == job else { continue }
                room = min(room, max(0, excluded.time.lowerBound - time))
            }
            var settings = base.problem.settings
            // Stopping early is pointless if the time that is left could hold no other block.
            let earlyStop = max(settings.minBlock, untilNextChoice)
            if earlyStop <= room - settings.minBlock { settings.maxBlock = min(settings.maxBlock, earlyStop) }
            let length = settings.blockLength(
                for: minutes, in: room, isLast: time >= base.problem.jobs[job].lastEnd, avoidsShortRest: style == .tidy)
            guard length > 0 else { continue }
            let prefersToWait =
                style == .tidy && length < minutes && minutes <= settings.maxBlock && space.priorities[job] > 0
                && minutes == space.minutes[job]
                && base.free.fitsLaterThatDay(minutes, after: segmentIndex, hours: hours, allowance: allowance)
            if !prefersToWait { return Choice(hours: hours, index: index, length: length) }
        }
        return nil
    }

    /// Returns the minutes after which another set of hours should get the chance to take over.
    private func timeToNextChoice(from time: Int, in index: Int) -> Int {
        guard space.hasSharedTime else { return .max }
        let segments = base.free.segments
        let sets = segments[index].sets
        if style == .balanced, isContested(segments[index]), base.problem.settings.gap == 0 { return 0 }
        var next = index + 1
        while next < segments.count, segments[next].start == segments[next - 1].end,
            segments[next].day == segments[index].day
        {
            if segments[next].sets & ~sets != 0 { return segments[next].start - time }
            next += 1
        }
        return .max
    }

    /// Returns the first deadline that a set of hours cannot meet with the time that it shares with no other set.
    private mutating func timeOfShortage(inHours hours: Int, from time: Int) -> Int {
        var slack = -space.unsharedCapacities[hours].minutes(before: time)
        for entry in space.jobsByDeadline[hours] where positions[entry.job] >= 0 && remaining[entry.job] > 0 {
            outcome.steps += 1
            slack -= remaining[entry.job]
            if slack + entry.unsharedMinutes < 0 { return entry.deadline }
        }
        return .max
    }

    // MARK: Recording progress

    /// Returns the end of the block.
    private mutating func place(_ choice: Choice, at time: Int) -> Int {
        let position = ready[choice.hours][choice.index]
        let job = order[position]
        let block = JobBlock(job: job, time: time..<time + choice.length)
        let regions = base.problem.regions(of: block.time)
        record(block)
        allowance.use(choice.length, in: regions, countedRegion: states[position].countedRegion)
        states[position].countedRegion = regions.upperBound
        remaining[job] -= choice.length
        if remaining[job] == 0 {
            ready[choice.hours].remove(at: choice.index)
            for dependent in finish(job, at: block.time.upperBound) { enqueue(dependent, at: block.time.upperBound) }
        }
        return block.time.upperBound
    }

    /// Adds a block, or lengthens the previous one if that is of the same job and can grow by so much.
    private mutating func record(_ block: JobBlock) {
        guard let last = outcome.blocks.last, last.job == block.job, last.time.upperBound == block.time.lowerBound,
            last.time.count + block.time.count <= base.problem.settings.maxBlock,
            base.problem.day(at: last.time.lowerBound) == base.problem.day(at: block.time.lowerBound)
        else { return outcome.blocks.append(block) }
        outcome.blocks[outcome.blocks.count - 1] = JobBlock(
            job: block.job, time: last.time.lowerBound..<block.time.upperBound)
    }

    /// Records that a job is finished, and returns the positions of the jobs that waited only for it.
    private mutating func finish(_ job: Int, at time: Int) -> [Int] {
        let end = max(time, base.problem.jobs[job].lastEnd)
        outcome.finish[job] = end
        unfinishedCount -= 1
        var released: [Int] = []
        for dependent in base.dependents[job] where positions[dependent] >= 0 {
            let position = positions[dependent]
            states[position].earliestStart = max(states[position].earliestStart, end)
            states[position].openPrerequisites -= 1
            if states[position].openPrerequisites == 0 { released.append(position) }
        }
        return released
    }

    /// Queues a job whose prerequisites are finished. One that needs no time is finished at once.
    private mutating func enqueue(_ first: Int, at time: Int) {
        var next: Int? = first
        var others: [Int] = []
        while let position = next {
            let job = order[position]
            let start = states[position].earliestStart
            if remaining[job] == 0 {
                if start < .max { others += finish(job, at: max(start, base.problem.now)) }
            } else if start > time {
                delayed.insert((start, position), at: delayed.partitioningIndex { $0.time < start })
            } else {
                let hours = base.problem.jobs[job].hours
                ready[hours].insert(position, at: ready[hours].partitioningIndex { $0 < position })
            }
            next = others.popLast()
        }
    }
}
