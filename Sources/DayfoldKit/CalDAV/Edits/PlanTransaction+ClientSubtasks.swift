import DayfoldFormat
import DayfoldInterop
import DayfoldModel

/// Applies an app's edits to subtasks, which it sees as tasks with a parent.
extension PlanTransaction {
    /// The values that a subtask's line can hold.
    static let groupsOfSubtasks: Set<PropertyGroup> = [.title, .notes, .status, .parent]

    /// A subtask that gets a date, another parent or another list is made anew, as a task of its own if need be.
    mutating func apply(_ edit: ClientEdit, toSubtask index: Int, of old: PlanTask, in target: ClientEdit.Target) throws
        -> AppliedEdit
    {
        var task = old
        let needsField = edit.groups.contains { !Self.groupsOfSubtasks.contains($0) && !edit.values.lacks($0) }
        var changesList = task.project?.folded != target.collection.project?.folded
        // An app that shows the hierarchy moves all of it, in any order.
        if changesList, edit.appShowsAllFields, !edit.groups.contains(.parent) {
            task = try update([task], with: TaskChanges(fields: [.project: target.collection.project]))[0]
            changesList = false
        }
        guard needsField || edit.groups.contains(.parent) || changesList else {
            return try edit.groups.isEmpty
                ? AppliedEdit(item: .subtask(index, of: task)) : write(edit, toSubtask: index, of: task)
        }
        let depth = task.subtasks[index].depth
        let children = task.descendants(ofSubtask: index).map {
            Subtask(title: $0.title, checkbox: $0.checkbox, depth: $0.depth - depth - 1, notes: $0.notes)
        }
        try remove(.subtask(index, of: task))
        var newTarget = target
        newTarget.parent = target.parent.flatMap { plan.calendarItem(withKey: $0.key) }
        return try addTask(edit.asAddition, in: newTarget, subtasks: children)
    }

    mutating func addSubtask(
        _ edit: ClientEdit, under parent: CalendarItem, of task: PlanTask, with children: [Subtask]
    ) throws
        -> AppliedEdit
    {
        var index = task.subtasks.count
        try revise(materialize(.id(task.id))) { block in
            guard case .subtask(let parentIndex, _) = parent else { return block.addSubtask(edit.title) }
            block.editSubtask(at: parentIndex) { inner in
                inner.addSubtask(edit.title)
                index = parentIndex + inner.subtasks.count
            }
        }
        let updated = try finishChange(toTask: task.id)
        guard updated.subtasks.count == task.subtasks.count + 1 else {
            throw PlanError.notReadAsSubtask(edit.title)
        }
        try revise(updated) { $0.editSubtask(at: index) { $0.append(notes: [], subtasks: children[...]) } }
        return try write(edit, toSubtask: index, of: finishChange(toTask: task.id))
    }

    private mutating func write(_ edit: ClientEdit, toSubtask index: Int, of task: PlanTask) throws -> AppliedEdit {
        var fields = TaskFields(title: "")
        let extraNotes = edit.applyTexts(to: &fields)
        try revise(materialize(.id(task.id))) { block in
            if edit.groups.contains(.title) { block.retitleSubtask(at: index, to: edit.title) }
            if edit.groups.contains(.status) { block.setCheckbox(edit.values.status.checkbox, ofSubtasks: [index]) }
            try block.editSubtask(at: index) { try edit.applyNotes(to: &$0, adding: extraNotes) }
        }
        let updated = try finishChange(toTask: task.id)
        guard updated.subtasks.count == task.subtasks.count else {
            throw PlanError.notReadAsSubtask(edit.title)
        }
        return AppliedEdit(item: .subtask(index, of: updated), corrected: extraNotes.isEmpty ? [] : [.notes])
    }
}

extension PlanTask {
    func descendants(ofSubtask index: Int) -> ArraySlice<Subtask> {
        subtasks[(index + 1)...].prefix { $0.depth > subtasks[index].depth }
    }
}

extension PlanError {
    fileprivate static func notReadAsSubtask(_ title: String) -> PlanError {
        PlanError("\(title.quoted) would not be read as a subtask", help: "give it another title")
    }
}
