import DayfoldFormat
import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

extension PlanTransaction {
    /// Changes a routine, and writes the lines afresh that `prepare` wrote for it and nobody has touched.
    @discardableResult
    mutating func updateRoutine(_ reference: Reference<Routine>, with changes: RoutineChanges) throws -> RoutineStatus {
        let entry = try plan.routineEntry(reference)
        let preparedDays = try entry.routine.map { try removePreparedLines(of: $0) } ?? []
        try save(routinesDocument(changing: entry, by: changes))
        try requireNoNewErrors()
        guard let new = plan.routinesFile.entries.first(where: { $0.item == entry.index })?.routine else {
            throw PlanError.unreadableRule(of: entry.title)
        }
        if let old = entry.routine { try recordEarlierTiming(old.timing, before: new.timing, at: entry.index) }
        try writeOccurrences(of: new, on: preparedDays)
        return try finishChange(toRoutine: new.id, verb: "set")
    }

    mutating func removeRoutine(_ reference: Reference<Routine>) throws -> RemovedRoutine {
        let entry = try plan.routineEntry(reference)
        let view = entry.routine.flatMap { plan.routine(withID: $0.id) }
        if let routine = entry.routine {
            try removePreparedLines(of: routine)
            // Only the routine keeps missed lines out of the Backlog, so without it they would all come back.
            for task in plan.tasks.dormantTasks
            where task.occurrence?.routine.id == routine.id && plan.isPast(task.line.file) {
                try updateFields(of: task) { $0.checkbox = .dropped }
            }
            try applyEdits()
        }
        try save(routinesDocument(removing: entry.index))
        label = "routine rm \(entry.title.quoted)"
        return RemovedRoutine(title: entry.title, view: view)
    }

    /// Applies the pending edits, labels the change, and returns the routine as it then is.
    mutating func finishChange(toRoutine id: String, verb: String) throws -> RoutineStatus {
        try requireNoNewErrors()
        guard let view = plan.routine(withID: id) else { throw plan.routinesFile.document.unsafeEditError }
        label = "routine \(verb) \(view.routine.title.quoted)"
        return view
    }

    private func routinesDocument(changing entry: RoutineEntry, by changes: RoutineChanges) throws -> YAMLDocument {
        var document = plan.routinesFile.document
        // An id that is derived from the title must not change with it.
        if let id = entry.routine?.id, changes.details.title != nil {
            document = try document.settingAndKeepingOldValue([.item(entry.index), .key("id")], to: id)
        }
        guard let old = document.prototype(ofRoutine: entry.index) else { throw document.unsafeEditError }
        document = try document.changingPrototype(ofRoutine: entry.index, from: old, to: applying(changes, to: old))
        for field in RoutineField.allCases {
            guard let text = changes.fields[field] else { continue }
            let path: [YAMLDocument.Step] = [.item(entry.index), .key(field.rawValue)]
            let value = try field.yamlValue(of: text, in: plan)
            if field == .except, case .list(let days) = value {
                for day in days { document = try document.appending(day, to: path) }
            } else {
                document = try document.setting(path, to: value)
            }
        }
        return document
    }

    /// Removing a routine could change the derived id of another with the same title, so that id is written first.
    private func routinesDocument(removing index: Int) throws -> YAMLDocument {
        var document = plan.routinesFile.document
        let remaining = RoutinesFile(
            try document.removingEntry(at: [.item(index)]), settings: plan.settings, localizer: plan.clock.localizer)
        let others = plan.routinesFile.entries.filter { $0.item != index }
        for (other, afterwards) in zip(others, remaining.routines) where other.routine.id != afterwards.id {
            document = try document.settingAndKeepingOldValue([.item(other.item), .key("id")], to: other.routine.id)
        }
        return try document.removingEntry(at: [.item(index)])
    }

    private func applying(_ changes: RoutineChanges, to old: TaskPrototype) throws -> TaskPrototype {
        let details = changes.details
        let hasNestedSubtasks = old.subtasks.contains { $0.depth > 0 || !$0.notes.isEmpty }
        if hasNestedSubtasks, details.notes != nil || changes.subtasks != nil {
            throw PlanError(
                "the notes of \(old.fields.title.quoted) have subtasks with more below them",
                help: "change those in \(plan.routinesFile.document.path)")
        }
        var new = old
        try details.withoutDeadline.apply(to: &new.fields, of: nil, in: plan)
        try requireOnlyRoutineFields(in: new.fields)
        if let due = details.fields[.due] { new.deadline = due.isNoneKeyword ? nil : try RelativeDeadline.parse(due) }
        if let notes = details.notes { new.notes = notes.oneLine.isEmpty ? [] : [notes] }
        if let note = details.appendedNote { new.notes.append(note) }
        if let titles = changes.subtasks {
            let isCleared = titles.count == 1 && titles[0].isNoneKeyword
            new.subtasks = isCleared ? [] : try titles.filter { !$0.oneLine.isEmpty }.map(Subtask.init(validating:))
        }
        new.region = changes.region ?? old.region
        new.bucket = changes.region == .anytime ? nil : changes.bucket ?? old.bucket
        return new
    }

    /// Writes the old rule and time under `earlier`, so that past days keep them.
    private mutating func recordEarlierTiming(_ old: Routine.Timing, before new: Routine.Timing, at index: Int) throws {
        let hasPast = (old.since ?? Day.all.lowerBound) < plan.today
        guard hasPast, old.recurrence != new.recurrence || old.timeRange != new.timeRange else { return }
        let period = YAMLValue([
            "until": (plan.today - 1).description,
            "repeat": old.recurrence == new.recurrence ? nil : old.recurrence.description,
            "time": old.timeRange == new.timeRange ? nil : old.timeRange?.description ?? "none",
            "since": old.since == new.since ? nil : old.since?.description,
        ])
        try save(plan.routinesFile.document.appending(period, to: [.item(index), .key("earlier")]))
        try applyEdits()
    }
}
