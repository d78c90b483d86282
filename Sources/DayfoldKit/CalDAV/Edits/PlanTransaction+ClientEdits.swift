import DayfoldFormat
import DayfoldInterop
import DayfoldModel

/// Applies what CalDAV apps send. Tasks and events have files of their own.
extension PlanTransaction {
    /// Changes an item, or adds one if it is nil.
    mutating func apply(_ edit: ClientEdit, to item: CalendarItem?, in target: ClientEdit.Target) throws -> AppliedEdit
    {
        let start = self
        var applied: AppliedEdit
        do {
            applied = try applyOnce(edit, to: item, in: target)
        } catch  where edit.groups.contains(.notes) {
            var escaped = edit
            escaped.escapesAllNotes = true
            self = start
            applied = try applyOnce(escaped, to: item, in: target)
        }
        if edit.hasMergedNotes { applied.corrected.insert(.notes) }
        let isFinishing = edit.groups.contains(.status) && edit.values.status == .done
        label = "\(item == nil ? "add" : isFinishing ? "done" : "set") \(edit.title.quoted)"
        return applied
    }

    /// Deletes an item. A habit is skipped for the day instead, unless it is done.
    mutating func remove(_ item: CalendarItem) throws {
        switch item {
        case .task(let task): _ = try removeTask(.id(task.id))
        case .subtask(let index, let task):
            try revise(materialize(.id(task.id))) { $0.removeSubtask(at: index) }
            label = "sub rm in \(task.title.quoted)"
        case .habit(let status):
            if !status.isDone { try appendEntry(.skip, of: status.habit, on: status.date) }
            label = "habit skip \(status.habit.name.quoted)"
        case .event(let event, _): try remove(event)
        case .series(let series): try remove(series)
        case .block(let block):
            try remove([block])
            label = "schedule rm \(block.title.quoted)"
        case .countdown(let saved): _ = try removeCountdown(.id(saved.id))
        }
        try applyEdits()
    }

    private mutating func applyOnce(_ edit: ClientEdit, to item: CalendarItem?, in target: ClientEdit.Target) throws
        -> AppliedEdit
    {
        if case .habit(let status) = item, !target.collection.takesNewItems { return try apply(edit, to: status) }
        guard target.collection.takesNewItems, item?.kind != .task || item?.task != nil else {
            throw CalendarRefusal.forbidden(
                PlanError(
                    "an app can only tick and skip habits", help: "add tasks to another list, and habits in Dayfold"))
        }
        switch item {
        case .task(let task): return try apply(edit, to: task, in: target)
        case .subtask(let index, let task): return try apply(edit, toSubtask: index, of: task, in: target)
        case .event(let event, _): return try apply(edit, to: event)
        case .series(let series): return try apply(edit, to: series, in: target)
        case .block(let block): return try apply(edit, to: block)
        case .countdown(let saved): return try apply(edit, to: saved)
        case nil, .habit: return try edit.values.kind == .task ? addTask(edit, in: target) : addEvent(edit, in: target)
        }
    }

    /// A tick logs whatever is missing from the day's minimum, and taking it back sets the day's total to nothing.
    private mutating func apply(_ edit: ClientEdit, to status: HabitStatus) throws -> AppliedEdit {
        warnAboutValuesWithoutField(in: edit, apartFrom: [.status], of: "a habit")
        let isTicked = edit.values.status == .done
        if edit.groups.contains(.status), isTicked != status.isDone {
            let amount = isTicked ? status.missingAmount : .zero
            var request = HabitLogRequest(.id(status.habit.name), amount: amount, on: .day(status.date))
            request.isTotal = !isTicked
            // Entries count in the order of their times, so a tick must not go before the one that it follows.
            let dayStarts = plan.settings.dayStarts
            let latest =
                plan.entries(of: status.habit, on: status.date).compactMap { $0.time?.seconds(after: dayStarts) }.max()
                ?? -1
            if isTicked, let ticked = edit.values.completedAt, ticked < plan.now,
                ticked.planDay(dayStarts: dayStarts) == status.date,
                ticked.time?.seconds(after: dayStarts) ?? -1 > latest
            {
                request.time = ticked.time
            }
            _ = try logHabit(request)
        }
        return AppliedEdit(item: .habit(plan.status(of: status.habit, on: status.date)), corrected: [.status])
    }

    private mutating func apply(_ edit: ClientEdit, to old: PinnedBlock) throws -> AppliedEdit {
        // A block shows the title of its task, which a calendar is not the place to change.
        warnAboutValuesWithoutField(
            in: edit, apartFrom: old.task == nil ? [.title, .dates] : [.dates], of: "a time block")
        var block = old
        if edit.groups.contains(.dates) {
            let (day, range, lastDay) = edit.values.span(dayStarts: plan.settings.dayStarts)
            guard let range, range.end != nil, lastDay == nil, edit.values.repeats == nil else {
                throw CalendarRefusal.forbidden(
                    PlanError("a time block needs a start and an end, and cannot repeat", help: "add an event instead"))
            }
            block = try move(block, to: range, on: day)
        }
        if edit.groups.contains(.title), old.task == nil {
            let (file, position) = try plan.location(of: block)
            try save(file.updatingTimeBlock(at: position) { $0.title = TimeEntrySyntax.writableTitle(edit.title) })
            try applyEdits()
            block = try plan.pinnedBlock(.id(block.id))
        }
        return AppliedEdit(item: .block(block))
    }

    private mutating func apply(_ edit: ClientEdit, to saved: SavedCountdown) throws -> AppliedEdit {
        warnAboutValuesWithoutField(in: edit, apartFrom: [.title, .dates], of: "a countdown")
        var changes = FieldChanges<CountdownField>()
        if edit.groups.contains(.title) { changes[.title] = edit.title }
        if let date = edit.values.start?.date, date != edit.base.start?.date { changes[.date] = date.description }
        if (edit.values.repeats == nil) != (edit.base.repeats == nil) {
            changes[.repeat] = edit.values.repeats?.routine?.timing.recurrence.unit == .year ? "yearly" : "none"
        }
        if !changes.isEmpty { _ = try updateCountdown(.id(saved.id), changes) }
        let updated = plan.savedCountdowns.first { $0.index == saved.index } ?? saved
        return AppliedEdit(item: .countdown(updated), corrected: [.dates])
    }

    /// The app's record keeps such a value, so apps go on showing it.
    mutating func warnAboutValuesWithoutField(in edit: ClientEdit, apartFrom known: Set<PropertyGroup>, of noun: String)
    {
        let names = PropertyGroup.allCases.filter {
            edit.groups.contains($0) && !known.contains($0) && !edit.values.lacks($0)
        }
        guard !names.isEmpty else { return }
        let list = names.map(\.rawValue).joinedAsList(conjunction: "and")
        warnings.append(PlanWarning("\(edit.title.quoted) is \(noun), so only apps show the change to its \(list)"))
    }

    /// Returns the note for a rule that no routine has, and warns about it.
    mutating func noteUnsupportedRule(of edit: ClientEdit) -> [String] {
        guard let repeats = edit.values.repeats, edit.base.repeats?.hasSameRule(as: repeats) != true else { return [] }
        let rule = String(repeats.text.prefix(NameRules.maxTitleLength))
        warnings.append(
            PlanWarning("\(edit.title.quoted) comes once in the plan: no routine can repeat \(rule.quoted)"))
        return ["Repeats: \(rule)"]
    }
}
