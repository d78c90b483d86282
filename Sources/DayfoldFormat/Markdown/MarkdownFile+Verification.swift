import DayfoldModel

extension MarkdownFile {
    /// Returns `edited` if it is writable and has exactly the expected contents, and throws otherwise.
    ///
    /// An omitted argument means "the same as in this file". Order matters only for the entries of logs.
    /// `inserted` are the blocks that the edit adds, which may bring overlong lines from another file.
    func verifying(
        _ edited: MarkdownFile, tasks expectedTasks: [TaskContent]? = nil, events expectedEvents: [TaskFields]? = nil,
        habitEntries expectedEntries: [HabitEntry]? = nil, timeEntries expectedTimeEntries: [TimeEntry]? = nil,
        timeBlocks expectedBlocks: [TimeEntry]? = nil, inserted: [TaskBlock] = []
    ) throws(PlanError) -> MarkdownFile {
        try requireWithinLimits(edited.text, inserted: inserted)
        guard edited.isWritable,
            Multiset(edited.events.map(\.fields)) == Multiset(expectedEvents ?? events.map(\.fields)),
            edited.habitEntries.map(\.entry) == (expectedEntries ?? habitEntries.map(\.entry)),
            edited.timeEntries.map(\.entry) == (expectedTimeEntries ?? timeEntries.map(\.entry)),
            edited.timeBlocks.map(\.entry) == (expectedBlocks ?? timeBlocks.map(\.entry)),
            Self.isPermutation(edited.tasks.map(TaskContent.init), of: expectedTasks ?? tasks.map(TaskContent.init))
        else { throw unsafeEditError }
        return edited
    }

    /// Throws if an edit would leave a file, or a line, that is too large to be read.
    private func requireWithinLimits(_ edited: TextFile, inserted: [TaskBlock]) throws(PlanError) {
        let help = "nothing was written; split it into smaller files"
        guard edited.bytes.count <= SizeLimits.markdownBytes else {
            throw PlanError(
                "this would make \(path) larger than \(SizeLimits.markdownBytes >> 20) MB, the most that is read",
                help: help)
        }
        guard edited.isWithinLineLimit else {
            throw PlanError(
                "this would give \(path) more than \(SizeLimits.lines) lines, the most that is read", help: help)
        }
        let movedCount = inserted.reduce(0) { $0 + $1.originalOverlongLineCount }
        guard edited.overlongLineCount == 0 || edited.overlongLineCount <= text.overlongLineCount + movedCount else {
            throw PlanError(
                "this would put a line of more than \(SizeLimits.lineBytes >> 10) KB in \(path), which is too long to be read",
                help: "nothing was written; break the text into several lines, or attach it as a file")
        }
    }

    /// Most items are in the expected order, so only the others are hashed.
    static func isPermutation<Item: Hashable>(_ actual: [Item], of expected: [Item]) -> Bool {
        var unmatched = expected[...]
        var outOfOrder: [Item] = []
        for item in actual {
            if item == unmatched.first { unmatched.removeFirst() } else { outOfOrder.append(item) }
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
