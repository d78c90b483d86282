import DayfoldFormat
import DayfoldInterop
import DayfoldModel

/// Applies an app's edits to tasks.
extension PlanTransaction {
    /// Adds a subtask if the object has a parent in its list and needs no field, and otherwise a task.
    mutating func addTask(_ edit: ClientEdit, in target: ClientEdit.Target, subtasks: [Subtask] = []) throws
        -> AppliedEdit
    {
        if let parent = target.parent, let task = parent.task, task.isOpen,
            task.project?.folded == target.collection.project?.folded, edit.groups.isSubset(of: Self.groupsOfSubtasks)
        {
            return try addSubtask(edit, under: parent, of: task, with: subtasks)
        }
        var fields = TaskFields(title: edit.title)
        fields.id = plan.tasks[target.newID] == nil ? target.newID : newID()
        fields.addedAt = timestamp
        let extraNotes = edit.applyTexts(to: &fields)
        fields.priority = edit.values.priority
        let dates = TaskDateChanges(edit, isPlanned: false, hasDeadline: false)
        fields.due = dates.deadline ?? nil
        var place = Place.backlog
        if case let start?? = dates.start {
            fields.timeRange = start.timeOfStart.map { TimeRange(start: $0) }
            place = .day(plan.day(ofStart: start), Slot(start.timeOfStart.map(plan.settings.region(at:)) ?? .anytime))
            fields.project = target.collection.project
        }
        // Without an id, a leftover with the same title would look as if it had been copied forward to this line.
        try writeIDs(endangeredBy: .laterLineTitled(fields.title))
        try applyEdits()
        let destination = destination(place, project: target.collection.project)
        var block = try TaskBlock(fields, for: markdownFile(for: destination.file))
        try edit.applyNotes(to: &block, adding: extraNotes)
        block.append(notes: [], subtasks: subtasks[...])
        pendingEdits[destination.file, default: MarkdownEdit()].inserted.append((block, destination.position))
        return try finish(
            edit, of: try finishChange(toTask: fields.id ?? ""), in: target,
            corrected: extraNotes.isEmpty ? [] : [.notes])
    }

    mutating func apply(_ edit: ClientEdit, to old: PlanTask, in target: ClientEdit.Target) throws -> AppliedEdit {
        var task = old
        var corrected: Set<PropertyGroup> = []
        if task.project?.folded != target.collection.project?.folded {
            task = try update([task], with: TaskChanges(fields: [.project: target.collection.project]))[0]
        }
        var edit = edit
        if target.routineID != nil, task.isOpen, edit.advancesToNextDate(weekStarts: plan.settings.weekStarts) {
            edit.groups.subtract([.dates, .alarm])
            task = try mark([task], as: .done)[0]
            corrected = [.dates, .status]
        }
        if edit.groups.contains(.title) { task = try update([task], with: TaskChanges(title: edit.title))[0] }
        let dates = TaskDateChanges(
            edit, isPlanned: plan.dayShownToApps(of: task) != nil, hasDeadline: task.fields.due != nil)
        if dates.ignoresStart { corrected.insert(.dates) }
        var fields = task.fields
        let extraNotes = edit.applyTexts(to: &fields)
        if !extraNotes.isEmpty { corrected.insert(.notes) }
        if edit.groups.contains(.priority) { fields.priority = edit.values.priority }
        if let deadline = dates.deadline { fields.due = deadline }
        if dates.changesTime {
            fields.timeRange = (dates.start ?? nil)?.timeOfStart.map { fields.timeRange.moved(to: $0) }
        }
        if fields != task.fields || edit.notes(replacing: task.notes, adding: extraNotes) != nil {
            try revise(materialize(.id(task.id))) { block in
                try block.update { $0 = fields }
                try edit.applyNotes(to: &block, adding: extraNotes)
            }
            task = try finishChange(toTask: task.id)
        }
        if let start = dates.start { task = try move(task, toStart: start, changesTime: dates.changesTime) }
        return try finish(edit, of: task, in: target, corrected: corrected)
    }

