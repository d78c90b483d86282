import DayfoldFormat
import DayfoldInterop
import DayfoldModel
import DayfoldStore

/// Applies an app's edits to events, and to the routines that it sees as repeating events.
extension PlanTransaction {
    private static let groupsOfEvents = Set(PropertyGroup.allCases).subtracting([.priority, .parent])

    mutating func addEvent(_ edit: ClientEdit, in target: ClientEdit.Target) throws -> AppliedEdit {
        warnAboutValuesWithoutField(in: edit, apartFrom: Self.groupsOfEvents, of: "an event")
        var attempt = self
        if let applied = try? attempt.addSeries(edit) {
            self = attempt
            return applied
        }
        var fields = TaskFields(title: edit.title)
        fields.id = plan.events[target.newID] == nil ? target.newID : newID()
        let (day, extraNotes) = apply(edit, to: &fields, on: plan.today)
        let notes = extraNotes + noteUnsupportedRule(of: edit)
        let file = markdownFile(for: plan.file(of: day))
        var block = try TaskBlock(fields, for: file, isEvent: true)
        try edit.applyNotes(to: &block, adding: notes)
        try save(file.addingEvent(block))
        let event = try finishChange(toEvent: fields.id ?? "", verb: "")
        warnAboutDeadlines(afterPlacing: event)
        return AppliedEdit(item: .event(event), corrected: notes.isEmpty ? [] : [.notes])
    }

    mutating func apply(_ edit: ClientEdit, to event: Event, in target: ClientEdit.Target) throws -> AppliedEdit {
        var attempt = self
        if edit.groups.contains(.dates), (try? attempt.remove(CalendarItem.event(event))) != nil,
            let applied = try? attempt.addSeries(edit.asAddition)
        {
            self = attempt
            return applied
        }
        warnAboutValuesWithoutField(in: edit, apartFrom: Self.groupsOfEvents, of: "an event")
        return try write(edit, to: event)
    }

    /// Deletes a routine, with the changed occurrences that the app showed as part of it from today on.
    mutating func remove(_ series: RoutineSeries) throws {
        let ids = plan.events.writtenEvents(from: plan.today)
            .filter { $0.occurrence?.routine.id == series.routine.id && !$0.isCancelled }.map(\.id)
        _ = try removeRoutine(.id(series.routine.id))
        let label = label
        for id in ids {
            try applyEdits()
            if let event = plan.events[id] { try remove(event) }
        }
        self.label = label
    }

    private mutating func write(_ edit: ClientEdit, to event: Event) throws -> AppliedEdit {
        var fields = event.line.fields
        let (day, extraNotes) = apply(edit, to: &fields, on: event.days.lowerBound)
        let notes = extraNotes + noteUnsupportedRule(of: edit)
        let isUnchanged = fields == event.line.fields && day == event.days.lowerBound
        if !isUnchanged || edit.notes(replacing: event.line.notes, adding: notes) != nil {
            fields.id = event.id
            let updated = try revise(event, on: day) { block in
                try block.update { $0 = fields }
                try edit.applyNotes(to: &block, adding: notes)
            }
            warnAboutDeadlines(afterPlacing: updated)
        }
        let item = plan.eventItems(withID: event.id, on: day).last ?? .event(event)
        return AppliedEdit(item: item, corrected: notes.isEmpty ? [] : [.notes])
    }

    /// Changes the fields of an event that starts on `oldDay`. Returns its first day, and notes for what no field holds.
    private func apply(_ edit: ClientEdit, to fields: inout TaskFields, on oldDay: Day) -> (day: Day, notes: [String]) {
        let values = edit.values
        let notes = edit.applyTexts(to: &fields)
        let (day, range, lastDay) = values.span(dayStarts: plan.settings.dayStarts)
        if edit.groups.contains(.dates) {
            // An event without an end is served with its default length, and gets no end by being moved.
            let keepsOpenEnd = fields.timeRange.map { $0.end == nil } == true && values.length == edit.base.length
            fields.timeRange = keepsOpenEnd ? range.map { TimeRange(start: $0.start) } : range
            fields.until = lastDay
        }
        if edit.groups.contains(.status) { fields.checkbox = values.status == .dropped ? .dropped : .open }
        if edit.groups.contains(.alarm) {
            let reminder = edit.reminder(
                countingFrom: values.start?.wallSeconds, isTimed: range != nil, on: day, settings: plan.settings)
            fields.reminder = range != nil && reminder == .before(plan.settings.reminders.leadTime) ? nil : reminder
        }
        return (edit.groups.contains(.dates) ? day : oldDay, notes)
    }

    // MARK: Repeating events

    /// Returns nil unless the object repeats in a way that a routine can.
    private mutating func addSeries(_ edit: ClientEdit) throws -> AppliedEdit? {
        guard let repeats = edit.values.repeats, var routine = repeats.routine, edit.values.status != .dropped else {
            return nil
        }
        var fields = TaskFields(title: edit.title)
        let (_, extraNotes) = apply(edit, to: &fields, on: plan.today)
        fields.timeRange = routine.timing.timeRange
        routine.prototype = TaskPrototype(fields)
        routine.prototype.notes = edit.notes(replacing: [], adding: extraNotes) ?? []
        routine.excludedDays = repeats.excludedDates.sorted().map { $0...$0 }
        routine.id = Routine.derivedID(
            title: fields.title, isTaken: plan.routinesFile.routines.map(\.id.folded).contains)
        try save(plan.routinesFile.document.appending(routine.yaml))
        try requireNoNewErrors()
        try applyInstances(of: edit, toRoutine: routine.id, cancelling: false)
        return plan.calendarItem(withKey: routine.id + ".routine").map {
            AppliedEdit(item: $0, corrected: extraNotes.isEmpty ? [] : [.notes])
        }
    }

