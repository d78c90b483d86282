import DayfoldModel

extension ExchangeItem {
    /// Takes the properties that only a VTODO has.
    mutating func parseTaskFields(of component: ICalComponent, reader: inout CalendarReader) throws(Diagnostic) {
        let context = reader.context
        let completed = try reader.parseDate("completed", of: component)?.localTime(in: context)
        fields.checkbox =
            component.text("status").flatMap { try? Checkbox(statusWord: $0) } ?? (completed == nil ? .open : .done)
        fields.doneAt = fields.checkbox.isClosed ? completed : nil
        fields.addedAt = try reader.parseDate("created", of: component)?.localTime(in: context)
        fields.due = try reader.parseDate("due", of: component)?.localTime(in: context)
        if let start = try reader.parseDate("dtstart", of: component)?.localTime(in: context) {
            day = context.day(of: start)
            fields.timeRange = start.withoutPlaceholderTime.time.map { TimeRange(start: $0) }
        }
        if let duration = component.text("duration") { parseTaskDuration(duration) }
        if let percent = component.text("percent-complete"), percent != (fields.checkbox == .done ? "100" : "0") {
            addNote("\(percent)% complete")
        }
        fields.priority = Priority(icalLevel: component.text("priority"))
    }

    /// Less than a day is an estimate. Whole days run from the task's start to its deadline.
    private mutating func parseTaskDuration(_ text: String) {
        switch (ICalLength(duration: text), day) {
        case (.duration(0, let seconds), _) where (60..<Seconds.day).contains(seconds):
            fields.estimate = Amount(seconds / 60)
        case (.duration(let days, 0), let day?) where days > 0 && fields.due == nil && Day.all.contains(day + days):
            fields.due = PlanDateTime(day + days, fields.timeRange?.start)
        default: addNote("Duration: \(text)")
        }
    }

    /// Takes what an import keeps but a read-only calendar does not show: ids, people, attachments, the first alarm,
    /// and Dayfold's own properties.
    mutating func parseDetails(of component: ICalComponent, reader: inout CalendarReader) throws {
        let context = reader.context
        key = component.text("uid")
        if let key, key.hasSuffix(ICalWriter.uidSuffix) {
            let id = key.dropLast(ICalWriter.uidSuffix.count).split(separator: ".").first.map(String.init) ?? ""
            fields.id = TaskID.isValid(ArraySlice(id.utf8)) ? id : nil
        }
        notePeopleAndAttachments(of: component)
        if component.isEvent, component.text("status")?.lookupKey == "tentative" { addNote("Tentative") }
        if component.text("description") != nil { _ = component.first("x-alt-desc") }
        try parseAlarm(of: component, reader: &reader)
        let dates = ImportDateParser(context, isExact: true)
        for field in ItemField.all {
            guard let text = component.text("x-dayfold-" + field.name) else { continue }
            try component.location.locatingErrors { try field.parse(text, into: &self, dates: dates) }
        }
    }

    /// An item has one reminder. Further alarms stay unread, and so are reported.
    private mutating func parseAlarm(of component: ICalComponent, reader: inout CalendarReader) throws(Diagnostic) {
        let context = reader.context
        for alarm in component.children where alarm.isSilentAlarm { alarm.ignoreAll() }
        guard let alarm = component.timeAlarm, let trigger = alarm.first("trigger").map(alarm.content(of:)) else {
            return
        }
        alarm.ignore(prefixes: ["action", "description", "summary", "attach", "uid", "acknowledged", "x-"])
        var wall: Int?
        if case .duration(let days, let seconds) = ICalLength(duration: trigger.text) {
            let isFromEnd = trigger["related"]?.folded == "end"
            let start = day.map { day in
                fields.timeRange.map { PlanDateTime(at: $0.start, during: day, dayStarts: context.settings.dayStarts) }
                    ?? PlanDateTime(day)
            }
            let end =
                component.isTask ? fields.due : try reader.parseDate("dtend", of: component)?.localTime(in: context)
            wall = (isFromEnd ? end ?? start : start ?? end).map { $0.wallSeconds + days * Seconds.day + seconds }
        } else {
            wall = try reader.parseDate("trigger", of: alarm)?.localTime(in: context).wallSeconds
        }
        guard let wall else { return addNote("Alarm: \(trigger.text)") }
        setReminder(atWall: wall, isEvent: component.isEvent, in: context)
    }

    private mutating func notePeopleAndAttachments(of component: ICalComponent) {
        for property in component.all("attendee", "organizer") {
            let content = component.content(of: property)
            let person = [content["cn"], content.rawText].compactMap(\.self).joined(separator: " ").oneLine
            addNote("- \(property.name == "attendee" ? "With" : "Organiser"): \(person)")
        }
        for property in component.all("attach") {
            let content = component.content(of: property)
            let isEmbedded = content["encoding"] != nil
            addNote(isEmbedded ? "An attachment is still in \(component.location.file.lastPathPart)." : content.rawText)
        }
    }
}

extension Priority {
    /// Parses iCalendar's scale, on which 1 is the highest, 9 the lowest, and 0 no priority.
    init?(icalLevel text: String?) {
        switch text.flatMap({ Int($0) }) ?? 0 {
        case 1...4: self = .high
        case 5: self = .medium
        case 6...: self = .low
        default: return nil
        }
    }
}
