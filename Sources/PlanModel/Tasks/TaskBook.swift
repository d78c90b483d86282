/// Every task of a plan, as of one day.
package struct TaskBook: Sendable {
    /// In the order of their lines, and then the occurrences that today and the Backlog have without a line.
    package let tasks: [PlanTask]
    package let today: Day
    package let settings: Settings
    /// The open ones.
    let mustDos: [Place: [PlanTask]]
    let routines: RoutineBook
    private let positions: [String: Int]
    /// Positions in `tasks`, in the order of their folded ids.
    private let sortedIDs: [(id: String, position: Int)]

    /// `lines` are in the order of `PlanFile.precedes`, then by line. `pathKey` is the form of a path that is hashed.
    package init(
        _ lines: [TaskLine], routines: [Routine] = [], today: Day, settings: Settings,
        pathKey: (String) -> String = \.self
    ) {
        self.today = today
        self.settings = settings
        var routines = RoutineBook(routines, lines: lines, today: today, settings: settings)
        var claims = routines.claims
        let identity = Identity(lines, today: today, occurrences: Set(claims.keys))
        var kin: [Int: [(line: TaskLine, kinship: Kinship)]] = [:]
        var roots: [Int: Int] = [:]
        // Links mostly lead forward, so going backward finds each root in a step or two.
        for (index, link) in identity.links.sorted(by: { $0.key > $1.key }) {
            let root = roots[link.to] ?? identity.root(of: link.to)
            roots[index] = root
            if claims[root] == nil { claims[root] = claims[index] }
            kin[root, default: []].append((lines[index], link.kinship))
        }

        var taken = Set(lines.lazy.compactMap(\.fields.id))
        var ranks: [String: Int] = [:]
        var positions: [String: Int] = [:]
        var tasks: [PlanTask] = []
        tasks.reserveCapacity(lines.count - roots.count)
        for (index, line) in lines.enumerated() {
            if index > 0, lines[index - 1].file != line.file { ranks.removeAll(keepingCapacity: true) }
            let repeatsAnID = roots[index] == nil && line.fields.id.map { positions[$0] != nil } == true
            var id = repeatsAnID ? nil : line.fields.id
            if id == nil, !repeatsAnID, let own = routines.claims[index]?.id, taken.insert(own).inserted { id = own }
            while id == nil {
                let rank = ranks[line.fields.title, default: 0]
                ranks[line.fields.title] = rank + 1
                let candidate = TaskID.derived(path: pathKey(line.file.path), title: line.fields.title, rank: rank)
                if taken.insert(candidate).inserted { id = candidate }
            }
            guard let id, roots[index] == nil else { continue }
            positions[id] = tasks.count
            tasks.append(
                PlanTask(
                    id: id, line: line, kin: kin[index]?.reversed() ?? [], repeatsAnID: repeatsAnID,
                    occurrence: claims[index],
                    isDormant: claims[index].map { routines.isDormant(line, as: $0) } ?? false, today: today,
                    settings: settings))
        }
        routines.follow(tasks, settings: settings)
        for occurrence in routines.pending(since: settings.backlogSince) {
            positions[occurrence.id] = tasks.count
            tasks.append(routines.task(computing: occurrence))
        }
        self.routines = routines
        self.tasks = tasks
        self.positions = positions
        mustDos = Dictionary(grouping: tasks.filter { $0.isOpen && $0.place.slot?.bucket == .mustDo }, by: \.place)
        sortedIDs = tasks.indices.map { (tasks[$0].id.folded, $0) }.sorted { $0.id < $1.id }
    }

    package subscript(id: String) -> PlanTask? {
        positions[id].map { tasks[$0] } ?? routines.unwritten(withID: id).map(routines.task(computing:))
    }

    func holds(id: String) -> Bool { positions[id] != nil }

    /// The shortest prefix that no other id has.
    package func shortID(of id: String) -> String {
        if let occurrence = self[id]?.occurrence, occurrence.id == id {
            return occurrence.shortID(among: routines.ids, today: today)
        }
        let rank = rank(of: id.folded)
        let shared = [rank - 1, rank + 1].filter(sortedIDs.indices.contains).map { neighbour in
            zip(sortedIDs[neighbour].id.utf8, id.folded.utf8).prefix { $0 == $1 }.count
        }
        return String(id.prefix(max(TaskID.shortestPrefix, (shared.max() ?? 0) + 1)))
    }

    /// The tasks whose id is `text`, or else starts with it.
    package func tasks(withID text: String) -> [PlanTask] {
        if let task = self[text] ?? task(withShortID: text) { return [task] }
        let prefix = text.folded
        guard prefix.utf8.count >= TaskID.shortestPrefix else { return [] }
        return sortedIDs[rank(of: prefix)...].prefix { $0.id.hasPrefix(prefix) }.map { tasks[$0.position] }
    }

    /// How many ids sort before this one.
    private func rank(of id: String) -> Int {
        var (low, high) = (0, sortedIDs.count)
        while low < high {
            let middle = (low + high) / 2
            if sortedIDs[middle].id < id { low = middle + 1 } else { high = middle }
        }
        return low
    }

    /// The task that this one's `after:` names, if there is exactly one.
    package func predecessor(of task: PlanTask) -> PlanTask? {
        task.settled.fields.after.map(tasks(withID:)).flatMap { $0.count == 1 ? $0.first : nil }
    }

    /// The open task that this one is held behind.
    package func blocker(of task: PlanTask) -> PlanTask? {
        predecessor(of: task).flatMap { task.isOpen && $0.isOpen ? $0 : nil }
    }

    /// Whether following `after:` from `start` comes to `task`.
    package func leads(from start: PlanTask, to task: PlanTask) -> Bool {
        var seen: Set<String> = []
        return sequence(first: start) { seen.insert($0.id).inserted ? blocker(of: $0) : nil }.contains {
            $0.id == task.id
        }
    }

    /// The ids of the tasks that wait, through others, for themselves.
    package var tasksInLoops: Set<String> {
        var (seen, looping) = (Set<String>(), Set<String>())
        for start in tasks where start.settled.fields.after != nil {
            var path: [String] = []
            var next: PlanTask? = start
            while let task = next, seen.insert(task.id).inserted {
                path.append(task.id)
                next = blocker(of: task)
            }
            looping.formUnion(path.drop { $0 != next?.id })
        }
        return looping
    }

    /// Whether `wait:` keeps it out of the way, on its own day if that is still to come.
    package func isWaiting(_ task: PlanTask) -> Bool {
        task.isOpen && task.settled.fields.wait?.isOver(on: max(today, task.place.day ?? today)) == false
    }

    /// The day that it is planned for. A leftover keeps its past day, whether or not `rollover` has moved its line.
    package func day(of task: PlanTask) -> Day? { task.place.day ?? task.plannedDay.flatMap { $0 < today ? $0 : nil } }

    /// Whether it is still to be done. An open box from before `backlog_since` is not.
    package func isPending(_ task: PlanTask) -> Bool { task.isOpen && task.place.day ?? today >= today }

    /// Tasks in the order of the screen: day by day, then the Backlog. Dormant ones are left out, except on `days`.
    package func ordered(withDormantOn days: ClosedRange<Day>? = nil) -> [PlanTask] {
        let tasks =
            tasks.filter { !$0.isDormant || $0.place.day.map { days?.contains($0) } == true }
            + (days.map(computed(in:)) ?? [])
        func key(_ task: PlanTask) -> (Int, Int, Int) {
            (
                task.place.day?.number ?? 0, task.place.slot?.rank ?? 0,
                task.isCarriedOver ? 1 : 0
            )
        }
        let planned = tasks.filter { $0.place != .backlog }.map { (key($0), $0) }.sorted { $0.0 < $1.0 }.map(\.1)
        return planned + backlog(withWaiting: true).map(\.task) + tasks.filter { $0.place == .backlog && !$0.isOpen }
    }
}
