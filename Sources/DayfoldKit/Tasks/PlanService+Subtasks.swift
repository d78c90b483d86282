import DayfoldFormat
import DayfoldModel
import DayfoldSupport

/// The use cases for subtasks. Each returns the whole task. The id of a subtask is its number, counted from 1.
extension PlanService {
    /// Adds a subtask after the others.
    @discardableResult
    public func addSubtask(_ title: String, to task: Reference<PlanTask>) throws -> ChangeResult<PlanTask> {
        try addSubtasks([title], to: task)
    }

    /// Adds subtasks after the others, as one change.
    @discardableResult
    public func addSubtasks(_ titles: [String], to task: Reference<PlanTask>) throws -> ChangeResult<PlanTask> {
        let titles = try titles.map { try NameRules.validTitle($0.nfcNormalized) }
        return try changeSubtasks(of: task, verb: "add") { block in
            for title in titles { block.addSubtask(title) }
        }
    }

    /// Ticks or unticks a subtask or, for nil, all subtasks that are not dropped.
    @discardableResult
    public func markSubtask(_ subtask: Reference<Subtask>?, of task: Reference<PlanTask>, isDone: Bool) throws
        -> ChangeResult<PlanTask>
    {
        try changeSubtasks(of: task, verb: isDone ? "done" : "reopen") { block in
            let subtasks = block.subtasks
            let indices =
                try subtask.map { [try block.index(of: $0)] }
                ?? subtasks.indices.filter { subtasks[$0].checkbox != .dropped }
            block.setCheckbox(isDone ? .done : .open, ofSubtasks: indices)
        }
    }

    /// Deletes a subtask, with everything that is indented under it.
    @discardableResult
    public func removeSubtask(_ subtask: Reference<Subtask>, of task: Reference<PlanTask>) throws
        -> ChangeResult<PlanTask>
    {
        try changeSubtasks(of: task, verb: "rm") { $0.removeSubtask(at: try $0.index(of: subtask)) }
    }

    /// Moves a subtask among those that have the same parent.
    @discardableResult
    public func reorderSubtask(_ subtask: Reference<Subtask>, of task: Reference<PlanTask>, to position: ListPosition)
        throws -> ChangeResult<PlanTask>
    {
        try changeSubtasks(of: task, verb: "move") { block in
            let moved = try block.index(of: subtask)
            let siblings = block.siblingIndices(ofSubtask: moved)
            let target = try position.index(from: siblings.firstIndex(of: moved) ?? 0, among: siblings.count)
            try block.moveSubtask(at: moved, to: siblings[target])
        }
    }

    private func changeSubtasks(of task: Reference<PlanTask>, verb: String, _ edit: (inout TaskBlock) throws -> Void)
        throws -> ChangeResult<PlanTask>
    {
        try change { transaction in
            let task = try transaction.materialize(task)
            try transaction.revise(task, to: nil, edit)
            return try transaction.finishChange(toTask: task.id, verb: "sub \(verb) in")
        }
    }
}

extension TaskBlock {
    /// Returns the indices of the subtasks that have the same parent as this one, including its own.
    fileprivate func siblingIndices(ofSubtask index: Int) -> [Int] {
        let subtasks = subtasks
        let depth = subtasks[index].depth
        let start = subtasks[..<index].lastIndex { $0.depth < depth }.map { $0 + 1 } ?? 0
        return subtasks[start...].prefix { $0.depth >= depth }.indices.filter { subtasks[$0].depth == depth }
    }

    /// Returns the index of the subtask with this number, or with these words in its title.
    fileprivate func index(of reference: Reference<Subtask>) throws -> Int {
        switch reference {
        case .matching(let text): return try index(ofSubtaskMatching: text)
        case .id(let text, _):
            guard let number = Int(text), number >= 1, number <= subtasks.count else {
                throw StaleEditError(gone: "this subtask")
            }
            return number - 1
        }
    }

    private func index(ofSubtaskMatching text: String) throws -> Int {
        let subtasks = subtasks
        let matches =
            Int(text).map { number in subtasks.indices.filter { $0 + 1 == number } }
            ?? TaskCollection.titleMatches(for: text, among: Array(subtasks.indices)) { subtasks[$0].title }
        guard let first = matches.first else {
            let help: Remedy =
                subtasks.isEmpty
                ? .perform(.addSubtask, "add one") : "give a number from 1 to \(subtasks.count), or words of its title"
            throw PlanError("\(fields.title.quoted) has no subtask \(text.quoted)", help: help)
        }
        guard matches.count > 1 else { return first }
        throw AmbiguousMatchError(
            reason: PlanError("\(text.quoted) matches \(matches.count) subtasks", help: "give one of these numbers"),
            choices: matches.map { (String($0 + 1), subtasks[$0].title) })
    }
}
