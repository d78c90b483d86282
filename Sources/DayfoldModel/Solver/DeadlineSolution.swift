/// The first half of a schedule: which deadlines can be met, and a list of jobs that meets them.
///
/// Everyday views need only this much. `completed()` goes on to give every job its blocks.
package struct DeadlineSolution: Sendable {
    /// The limit of the search for a way to meet all deadlines. Using it up takes about 20 ms.
    private static let steps = 600_000
    /// The limit of the search for the most valuable deadlines that can be met.
    private static let stepsForChoosing = 100_000

    /// The partial schedule before any block was added.
    let empty: PartialSchedule
    /// The search's space, in which the planned jobs have their blocks.
    let space: SearchSpace
    /// The jobs whose deadlines are met.
    let goals: [Int]
    /// A schedule of the goals that meets their deadlines.
    let outcome: ListScheduler.Outcome
    /// The jobs whose deadlines lie within the problem's days, have not passed, and are not met.
    package let missedJobs: [Int]
    /// The proofs that the deadlines cannot all be met. If there are none, a way may exist that was not found.
    package let overloads: [Overload]

    package init(_ problem: SchedulingProblem) {
        empty = PartialSchedule(problem)
        let candidates = empty.jobsWithComingDeadlines
        var search = DeadlineSearch(in: SearchSpace(empty.withPlannedJobs(byDeadline: false)), steps: Self.steps)
        var goals = candidates
        var outcome = search.bestOutcome(for: goals, rounds: 0)
        var overloads: [Overload] = []
        var isSolved = search.meets(goals, outcome)
        if !isSolved {
            overloads = OverloadFinder(empty, goals: candidates).overloads
            search = DeadlineSearch(in: SearchSpace(empty.withPlannedJobs(byDeadline: true)), steps: Self.steps)
        }
        if !isSolved, overloads.isEmpty {
            outcome = search.bestOutcome(for: goals, rounds: search.mayMeet(goals) ? .max : 0)
            isSolved = search.meets(goals, outcome)
        }
        if !isSolved {
            search = DeadlineSearch(in: search.space, steps: Self.stepsForChoosing)
            (goals, outcome) = search.bestSubset(of: candidates)
        }
        space = search.space
        self.goals = goals
        self.outcome = outcome
        self.overloads = overloads
        missedJobs = problem.jobs.indices.filter { job in
            problem.hasComingDeadline(job) && outcome.finish[job] > search.deadline(of: job)
        }
    }

    /// Returns whether a schedule that meets all coming deadlines is found without a search.
    static func fitsEasily(_ problem: SchedulingProblem) -> Bool {
        let empty = PartialSchedule(problem)
        let goals = empty.jobsWithComingDeadlines.filter(problem.hasComingDeadline)
        guard Set(goals).isSuperset(of: problem.jobs.indices.filter(problem.hasComingDeadline)) else { return false }
        var search = DeadlineSearch(in: SearchSpace(empty.withPlannedJobs(byDeadline: true)), steps: 0)
        let outcome = search.bestOutcome(for: goals, rounds: 0)
        return search.meets(goals, outcome)
    }

    /// Returns the jobs that have to be worked on during the first day, most urgent first.
    ///
    /// These are the jobs without which a deadline would be missed if all work waited a day, and the late jobs that can
    /// be started. A job whose deadline is given up counts only if the others of its hours leave it time.
    package func jobsToStartToday() -> [Int] {
        let jobs = empty.jobs
        let time = empty.problem.start + SchedulingProblem.minutesPerDay
        let deadlines = empty.inherited(jobs.map { $0.deadline ?? .max })
        let pressed = lateJobs().filter { job in
            // A late job may be due months from now. It needs a start only once it has little time to spare by itself.
            let capacity = space.capacities[jobs[job].hours]
            let timeLeft = capacity.minutes(before: deadlines[job]) - capacity.minutes(before: time)
            return jobs[job].prerequisites.isEmpty && jobs[job].release < time && deadlines[job] <= empty.problem.end
                && timeLeft < 2 * jobs[job].minutes
        }
        let needed = jobsNeeded(before: time, deadlines: deadlines, lateJobs: pressed)
        let takenHours = Set(needed.map { jobs[$0].hours })
        let others = pressed.filter { deadlines[$0] <= empty.problem.now || !takenHours.contains(jobs[$0].hours) }
        return (needed + others).removingDuplicates(by: \.self).sorted { deadlines[$0] < deadlines[$1] }
    }

    /// For each job, the one that is due or planned first among those that wait for it, however indirectly.
    package var mostUrgentDependents: [Int?] {
        let jobs = empty.jobs
        var found = [(time: Int, job: Int)?](repeating: nil, count: jobs.count)
        for job in empty.startableJobs.reversed() {
            let own = (jobs[job].deadline ?? jobs[job].plannedTimes.first?.upperBound).map { (time: $0, job: job) }
            guard let best = [own, found[job]].compactMap(\.self).min(by: { $0 < $1 }) else { continue }
            for prerequisite in jobs[job].prerequisites where found[prerequisite].map({ best < $0 }) ?? true {
                found[prerequisite] = best
            }
        }
        return found.map { $0?.job }
    }

    private func jobsNeeded(before time: Int, deadlines: [Int], lateJobs: [Int]) -> [Int] {
        let jobs = empty.jobs
        let started = (space.base.blocks + outcome.blocks).filter { $0.time.lowerBound < time }.map(\.job)
        guard started.contains(where: { deadlines[$0] < .max }) else { return [] }
        var postponed = empty
        postponed.exclude(empty.problem.start..<time)
        var search = DeadlineSearch(in: SearchSpace(postponed.withPlannedJobs(byDeadline: true)), steps: 0)
        let strategy = ListScheduler.Strategy(order: search.orderByDeadline(goals), style: .balanced)
        let trial = search.run(strategy, until: empty.problem.end)
        var lateDeadlines = [Int](repeating: .max, count: jobs.count)
        for job in lateJobs + goals.filter({ trial.finish[$0] > search.deadline(of: $0) }) {
            lateDeadlines[job] = deadlines[job]
        }

        // Any work in the same hours that is due no later than a late job is in that job's way.
        var lastShortage = [Int](repeating: .min, count: empty.problem.hours.count)
        for (job, deadline) in empty.inherited(lateDeadlines).enumerated() where deadline < .max {
            lastShortage[jobs[job].hours] = max(lastShortage[jobs[job].hours], deadline)
        }
        return started.filter { deadlines[$0] <= lastShortage[jobs[$0].hours] }
    }
}

extension SchedulingProblem {
    /// Returns whether a job's deadline is still to come, and is within the days about which something can be said.
    package func hasComingDeadline(_ job: Int) -> Bool { jobs[job].deadline.map { $0 > now && $0 <= end } ?? false }
}

extension PartialSchedule {
    /// The jobs that can be started some time, and whose deadlines have not passed.
    fileprivate var jobsWithComingDeadlines: [Int] {
        startableJobs.filter {
            (problem.jobs[$0].deadline ?? .min) > problem.now && problem.jobs[$0].release < problem.end
        }.sorted()
    }
}

extension DeadlineSearch {
    /// Returns false if the quick test shows that the goals cannot all be met, so that a search would be wasted.
    fileprivate func mayMeet(_ goals: [Int]) -> Bool {
        var workload = Workload(in: space, deadlines: goals.map(deadline(of:)))
        return goals.allSatisfy { workload.addIfItFits($0, by: deadline(of: $0)) }
    }
}
