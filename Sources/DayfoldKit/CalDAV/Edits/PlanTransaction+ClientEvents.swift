import DayfoldFormat
import DayfoldInterop
import DayfoldModel
import DayfoldStore

/// Applies an app's edits to events.
extension PlanTransaction {
    static let groupsOfEvents = Set(PropertyGroup.allCases).subtracting([.priority, .parent])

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
        let notes = extraNotes + (edit.values.status == .dropped ? [] : noteUnsupportedRule(of: edit))
        let file = markdownFile(for: plan.file(of: day))
        var block = try TaskBlock(fields, for: file, isEvent: true)
        try edit.applyNotes(to: &block, adding: notes)
        try save(file.addingEvent(block))
        let event = try finishChange(toEvent: fields.id ?? "", verb: "")
        warnAboutDeadlines(afterPlacing: event)
        return AppliedEdit(item: .event(event), corrected: notes.isEmpty ? [] : [.notes])
    }

    mutating func apply(_ edit: ClientEdit, to event: Event) throws -> AppliedEdit {
        var attempt = self
        if edit.groups.contains(.dates), (try? attempt.remove(CalendarItem.event(event))) != nil,
            let applied = try? attempt.addSeries(edit.asAddition)
        {
            self = attempt
            if let project = event.line.fields.project {
                warnings.append(PlanWarning("a routine has no project, so \(event.title.quoted) has left \(project)"))
            }
            return applied
        }
        warnAboutValuesWithoutField(in: edit, apartFrom: Self.groupsOfEvents, of: "an event")
        return try write(edit, to: event)
    }

    mutating func write(_ edit: ClientEdit, to event: Event) throws -> AppliedEdit {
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
    func apply(_ edit: ClientEdit, to fields: inout TaskFields, on oldDay: Day) -> (day: Day, notes: [String]) {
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
    var length: Int {
        guard let start, let end else { return 0 }
        return end.wallSeconds - start.wallSeconds
    }
}
