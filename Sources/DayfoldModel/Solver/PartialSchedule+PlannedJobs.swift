extension PartialSchedule {
    /// A longer chain is left to the search, because each attempt to place one copies the schedule.
    private static let maxPrerequisitesToPlace = 20

    /// Returns the schedule after each job that is planned for a day or a region has had its time there.
    ///
    /// On each day, jobs get their own regions first, and then the rest of the day. Where they compete, the more important
    /// one goes first or, with `byDeadline`, the one that is due first. Without `byDeadline`, a job's prerequisites are placed in time for it. A job whose
    /// prerequisites still have no blocks is only kept from starting early, and the search places it.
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
        waiting = waiting.filter { request in
            if !byDeadline { result.placePrerequisites(of: request.job, before: request.window) }
            return !result.placeIfReady(request.job, in: request.window)
        }
        // A second pass places the jobs whose prerequisites came later in the first.
        waiting = waiting.filter { !result.placeIfReady($0.job, in: $0.window) }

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

    /// Places all unplanned prerequisites of a job shortly before a time, or else before its end, or else none of them.
    private mutating func placePrerequisites(of job: Int, before window: Range<Int>) {
        var chain: Set<Int> = []
        var pending = problem.jobs[job].prerequisites
        while let next = pending.popLast() {
            guard problem.jobs[next].minutes > 0, chain.insert(next).inserted else { continue }
            guard problem.jobs[next].plannedTimes.isEmpty, chain.count <= Self.maxPrerequisitesToPlace else { return }
            pending += problem.jobs[next].prerequisites
        }
        guard !chain.isEmpty else { return }
        let ordered = startableJobs.filter(chain.contains)
        let dayBefore = problem.start + (problem.day(at: window.lowerBound) - 1) * SchedulingProblem.minutesPerDay
        for time in [dayBefore..<window.lowerBound, Int.min..<window.lowerBound, Int.min..<window.upperBound] {
            var trial = self
            guard ordered.allSatisfy({ trial.placeIfReady($0, in: time) && trial.problem.jobs[$0].minutes == 0 }) else {
                continue
            }
            self = trial
            return
        }
    }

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
