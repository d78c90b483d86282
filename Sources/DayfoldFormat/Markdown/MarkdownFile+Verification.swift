import DayfoldModel

extension MarkdownFile {
    /// Returns `edited` if it is writable and has exactly the expected contents, and throws otherwise.
    ///
    /// An omitted argument means "the same as in this file". Order matters only for the entries of logs.
    func verifying(
        _ edited: MarkdownFile, tasks expectedTasks: [TaskContent]? = nil, events expectedEvents: [TaskFields]? = nil,
        habitEntries expectedEntries: [HabitEntry]? = nil, timeEntries expectedTimeEntries: [TimeEntry]? = nil,
        timeBlocks expectedBlocks: [TimeEntry]? = nil
    ) throws(PlanError) -> MarkdownFile {
        guard edited.text.bytes.count <= SizeLimits.markdownBytes else {
            throw PlanError(
                "this would make \(path) larger than \(SizeLimits.markdownBytes >> 20) MB, the most that is read",
                help: "nothing was written; split it into smaller files")
        }
        guard edited.isWritable,
            Multiset(edited.events.map(\.fields)) == Multiset(expectedEvents ?? events.map(\.fields)),
            edited.habitEntries.map(\.entry) == (expectedEntries ?? habitEntries.map(\.entry)),
            edited.timeEntries.map(\.entry) == (expectedTimeEntries ?? timeEntries.map(\.entry)),
            edited.timeBlocks.map(\.entry) == (expectedBlocks ?? timeBlocks.map(\.entry)),
            Self.isPermutation(edited.tasks.map(TaskContent.init), of: expectedTasks ?? tasks.map(TaskContent.init))
        else { throw unsafeEditError }
        return edited
    }

    /// Most tasks are in the expected order, so only the others are hashed.
    private static func isPermutation(_ actual: [TaskContent], of expected: [TaskContent]) -> Bool {
        var unmatched = expected[...]
        var outOfOrder: [TaskContent] = []
        for task in actual {
            if task == unmatched.first { unmatched.removeFirst() } else { outOfOrder.append(task) }
        }
        return Multiset(outOfOrder) == Multiset(unmatched)
    }

    /// A task that is compared by its slot, fields, notes and subtasks, and not by its position in the file.
    struct TaskContent: Hashable {
        private let task: TaskLine

        init(_ task: TaskLine) {
            self.task = task
        }

        init(_ block: TaskBlock, slot: Slot, in file: PlanFile) {
            task = TaskLine(file: file, index: 0, slot: slot, fields: block.fields, body: block.body)
        }

        /// The notes and subtasks, with the spacing of notes removed. A tab's width depends on its column, so indenting
        /// a task differently can change how deep its notes seem.
        private var normalizedBody: [Subtask] {
            ([Subtask(title: "", checkbox: .open, notes: task.notes)] + task.subtasks).map {
                Subtask(title: $0.title, checkbox: $0.checkbox, depth: $0.depth, notes: $0.notes.map(\.oneLine))
            }
        }

        static func == (left: TaskContent, right: TaskContent) -> Bool {
            if left.task === right.task { return true }
            guard left.task.slot == right.task.slot, left.task.fields == right.task.fields else { return false }
            let hasIdenticalBody = left.task.notes == right.task.notes && left.task.subtasks == right.task.subtasks
            return hasIdenticalBody || left.normalizedBody == right.normalizedBody
        }

        func hash(into hasher: inout Hasher) {
            hasher.combine(task.fields)
            hasher.combine(task.notes.last?.oneLine)
            hasher.combine(task.subtasks.last?.title)
        }
    }
}
