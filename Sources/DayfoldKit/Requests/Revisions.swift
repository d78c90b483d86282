import DayfoldModel
import DayfoldStore
import DayfoldSupport

extension PlanTask {
    /// A value that changes whenever the task does, for a `Reference`. It is valid only within one process.
    public var revision: String { mergedLine.revision(in: place) }
}

extension Event {
    /// A value that changes whenever the event does, for a `Reference`. It is valid only within one process.
    public var revision: String { line.revision(in: days) }
}

extension RoutineStatus {
    /// A value that changes whenever the routine does, for a `Reference`. It is valid only within one process.
    public var revision: String { String(json.text.hashValue, radix: 36) }
}

extension TaskLine {
    fileprivate func revision(in place: some Hashable) -> String {
        var fields = fields
        // A change to a neighbouring task may write this task's id, which is no change that the user would see.
        fields.id = nil
        var hasher = Hasher()
        hasher.combine(fields)
        hasher.combine(notes)
        hasher.combine(subtasks)
        hasher.combine(place)
        return String(hasher.finalize(), radix: 36)
    }
}

extension StaleEditError {
    /// Throws if the caller gave a revision, and the item with this title has another one by now.
    static func requireRevision(_ expected: String?, actual: String, of title: String) throws(StaleEditError) {
        if let expected, expected != actual { throw StaleEditError(changed: title.quoted) }
    }
}

extension PlanTask {
    /// A value that tells apart two tasks of one title, which can inherit each other's derived id. It outlasts the process.
    package var notesDigest: String { fnv1aHex(notes.joined(separator: "\n").utf8) }
}

extension DayProposal {
    /// A value that changes whenever the tasks or their slots do. It is valid only within one process.
    package var revision: String { String(items.map { $0.task.id + $0.slot.name }.hashValue, radix: 36) }
}

extension PlanSnapshot {
    /// Returns whether the derived id of a task of an earlier plan now names one of its namesakes.
    package func hasPassedIDOn(from task: PlanTask, in earlier: PlanSnapshot) -> Bool {
        guard task.fields.id == nil, let digest = tasks[task.id]?.notesDigest, digest != task.notesDigest else {
            return false
        }
        return earlier.tasks.openTasks.contains { $0.title == task.title && $0.notesDigest == digest }
    }
}
