/// The facts about a partial schedule that stay the same while the search tries lists of jobs on it.
final class SearchSpace: Sendable {
    /// A job's deadline, with the minutes before it that the job's set of hours shares with no other set.
    typealias DeadlineEntry = (job: Int, deadline: Int, unsharedMinutes: Int)

    let base: PartialSchedule
    /// The minutes that each job still needs.
    let minutes: [Int]
    /// For each job, when it is finished without any new block, or `Int.max` if it is not.
    let finishBefore: [Int]
    /// For each job, the highest priority among it and the jobs that wait for it.
    let priorities: [Int]
    /// The free time of each set of hours.
    let capacities: [Capacity]
    /// The free time that each set of hours shares with no other set that has work to do.
    let unsharedCapacities: [Capacity]
    /// For each set of hours, its jobs that have a deadline or are a prerequisite of one that has, earliest first.
    let jobsByDeadline: [[DeadlineEntry]]
    /// Whether any time belongs to several sets of hours that have work to do.
    let hasSharedTime: Bool

    init(_ base: PartialSchedule) {
        let jobs = base.jobs
        let sets = base.problem.hours.indices
        self.base = base
        minutes = jobs.map(\.minutes)
        var finish = [Int](repeating: .max, count: jobs.count)
        for job in base.startableJobs where jobs[job].minutes == 0 {
            let ownEnd = max(base.problem.now, jobs[job].lastEnd, jobs[job].release)
            finish[job] = jobs[job].prerequisites.reduce(ownEnd) { max($0, finish[$1]) }
        }
        finishBefore = finish
        priorities = base.inherited(jobs.map(\.priority))
        let capacities = base.capacities
        self.capacities = capacities

        let targets = base.latestFinishes(jobs.map { $0.deadline ?? .max }, capacities: capacities)
        let urgentJobs = base.startableJobs.filter { targets[$0] < .max && jobs[$0].minutes > 0 }
        let usedSets = urgentJobs.reduce(UInt64(0)) { $0 | 1 << UInt64(jobs[$1].hours) }
        let unshared = sets.map { hours in Capacity(base.free) { $0.sets & usedSets == 1 << UInt64(hours) } }
        unsharedCapacities = unshared
        hasSharedTime = base.free.segments.contains { ($0.sets & usedSets).nonzeroBitCount > 1 }
        let sorted = urgentJobs.sorted { (targets[$0], $0) < (targets[$1], $1) }
        jobsByDeadline = sets.map { hours in
            sorted.filter { jobs[$0].hours == hours }.map {
                ($0, targets[$0], unshared[hours].minutes(before: targets[$0]))
            }
        }
    }
}

extension PartialSchedule {
    /// Returns, for each job, the least of its own value and those of the jobs that wait for it, however indirectly.
    func inherited(_ values: [Int]) -> [Int] {
        var result = values
        for job in startableJobs.reversed() {
            for prerequisite in problem.jobs[job].prerequisites {
                result[prerequisite] = min(result[prerequisite], result[job])
            }
        }
        return result
    }

    /// Returns when each job has to be finished, so that the jobs that wait for it still have time before their own
    /// targets. `Int.max` stands for no target.
    func latestFinishes(_ targets: [Int], capacities: [Capacity]) -> [Int] {
        var result = targets
        for job in startableJobs.reversed() where result[job] < .max && !problem.jobs[job].prerequisites.isEmpty {
            let details = problem.jobs[job]
            let latestStart = capacities[details.hours].latestStart(of: details.minutes, before: result[job])
            for prerequisite in details.prerequisites {
                result[prerequisite] = min(result[prerequisite], latestStart, details.pinnedStart ?? .max)
            }
        }
        return result
    }
}
