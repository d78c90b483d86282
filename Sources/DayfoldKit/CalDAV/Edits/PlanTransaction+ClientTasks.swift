import DayfoldFormat
import DayfoldInterop
import DayfoldModel

/// Applies an app's edits to tasks and subtasks.
extension PlanTransaction {
    /// The values that a subtask's line can hold.
    private static let groupsOfSubtasks: Set<PropertyGroup> = [.title, .notes, .status, .parent]

    /// Adds a subtask if the object has a parent in its list and needs no field, and otherwise a task.
    mutating func addTask(_ edit: ClientEdit, in target: ClientEdit.Target, subtasks: [Subtask] = []) throws
        -> AppliedEdit
    {
        if let parent = target.parent, let task = parent.task, task.isOpen, subtasks.isEmpty,
            task.project?.folded == target.collection.project?.folded, edit.groups.isSubset(of: Self.groupsOfSubtasks)
        {
            return try addSubtask(edit, under: parent, of: task)
        }
        var fields = TaskFields(title: edit.title)
        fields.id = plan.tasks[target.newID] == nil ? target.newID : newID()
        fields.addedAt = timestamp
        let extraNotes = edit.applyTexts(to: &fields)
        fields.priority = edit.values.priority
        let dates = TaskDateChanges(edit, for: nil)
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
            edit, of: try finishChange(toTask: fields.id ?? ""), corrected: extraNotes.isEmpty ? [] : [.notes])
    }

    mutating func apply(_ edit: ClientEdit, to old: PlanTask, in target: ClientEdit.Target) throws -> AppliedEdit {
        var task = old
        var corrected: Set<PropertyGroup> = []
        if task.project?.folded != target.collection.project?.folded {
            task = try update([task], with: TaskChanges(fields: [.project: target.collection.project]))[0]
        }
        var edit = edit
        if finishesByAdvancing(edit, task) {
            edit.groups.subtract([.dates, .alarm])
            task = try mark([task], as: .done)[0]
            corrected = [.dates, .status]
        }
        if edit.groups.contains(.title) { task = try update([task], with: TaskChanges(title: edit.title))[0] }
        let dates = TaskDateChanges(edit, for: task)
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
        return try finish(edit, of: task, corrected: corrected)
    }

    /// Some apps finish a repeating task by giving it its next date. They can do so only before they have fetched it
    /// again, because Dayfold serves it without its rule.
    private func finishesByAdvancing(_ edit: ClientEdit, _ task: PlanTask) -> Bool {
        guard let repeats = edit.base.repeats, edit.values.repeats != nil, let routine = repeats.routine, task.isOpen,
            let old = (edit.base.start ?? edit.base.end)?.date, let new = (edit.values.start ?? edit.values.end)?.date,
            new > old, plan.routine(standingFor: routine, titled: task.title) != nil
        else { return false }
        let days = routine.timing.recurrence.days(in: old + 1...new, from: old, weekStarts: plan.settings.weekStarts)
        return days.first { _ in true } == new
    }

    private mutating func move(_ task: PlanTask, toStart start: PlanDateTime?, changesTime: Bool) throws -> PlanTask {
        guard let start else { return try move([task], to: .backlog)[0] }
        let day = plan.day(ofStart: start)
        guard day != task.dayShownToApps || (changesTime && task.place.slot != .anytime) else { return task }
        let regionOfTime = task.fields.timeRange.map { plan.settings.region(at: $0.start) }
        let region = changesTime || task.place == .backlog ? regionOfTime : nil
        return try move(
            [task], to: PlaceRequest(day: .day(day), region: region ?? (task.dayShownToApps == nil ? .anytime : nil)))[
                0]
    }

    /// Applies the values that depend on the task's other ones: the alarm, the place, the rule and the status.
    private mutating func finish(_ edit: ClientEdit, of old: PlanTask, corrected: Set<PropertyGroup>) throws
        -> AppliedEdit
    {
        var task = old
        var corrected = corrected
        if edit.groups.contains(.alarm) { task = try setReminder(of: task, from: edit) }
        if edit.groups.contains(.placeAlarm), let place = edit.values.place, let name = task.fields.location,
            plan.settings.place(named: name) == nil, !name.lookupKey.isEmpty
        {
            try setPlace(named: name, to: place.coordinates())
        }
        if edit.groups.contains(.dates), let repeats = edit.values.repeats, edit.values.status != .done {
            let isRoutine = try makeRoutine(of: task, from: edit, repeats)
            corrected.insert(isRoutine ? .dates : .notes)
            task = plan.tasks[task.id] ?? task
        }
        if edit.groups.contains(.status) { task = try setStatus(of: task, from: edit.values) }
        warnAboutDeadlines(afterChanging: edit.groups.contains(.dates) ? [task] : [])
        return AppliedEdit(item: .task(task), corrected: corrected)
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
    private mutating func setStatus(of task: PlanTask, from values: ObjectValues) throws -> PlanTask {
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

    /// Makes the task the first of a routine, or changes the rule of the routine that it has. If no routine can have
    /// the rule, this notes it and returns false.
    private mutating func makeRoutine(of task: PlanTask, from edit: ClientEdit, _ repeats: ObjectValues.Repeat) throws
        -> Bool
    {
        var attempt = self
        if let rule = repeats.routine, (try? attempt.makeRoutine(of: task, repeating: rule, repeats)) != nil {
            self = attempt
            return true
        }
        let notes = noteUnsupportedRule(of: edit)
        try revise(materialize(.id(task.id))) { block in for note in notes { block.appendNotes(note) } }
        try applyEdits()
        return false
    }

    private mutating func makeRoutine(of task: PlanTask, repeating rule: Routine, _ repeats: ObjectValues.Repeat) throws
    {
        let values = FieldChanges(timingOf: rule)
        if let own = task.occurrence?.routine ?? plan.routine(standingFor: rule, titled: task.title) {
            let hasSameTiming = own.timing.recurrence == rule.timing.recurrence && own.timing.until == rule.timing.until
            if !hasSameTiming { try updateRoutine(.id(own.id), with: RoutineChanges(fields: values)) }
        } else {
            try makeRoutine(of: task, values: values, from: task.dayShownToApps ?? plan.today)
        }
        // Thunderbird finishes an instance by overriding it.
        guard let routine = plan.routine(standingFor: rule, titled: task.title) else { return }
        for (date, instance) in repeats.overrides.sorted(by: { $0.key < $1.key }) {
            let id = date == task.dayShownToApps ? task.id : Occurrence.makeID(prefix: routine.id, date: date)
            if let occurrence = plan.tasks[id] { _ = try setStatus(of: occurrence, from: instance) }
        }
    }

    // MARK: Subtasks

    /// A subtask that gets a date, another parent or another list is made anew, as a task of its own if need be.
    mutating func apply(_ edit: ClientEdit, toSubtask index: Int, of task: PlanTask, in target: ClientEdit.Target)
        throws
        -> AppliedEdit
    {
        let needsField = edit.groups.contains { !Self.groupsOfSubtasks.contains($0) && !edit.values.lacks($0) }
        guard needsField || edit.groups.contains(.parent) || task.project?.folded != target.collection.project?.folded
        else {
            return try edit.groups.isEmpty
                ? AppliedEdit(item: .subtask(index, of: task)) : write(edit, toSubtask: index, of: task)
        }
        let depth = task.subtasks[index].depth
        let children = task.subtasks[(index + 1)...].prefix { $0.depth > depth }.map {
            Subtask(title: $0.title, checkbox: $0.checkbox, depth: $0.depth - depth - 1, notes: $0.notes)
        }
        try remove(.subtask(index, of: task))
        let parent = target.parent.flatMap { plan.calendarItem(withKey: $0.key) }
        let newTarget = ClientEdit.Target(collection: target.collection, newID: target.newID, parent: parent)
        return try addTask(edit.asAddition, in: newTarget, subtasks: children)
    }

    private mutating func addSubtask(_ edit: ClientEdit, under parent: CalendarItem, of task: PlanTask) throws
        -> AppliedEdit
    {
        var index = task.subtasks.count
        try revise(materialize(.id(task.id))) { block in
            guard case .subtask(let parentIndex, _) = parent else { return block.addSubtask(edit.title) }
            block.editSubtask(at: parentIndex) { inner in
                inner.addSubtask(edit.title)
                index = parentIndex + inner.subtasks.count
            }
        }
        let updated = try finishChange(toTask: task.id)
        guard updated.subtasks.count == task.subtasks.count + 1 else {
            throw PlanError("\(edit.title.quoted) would not be read as a subtask", help: "give it another title")
        }
        return try write(edit, toSubtask: index, of: updated)
    }

    private mutating func write(_ edit: ClientEdit, toSubtask index: Int, of task: PlanTask) throws -> AppliedEdit {
        var fields = TaskFields(title: "")
        let extraNotes = edit.applyTexts(to: &fields)
        try revise(materialize(.id(task.id))) { block in
            if edit.groups.contains(.title) { block.retitleSubtask(at: index, to: edit.title) }
            if edit.groups.contains(.status) { block.setCheckbox(edit.values.status.checkbox, ofSubtasks: [index]) }
            try block.editSubtask(at: index) { try edit.applyNotes(to: &$0, adding: extraNotes) }
        }
        let updated = try finishChange(toTask: task.id)
        guard updated.subtasks.count == task.subtasks.count else {
            throw PlanError("\(edit.title.quoted) would not be read as a subtask", help: "give it another title")
        }
        return AppliedEdit(item: .subtask(index, of: updated), corrected: extraNotes.isEmpty ? [] : [.notes])
    }
}

extension PlanSnapshot {
    fileprivate func day(ofStart start: PlanDateTime) -> Day {
        start.timeOfStart == nil ? start.date : start.planDay(dayStarts: settings.dayStarts)
    }

    /// Returns the routine of tasks that has this title and the rule of `other`.
    fileprivate func routine(standingFor other: Routine, titled title: String) -> Routine? {
        tasks.series.map(\.routine).last {
            $0.title == title && $0.timing.recurrence.description == other.timing.recurrence.description
        }
    }
}

extension FieldChanges<RoutineField> {
    /// Takes the rule of a routine, and where it ends.
    init(timingOf routine: Routine) {
        self = [.repeat: routine.timing.recurrence, .until: routine.timing.until, .count: routine.maxOccurrences]
    }
}
