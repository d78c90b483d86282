import DayfoldFormat
import DayfoldLanguage
import DayfoldModel
import DayfoldSupport
import DayfoldSystem

extension PlanTransaction {
    mutating func addTask(_ request: AddRequest) throws -> AddedTask {
        try request.place.validate()
        let parsed = try request.parseText(in: plan)
        var added = request.repeats(parsed) ? try addRepeatingTask(request, parsed) : try addSingleTask(request, parsed)
        added.recordPhrases(of: parsed, in: plan)
        return added
    }

    private mutating func addRepeatingTask(_ request: AddRequest, _ parsed: QuickAdd) throws -> AddedTask {
        let routine = try addRoutine(request, parsed, kind: .task)
        guard let task = plan.tasks.currentTask(of: routine.series) else { throw PlanError.neverOccurs }
        return AddedTask(task: task, routine: routine)
    }

    private mutating func addSingleTask(_ request: AddRequest, _ parsed: QuickAdd) throws -> AddedTask {
        if let field = RoutineField.allCases.first(where: { request.routine[$0] != nil }) {
            throw PlanError.needsRepeatRule(field, noun: "a task")
        }
        var place = request.place
        place.day = place.day ?? parsed.day.map(DayInput.day)
        place.region = place.region ?? parsed.region
        place.bucket = place.bucket ?? parsed.bucket
        try place.validate()
        var fields = try request.fields(of: parsed, in: plan)
        // A task for a range of days starts on the first, and is due on the last.
        fields.due = fields.due ?? parsed.until.map { PlanDateTime($0) }
        return try insert(fields, at: place, prefersBacklog: request.prefersBacklog) {
            block in
            request.details.applyNotes(to: &block)
            for title in request.subtasks { block.addSubtask(try NameRules.validTitle(title.nfcNormalized)) }
        }
    }

    /// Writes a new task. `addBody` gives it its notes and subtasks.
    mutating func insert(
        _ fields: TaskFields, at request: PlaceRequest, prefersBacklog: Bool = false,
        addBody: (inout TaskBlock) throws -> Void
    )
        throws -> AddedTask
    {
        let id = newID()
        var fields = fields
        fields.id = id
        fields.addedAt = timestamp
        try writeIDs(ofPrerequisitesIn: fields)
        var (place, fullSlot) = try plan.placeForNewTask(fields, requested: request, prefersBacklog: prefersBacklog)
        var displaced: PlanTask?
        if let other = try plan.taskToSwap(for: request) {
            place = other.place
            fullSlot = nil
            displaced = try move([other], to: .backlog).first
        }
        let destination = destination(place, project: fields.project)
        if place == .backlog { fields.project = nil }
        var block = try TaskBlock(fields, for: markdownFile(for: destination.file))
        try addBody(&block)
        pendingEdits[destination.file, default: MarkdownEdit()].inserted.append((block, destination.position))
        try applyEdits()
        // The title may make it continue an unfinished task that was typed by hand, whose deadline must stay in sight.
        let continued = plan.tasks[id]?.copiedFrom
        if let task = plan.tasks[id], let continued {
            try updateFields(of: task) { $0.inheritMissingValues(from: continued.fields) }
        }
        let task = try finishChange(toTask: id, verb: "add")
        warnIfProjectIsMistyped(in: task)
        return AddedTask(task: task, fullSlot: fullSlot, continuedFrom: continued?.file.day, displaced: displaced)
    }

    /// Returns a random id that no task or event has.
    mutating func newID() -> String {
        var id: String
        repeat { id = TaskID.format(random.next()) } while plan.tasks[id] != nil || plan.events[id] != nil
        return id
    }
}
