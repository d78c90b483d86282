/// Searches for a list of jobs with which `ListScheduler` meets their deadlines.
///
/// The *goals* are the jobs whose deadlines are to be met. The search is limited by steps, and its random numbers have a
/// fixed seed, so that it always gives the same result.
struct DeadlineSearch {
    typealias Outcome = ListScheduler.Outcome

    /// How many changes to the list are tried for each job that is considered after the goals have been cut back.
    private static let roundsPerExtraGoal = 60
    /// After this many changes that do not help, the search starts again from its first list.
    private static let roundsUntilRestart = 100
    private static let maxExclusions = 12

    let space: SearchSpace
    private(set) var stepsLeft: Int
    private var random = SeedableRandomGenerator(seed: 1)

    private var jobs: [SchedulingProblem.Job] { space.base.problem.jobs }

    init(in space: SearchSpace, steps: Int) {
        self.space = space
        stepsLeft = steps
    }

    /// Returns the deadline of a goal. One beyond the last day counts as that day's end.
    func deadline(of job: Int) -> Int { min(space.base.problem.jobs[job].deadline ?? .max, space.base.problem.end) }

    func meets(_ goals: [Int], _ outcome: Outcome) -> Bool {
        goals.allSatisfy { outcome.finish[$0] <= deadline(of: $0) }
    }

    mutating func run(_ strategy: ListScheduler.Strategy, until end: Int) -> Outcome {
        let outcome = ListScheduler.run(strategy, in: space, until: end)
        stepsLeft -= outcome.steps
        return outcome
    }

    /// Returns the goals and their prerequisites, earliest deadline first.
    ///
    /// A job that is planned or pinned is listed too, so that its prerequisites are done in time for it.
    func orderByDeadline(_ goals: [Int]) -> [Int] {
        let jobs = jobs
        var targets = [Int](repeating: .max, count: jobs.count)
        for job in space.base.startableJobs where !jobs[job].prerequisites.isEmpty {
            targets[job] = jobs[job].plannedTimes.first?.upperBound ?? jobs[job].pinnedStart ?? .max
        }
        for goal in goals { targets[goal] = min(targets[goal], deadline(of: goal)) }
        targets = space.base.latestFinishes(targets, capacities: space.capacities)
        return space.base.startableJobs.filter { targets[$0] < .max }
            .map { (targets[$0], space.priorities[$0], jobs[$0].project, $0) }.sorted { $0 < $1 }.map(\.3)
    }

    // MARK: Meeting all goals

    /// Returns a schedule that meets all goals, or else the one with the least late work after `rounds` changes.
    mutating func bestOutcome(for goals: [Int], rounds: Int) -> Outcome {
        let end = goals.map(deadline(of:)).max() ?? space.base.problem.now
        let order = orderByDeadline(goals)
        var deadlines = [Int](repeating: .max, count: jobs.count)
        for goal in goals { deadlines[goal] = deadline(of: goal) }
        let styles = ListScheduler.Style.allCases.filter { $0 != .balanced || space.hasSharedTime }

        func score(_ strategy: ListScheduler.Strategy) -> (outcome: Outcome, lateness: Int) {
            let outcome = run(strategy, until: end)
            return (outcome, lateness(of: outcome, deadlines: deadlines))
        }
        var first = score(.init(order: order, style: .tidy))
        for style in styles.dropFirst() where first.lateness > 0 {
            let trial = score(.init(order: order, style: style))
            if trial.lateness <= first.lateness { first = trial }
        }

        var best = first
        var current = first
        var lastProgress = 0
        for round in 0..<rounds {
            guard best.lateness > 0, stepsLeft > 0 else { break }
            if round - lastProgress > Self.roundsUntilRestart {
                current = first
                lastProgress = round
            }
            let trial = score(variation(of: current.outcome, deadlines: deadlines, styles: Array(styles.dropFirst())))
            if trial.lateness < current.lateness { lastProgress = round }
            // Accepting an equal result lets the search cross the many changes that make no difference by themselves.
            if trial.lateness <= current.lateness { current = trial }
            if trial.lateness < best.lateness { best = trial }
        }
        return best.outcome
    }

    /// Returns a measure of how far an outcome is from meeting the deadlines, which is 0 if it meets them all.
    /// It is mostly the minutes of work that are late.
    private func lateness(of outcome: Outcome, deadlines: [Int]) -> Int {
        var total = 0
        for job in outcome.strategy.order where outcome.finish[job] > deadlines[job] { total += space.minutes[job] + 1 }
        guard total > 0 else { return 0 }
        for block in outcome.blocks where outcome.finish[block.job] > deadlines[block.job] {
            total -= max(0, min(block.time.upperBound, deadlines[block.job]) - block.time.lowerBound)
        }
        return total
    }

