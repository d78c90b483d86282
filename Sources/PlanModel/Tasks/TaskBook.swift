/// Every task of a plan, as of one day.
package struct TaskBook: Sendable {
    /// All but those of `RestingLines`, in the order of `tasks`. So among them is every task that is of today or later, has
    /// several lines, is started, or is open and has a deadline, a wait or no id.
    package let awake: [PlanTask]
    package let today: Day
    package let settings: Settings
    /// The open ones.
    let mustDos: [Place: [PlanTask]]
    let routines: RoutineBook
    let resting: RestingLines
    let positions: [String: Int]
    /// Positions in `awake`, in the order of their folded ids.
    let sortedIDs: [(id: String, position: Int)]
    /// For each awake task that has a line, that line's position among all.
    private let origins: [Int]
    private let pathKey: @Sendable (String) -> String
    private let rested, leftovers: Lazy<[(position: Int, task: PlanTask)]>

    /// `pathKey` is the form of a path that is hashed.
    package init(
        _ digested: DigestedLines, routines: [Routine] = [], today: Day, settings: Settings,
        pathKey: @escaping @Sendable (String) -> String = { $0 }
    ) {
        self.today = today
        (self.settings, self.pathKey) = (settings, pathKey)
        let resting = RestingLines(digested, routines: routines, today: today, backlogSince: settings.backlogSince)
        let lines = resting.awake.map(digested.line)
        var routines = RoutineBook(routines, lines: lines, resting: resting, today: today, settings: settings)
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
        var positions = [String: Int](minimumCapacity: lines.count)
        var (tasks, origins) = ([PlanTask](), [Int]())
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
                if resting.position(of: IDKey(candidate)) == nil, taken.insert(candidate).inserted { id = candidate }
            }
            guard let id, roots[index] == nil else { continue }
            positions[id] = tasks.count
            origins.append(resting.awake[index])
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
        (self.routines, self.resting, awake, self.positions, self.origins) = (
            routines, resting, tasks, positions, origins
        )
        let wake: @Sendable ([Int]) -> [(position: Int, task: PlanTask)] = { [routines] positions in
            positions.map { ($0, Self.task(resting: digested.line($0), routines, pathKey, settings)) }
        }
        rested = Lazy { wake(resting.positions { _, _ in true }) }
        leftovers = Lazy { wake(resting.leftovers) }
        mustDos = Dictionary(grouping: tasks.filter { $0.isOpen && $0.place.slot?.bucket == .mustDo }, by: \.place)
        sortedIDs = tasks.indices.map { (tasks[$0].id.folded, $0) }.sorted { $0.id < $1.id }
    }

    private static func task(
        resting line: TaskLine, _ routines: RoutineBook, _ pathKey: (String) -> String, _ settings: Settings
    ) -> PlanTask {
        PlanTask(
            id: line.fields.id ?? TaskID.derived(path: pathKey(line.file.path), title: line.fields.title, rank: 0),
            line: line,
            occurrence: line.fields.id.flatMap(routines.occurrence(withID:)), isDormant: false, today: routines.today,
            settings: settings)
    }

    func restingTask(at position: Int) -> PlanTask {
        Self.task(resting: resting.lines.line(position), routines, pathKey, settings)
    }

    /// Every task, in the order of their lines, and then the occurrences that today and the Backlog have without a line.
    /// It reads all of the plan's past, so a view takes `awake`, `live` or one of the narrower lists if it can.
    package var tasks: [PlanTask] { merged(with: rested.value) }

    /// Among them is every open task.
    package var live: [PlanTask] { merged(with: leftovers.value) }

    /// The awake tasks and some resting ones, in the order of `tasks`.
    func tasks(waking isWanted: (_ position: Int, LineDigest) -> Bool) -> [PlanTask] {
        merged(with: resting.positions(where: isWanted).map { ($0, restingTask(at: $0)) })
    }

    /// Among them are all whose title, tags, notes and subtasks have each of the words, which are in lower case.
    package func tasks(thatMayHold words: [String]) -> [PlanTask] {
        let bytes = words.map { Array($0.utf8) }
        return tasks { position, _ in resting.lines.mayHold(position, bytes) }
    }

    /// With this title in any letter case.
    package func tasks(titled title: String) -> [PlanTask] {
        let (key, folded) = (LineDigest.key(ofTitle: title), title.folded)
        return tasks { _, line in line.title == key }.filter { $0.title.folded == folded }
    }

    package var isEmpty: Bool { awake.isEmpty && resting.lines.digests.isEmpty }

    private func merged(with rested: [(position: Int, task: PlanTask)]) -> [PlanTask] {
        var (tasks, next) = ([PlanTask](), 0)
        for (position, task) in rested {
            while next < origins.count, origins[next] < position {
                tasks.append(awake[next])
                next += 1
            }
            tasks.append(task)
        }
        return tasks + awake[next...]
    }

    /// The day that it is planned for. A leftover keeps its past day, whether or not `rollover` has moved its line.
    package func day(of task: PlanTask) -> Day? { task.place.day ?? task.plannedDay.flatMap { $0 < today ? $0 : nil } }

    /// Whether it is still to be done. An open box from before `backlog_since` is not.
    package func isPending(_ task: PlanTask) -> Bool { task.isOpen && task.place.day ?? today >= today }

    /// Some tasks in the order of the screen: day by day, then the Backlog.
    /// Dormant ones are left out, except on `days`.
    package func ordered(_ tasks: [PlanTask], withDormantOn days: ClosedRange<Day>? = nil) -> [PlanTask] {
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
        return planned + backlog(withWaiting: true, among: tasks).map(\.task)
            + tasks.filter { $0.place == .backlog && !$0.isOpen }
    }
}
