import DayfoldModel

/// The nested tasks of a program in which every task can have dates, labels and tasks of its own.
struct TaskTree {
    struct Node {
        var task: ExchangeItem
        var repeats: ImportedRepeat?
        /// The index of the task that this one is nested in.
        var parent: Int?
    }

    var nodes: [Node] = []

    /// Adds the tasks. A nested task becomes a subtask unless that would lose a field. It is then a task of its own,
    /// with a note that names its parent.
    func add(to result: inout ParsedImport, in context: ImportContext) throws(Diagnostic) {
        let children = Dictionary(grouping: nodes.indices) { nodes[$0].parent }
        var isAdded = Array(repeating: false, count: nodes.count)
        func addSubtasks(of index: Int, to task: inout ExchangeItem, depth: Int) {
            guard depth < ExchangeItem.maxSubtaskDepth else { return }
            for child in children[index, default: []] where !isAdded[child] && fitsAsSubtask(nodes[child], of: task) {
                isAdded[child] = true
                let subtask = nodes[child].task
                task.addSubtask(subtask.fields.title, checkbox: subtask.fields.checkbox, depth: depth)
                task.body += subtask.body.map { String(repeating: "  ", count: depth + 1) + $0 }
                addSubtasks(of: child, to: &task, depth: depth + 1)
            }
        }
        // A child may be listed before its parent.
        for index in children[nil, default: []] + nodes.indices where !isAdded[index] {
            isAdded[index] = true
            var task = nodes[index].task
            if let parent = nodes[index].parent { task.addNote("Part of: \(nodes[parent].task.fields.title.oneLine)") }
            addSubtasks(of: index, to: &task, depth: 0)
            result.add(task, repeating: nodes[index].repeats, in: context)
            try result.checkItemCount(at: task.location)
        }
    }

    /// An open subtask of a finished task would never be seen again.
    private func fitsAsSubtask(_ node: Node, of owner: ExchangeItem) -> Bool {
        let fields = node.task.fields
        let hasOwnValues =
            node.repeats != nil || node.task.day != nil || fields.due != nil || fields.wait != nil
            || fields.priority != nil || fields.estimate != nil || fields.reminder != nil
            || fields.project != owner.fields.project || !Set(fields.tags).isSubset(of: owner.fields.tags)
        return !hasOwnValues && (fields.checkbox.isClosed || !owner.fields.checkbox.isClosed)
    }
}
