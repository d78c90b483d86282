import DayfoldModel

extension CalendarObject {
    /// Reads what the object says. Throws if one of its dates or lengths cannot be read.
    package func values(in context: ImportContext) throws(Refusal) -> ObjectValues {
        var reader = CalendarReader(context)
        reader.enter(calendar)
        do {
            var values = try ObjectValues(master, kind: kind, reader: &reader)
            if values.start != nil || values.end != nil { values.repeats = try parseRepeat(reader: &reader) }
            return values
        } catch {
            throw Refusal(reason: error.reason)
        }
    }

    private func parseRepeat(reader: inout CalendarReader) throws(Diagnostic) -> ObjectValues.Repeat? {
        let rules = (master.all("rrule") + master.all("rdate")).map { master.content(of: $0).rawText.trimmed }
        guard !rules.isEmpty else { return nil }
        let context = reader.context
        let entry = try CalendarEntry(master, reader: &reader)
        var entries: [CalendarEntry] = []
        var changed: [Day: ObjectValues] = [:]
        for component in overrides {
            let override = try CalendarEntry(component, reader: &reader)
            guard let start = override.overriddenStart else { continue }
            entries.append(override)
            changed[entry.date(ofInstance: start, in: context)] = try ObjectValues(
                component, kind: kind, reader: &reader)
        }
        let first = CalendarInstance(entry, at: entry.start, in: context).item(in: context)
        return ObjectValues.Repeat(
            text: rules.joined(separator: ";"),
            routine: Routine(first, series: CalendarSeries(master: entry, overrides: entries), in: context),
            excludedDates: Set(entry.excludedDates.map { entry.date(ofInstance: $0, in: context) }), overrides: changed)
    }
}

extension CalendarEntry {
    /// Returns the date, in the zone of the start, of the instance that an exclusion or an override names.
    fileprivate func date(ofInstance named: ICalDateTime, in context: ImportContext) -> Day {
        let clock = start.zone?.clock ?? context.zone
        return wholeDay(excludedBy: named) ?? PlanDateTime(wallSeconds: clock.wall(at: named.instant(in: context))).date
    }
}

extension ObjectValues {
    fileprivate init(_ component: ICalComponent, kind: Kind, reader: inout CalendarReader) throws(Diagnostic) {
        self.init(kind, title: component.text("summary")?.oneLine ?? "")
        let context = reader.context
        func time(_ name: String, of component: ICalComponent) throws(Diagnostic) -> PlanDateTime? {
            guard let date = try reader.parseDate(name, of: component) else { return nil }
            return date.isDate ? date.value : Self.clamped(date.localTime(in: context))
        }
        notes = component.text("description")?.lines ?? []
        location = component.text("location")?.oneLine
        tags = component.all("categories").flatMap { component.content(of: $0).list }.map(\.trimmed).filter {
            !$0.isEmpty
        }
        parentUID = component.parentProperty.map { component.content(of: $0).text }.flatMap { $0.isEmpty ? nil : $0 }
        priority = Priority(icalLevel: component.text("priority"))
        completedAt = try time("completed", of: component)
        status = Self.status(of: component, kind: kind)
        if kind == .event {
            let entry = try CalendarEntry(component, reader: &reader)
            let instance = CalendarInstance(entry, at: entry.start, in: context)
            start = Self.clamped(instance.start)
            end = instance.end.map(Self.clamped)
        } else {
            start = try time("dtstart", of: component)
            end = try time("due", of: component)
            if end == nil, start != nil, component.first("duration") != nil {
                let entry = try CalendarEntry(component, reader: &reader)
                end = CalendarInstance(entry, at: entry.start, in: context).end.map(Self.clamped)
            }
        }
        if let alarm = component.timeAlarm, let trigger = alarm.first("trigger").map(alarm.content(of:)) {
            if case .duration(let days, let seconds) = ICalLength(duration: trigger.text) {
                let offset = days * Seconds.day + seconds
                self.alarm = trigger["related"]?.folded == "end" ? .afterEnd(offset) : .afterStart(offset)
            } else {
                self.alarm = try time("trigger", of: alarm).map(Alarm.at)
            }
        }
        place = Self.place(of: component, named: location)
    }

    /// A zone can push a time out of the days that a plan has. Seconds are dropped, as in the plan.
    private static func clamped(_ time: PlanDateTime) -> PlanDateTime {
        let date = min(max(time.date, Day.all.lowerBound + 1), Day.all.upperBound - 1)
        return PlanDateTime(date, time.time?.roundedDownToMinute)
    }

    private static func status(of component: ICalComponent, kind: Kind) -> Status {
        switch component.text("status")?.folded {
        case "cancelled": .dropped
        case _ where kind == .event: .open
        case "completed": .done
        case "in-process": .started
        case "needs-action": .open
        default: component.first("completed") != nil || component.text("percent-complete") == "100" ? .done : .open
        }
    }

    /// Reads Apple's place alarm, or else the coordinates of the object's location.
    private static func place(of component: ICalComponent, named location: String?) -> NamedPlace? {
        if let alarm = component.placeAlarm, let property = alarm.first("x-apple-structured-location") {
            let content = alarm.content(of: property)
            return try? NamedPlace((content["x-title"] ?? location ?? "").oneLine, parsing: content.text)
        }
        return component.text("geo").flatMap { try? NamedPlace(location ?? "", parsing: $0) }
    }
}