    /// Returns a random change to a strategy, in the part of its list that comes before a late job.
    private mutating func variation(of outcome: Outcome, deadlines: [Int], styles: [ListScheduler.Style])
        -> ListScheduler.Strategy
    {
        var strategy = outcome.strategy
        let late = strategy.order.indices.filter { outcome.finish[strategy.order[$0]] > deadlines[strategy.order[$0]] }
        guard var position = late.randomElement(using: &random) else { return strategy }
        if Int.random(in: 0..<8, using: &random) == 0 {
            strategy.style = styles.randomElement(using: &random) ?? .tight
        }
        if Bool.random(using: &random) {
            let earlier = outcome.blocks.prefix { $0.time.lowerBound < deadlines[strategy.order[position]] }
            changeExclusions(of: &strategy, among: earlier)
            return strategy
        }
        let last = strategy.order.count - 1
        let destination: Int
        if Int.random(in: 0..<3, using: &random) == 0 {
            // The late job moves forward, or one of the prerequisites that hold it up does.
            while Bool.random(using: &random),
                let prerequisite = jobs[strategy.order[position]].prerequisites.randomElement(using: &random)
            {
                position = strategy.order.firstIndex(of: prerequisite) ?? position
            }
            destination = Int.random(in: 0...position, using: &random)
        } else {
            position = Int.random(in: 0...min(position + 2, last), using: &random)
            destination = Int.random(in: max(0, position - 6)...min(position + 6, last), using: &random)
        }
        strategy.order.insert(strategy.order.remove(at: position), at: destination)
        return strategy
    }

    /// Keeps a job out of the end of one of its blocks, most likely a late one, or lifts such an exclusion.
    private mutating func changeExclusions(
        of strategy: inout ListScheduler.Strategy, among blocks: ArraySlice<JobBlock>
    ) {
        if strategy.exclusions.count > Int.random(in: 0..<Self.maxExclusions, using: &random) {
            strategy.exclusions.remove(at: Int.random(in: strategy.exclusions.indices, using: &random))
        } else if let block = blocks.suffix(Bool.random(using: &random) ? 8 : 40).randomElement(using: &random) {
            let minBlock = space.base.problem.settings.minBlock
            let lengths = [minBlock / 6, minBlock / 3, minBlock / 2, minBlock / 2, minBlock, block.time.count]
            let length = max(1, lengths.randomElement(using: &random) ?? minBlock)
            let job = Int.random(in: 0..<3, using: &random) == 0 ? nil : block.job
            strategy.exclusions.append(.init(job: job, hours: jobs[block.job].hours, time: block.time.suffix(length)))
        }
    }

    // MARK: Giving some goals up

    /// Returns as many goals as can be met, preferring any number of those with a higher priority, and their schedule.
    mutating func bestSubset(of candidates: [Int]) -> (goals: [Int], outcome: Outcome) {
        // Among equally important jobs, keeping the short ones meets the most deadlines.
        let byValue = candidates.map { (jobs[$0].priority, minutesWithPrerequisites(of: $0), $0) }
            .sorted { $0 < $1 }.map(\.2)
        var workload = Workload(in: space, deadlines: candidates.map(deadline(of:)))
        var goals = byValue.filter { workload.addIfItFits($0, by: deadline(of: $0)) }
        var outcome = bestOutcome(for: goals, rounds: Self.roundsPerExtraGoal)
        while !meets(goals, outcome) {
            let victims = Set(goalsToDrop(from: goals, after: outcome))
            goals.removeAll(where: victims.contains)
            outcome = bestOutcome(for: goals, rounds: Self.roundsPerExtraGoal)
        }

        var kept = Set(goals)
        workload = Workload(in: space, deadlines: candidates.map(deadline(of:)))
        for goal in goals { workload.add(goal, by: deadline(of: goal)) }
        for job in byValue where !kept.contains(job) && stepsLeft > 0 {
            var extended = workload
            stepsLeft -= jobs.count / 8
            guard extended.addIfItFits(job, by: deadline(of: job)) else { continue }
            let trial = bestOutcome(for: goals + [job], rounds: Self.roundsPerExtraGoal)
            guard meets(goals + [job], trial) else { continue }
            goals.append(job)
            kept.insert(job)
            outcome = trial
            workload = extended
        }
        return (goals, outcome)
    }

    /// Returns the least valuable goal that takes time from the first late one, or all late goals if no steps are left.
    /// `goals` must be in order of value.
    private func goalsToDrop(from goals: [Int], after outcome: Outcome) -> [Int] {
        let late = goals.filter { outcome.finish[$0] > deadline(of: $0) }
        guard stepsLeft > 0, let first = late.min(by: { deadline(of: $0) < deadline(of: $1) }) else { return late }
        let capacity = space.capacities[jobs[first].hours]
        let window = min(jobs[first].release, deadline(of: first))..<deadline(of: first)
        let rivals = outcome.blocks.filter { block in
            let shared = block.time.clamped(to: window)
            return capacity.minutes(before: shared.upperBound) > capacity.minutes(before: shared.lowerBound)
        }
        let involved = Set(rivals.map(\.job) + [first])
        return [goals.last(where: involved.contains) ?? first]
    }

    private func minutesWithPrerequisites(of job: Int) -> Int {
        space.minutes[job] + jobs[job].prerequisites.reduce(0) { $0 + space.minutes[$1] }
    }
}
