extension PartialSchedule {
    /// Returns the schedule after each job that is planned for a day or a region has had its time there.
    ///
    /// On each day, jobs get their own regions first, and then the rest of the day. Where they compete, the more important
    /// one goes first or, with `byDeadline`, the one that is due first. A job whose prerequisites have no blocks yet is only
    /// kept from starting early, and the search places it.
    func withPlannedJobs(byDeadline: Bool) -> PartialSchedule {
        let jobs = jobs
        let deadlines = inherited(jobs.map { $0.deadline ?? .max })
        let planned = startableJobs.filter { !jobs[$0].plannedTimes.isEmpty && jobs[$0].kind != .habit }
        let requests = planned.flatMap { job in
            jobs[job].plannedTimes.enumerated().map { index, window in
                let isOwnRegion = index == 0 && jobs[job].plannedTimes.count > 1
                let day = problem.day(at: jobs[job].plannedTimes[0].lowerBound)
                let rank = (day, isOwnRegion ? 0 : 1, byDeadline ? deadlines[job] : 0, jobs[job].priority, job, index)
                return (rank: rank, job: job, window: window)
            }
        }
        var result = self
        var waiting = requests.sorted { $0.rank < $1.rank }
        // A second pass places the jobs whose prerequisites came later in the first.
        for _ in 0..<2 { waiting = waiting.filter { !result.placeIfReady($0.job, in: $0.window) } }

        let unplaced = Set(waiting.map(\.job))
        let overflowing = planned.filter { result.jobs[$0].minutes > 0 && jobs[$0].kind == .task }
        let capacities = overflowing.isEmpty ? [] : result.capacities
        for job in overflowing {
            // The rest of a job follows its planned time, unless that would leave little time before its deadline.
            let start = jobs[job].plannedTimes[0].lowerBound
            let capacity = capacities[jobs[job].hours]
            let timeLeft = capacity.minutes(before: min(deadlines[job], problem.end)) - capacity.minutes(before: start)
            let hasTimeAfterwards = !byDeadline && timeLeft >= 2 * result.jobs[job].minutes
            if deadlines[job] == .max || hasTimeAfterwards || unplaced.contains(job) { result.delay(job, until: start) }
        }
        return result
    }

    /// The free time of each set of hours.
    var capacities: [Capacity] { problem.hours.indices.map { hours in Capacity(free) { $0.belongs(to: hours) } } }

    /// Returns false, and places nothing, if a prerequisite still needs time.
    private mutating func placeIfReady(_ job: Int, in window: Range<Int>) -> Bool {
        let prerequisites = problem.jobs[job].prerequisites.map { problem.jobs[$0] }
        guard prerequisites.allSatisfy({ $0.minutes == 0 && ($0.prerequisites.isEmpty || $0.lastEnd > .min) }) else {
            return false
        }
        place(job, in: window, earliest: prerequisites.map { max($0.lastEnd, $0.release) }.max() ?? .min)
        return true
    }
}
