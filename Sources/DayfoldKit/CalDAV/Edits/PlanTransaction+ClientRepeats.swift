import DayfoldFormat
import DayfoldInterop
import DayfoldModel

/// Turns the rule that an app gives a task into a routine.
extension PlanTransaction {
    /// Makes the task the first of a routine, or changes the rule of the routine that it has, and returns that
    /// routine's id. If no routine can have the rule, this notes it and returns nil.
    mutating func apply(_ repeats: ObjectValues.Repeat, of edit: ClientEdit, to task: PlanTask, inRoutine id: String?)
        throws -> String?
    {
        var attempt = self
        if let rule = repeats.routine, let routineID = try? attempt.setRule(rule, of: task, inRoutine: id) {
            self = attempt
            try applyInstances(of: repeats, startingWith: task, inRoutine: routineID)
            return routineID
        }
        let notes = noteUnsupportedRule(of: edit)
        try revise(materialize(.id(task.id))) { block in for note in notes { block.appendNotes(note) } }
        try applyEdits()
        return nil
    }

    private mutating func setRule(_ rule: Routine, of task: PlanTask, inRoutine id: String?) throws -> String {
        let values = FieldChanges(timingOf: rule)
        guard let own = plan.tasks.series.first(where: { $0.routine.id == id })?.routine else {
            if let project = task.project {
                warnings.append(
                    PlanWarning("a routine has no project, so only the first \(task.title.quoted) is in \(project)"))
            }
            return try makeRoutine(of: task, values: values, from: plan.dayShownToApps(of: task) ?? plan.today)
        }
        let hasSameTiming = own.timing.recurrence == rule.timing.recurrence && own.timing.until == rule.timing.until
        if !hasSameTiming { try updateRoutine(.id(own.id), with: RoutineChanges(fields: values)) }
        return own.id
    }

    /// Thunderbird finishes an instance by overriding it, and deletes one by excluding it.
    private mutating func applyInstances(
        of repeats: ObjectValues.Repeat, startingWith first: PlanTask, inRoutine id: String
    ) throws {
        var skipped = ObjectValues(.task, title: "")
        skipped.status = .dropped
        let instances = repeats.excludedDates.map { ($0, skipped) } + repeats.overrides.map { ($0, $1) }
        for (date, values) in instances.sorted(by: { $0.0 < $1.0 }) {
            let taskID = date == plan.dayShownToApps(of: first) ? first.id : Occurrence.makeID(prefix: id, date: date)
            if let occurrence = plan.tasks[taskID] { _ = try setStatus(of: occurrence, from: values) }
        }
    }
}

extension ClientEdit {
    /// Some apps finish a repeating task by giving it its next date. They can do so only before they have fetched it
    /// again, because Dayfold serves it without its rule.
    func advancesToNextDate(weekStarts: Weekday) -> Bool {
        guard let routine = base.repeats?.routine, values.repeats != nil, let old = (base.start ?? base.end)?.date,
            let new = (values.start ?? values.end)?.date, new > old
        else { return false }
        return routine.timing.recurrence.days(in: old + 1...new, from: old, weekStarts: weekStarts).first { _ in true }
            == new
    }
}

extension FieldChanges<RoutineField> {
    /// Takes the rule of a routine, and where it ends.
    init(timingOf routine: Routine) {
        self = [.repeat: routine.timing.recurrence, .until: routine.timing.until, .count: routine.maxOccurrences]
    }
}
