/// A proof that some jobs cannot all be finished in time: they need more minutes than their hours hold.
package struct Overload: Equatable, Sendable {
    /// The jobs, which include the prerequisites of those that have a deadline.
    package let jobs: [Int]
    /// The latest of their deadlines.
    package let deadline: Int
    package let needed: Int
    /// The free minutes that at least one of the jobs could use, between its wait and its deadline.
    package let available: Int
}

/// Finds overloads with a maximum flow from the jobs to the free time.
///
/// The flow may split work anywhere, and has no gaps and no limits of regions. A prerequisite only inherits a deadline,
/// and passes on its wait. So work that does not fit here does not fit under the stricter rules of a schedule either.
struct OverloadFinder {
    private let problem: SchedulingProblem
    private let free: FreeTime
    /// The jobs that have to be finished by some time, each with the times at which it may be worked on.
    private let demands: [(job: Int, window: Range<Int>)]

    /// `goals` are the jobs whose deadlines count. No block must have been added to `base`.
    init(_ base: PartialSchedule, goals: [Int]) {
        let problem = base.problem
        var deadlines = [Int](repeating: .max, count: problem.jobs.count)
        for goal in goals { deadlines[goal] = problem.jobs[goal].deadline ?? .max }
        deadlines = base.inherited(deadlines)
        var releases = problem.jobs.map { max($0.release, problem.now) }
        for job in base.startableJobs {
            for dependent in base.dependents[job] { releases[dependent] = max(releases[dependent], releases[job]) }
        }
        self.problem = problem
        free = FreeTime(problem)
        demands = base.startableJobs.sorted().filter { deadlines[$0] <= problem.end && problem.jobs[$0].minutes > 0 }
            .map { ($0, min(releases[$0], deadlines[$0])..<deadlines[$0]) }
    }

    /// The overloads that share no free time with each other, earliest first. It is empty if the flow fits.
    var overloads: [Overload] {
        var boundaries = demands.flatMap { [$0.window.lowerBound, $0.window.upperBound] }
        if problem.settings.dailyLimit != nil, let last = boundaries.max() {
            boundaries += stride(from: problem.start, to: last, by: SchedulingProblem.minutesPerDay)
        }
        boundaries = Set(boundaries).sorted()
        guard boundaries.count > 1 else { return demands.isEmpty ? [] : overloads(among: demands, cells: []) }
        let cells = cells(between: boundaries)

        var network = FlowNetwork()
        let dayNodes = free.allowance.minutesByDay.map { minutes in
            guard problem.settings.dailyLimit != nil else { return FlowNetwork.sink }
            let node = network.addNode()
            network.connect(node, to: FlowNetwork.sink, capacity: max(0, minutes))
            return node
        }
        let trees = problem.hours.map { _ in RangeTree(leafCount: boundaries.count - 1, in: &network) }
        for cell in cells {
            let node = network.addNode()
            network.connect(node, to: dayNodes[problem.day(at: cell.time.lowerBound)], capacity: cell.minutes)
            for hours in trees.indices where cell.sets >> UInt64(hours) & 1 == 1 {
                network.connect(trees[hours].leaf(cell.period), to: node)
            }
        }
        let jobNodes = demands.map { job, window in
            let node = network.addNode()
            network.connect(FlowNetwork.source, to: node, capacity: problem.jobs[job].minutes)
            let first = boundaries.partitioningIndex { $0 >= window.lowerBound }
            let end = boundaries.partitioningIndex { $0 >= window.upperBound }
            for target in trees[problem.jobs[job].hours].nodes(covering: first..<end) {
                network.connect(node, to: target)
            }
            return node
        }
        let isCutOff = network.minimumCut()
        return overloads(among: zip(demands, jobNodes).filter { isCutOff[$1] }.map(\.0), cells: cells)
    }

    /// The free minutes between two neighbouring boundaries that belong to the same sets of hours.
    private struct Cell {
        let period: Int
        /// The time from the first of these minutes to the end of the period.
        let time: Range<Int>
        let sets: UInt64
        var minutes = 0
    }

