import PlanModel
import PlanText
import UnicodeText

/// New values for a task, as they were typed. `none` or nothing clears one.
package struct TaskChanges: Sendable {
    package enum Key: String, CaseIterable, Sendable {
        case title, notes, note, time, priority, estimate, spent, project, due, wait, after, remind, at, carry
    }

    package var values: [Key: String] = [:]
    package var addedTags: [String] = []
    package var removedTags: [String] = []

    package init() {}

    package var isEmpty: Bool { values.isEmpty && addedTags.isEmpty && removedTags.isEmpty }

    /// `task` is nil for a new one.
    func apply(to fields: inout TaskFields, of task: PlanTask?, in plan: Plan) throws {
        func set<Value>(_ field: inout Value?, _ key: Key, _ read: (String) throws -> Value) rethrows {
            guard let text = values[key]?.oneLine.composed else { return }
            field = text.meansNone ? nil : try read(text)
        }
        if let title = values[.title] { fields.title = try Names.title(title.composed) }
        try set(&fields.window, .time) { try Window.read(phrase: $0, plan.phrasing) }
        try set(&fields.priority, .priority, Priority.read)
        try set(&fields.estimate, .estimate, Amount.readMinutes)
        try set(&fields.spent, .spent, Amount.readMinutes)
        try set(&fields.project, .project, Names.project)
        try set(&fields.due, .due, plan.deadline)
        try set(&fields.wait, .wait) { $0.folded == "someday" ? .someday : .until(try plan.day($0)) }
        try set(&fields.after, .after) { try plan.predecessor($0, of: task).id }
        try set(&fields.remind, .remind, Reminder.read)
        try set(&fields.at, .at) { try Names.title($0, as: "place") }
        try set(&fields.carry, .carry, Carry.read)
        let removed = try Self.tags(removedTags).map(\.folded)
        fields.tags.removeAll { removed.contains($0.folded) }
        fields.addTags(try Self.tags(addedTags))
    }

    func applyNotes(to block: inout TaskBlock) {
        if let notes = values[.notes] { block.setNotes(notes) }
        if let note = values[.note] { block.appendNotes(note) }
    }

    var clearedFields: [Field] { values.filter(\.value.meansNone).compactMap { Field(rawValue: $0.key.rawValue) } }

    static func tags(_ lists: [String]) throws -> [String] {
        try lists.flatMap { $0.composed.split(separator: ",") }.map { try Names.tag(String($0)) }
    }
}

extension String {
    /// Whether a typed value asks for there to be none.
    var meansNone: Bool { ["", "none"].contains(oneLine.folded) }
}

extension Plan {
    fileprivate func deadline(_ phrase: String) throws(Refusal) -> Moment {
        let moment = try Moment.read(phrase: phrase, phrasing)
        guard clock.local(moment) != nil else { throw .unknownZone(moment.description) }
        return moment
    }

    fileprivate func predecessor(_ reference: String, of task: PlanTask?) throws -> PlanTask {
        let other = try self.task(reference)
        if let task, book.leads(from: other, to: task) {
            throw Refusal(
                "\(task.title.quoted) would wait for itself", help: "choose a task that does not come after it")
        }
        return other
    }
}
