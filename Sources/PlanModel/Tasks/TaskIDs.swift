/// Finding tasks by their ids, and by the starts of those.
extension TaskBook {
    func holds(id: String) -> Bool { positions[id] != nil }

    package subscript(id: String) -> PlanTask? {
        positions[id].map { awake[$0] } ?? resting.position(of: IDKey(id)).map(restingTask(at:))
            ?? routines.unwritten(withID: id).map(routines.task(computing:))
    }

    /// The shortest prefix that no other id has.
    package func shortID(of id: String) -> String {
        if IDKey(id).date != nil, let occurrence = self[id]?.occurrence, occurrence.id == id {
            return occurrence.shortID(among: routines.ids, today: today)
        }
        let folded = id.folded
        let rank = sortedIDs.rank(ofFirst: { $0.id >= folded })
        let neighbours = (rank - 1...rank + 1).filter {
            sortedIDs.indices.contains($0) && awake[sortedIDs[$0].position].id != id
        }
        let rivals =
            neighbours.map { sortedIDs[$0].id }
            + routines.restingPrefixes.flatMap { prefix, keys in
                folded.hasPrefix(prefix) ? resting.positions(in: keys).map { restingTask(at: $0).id.folded } : [prefix]
            }
        let shared = rivals.map { zip($0.utf8, folded.utf8).prefix { $0 == $1 }.count }.max() ?? 0
        return String(id.prefix(max(TaskID.shortestPrefix, max(shared, resting.sharedLength(with: id)) + 1)))
    }

    /// The tasks whose id is `text`, or else starts with it.
    package func tasks(withID text: String) -> [PlanTask] {
        if let task = self[text] ?? task(withShortID: text) { return [task] }
        let prefix = text.folded
        guard prefix.utf8.count >= TaskID.shortestPrefix else { return [] }
        let found = sortedIDs[sortedIDs.rank(ofFirst: { $0.id >= prefix })...].prefix { $0.id.hasPrefix(prefix) }
        let occurrences = routines.restingPrefixes.filter { $0.prefix.hasPrefix(prefix) || prefix.hasPrefix($0.prefix) }
        let rested = ([IDKey.starting(prefix)] + occurrences.map(\.keys)).flatMap(resting.positions(in:))
            .map(restingTask(at:)).map { (id: $0.id.folded, task: $0) }.filter { $0.id.hasPrefix(prefix) }
        return (found.map { (id: $0.id, task: awake[$0.position]) } + rested).sorted {
            ($0.id, $0.task.id) < ($1.id, $1.task.id)
        }.map(\.task)
    }
}
