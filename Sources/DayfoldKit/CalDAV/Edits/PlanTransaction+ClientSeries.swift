import DayfoldFormat
import DayfoldInterop
import DayfoldModel

/// Applies an app's edits to the routines that it sees as repeating events.
extension PlanTransaction {
    /// Deletes a routine, with the changed occurrences that the app showed as part of it from today on.
    /// The app has shown the days under earlier terms as events of their own, so a routine that has any only ends.
    mutating func remove(_ series: RoutineSeries) throws {
        let ids = plan.events.writtenEvents(from: plan.today)
            .filter { $0.occurrence?.routine.id == series.routine.id && !$0.isCancelled }.map(\.id)
        if series.routine.earlierTimings.isEmpty {
            _ = try removeRoutine(.id(series.routine.id))
        } else {
            let lastDay = series.routine.firstDayOfCurrentTiming - 1
            try updateRoutine(.id(series.routine.id), with: RoutineChanges(fields: [.until: lastDay, .count: nil]))
        }
        let label = label
        for id in ids {
            try applyEdits()
            if let event = plan.events[id] { try remove(event) }
        }
        self.label = label
    }

    /// Returns nil unless the object repeats in a way that a routine can.
    mutating func addSeries(_ edit: ClientEdit) throws -> AppliedEdit? {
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
        guard !hasNewTiming || new != nil || edit.values.repeats == nil else {
            throw PlanError("no routine can repeat like this", help: "choose a simpler rule, or add another event")
        }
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
            // The app counts from the start that it was shown, which may be later than the routine's.
            if hasNewRule, let lastDay = new.lastCountedDay(weekStarts: plan.settings.weekStarts) {
                changes.fields.set(.count, to: nil as Int?)
                changes.fields.set(.until, to: lastDay)
            }
            if edit.values.start?.date != edit.base.start?.date { changes.fields.set(.since, to: new.timing.since) }
            if edit.values.start?.time != edit.base.start?.time || edit.values.length != edit.base.length {
                changes.details.fields.set(.time, to: new.timing.timeRange)
                if new.zone != old.zone { changes.fields.set(.zone, to: new.zone) }
            }
        }
        if !changes.isEmpty { try updateRoutine(.id(old.id), with: changes) }
        try applyInstances(of: edit, toRoutine: old.id, cancelling: true)
        try resetInstances(removedBy: edit, inRoutine: old.id)
        // The plan may not follow every change of the dates. For one, past days keep their earlier terms and are served
        // apart, so the app's own start would show them twice.
        let updated = plan.events.series.first { $0.routine.id == old.id } ?? series
        return AppliedEdit(item: .series(updated), corrected: extraNotes.isEmpty ? [.dates] : [.dates, .notes])
    }

    /// Puts each occurrence whose override the app has removed back in its place, or removes it if the series no longer
    /// has its day. Some apps drop all overrides when a series changes, so notes go only with the end of the series.
    private mutating func resetInstances(removedBy edit: ClientEdit, inRoutine id: String) throws {
        guard let new = edit.values.repeats, let series = plan.events.series.first(where: { $0.routine.id == id })
        else { return }
        let removed =
            edit.base.repeats?.overrides.filter { new.overrides[$0.key] == nil && !new.excludedDates.contains($0.key) }
            ?? [:]
        for (date, values) in removed.sorted(by: { $0.key < $1.key }) where date >= plan.today {
            guard let event = plan.events[Occurrence.makeID(prefix: id, date: date)], !event.isCancelled else {
                continue
            }
            if let occurrence = series.firstOccurrence(onOrAfter: date), occurrence.id == event.id {
                let regular = Event(occurrence, dayStarts: plan.settings.dayStarts)
                try revise(event, on: regular.days.lowerBound) { block in
                    try block.update { fields in
                        fields.title = regular.title
                        fields.timeRange = regular.line.fields.timeRange
                        fields.until = nil
                    }
                }
            } else {
                let keptNotes = [edit.base.notes] + new.overrides.values.map(\.notes)
                let isAfterEnd = series.firstOccurrence(onOrAfter: date) == nil
                if isAfterEnd || keptNotes.contains(values.notes) { try remove(event) }
            }
            try applyEdits()
        }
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
            var instanceEdit = ClientEdit(adding: values, appShowsAllFields: edit.appShowsAllFields)
            instanceEdit.escapesAllNotes = edit.escapesAllNotes
            instanceEdit.base = old?.overrides[date] ?? edit.values
            instanceEdit.groups = values.differences(from: instanceEdit.base).filter {
                $0 != .tags || !values.lacks(.tags)
            }
            _ = try write(instanceEdit, to: event)
        }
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

extension Routine {
    /// Returns the day of the last occurrence, if the routine ends after a number of them.
    fileprivate func lastCountedDay(weekStarts: Weekday) -> Day? {
        guard let maxOccurrences, let since = timing.since else { return nil }
        return Array(
            timing.recurrence.days(in: since...Day.all.upperBound, from: since, weekStarts: weekStarts).prefix(
                maxOccurrences)
        ).last
    }
}
