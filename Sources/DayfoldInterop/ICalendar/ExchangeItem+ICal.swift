import DayfoldModel

extension ExchangeItem {
    /// An alarm that is this many days early, or more, is not imported.
    private static let maxReminderDays = 1000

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
    mutating func parseDetails(of component: ICalComponent, in context: ImportContext) throws {
        key = component.text("uid")
        if let key, key.hasSuffix(ICalWriter.uidSuffix) {
            let id = key.dropLast(ICalWriter.uidSuffix.count).split(separator: ".").first.map(String.init) ?? ""
            fields.id = TaskID.isValid(ArraySlice(id.utf8)) ? id : nil
        }
        notePeopleAndAttachments(of: component)
        if let trigger = component.children.lazy.compactMap({ $0.text("trigger") }).first,
            case .duration(let days, let seconds) = ICalLength(duration: trigger), days <= 0, seconds <= 0,
            -days < Self.maxReminderDays
        {
            fields.reminder = .before(Amount(-days * 24 * 60 - seconds / 60))
        }
        let dates = ImportDateParser(context, isExact: true)
        for field in ItemField.all {
            guard let text = component.text("x-dayfold-" + field.name) else { continue }
            try component.location.locatingErrors { try field.parse(text, into: &self, dates: dates) }
        }
    }

    private mutating func notePeopleAndAttachments(of component: ICalComponent) {
        for property in component.properties where property.name == "attendee" || property.name == "organizer" {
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
