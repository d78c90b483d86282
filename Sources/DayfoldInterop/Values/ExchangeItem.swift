import DayfoldModel

/// A task or an event on its way into or out of a plan. It belongs to no file of the plan.
package struct ExchangeItem: Sendable {
    static let maxSubtaskDepth = 30

    /// `fields.id` is set only if the item comes from a Dayfold plan.
    package var fields: TaskFields
    package var day: Day?
    package var region: Region?
    package var bucket: Bucket?
    /// The notes and subtasks, as lines of Markdown.
    package var body: [String] = []
    /// The other program's identifier for this item.
    package var key: String?
    /// The `key` of each item that this one waits for.
    package var prerequisiteKeys: [String] = []
    /// The time that was clocked on the task.
    package var timeEntries: [ExchangeTimeEntry] = []
    package var location: ImportLocation

    init(_ title: String = "", at location: ImportLocation) {
        fields = TaskFields(title: title)
        self.location = location
    }

    package init(_ fields: TaskFields, notes: [String], subtasks: [Subtask]) {
        self.fields = fields
        location = ImportLocation("")
        body = notes
        for subtask in subtasks {
            addSubtask(subtask.title, checkbox: subtask.checkbox, depth: subtask.depth)
            body += subtask.notes.map { $0.isEmpty ? "" : String(repeating: "  ", count: subtask.depth + 1) + $0 }
        }
    }

    /// Describes a routine as a single task on `day`, with the routine's id.
    init(_ routine: Routine, on day: Day, dayStarts: ClockTime) {
        self = routine.exchangeItem
        self.day = day
        fields.id = routine.id
        fields.due = routine.prototype.deadline?.resolved(for: day, dayStarts: dayStarts)
    }

    /// Sets the day, and also the start time if `start` has a real one.
    mutating func schedule(at start: PlanDateTime, in context: ImportContext) {
        let start = start.withoutPlaceholderTime
        day = context.day(of: start)
        if let time = start.time { fields.timeRange = TimeRange(start: time) }
    }

    mutating func addSubtask(_ title: String, checkbox: Checkbox, depth: Int) {
        let indent = String(repeating: "  ", count: min(max(depth, 0), Self.maxSubtaskDepth))
        body.append("\(indent)- [\(checkbox.markdownMark)] \(title.oneLine)")
    }

    package mutating func addNote(_ text: String) {
        if !text.trimmed.isEmpty { body += text.lines }
    }

    /// Punctuation and spaces become hyphens. A name that still is no valid tag, or is one too many, becomes a note.
    package mutating func addTag(_ name: String) {
        let bytes = name.trimmed.utf8.drop { $0.isOne(of: "#@") }.map {
            $0.isLetter || $0.isDigit || $0 >= 0x80 || $0.isOne(of: "_-/") ? $0 : UInt8(ascii: "-")
        }
        guard fields.tags.count < ImportLimits.tags,
            let tag = try? NameRules.validTag(
                String(decoding: bytes, as: UTF8.self).oneLine.words.joined(separator: "-"))
        else { return addNote(bytes.isEmpty ? "" : "Tag: \(name)") }
        fields.addTags([tag])
    }
}

extension Routine {
    /// A routine has no project, so the item's project becomes a tag. A reminder with a date is left out.
    init(_ item: ExchangeItem, repeating rule: Recurrence) {
        var item = item
        if let project = item.fields.project { item.addTag(project) }
        if case .on = item.fields.reminder { item.fields.reminder = nil }
        var prototype = TaskPrototype(item.fields)
        prototype.region = item.region
        prototype.bucket = item.bucket
        prototype.notes = item.body
        self.init(id: item.fields.id ?? "", prototype: prototype, timing: Timing(rule))
        timing.timeRange = item.fields.timeRange
        source = (item.location.file, item.location.line - 1)
        importKey = item.key
    }

    /// Where the routine is in an imported file.
    package var importLocation: ImportLocation { ImportLocation(source.path, line: source.line + 1) }

    var importedItem: ExchangeItem { ExchangeItem(title, at: importLocation) }

    /// The values that all of the routine's occurrences share.
    package var exchangeItem: ExchangeItem {
        var item = ExchangeItem(prototype.fields, notes: prototype.notes, subtasks: prototype.subtasks)
        item.region = prototype.region
        item.bucket = prototype.bucket
        return item
    }
}
