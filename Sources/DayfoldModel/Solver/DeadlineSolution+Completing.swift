/// The blocks of all jobs.
package struct CompleteSolution: Sendable {
    /// The blocks in order of time.
    package let blocks: [JobBlock]
    /// For each job, the end of its last block, or nil if it is not finished within the problem's days.
    package let finish: [Int?]
    /// For each job, the minutes that found no time.
    package let unplacedMinutes: [Int]
}

extension DeadlineSolution {
    private static let stepsForPreferences = 300_000

    /// Gives every job its blocks, without missing any deadline that this solution meets.
    package func completed() -> CompleteSolution {
        var (base, deferredHabits) = placingHabits()
        var search = DeadlineSearch(in: SearchSpace(base), steps: Self.stepsForPreferences)
        for block in preferredOutcome(with: &search).blocks { base.add(block) }
        for habit in deferredHabits { base.placeHabit(habit) }

        let space = SearchSpace(base)
        let jobs = base.jobs
        let deadlines = base.inherited(jobs.map { $0.deadline ?? .max })
        // Late work, and what did not fit on its planned day, come before the Backlog.
        let rest = base.startableJobs.filter { jobs[$0].kind == .task && space.finishBefore[$0] == .max }
            .map { (deadlines[$0], jobs[$0].plannedTimes.isEmpty ? 1 : 0, space.priorities[$0], $0) }
            .sorted { $0 < $1 }.map(\.3)
        let filled = ListScheduler.run(.init(order: rest), in: space, until: base.problem.end)
        var unplaced = space.minutes
        for block in filled.blocks { unplaced[block.job] -= block.time.count }
        return CompleteSolution(
            blocks: (base.blocks + filled.blocks).sorted { $0.time.lowerBound < $1.time.lowerBound },
            finish: filled.finish.map { $0 == .max ? nil : $0 }, unplacedMinutes: unplaced)
    }

    /// Places the habits that cost no deadline, and returns the others, which get the time that is left afterwards.
    private func placingHabits() -> (PartialSchedule, deferred: [Int]) {
        let jobs = space.base.jobs
        let habits = jobs.indices.filter { jobs[$0].kind == .habit }
        var cutoff = Int.min
        while true {
            let isEarly: (Int) -> Bool = { jobs[$0].plannedTimes[0].lowerBound < cutoff }
            guard !habits.allSatisfy(isEarly) else { return (space.base, habits) }
            var base = space.base
            for habit in habits where !isEarly(habit) { base.placeHabit(habit) }
            var search = DeadlineSearch(in: SearchSpace(base), steps: 0)
            let trial = search.run(outcome.strategy, until: base.problem.end)
            let missed = goals.filter { trial.finish[$0] > search.deadline(of: $0) }.map(search.deadline(of:))
            guard let last = missed.max() else { return (base, habits.filter(isEarly)) }
            cutoff = last > cutoff ? last : .max
        }
    }

    /// The jobs that have a deadline and are no goal, which means that it has passed or is missed, with their
    /// prerequisites. They are in order of deadline.
    func lateJobs() -> [Int] {
        let base = space.base
        let listed = Set(outcome.strategy.order)
        let deadlines = base.inherited(base.jobs.map { $0.deadline ?? .max })
        return base.startableJobs.filter { deadlines[$0] < .max && !listed.contains($0) }
            .sorted { (deadlines[$0], $0) < (deadlines[$1], $1) }
    }

    private func jobsWithBlocksToday(in outcome: ListScheduler.Outcome) -> Set<Int> {
        Set(outcome.blocks.prefix { empty.problem.day(at: $0.time.lowerBound) == 0 }.map(\.job))
    }

    /// No preference is worth pushing a goal into the last day before its deadline, or a planned job off its day.
    private func latestAcceptableFinishes(in first: ListScheduler.Outcome, search: DeadlineSearch) -> [(
        job: Int, time: Int
    )] {
        let jobs = space.base.jobs
        let planned = outcome.strategy.order.filter { !jobs[$0].plannedTimes.isEmpty || jobs[$0].pinnedStart != nil }
        let ofGoals = goals.map {
            ($0, max(first.finish[$0], search.deadline(of: $0) - SchedulingProblem.minutesPerDay))
        }
        return ofGoals + planned.filter { !jobs[$0].prerequisites.isEmpty }.map { ($0, first.finish[$0]) }
    }

    /// Moves overdue, unfinished and important work as early as the deadlines allow.
    private func preferredOutcome(with search: inout DeadlineSearch) -> ListScheduler.Outcome {
        let base = search.space.base
        let end = base.problem.end
        var strategy = outcome.strategy
        strategy.order += lateJobs()
        let listed = Set(strategy.order)
        strategy.order += base.startableJobs.filter { base.problem.jobs[$0].goesFirst && !listed.contains($0) }
        var best = search.run(strategy, until: end)
        if !search.meets(goals, best) {
            // Late work can use up a limit that a goal needs later, and then it has to wait for the time that is left.
            return search.run(outcome.strategy, until: end)
        }

        let limits = latestAcceptableFinishes(in: best, search: search)
        // What everyday views bring up for today must stay in today.
        let neededToday = jobsWithBlocksToday(in: best).intersection(jobsToStartToday())
        func accept(_ order: [Int], style: ListScheduler.Style) -> Bool {
            let exclusions = style == .tidy ? [] : strategy.exclusions
            let trial = search.run(.init(order: order, style: style, exclusions: exclusions), until: end)
            guard limits.allSatisfy({ trial.finish[$0.job] <= $0.time }),
                neededToday.isSubset(of: jobsWithBlocksToday(in: trial))
            else { return false }
            best = trial
            return true
        }

        let deadlines = base.inherited(base.jobs.map { $0.deadline ?? .max })
        let priorities = search.space.priorities
        let desired = strategy.order.enumerated()
            .map {
                (
                    deadlines[$1] <= base.problem.now || base.problem.jobs[$1].goesFirst ? 0 : 1, priorities[$1],
                    deadlines[$1], $0
                )
            }
            .sorted { $0 < $1 }.map { strategy.order[$0.3] }
        if accept(desired, style: .tidy) { return best }

        // Each job moves as far forward as it can, but stays behind those that are more desirable.
        var front = 0
        for job in desired where search.stepsLeft > 0 {
            var others = best.strategy.order
            guard let position = others.firstIndex(of: job), position >= front else { continue }
            others.remove(at: position)
            var range = front..<position
            var next = front
            while !range.isEmpty {
                let order = others[..<next] + [job] + others[next...]
                range =
                    accept(Array(order), style: strategy.style) ? range.lowerBound..<next : next + 1..<range.upperBound
                next = (range.lowerBound + range.upperBound) / 2
            }
            front = range.upperBound + 1
        }
        if strategy.style != .tidy { _ = accept(best.strategy.order, style: .tidy) }
        return best
    }
}
