/// The tasks that a plan's active lines resolve to, followed by the computed occurrences of today and the Backlog.
struct ActiveTasks: Sendable {
    private(set) var tasks: [PlanTask] = []
    private(set) var indexByID: [String: Int]
    /// The position of each task's line among all the task lines of the plan. Computed tasks have no entry.
    private var linePositions: [Int] = []

    /// Groups the active lines into tasks, and gives each task a unique id.
    init(_ active: PositionedLines, routines: RoutineCollection, ids: inout TaskIDAllocator, settings: Settings) {
        let lines = active.lines
        let groups = LineGroups(lines, routines: routines)
        indexByID = Dictionary(minimumCapacity: lines.count)
        tasks.reserveCapacity(lines.count - groups.primaryLines.count)
        for (index, line) in lines.enumerated() {
            if index > 0, lines[index - 1].file != line.file { ids.beginFile() }
            let isPrimary = groups.primaryLines[index] == nil
            let hasDuplicateID = isPrimary && line.fields.id.map { indexByID[$0] != nil } == true
            // Related lines get an id too, so that linking one does not change the derived ids of the lines after it.
            let id = hasDuplicateID ? ids.derivedID(for: line) : ids.id(for: line, as: routines.occurrenceByLine[index])
            guard isPrimary, !line.isStampRecord else { continue }

            let occurrence = groups.occurrences[index]
            linePositions.append(active.positions[index])
            append(
                PlanTask(
                    id: id, line: line, relatedLines: groups.relatedLines(of: index), hasDuplicateID: hasDuplicateID,
                    occurrence: occurrence, isDormant: occurrence.map { routines.isDormant(line, as: $0) } ?? false,
                    today: routines.today, settings: settings))
        }
    }

    mutating func append(_ task: PlanTask) {
        indexByID[task.id] = tasks.count
        tasks.append(task)
    }

    /// Returns these tasks and a task for each of the independent lines, in plan order, with computed tasks last.
    func merged(with independent: PositionedLines, makeTask: (TaskLine) -> PlanTask) -> [PlanTask] {
        merging(tasksAt: tasks.indices, with: independent, makeTask: makeTask)
    }

    /// Works like `merged(with:makeTask:)`, but leaves out the active tasks that are not at these sorted indices.
    func merging(
        tasksAt indices: some Collection<Int>, with independent: PositionedLines, makeTask: (TaskLine) -> PlanTask
    )
        -> [PlanTask]
    {
        var merged: [PlanTask] = []
        merged.reserveCapacity(indices.count + independent.lines.count)
        var rest = indices[...]
        for (line, position) in zip(independent.lines, independent.positions) {
            while let next = rest.first, next < linePositions.count, linePositions[next] < position {
                merged.append(tasks[rest.removeFirst()])
            }
            merged.append(makeTask(line))
        }
        return merged + rest.map { tasks[$0] }
    }
}

/// The links of a `TaskLineResolver`, gathered by task. Every key is the index of a line.
private struct LineGroups {
    /// For each related line, its task's primary line.
    private(set) var primaryLines: [Int: Int] = [:]
    /// The occurrence that each line represents. A primary line without one takes that of its latest related line.
    private(set) var occurrences: [Int: Occurrence]
    private var reversedRelatedLines: [Int: [PlanTask.RelatedLine]] = [:]

    init(_ lines: [TaskLine], routines: RoutineCollection) {
        occurrences = routines.occurrenceByLine
        let resolver = TaskLineResolver(lines, today: routines.today, occurrenceLines: Set(occurrences.keys))
        // Most links lead to a later line, so going backward finds each primary line in a step or two.
        for (index, link) in resolver.links.sorted(by: { $0.key > $1.key }) {
            let primary = primaryLines[link.target] ?? resolver.primaryLine(of: link.target)
            primaryLines[index] = primary
            if occurrences[primary] == nil { occurrences[primary] = occurrences[index] }
            reversedRelatedLines[primary, default: []].append((lines[index], link.relation))
        }
    }

    func relatedLines(of primary: Int) -> [PlanTask.RelatedLine] { reversedRelatedLines[primary]?.reversed() ?? [] }
}
