/// A quick test of whether more work can fit, which compares the work before each deadline with the time before it.
///
/// It tests each set of hours, and all of them together. Work that passes may still not fit.
struct Workload {
    private let space: SearchSpace
    /// The distinct deadlines in order.
    private let deadlines: [Int]
    /// For each set of hours, and then for all of them, the minutes that are left before each deadline.
    private var slack: [[Int]]
    /// For each job that has been added, the index of its deadline.
    private var added: [Int: Int] = [:]

    /// How many more prerequisites may be looked at. Without a limit, a long chain would be walked once for each job.
    private var visitsLeft: Int

    init(in space: SearchSpace, deadlines: [Int]) {
        let distinct = Set(deadlines).sorted()
        self.space = space
        visitsLeft = 10_000 + 2 * space.minutes.count
        self.deadlines = distinct
        slack = (space.capacities + [Capacity(space.base.free) { _ in true }]).map { distinct.map($0.minutes(before:)) }
    }

    /// Adds a job and its prerequisites, unless they cannot fit. Returns whether they were added.
    mutating func addIfItFits(_ job: Int, by deadline: Int) -> Bool {
        let details = space.base.problem.jobs[job]
        let capacity = space.capacities[details.hours]
        let ownTime = capacity.minutes(before: deadline) - capacity.minutes(before: details.release)
        guard details.minutes <= ownTime, details.lastEnd <= deadline else { return false }
        let limit = max(4, visitsLeft)
        let changes = changes(adding: job, by: deadline, limit: limit)
        visitsLeft -= changes.count
        guard changes.count < limit else { return false }
        guard apply(changes, sign: 1) else {
            apply(changes, sign: -1)
            return false
        }
        for change in changes { added[change.job] = change.deadlines.lowerBound }
        return true
    }

    /// Adds a job and its prerequisites, which are known to fit.
    mutating func add(_ job: Int, by deadline: Int) {
        let changes = changes(adding: job, by: deadline)
        apply(changes, sign: 1)
        for change in changes { added[change.job] = change.deadlines.lowerBound }
    }

    /// A job, and the indices of the deadlines before which it newly has to be done.
    private typealias Change = (job: Int, deadlines: Range<Int>)

    private func changes(adding job: Int, by deadline: Int, limit: Int = .max) -> [Change] {
        let first = deadlines.partitioningIndex { $0 >= deadline }
        var changes: [Change] = []
        var visited: Set = [job]
        var pending = [job]
        while changes.count < limit, let next = pending.popLast() {
            let previous = added[next] ?? deadlines.count
            guard first < previous else { continue }
            changes.append((next, first..<previous))
            pending += space.base.problem.jobs[next].prerequisites.filter { visited.insert($0).inserted }
        }
        return changes
    }

    /// Takes the work of some jobs from the slack, or gives it back. Returns whether no slack that changed is negative.
    @discardableResult
    private mutating func apply(_ changes: [Change], sign: Int) -> Bool {
        var least = 0
        for (job, range) in changes {
            let minutes = sign * space.minutes[job]
            for row in [space.base.problem.jobs[job].hours, slack.count - 1] {
                for index in range {
                    slack[row][index] -= minutes
                    least = min(least, slack[row][index])
                }
            }
        }
        return least >= 0
    }
}
