import DayfoldFormat
import DayfoldModel
import DayfoldStore
import DayfoldSupport

extension PlanTransaction {
    private typealias RecordedChange = (entry: HistoryEntry, changeSet: ChangeSet)

    mutating func undo(steps: Int) throws -> [HistoryEntry] {
        let chosen = try latestUndoableChanges(count: steps) { !$0.isUndo && !$0.isPull }
        guard !chosen.isEmpty else {
            throw PlanError(
                "there is nothing to undo", help: .perform(.listChanges, "see the changes made on this device"))
        }
        guard chosen.count == steps else {
            throw PlanError(
                "only \(chosen.count.counting("change")) can be undone",
                help: .perform(.undo(steps: chosen.count), "undo those"))
        }
        return try revert(chosen)
    }

    mutating func undo(number: Int) throws -> [HistoryEntry] {
        let chosen = try latestUndoableChanges(count: 1) { $0.number == number }
        guard !chosen.isEmpty else { throw PlanError.notUndoable(change: number) }
        try requireTasksInPlace(of: chosen[0])
        return try revert(chosen)
    }

    /// Throws if a task that a change has put into a file has moved on since. Reverting only that file would then leave the
    /// task where it is, or give it a second line.
    private func requireTasksInPlace(of change: RecordedChange) throws(PlanError) {
        let paths = Set(change.changeSet.files.map(\.path))
        for fileChange in change.changeSet.files {
            guard let file = plan.layout.planFile(at: fileChange.path, settings: plan.settings) else { continue }
            func ids(in bytes: [UInt8]?) -> Set<String> {
                let tasks = MarkdownFile(file: file, text: TextFile(bytes: bytes ?? []), options: plan.parseOptions)
                    .tasks
                return Set(tasks.filter { $0.fields.checkbox != .movedOn }.compactMap(\.fields.id))
            }
            let current = plan.bytes(of: fileChange.path)
            guard current != fileChange.new else { continue }
            let departed = ids(in: fileChange.new).subtracting(ids(in: fileChange.old)).subtracting(ids(in: current))
            for task in departed.sorted().compactMap({ plan.tasks[$0] })
            where !task.isComputed && !paths.contains(task.line.file.path) {
                throw PlanError(
                    "cannot undo \(change.entry.label): \(task.title.quoted) has been moved since",
                    help: "nothing was changed", "undo that move first", .list(.listChanges))
            }
        }
    }

    /// Adds a task again as it was before a change deleted it, at the end of its section. Unlike an undo, this works
    /// whatever has become of the lines around it.
    mutating func reinsertTask(withID id: String, titled title: String, deletedBy number: Int) throws {
        let changes = try latestUndoableChanges(count: 1) { $0.number == number }.flatMap(\.changeSet.files)
        for change in changes {
            guard let file = plan.layout.planFile(at: change.path, settings: plan.settings) else { continue }
            let old = MarkdownFile(file: file, text: TextFile(bytes: change.old ?? []), options: plan.parseOptions)
            let lines = old.tasks.filter { $0.fields.checkbox != .movedOn }
            let withoutID = lines.first { $0.fields.id == nil && $0.fields.title == title }
            guard let line = lines.first(where: { $0.fields.id == id }) ?? withoutID else { continue }
            var block = TaskBlock(line, in: old)
            try block.update { $0.id = id }
            pendingEdits[file, default: MarkdownEdit()].inserted.append((block, .end(of: line.slot)))
            return try applyEdits()
        }
    }

    private func latestUndoableChanges(count: Int, where isIncluded: (HistoryEntry) -> Bool) throws -> [RecordedChange]
    {
        var chosen: [RecordedChange] = []
        try store.walkHistory(clock: plan.clock) { entry, changeSet in
            if !entry.isUndone, isIncluded(entry) { chosen.append((entry, changeSet)) }
            return chosen.count < count
        }
        return chosen
    }

    private mutating func revert(_ chosen: [RecordedChange]) throws -> [HistoryEntry] {
        for (entry, changeSet) in chosen {
            for file in changeSet.files.reversed() { try revert(file, of: entry) }
        }
        undoes = chosen.map(\.entry.number)
        label = HistoryEntry.undoPrefix + (chosen.count == 1 ? chosen[0].entry.label : chosen.count.counting("change"))
        return chosen.map { entry, _ in
            var undone = entry
            undone.isUndone = true
            return undone
        }
    }

    /// Restores a file's old bytes. If the file has been edited since, only the lines of the change are restored.
    private mutating func revert(_ file: FileChange, of entry: HistoryEntry) throws {
        // This transaction may already have reverted a later change to the same file.
        let earlier = changes.first { $0.path == file.path }
        let onDisk = try earlier.map(\.old) ?? readFromDisk(file.path)
        let current = earlier.map(\.new) ?? onDisk
        if current == file.new || current == file.old { return try replace(onDisk, with: file.old, at: file.path) }
        guard let current, let rebased = plan.rebase(file.reversed, onto: current) else {
            throw PlanError(
                "cannot undo \(entry.label): those lines of \(file.path) have changed since",
                help: "nothing was changed", "edit the file by hand",
                .perform(.undoOneChange, "or undo an earlier change"), .list(.listChanges))
        }
        try replace(onDisk, with: rebased, at: file.path)
    }
}

extension PlanError {
    package static func notUndoable(change number: Int) -> PlanError {
        PlanError(
            "change \(number) is not in the history, or is undone already",
            help: .perform(.listChanges, "see the list of changes"))
    }
}