    mutating func apply(_ edit: ClientEdit, to series: RoutineSeries, in target: ClientEdit.Target) throws
        -> AppliedEdit
    {
        let old = series.routine
        let hasNewRule =
            edit.values.repeats.map { edit.base.repeats?.hasSameRule(as: $0) != true } ?? (edit.base.repeats != nil)
        let hasNewTiming = hasNewRule || edit.values.start != edit.base.start || edit.values.end != edit.base.end
        let new = edit.values.repeats?.routine
        guard edit.values.status != .dropped, !hasNewTiming || new != nil else {
            try remove(.series(series))
            return try addEvent(edit.asAddition, in: target)
        }
        warnAboutValuesWithoutField(in: edit, apartFrom: Self.groupsOfEvents, of: "an event")
        var fields = old.prototype.fields
        let (_, extraNotes) = apply(edit, to: &fields, on: plan.today)
        var changes = RoutineChanges(details: TaskChanges(from: old.prototype.fields, to: fields, in: [.remind, .at]))
        changes.details.notes = edit.notes(replacing: old.prototype.notes, adding: extraNotes)?.joined(separator: "\n")
        if let new, hasNewTiming {
            if hasNewRule { changes.fields = FieldChanges(timingOf: new) }
            if edit.values.start?.date != edit.base.start?.date { changes.fields.set(.since, to: new.timing.since) }
            if edit.values.start?.time != edit.base.start?.time || edit.values.length != edit.base.length {
                changes.details.fields.set(.time, to: new.timing.timeRange)
                if new.zone != old.zone { changes.fields.set(.zone, to: new.zone) }
            }
        }
        if !changes.isEmpty { try updateRoutine(.id(old.id), with: changes) }
        try applyInstances(of: edit, toRoutine: old.id, cancelling: true)
        var corrected: Set<PropertyGroup> = extraNotes.isEmpty ? [] : [.notes]
        // Past days keep their earlier terms and are served apart, so the app's own start would show them twice.
        let updated = plan.events.series.first { $0.routine.id == old.id } ?? series
        if !updated.routine.earlierTimings.isEmpty { corrected.insert(.dates) }
        return AppliedEdit(item: .series(updated), corrected: corrected)
    }

    /// Changes the occurrences that the app has overridden and, if asked, cancels those that it has excluded.
    private mutating func applyInstances(of edit: ClientEdit, toRoutine id: String, cancelling: Bool) throws {
        guard let new = edit.values.repeats else { return }
        let old = edit.base.repeats
        let changedExclusions = cancelling ? new.excludedDates.symmetricDifference(old?.excludedDates ?? []) : []
        for date in changedExclusions.sorted() {
            guard let event = plan.events[Occurrence.makeID(prefix: id, date: date)],
                event.isCancelled != new.excludedDates.contains(date)
            else { continue }
            try revise(event, on: event.days.lowerBound) {
                try $0.setCheckbox(event.isCancelled ? .open : .dropped, id: event.id)
            }
        }
        for (date, values) in new.overrides.sorted(by: { $0.key < $1.key }) {
            guard let event = plan.events[Occurrence.makeID(prefix: id, date: date)] else { continue }
            var instanceEdit = ClientEdit(adding: values, isFromCompleteApp: edit.isFromCompleteApp)
            instanceEdit.escapesAllNotes = edit.escapesAllNotes
            instanceEdit.base = old?.overrides[date] ?? edit.values
            instanceEdit.groups = values.differences(from: instanceEdit.base).filter {
                $0 != .tags || !values.lacks(.tags)
            }
            _ = try write(instanceEdit, to: event)
        }
    }
}

extension ObjectValues {
    /// Returns an event's first day, its time unless it lasts all day, and its last day if it lasts for more than one.
    func span(dayStarts: ClockTime) -> (day: Day, range: TimeRange?, lastDay: Day?) {
        let start = start ?? PlanDateTime(Day.all.lowerBound)
        let day = start.planDay(dayStarts: dayStarts)
        guard let time = start.time else { return (day, nil, end.flatMap { $0.date - 1 > day ? $0.date - 1 : nil }) }
        let lastDay = length >= ClockTime.secondsPerDay ? end?.planDay(dayStarts: dayStarts) : nil
        return (day, TimeRange(start: time, end: length > 0 ? end?.time : nil), lastDay)
    }

    /// The seconds from the start to the end.
    fileprivate var length: Int {
        guard let start, let end else { return 0 }
        return end.wallSeconds - start.wallSeconds
    }
}

extension TaskChanges {
    /// Takes the title, the tags and some other fields where two sets of fields differ.
    fileprivate init(from old: TaskFields, to new: TaskFields, in others: [TaskField]) {
        self.init(
            title: new.title == old.title ? nil : new.title, addedTags: new.tags.filter { !old.hasTag($0) },
            removedTags: old.tags.filter { !new.hasTag($0) })
        for field in others where field.text(in: old) != field.text(in: new) {
            fields.set(field, to: field.text(in: new))
        }
    }
}