    private mutating func move(_ task: PlanTask, toStart start: PlanDateTime?, changesTime: Bool) throws -> PlanTask {
        guard let start else { return try move([task], to: .backlog)[0] }
        let day = plan.day(ofStart: start)
        guard day != plan.dayShownToApps(of: task) || (changesTime && task.place.slot != .anytime) else { return task }
        let regionOfTime = task.fields.timeRange.map { plan.settings.region(at: $0.start) }
        let region = changesTime || task.place == .backlog ? regionOfTime : nil
        let place = PlaceRequest(
            day: .day(day), region: region ?? (plan.dayShownToApps(of: task) == nil ? .anytime : nil))
        return try move([task], to: place)[0]
    }

    /// Applies the values that depend on the task's other ones: the alarm, the place, the rule and the status.
    private mutating func finish(
        _ edit: ClientEdit, of old: PlanTask, in target: ClientEdit.Target, corrected: Set<PropertyGroup>
    ) throws
        -> AppliedEdit
    {
        var task = old
        var corrected = corrected
        var routineID: String?
        if edit.groups.contains(.alarm) { task = try setReminder(of: task, from: edit) }
        if edit.groups.contains(.placeAlarm), let place = edit.values.place, let name = task.fields.location,
            plan.settings.place(named: name) == nil, !name.lookupKey.isEmpty
        {
            try setPlace(named: name, to: place.coordinates())
        }
        if edit.groups.contains(.dates), let repeats = edit.values.repeats, edit.values.status != .done {
            routineID = try apply(repeats, of: edit, to: task, inRoutine: target.routineID)
            corrected.insert(routineID == nil ? .notes : .dates)
            task = plan.tasks[task.id] ?? task
        }
        if edit.groups.contains(.status) { task = try setStatus(of: task, from: edit.values) }
        warnAboutDeadlines(afterChanging: edit.groups.contains(.dates) ? [task] : [])
        return AppliedEdit(item: .task(task), corrected: corrected, routineID: routineID)
    }

    private mutating func setReminder(of task: PlanTask, from edit: ClientEdit) throws -> PlanTask {
        let timetable = plan.timetable
        guard timetable.reminderInstant(of: task) != edit.values.alarmTime else { return task }
        let deadline = plan.deadline(of: task)
        let reminder = edit.reminder(
            countingFrom: timetable.reminderReference(of: task),
            isTimed: task.fields.timeRange != nil || deadline?.time != nil,
            on: task.plannedDay ?? deadline?.planDay(dayStarts: plan.settings.dayStarts), settings: plan.settings)
        if reminder == nil, edit.values.alarm != nil {
            warnings.append(
                PlanWarning("the alarm of \(task.title.quoted) is not on or before its day, so only apps ring it"))
        }
        guard reminder != task.fields.reminder else { return task }
        try updateFields(of: materialize(.id(task.id))) { $0.reminder = reminder }
        return try finishChange(toTask: task.id)
    }

    /// A task that was finished offline counts for the day on which that happened. Starting one runs no timer.
    mutating func setStatus(of task: PlanTask, from values: ObjectValues) throws -> PlanTask {
        guard values.status != task.status else { return task }
        let marked =
            task.isOpen && values.status == .started
            ? task : try mark([task], as: values.status == .started ? .open : values.status)[0]
        let doneAt = values.completedAt.flatMap {
            $0 < timestamp && $0 > task.fields.reopenedAt ?? PlanDateTime(Day.all.lowerBound) ? $0 : nil
        }
        try updateFields(of: materialize(.id(marked.id))) { fields in
            if values.status == .started { fields.checkbox = .started }
            if values.status == .done, let doneAt { fields.doneAt = doneAt }
        }
        return try finishChange(toTask: task.id)
    }
}

extension PlanSnapshot {
    fileprivate func day(ofStart start: PlanDateTime) -> Day {
        start.timeOfStart == nil ? start.date : start.planDay(dayStarts: settings.dayStarts)
    }
}