    private func cells(between boundaries: [Int]) -> [Cell] {
        var cells: [Cell] = []
        for period in boundaries.indices.dropLast() {
            let time = boundaries[period]..<boundaries[period + 1]
            let firstCell = cells.count
            for segment in free.segments[free.firstIndex(after: time.lowerBound)...] {
                guard segment.start < time.upperBound else { break }
                let part = (segment.start..<segment.end).clamped(to: time)
                let index = cells[firstCell...].firstIndex { $0.sets == segment.sets } ?? cells.count
                if index == cells.count {
                    cells.append(Cell(period: period, time: part.lowerBound..<time.upperBound, sets: segment.sets))
                }
                cells[index].minutes += part.count
            }
        }
        return cells
    }

    /// Groups jobs by the time that they compete for, and returns the groups that need more than they can get.
    private func overloads(among demands: [(job: Int, window: Range<Int>)], cells: [Cell]) -> [Overload] {
        // Jobs with the same hours and overlapping windows start as one group.
        var groups: [(jobs: [Int], deadline: Int, cells: Set<Int>)] = []
        for hours in problem.hours.indices {
            let own = demands.filter { problem.jobs[$0.job].hours == hours }
            for window in own.map(\.window).united {
                let jobs = own.filter { !$0.window.isEmpty && window.contains($0.window.lowerBound) }.map(\.job)
                let usable = cells.indices.filter {
                    cells[$0].sets >> UInt64(hours) & 1 == 1 && window.contains(cells[$0].time.lowerBound)
                }
                groups.append((jobs, window.upperBound, Set(usable)))
            }
            groups += own.filter(\.window.isEmpty).map { ([$0.job], $0.window.upperBound, []) }
        }
        // A daily limit makes all jobs of a day compete, even if they share no hours.
        func resources(of usable: Set<Int>) -> Set<Int> {
            problem.settings.dailyLimit == nil ? usable : Set(usable.map { problem.day(at: cells[$0].time.lowerBound) })
        }
        var merged: [(jobs: [Int], deadline: Int, cells: Set<Int>)] = []
        for var group in groups {
            while let index = merged.firstIndex(where: {
                !resources(of: $0.cells).isDisjoint(with: resources(of: group.cells))
            }) {
                let other = merged.remove(at: index)
                group = (group.jobs + other.jobs, max(group.deadline, other.deadline), group.cells.union(other.cells))
            }
            merged.append(group)
        }
        return merged.map { group in
            Overload(
                jobs: group.jobs.sorted(), deadline: group.deadline,
                needed: group.jobs.reduce(0) { $0 + problem.jobs[$1].minutes },
                available: minutes(in: group.cells.map { cells[$0] }))
        }.filter { $0.needed > $0.available }.sorted { ($0.deadline, $0.jobs[0]) < ($1.deadline, $1.jobs[0]) }
    }

    private func minutes(in cells: [Cell]) -> Int {
        let byDay = Dictionary(cells.map { (problem.day(at: $0.time.lowerBound), $0.minutes) }, uniquingKeysWith: +)
        return byDay.reduce(0) { $0 + min($1.value, max(0, free.allowance.minutesByDay[$1.key])) }
    }
}

/// A segment tree of nodes in a flow network, through which a few edges reach every leaf of a range.
private struct RangeTree {
    private let nodes: [Int]
    private let leafCount: Int

    init(leafCount: Int, in network: inout FlowNetwork) {
        self.leafCount = leafCount
        nodes = (0..<2 * leafCount).map { _ in network.addNode() }
        for child in nodes.indices.dropFirst(2) { network.connect(nodes[child / 2], to: nodes[child]) }
    }

    func leaf(_ index: Int) -> Int { nodes[leafCount + index] }

    func nodes(covering leaves: Range<Int>) -> [Int] {
        var found: [Int] = []
        var low = leafCount + leaves.lowerBound
        var high = leafCount + leaves.upperBound
        while low < high {
            if low % 2 == 1 { found.append(nodes[low]) }
            if high % 2 == 1 { found.append(nodes[high - 1]) }
            low = (low + 1) / 2
            high /= 2
        }
        return found
    }
}
