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
        var request = request
        let relativeDeadline = request.details.fields[.due].flatMap { try? RelativeDeadline.parse($0) }
        if relativeDeadline != nil { request.details = request.details.withoutDeadline }
        var prototype = TaskPrototype(try request.fields(of: parsed, in: plan))
        prototype.deadline = relativeDeadline
        prototype.region = request.place.region ?? parsed.region
        prototype.bucket = request.place.bucket ?? parsed.bucket
        if kind == .event { prototype.convertToEvent(settings: plan.settings) }
        prototype.notes = [request.details.notes, request.details.appendedNote].compactMap(\.self)
        prototype.subtasks = try request.subtasks.map(Subtask.init(validating:))

        var values = request.routine
        values[.repeat] = values[.repeat] ?? parsed.recurrence?.description
        values[.until] = values[.until] ?? parsed.until?.description
        values[.count] = values[.count] ?? parsed.count?.description
        values[.zone] = values[.zone] ?? parsed.zone
        values[.type] = kind == .event ? kind.rawValue : nil

        let startInput = values[.since].map(DayInput.phrase) ?? request.place.day ?? parsed.day.map(DayInput.day)
        let namedStart = try startInput.map { try plan.day($0) }
        if let due = prototype.fields.due.take(), let rule = try values[.repeat].map(Recurrence.parse) {
            let start = try routineStart(for: rule, from: namedStart, due: due, namesDay: parsed.deadlineNamesDay)
            values[.since] = start.since.description
            prototype.deadline = start.deadline
        }
        return try addRoutine(prototype, values: values, from: namedStart ?? plan.today)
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
        if case .on = prototype.fields.reminder { prototype.fields.reminder = nil }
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
        _ = try fields.reminder?.requiringNoDate()
        guard let field = Self.fieldsOfSingleTasks.first(where: { $0.text(in: fields) != nil }) else { return }
        throw PlanError(
            "a routine cannot have \(field.rawValue):", help: "leave it out, and set it on a single occurrence")
    }

    /// Interprets a typed deadline. A rule that names no day, like "monthly", starts on that of the deadline.
    private func routineStart(for rule: Recurrence, from namedStart: Day?, due: PlanDateTime, namesDay: Bool)
        throws(PlanError)
        -> RoutineStart
    {
        let settings = plan.settings
        let firstDay = rule.firstDay(onOrAfter: namedStart ?? plan.today, weekStarts: settings.weekStarts)
        var due = plan.localDeadline(due) ?? due
        let dueDay = due.planDay(dayStarts: settings.dayStarts)
        // "By 5pm" has become a deadline today or on the named day, and "by Monday" one on the next Monday from today.
        if !namesDay {
            due = PlanDateTime(due.date + dueDay.distance(to: firstDay), due.time)
        } else if dueDay < firstDay, rule.unit == .week, dueDay.distance(to: firstDay) < 7 {
            due = PlanDateTime(due.date + 7, due.time)
        }
        let hasOwnStart = namedStart != nil || rule.namesDays || rule.unit == .day
        let start = RoutineStart(
            rule: rule, start: hasOwnStart ? firstDay : nil, deadline: due, anchor: .start, today: plan.today,
            settings: settings)
        guard start.lostDate == nil else {
            throw PlanError(
                "this is due on \(dueDay), before its first day, \(firstDay)",
                help: "put the day in the rule, as in \"every month on the 15th by 5pm\"")
        }
        return start
    }
}

extension TaskChanges {
    /// A routine's deadline counts from each of its days, so it is parsed apart from the other fields.
    var withoutDeadline: TaskChanges {
        var changes = self
        changes.fields = FieldChanges(texts: fields.texts.filter { $0.key != .due })
        return changes
    }
}

extension Subtask {
    /// Creates an open subtask from a title that the user typed.
    init(validating title: String) throws(PlanError) {
        self.init(title: try NameRules.validTitle(title.nfcNormalized), checkbox: .open)
    }
}
