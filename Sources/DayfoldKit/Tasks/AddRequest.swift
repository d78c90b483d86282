import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// A request for a new task, routine or event.
///
/// Dayfold takes days, times, tags and the like out of `text`. It does not look there for a value that the request
/// gives separately.
public struct AddRequest: Sendable {
    /// A line of English, such as "Call John tomorrow at 2pm urgent".
    public var text: String
    /// Whether the whole text is the title.
    public var isLiteral: Bool
    /// Where it goes.
    public var place: PlaceRequest
    /// Its notes, fields and tags.
    public var details: TaskChanges
    /// The values of a routine. A `repeat` value, here or in the text, makes the new item a routine.
    public var routine: FieldChanges<RoutineField>
    /// The titles of its subtasks.
    public var subtasks: [String]
    /// The checkbox that the line had in the list that it was pasted from.
    var pastedCheckbox: Checkbox?
    /// Whether a task goes to the Backlog unless the request gives it a day, a region or a time.
    var prefersBacklog = false

    /// Creates a request. Only the text is required.
    public init(
        _ text: String, isLiteral: Bool = false, place: PlaceRequest = PlaceRequest(),
        details: TaskChanges = TaskChanges(), routine: FieldChanges<RoutineField> = [:], subtasks: [String] = []
    ) {
        self.text = text
        self.isLiteral = isLiteral
        self.place = place
        self.details = details
        self.routine = routine
        self.subtasks = subtasks
    }

    func parseText(in plan: PlanSnapshot, isEvent: Bool = false) throws -> QuickAdd {
        guard !isLiteral else { return QuickAdd(literal: text.nfcNormalized) }
        var given = givenParts
        if isEvent {
            // An event's estimate becomes its end time.
            let taskOnly = TaskField.editable(except: .estimate).filter { !TaskField.ofEvents.contains($0) }
            given.formUnion(taskOnly.map(QuickAdd.Part.field) + [.bucket])
        }
        return try QuickAdd(parsing: text.nfcNormalized, context: plan.phraseContext, given: given, isEvent: isEvent)
    }

    /// The parts that the request gives apart from its text.
    private var givenParts: Set<QuickAdd.Part> {
        var given = Set(details.fields.texts.keys.map(QuickAdd.Part.field))
        if routine[.repeat] != nil { given.insert(.repeat) }
        if routine[.count] != nil { given.insert(.count) }
        if routine[.until] != nil { given.insert(.field(.until)) }
        if place.isBacklog { given.formUnion([.day, .region, .bucket, .repeat]) }
        if place.day != nil || routine[.since] != nil { given.insert(.day) }
        if place.bucket != nil { given.insert(.bucket) }
        return given
    }

    /// Throws if the request has something that only a task can have.
    func requireOnlyPartsOfEvents() throws(PlanError) {
        try details.requireOnly(TaskField.ofEvents + [.estimate], of: "an event")
        guard subtasks.isEmpty else { throw PlanError("an event cannot have subtasks", help: "leave them out") }
        guard !place.isBacklog else { throw PlanError("an event cannot be in the Backlog", help: "give it a day") }
    }

    /// Returns whether the request, with its parsed text, is for a routine.
    func repeats(_ parsed: QuickAdd) -> Bool { parsed.recurrence != nil || routine[.repeat] != nil }

    /// Returns the fields of the parsed text and of `details` together.
    func fields(of parsed: QuickAdd, in plan: PlanSnapshot) throws -> TaskFields {
        var fields = parsed.fields
        fields.title = try NameRules.validTitle(fields.title)
        if let due = fields.due, plan.clock.localized(due) == nil { throw PlanError.unknownZone(due.description) }
        var details = details
        for (field, text) in parsed.keyedValues { details.fields[field] = text }
        try details.apply(to: &fields, of: nil, in: plan)
        return fields
    }
}
