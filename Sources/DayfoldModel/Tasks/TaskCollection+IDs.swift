/// Finding tasks by their ids and by prefixes of their ids.
extension TaskCollection {
    /// Returns the task with exactly this id. It may be a computed occurrence on any day.
    package subscript(id: String) -> PlanTask? {
        if let index = active.indexByID[id] { return activeTasks[index] }
        if let line = source.line(withID: id) { return independentTask(line) }
        return routines.unwrittenOccurrence(withID: id).map(routines.computedTask(for:))
    }

    /// Returns the labels of the task with exactly this id. It is much faster than getting the task.
    package func labels(withID id: String) -> TaskLabels? { source.labels(withID: id) ?? self[id]?.labels }

    /// Returns the id of the routine that a task is an occurrence of.
    package func routineID(ofTaskWithID id: String) -> String? {
        (active.indexByID[id].flatMap { activeTasks[$0].occurrence } ?? routines.occurrence(withID: id))?.routine.id
    }

    /// Returns the form of an id that views show: an occurrence's short id, or else the shortest unique prefix.
    package func shortID(of id: String) -> String {
        if Occurrence.components(ofID: id) != nil, let occurrence = self[id]?.occurrence, occurrence.id == id {
            return shortID(of: occurrence)
        }
        let sharedLength = max(longestActivePrefixShared(withID: id), source.longestPrefixShared(withID: id))
        return String(id.prefix(max(TaskID.minPrefixLength, sharedLength + 1)))
    }

    /// Returns the short id of an occurrence of a routine task or a routine event.
    package func shortID(of occurrence: Occurrence) -> String {
        occurrence.shortID(
            sharedLength: routines.longestPrefixShared(withRoutineID: occurrence.routine.id), today: today)
    }

    /// Returns the task whose id or short id is `text`, or else all tasks whose ids start with it, sorted by id.
    package func tasks(withID text: String) -> [PlanTask] {
        if let task = task(withFullOrShortID: text) { return [task] }
        let prefix = text.folded
        guard prefix.utf8.count >= TaskID.minPrefixLength else { return [] }
        let activeMatches = sortedIDs[sortedIDs.partitioningIndex(where: { $0.id >= prefix })...]
            .prefix { $0.id.hasPrefix(prefix) }
            .map { (id: $0.id, task: activeTasks[$0.index]) }
        let independentMatches = source.lines(withIDPrefix: prefix)
            .map(independentTask)
            .map { (id: $0.id.folded, task: $0) }
            .filter { $0.id.hasPrefix(prefix) }
        return (activeMatches + independentMatches).sorted { ($0.id, $0.task.id) < ($1.id, $1.task.id) }.map(\.task)
    }

    /// Returns the task with exactly this id, or the occurrence with a short id such as `gym-1228`.
    func task(withFullOrShortID text: String) -> PlanTask? {
        self[text]
            ?? Occurrence.fullID(forShortID: text, among: routines.allRoutineIDs, today: today).flatMap { self[$0] }
    }

    /// Returns the length of the longest prefix that `id` shares with another active task's id, ignoring case.
    private func longestActivePrefixShared(withID id: String) -> Int {
        // The most similar ids are the neighbours in sorted order.
        let folded = id.folded
        let position = sortedIDs.partitioningIndex(where: { $0.id >= folded })
        let neighbours = (position - 1...position + 1).filter {
            sortedIDs.indices.contains($0) && activeTasks[sortedIDs[$0].index].id != id
        }
        return neighbours.map { TaskID.commonPrefixLength(sortedIDs[$0].id, folded) }.max() ?? 0
    }
}
