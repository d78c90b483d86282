import PlanModel
import PlanText

/// What reading infers about identity is written down before a change can disturb it.
extension Draft {
    /// Writes down how the task's other lines belong to it, and clears from them what has been folded in.
    mutating func tieKin(of task: PlanTask, evenByTitle: Bool) throws {
        for (line, kinship) in task.kin {
            let wasFolded = kinship == .trace && task.line.fields.moved != nil
            if kinship == .superseded {
                try clear(line, of: task, leavingTrace: true)
            } else if (wasFolded && line.hasBody) || (evenByTitle && (kinship == .copied || line.fields.id != task.id))
            {
                try writeIDs(beside: line)
                let hasOwnTicks = !Set(line.subtasks.filter { $0.box == .done }).isSubset(of: task.settled.subtasks)
                try edit(line) { block in
                    if wasFolded || (kinship == .copied && !hasOwnTicks) { block.removeBody() }
                    try block.update { fields in
                        fields.id = task.id
                        if kinship == .copied { fields.box = .movedOn }
                    }
                }
            }
        }
    }

    /// Pins the ids that a change to this task could shift, and those of other tasks that have its id, which a
    /// `moved:` stamp would otherwise swallow.
    mutating func writeIDs(around task: PlanTask) throws {
        try writeIDs(under: task.id)
        if task.line.fields.id != task.id { try writeIDs(beside: task.line) }
    }

    /// A derived id depends on the rank among equal titles of a file, so all of those get their ids at once.
    mutating func writeIDs(beside line: TaskLine) throws {
        try writeIDs(under: Self.twinKey(line))
    }

    /// Keeps older tasks of this title from reading as the original of a line that is about to have it.
    mutating func writeIDs(ofLeftoversTitled title: String) throws {
        try writeIDs(under: Self.leftoverKey(title))
    }

    private static func twinKey(_ line: TaskLine) -> String { line.file.path + "\n" + line.fields.title }

    private static func leftoverKey(_ title: String) -> String { "\n" + title }

    private mutating func writeIDs(under key: String) throws {
        if unwritten == nil {
            let tasks = plan.book.tasks.filter { $0.line.fields.id != $0.id }
            let repeaters = Dictionary(grouping: tasks.filter(\.repeatsAnID)) { $0.line.fields.id ?? "" }
            let leftovers = tasks.filter { $0.isOrphan || (isPast($0.line.file) && plan.book.isPending($0)) }
            unwritten = Dictionary(grouping: tasks) { Self.twinKey($0.line) }.merging(repeaters, uniquingKeysWith: +)
                .merging(Dictionary(grouping: leftovers) { Self.leftoverKey($0.title) }, uniquingKeysWith: +)
        }
        for task in unwritten?.removeValue(forKey: key) ?? []
        where edits[task.line.file]?.replaced[task.line.index] == nil {
            if task.repeatsAnID {
                try revise(task, always: true)
            } else {
                try edit(task.line) { block in try block.update { $0.id = task.id } }
                try writeIDs(beside: task.line)
            }
        }
    }
}
