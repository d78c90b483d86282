import DayfoldFormat
import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

extension PlanTransaction {
    mutating func addRoutine(_ request: AddRequest, _ parsed: QuickAdd, kind: Routine.Kind) throws -> RoutineStatus {
        guard !request.place.isBacklog else {
            throw PlanError("a routine has days, so it cannot be in the Backlog", help: "leave one of them out")
        }
        try request.place.validate()
        if kind == .event { try request.requireOnlyPartsOfEvents() }
        var prototype = TaskPrototype(try request.fields(of: parsed, in: plan))
        prototype.region = request.place.region ?? parsed.region
        prototype.bucket = request.place.bucket ?? parsed.bucket
        if kind == .event { prototype.convertToEvent(settings: plan.settings) }
        prototype.notes = [request.details.notes, request.details.appendedNote].compactMap(\.self)
        prototype.subtasks = try request.subtasks.map(Subtask.init(validating:))

        var values = request.routine
        values[.repeat] = values[.repeat] ?? parsed.recurrence?.description
        values[.until] = values[.until] ?? parsed.until?.description
        values[.count] = values[.count] ?? parsed.count?.description
        values[.type] = kind == .event ? kind.rawValue : nil

        let start = try plan.day(request.place.day ?? parsed.day.map(DayInput.day))
        if let due = prototype.fields.due { try requireDailyDeadline(due, start: start) }
        return try addRoutine(prototype, values: values, from: start)
    }

    /// Makes a routine of each task, which then stands for its own day's occurrence. For a task that is an occurrence
    /// already, this changes the routine's rule, and the rule "none" ends the routine today.
    mutating func makeRoutines(of tasks: [PlanTask], rule: String) throws -> [PlanTask] {
        for task in tasks {
            if let routine = task.occurrence?.routine {
                let changes = RoutineChanges(fields: rule.isNoneKeyword ? [.until: plan.today] : [.repeat: rule])
                try updateRoutine(.id(routine.id), with: changes)
            } else {
                try makeRoutine(of: task, values: [.repeat: rule], from: max(task.place.day ?? plan.today, plan.today))
            }
        }
        return tasks.map { plan.tasks[$0.id] ?? $0 }
    }

    /// Adds a routine that starts on a day, for which the task itself stands. Returns the routine's id.
    @discardableResult
    mutating func makeRoutine(of task: PlanTask, values: FieldChanges<RoutineField>, from day: Day) throws -> String {
        var prototype = TaskPrototype(task, in: task.place.slot)
        for field in Self.fieldsOfSingleTasks + [.due] { field.clear(in: &prototype.fields) }
        let view = try addRoutine(prototype, values: values, from: day)
        // A task that was moved to its day, or is in the Backlog, stands for no occurrence, and must not be doubled.
        if plan.tasks[task.id]?.occurrence == nil, view.upcomingDays.first == day || day < plan.today {
            try updateRoutine(.id(view.routine.id), with: RoutineChanges(fields: [.except: day]))
        }
        return view.routine.id
    }

    private static let fieldsOfSingleTasks = TaskField.editable.filter { !TaskField.ofRoutines.contains($0) }

    private mutating func addRoutine(_ prototype: TaskPrototype, values: FieldChanges<RoutineField>, from start: Day)
        throws -> RoutineStatus
    {
        guard let rule = try values[.repeat].map(Recurrence.parse) else {
            throw PlanError(
                "\(prototype.fields.title.quoted) does not say how it repeats",
                help: .supply(.repeatRule, "add words such as \"every monday\", or give a rule"))
        }
        try requireOnlyRoutineFields(in: prototype.fields)
        var prototype = prototype
        prototype.dueTime = prototype.fields.due?.time
        var values = values
        values[.since] =
            values[.since] ?? rule.firstDay(onOrAfter: start, weekStarts: plan.settings.weekStarts).description

        let takenIDs = plan.routinesFile.routines.map(\.id.folded)
        let id = Routine.derivedID(title: prototype.fields.title, isTaken: takenIDs.contains)
        var pairs = prototype.yamlPairs
        let routinePairs = try RoutineField.allCases.compactMap { field in
            try values[field].flatMap { try field.yamlValue(of: $0, in: plan) }.map {
                YAMLValue.Pair(field.rawValue, $0)
            }
        }
        // The first pair is the title, which the routine's own values follow.
        pairs.insert(contentsOf: routinePairs, at: 1)
        try save(plan.routinesFile.document.appending(.map([.init("id", .text(id))] + pairs)))
        let view = try finishChange(toRoutine: id, verb: "add")
        guard !view.upcomingDays.isEmpty else { throw PlanError.neverOccurs }
        return view
    }

    func requireOnlyRoutineFields(in fields: TaskFields) throws(PlanError) {
        guard let field = Self.fieldsOfSingleTasks.first(where: { $0.text(in: fields) != nil }) else { return }
        throw PlanError(
            "a routine cannot have \(field.rawValue):", help: "leave it out, and set it on a single occurrence")
    }

    /// A typed time such as "by 5pm" has become a deadline on the first day or today. Any other day is a mistake.
    private func requireDailyDeadline(_ due: PlanDateTime, start: Day) throws(PlanError) {
        if due.time != nil, [start, plan.today].contains(due.planDay(dayStarts: plan.settings.dayStarts)) { return }
        throw PlanError(
            "a routine's deadline is a time on each of its own days",
            help: "put the day in the rule, as in \"every month on the 15th by 5pm\"")
    }
}

extension Subtask {
    /// Creates an open subtask from a title that the user typed.
    init(validating title: String) throws(PlanError) {
        self.init(title: try NameRules.validTitle(title.nfcNormalized), checkbox: .open)
    }
}
