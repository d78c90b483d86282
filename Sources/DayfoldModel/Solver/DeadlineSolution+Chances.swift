extension DeadlineSolution {
    /// With fewer ratios than this, a chance would be a guess.
    package static let minRatioCount = 10
    /// The trials share this many jobs among them, within `trialCounts`.
    private static let jobsInAllTrials = 30_000
    private static let trialCounts = 60...1000

    /// Returns the probability that each job meets its deadline, or nil if there are too few ratios.
    ///
    /// Each trial multiplies every estimate by one of the `ratios` of spent to estimated time, drawn at random, and
    /// schedules the work in this solution's order. A job that has already taken longer than a ratio allows cannot draw
    /// it. The blocks of planned and pinned jobs stay where they are.
    package func chances(ratios: [Double]) -> [Double]? {
        guard ratios.count >= Self.minRatioCount else { return nil }
        let sortedRatios = ratios.sorted()
        let jobs = space.base.jobs
        var strategy = outcome.strategy
        strategy.order += lateJobs()
        let end = min(jobs.compactMap(\.deadline).max() ?? .min, space.base.problem.end)
        let draws = strategy.order.map { job in
            let details = empty.problem.jobs[job]
            let first = sortedRatios.partitioningIndex { $0 * Double(details.estimate) > Double(details.spent) }
            let covered = details.spent + details.fixedMinutes + details.minutes - jobs[job].minutes
            return (job: job, estimate: Double(details.estimate), covered: covered, ratios: first..<ratios.count)
        }
        let affordable = Self.jobsInAllTrials / max(1, draws.count)
        let trialCount = min(max(affordable, Self.trialCounts.lowerBound), Self.trialCounts.upperBound)

        var random = SeedableRandomGenerator(seed: 1)
        var successes = [Int](repeating: 0, count: jobs.count)
        var minutes = space.minutes
        let deadlines = jobs.map { $0.deadline ?? .min }
        // A planned job that turns out short ends within its blocks, even if the last of those is late.
        var plannedInTime: [Int: Int] = [:]
        for block in space.base.blocks {
            plannedInTime[block.job, default: 0] += block.time.clamped(to: Int.min..<deadlines[block.job]).count
        }
        for _ in 0..<trialCount {
            var endsEarly: [Int] = []
            for draw in draws where !draw.ratios.isEmpty {
                let ratio = sortedRatios[Int.random(in: draw.ratios, using: &random)]
                let length = Int(min(ratio * draw.estimate, 1e9).rounded())
                minutes[draw.job] = max(0, length - draw.covered)
                if let planned = plannedInTime[draw.job], length - jobs[draw.job].spent <= planned {
                    endsEarly.append(draw.job)
                }
            }
            var finish = ListScheduler.run(strategy, in: space, until: end, minutes: minutes).finish
            for job in endsEarly { finish[job] = .min }
            for job in strategy.order where finish[job] <= deadlines[job] { successes[job] += 1 }
        }
        return successes.map { Double($0) / Double(trialCount) }
    }
}
