package struct Subtask: Hashable, Sendable {
    package var title: String
    package var box: Box
    /// 0 for a child of the task itself.
    package var depth: Int
    package var notes: [String]

    package init(title: String, box: Box, depth: Int = 0, notes: [String] = []) {
        self.title = title
        self.box = box
        self.depth = depth
        self.notes = notes
    }

    var unticked: Subtask { Subtask(title: title, box: .open, depth: depth, notes: notes) }
}

/// A task as one file has it. Several lines can be one task: see `Identity`.
///
/// It is a class only so that the many lists that hold it share one copy.
package final class TaskLine: Equatable, Sendable {
    package let file: PlanFile
    /// From 0.
    package let index: Int
    package let slot: Slot
    package let fields: TaskFields
    /// Lines of Markdown, without their common indent.
    package let notes: [String]
    package let subtasks: [Subtask]

    package init(file: PlanFile, index: Int, slot: Slot, fields: TaskFields, notes: [String], subtasks: [Subtask]) {
        self.file = file
        self.index = index
        self.slot = slot
        self.fields = fields
        self.notes = notes
        self.subtasks = subtasks
    }

    /// The day of a done task's stamp, or without one, the day that it is written in.
    func finishingDay(dayStarts: ClockTime) -> Day? {
        fields.box == .done ? fields.done?.day(startingAt: dayStarts) ?? file.day : nil
    }

    /// The day that it was planned for, else added.
    func backlogDay(dayStarts: ClockTime) -> Day? {
        file.day ?? fields.from?.date ?? fields.added?.day(startingAt: dayStarts)
    }

    package var hasBody: Bool { !notes.isEmpty || !subtasks.isEmpty }

    /// Whether its own line says anything but its box, title, stamps and id.
    package var hasDetails: Bool { fields.statements.count > 1 || !fields.tags.isEmpty }

    package static func == (left: TaskLine, right: TaskLine) -> Bool {
        (left.file, left.index, left.slot, left.fields, left.notes, left.subtasks)
            == (right.file, right.index, right.slot, right.fields, right.notes, right.subtasks)
    }
}
