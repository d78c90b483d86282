import DayfoldFormat
import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// New values for a task, an event or a routine's tasks. Whatever is left out stays as it is.
public struct TaskChanges: Equatable, Sendable {
    /// The new title.
    public var title: String?
    /// Markdown that replaces the notes. Subtasks and links to attachments stay.
    public var notes: String?
    /// Markdown to add below the notes.
    public var appendedNote: String?
    /// New values for any of `TaskField.editable`, apart from the tags.
    public var fields: FieldChanges<TaskField>
    /// The tags to add. One string may hold several, separated by commas.
    public var addedTags: [String]
    /// The tags to remove. One string may hold several, separated by commas.
    public var removedTags: [String]
    /// The prerequisites to add, each as an id or as words of a title. One string may hold several, separated by commas.
    /// A value for `.after` in `fields` replaces the whole list first.
    public var addedPrerequisites: [String]
    /// The prerequisites to remove, named in the same way.
    public var removedPrerequisites: [String]

    /// Creates a set of changes. Any part can be left out.
    public init(
        title: String? = nil, notes: String? = nil, appendedNote: String? = nil, fields: FieldChanges<TaskField> = [:],
        addedTags: [String] = [], removedTags: [String] = [], addedPrerequisites: [String] = [],
        removedPrerequisites: [String] = []
    ) {
        self.title = title
        self.notes = notes
        self.appendedNote = appendedNote
        self.fields = fields
        self.addedTags = addedTags
        self.removedTags = removedTags
        self.addedPrerequisites = addedPrerequisites
        self.removedPrerequisites = removedPrerequisites
    }

    /// Whether nothing changes.
    public var isEmpty: Bool { self == TaskChanges() }

    /// Parses the new values into `target`. `task` is the task that they belong to, if it exists already.
    func apply(to target: inout TaskFields, of task: PlanTask?, in plan: PlanSnapshot) throws {
        if let title { target.title = try NameRules.validTitle(title.nfcNormalized) }
        for field in TaskField.allCases {
            guard let text = fields[field]?.oneLine.nfcNormalized else { continue }
            try field.requireSettable()
            if text.isNoneKeyword {
                field.clear(in: &target)
            } else {
                try plan.parse(text, as: field, into: &target, of: task)
            }
        }
        let removed = try Self.parseTags(removedTags).map(\.folded)
        target.tags.removeAll { removed.contains($0.folded) }
        target.addTags(try Self.parseTags(addedTags))
        for text in removedPrerequisites {
            let ids = try plan.listedPrerequisiteIDs(namedBy: text, in: target)
            target.prerequisiteIDs.removeAll(where: ids.contains)
        }
        for text in addedPrerequisites {
            target.addPrerequisites(try plan.prerequisiteIDs(namedBy: text, in: target, of: task))
        }
    }

    /// Whether a task may gain a prerequisite.
    var addsPrerequisites: Bool { fields[.after]?.isNoneKeyword == false || !addedPrerequisites.isEmpty }

    func applyNotes(to block: inout TaskBlock) {
        if let notes { block.setNotes(notes) }
        if let appendedNote { block.appendNotes(appendedNote) }
    }

    var clearedFields: [TaskField] { fields.texts.filter(\.value.isNoneKeyword).map(\.key) }

    /// Throws if a field that is not among `allowed` gets a value. `noun` names the item, as in "a routine".
    func requireOnly(_ allowed: [TaskField], of noun: String) throws(PlanError) {
        let given = TaskField.allCases.filter { $0 == .after ? addsPrerequisites : fields[$0]?.isNoneKeyword == false }
        let others = given.filter { !allowed.contains($0) }
        if let field = others.first { throw PlanError("\(noun) cannot have \(field.rawValue):", help: "leave it out") }
    }

    static func parseTags(_ lists: [String]) throws -> [String] {
        try lists.flatMap { $0.nfcNormalized.split(separator: ",") }.map { try NameRules.validTag(String($0)) }
    }
}

extension String {
    /// Whether a typed value asks for there to be no value.
    package var isNoneKeyword: Bool { ["", "none"].contains(oneLine.folded) }
}

extension TaskField {
    fileprivate func requireSettable() throws(PlanError) {
        if self == .tag { throw PlanError("tags are not set as one value", help: "add or remove them") }
        guard Self.editable.contains(self) else {
            throw PlanError("\(rawValue) is not a field that can be set", help: "leave it out")
        }
    }
}

extension PlanSnapshot {
    /// Parses a value as a person would type it, which allows more than a file does: "friday" for a day, for example.
    fileprivate func parse(_ text: String, as field: TaskField, into fields: inout TaskFields, of task: PlanTask?)
        throws
    {
        switch field.storage {
        case .text(let property):
            fields[property] = try NameRules.validTitle(text, noun: field.definition.label.folded)
        case .keyword(let property, let type, _): fields[property] = try type.parse(text).rawValue
        case .duration(let property): fields[property] = try Amount.parseMinutes(text)
        case .day(let property): fields[property] = try parseDay(text)
        case .timeRange(let property): fields[property] = try TimeRange.parse(phrase: text, context: phraseContext)
        case .projectName(let property): fields[property] = try NameRules.validProjectName(text)
        case .taskID(let property): fields[property] = try self.task(matching: text).id
        case .deadline(let property), .timestamp(let property): fields[property] = try parseDeadline(text)
        case .wait(let property): fields[property] = text.folded == "someday" ? .someday : .until(try parseDay(text))
        case .reminder(let property): fields[property] = try Reminder.parse(text)
        case .tags: fields.tags = try TaskChanges.parseTags([text])
        case .prerequisites: fields.prerequisiteIDs = try prerequisiteIDs(namedBy: text, in: fields, of: task)
        }
    }

    private func parseDeadline(_ phrase: String) throws(PlanError) -> PlanDateTime {
        let deadline = try PlanDateTime.parse(phrase: phrase, context: phraseContext)
        guard clock.localized(deadline) != nil else { throw .unknownZone(deadline.description) }
        return deadline
    }
}
