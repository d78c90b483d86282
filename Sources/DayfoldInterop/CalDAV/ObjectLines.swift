import DayfoldModel

/// The iCalendar lines for an item of the plan, by group. They depend on nothing but the item, so that an ETag changes
/// only when the item does.
package struct ObjectLines {
    /// The value of a `DTSTAMP` that iCalendar requires and the plan does not have.
    private static let noTimestamp = "20000101T000000Z"
    /// Apple's apps give a place alarm this time, which has no meaning.
    private static let placeAlarmTrigger = "19760401T005545Z"
    private static let placeRadiusMetres = 100

    private let kind: ObjectValues.Kind
    private let identity: [String]
    private var groups: [PropertyGroup: [String]] = [:]
    /// The components for changed instances, which belong to the group of the dates.
    private var overrides: [String] = []
    private var zones: [[String]] = []

    package init(_ values: ObjectValues, uid: String, in context: ImportContext) {
        kind = values.kind
        let created = values.createdAt.map(context.timestamp(of:))
        identity =
            ["UID:" + ICalWriter.escape(uid), "DTSTAMP:" + (created ?? Self.noTimestamp)]
            + (created.map { ["CREATED:" + $0] } ?? []) + [CalendarObject.markerName + ":1"]
        var writer = ICalWriter(context: context)
        for group in PropertyGroup.allCases {
            Self.write(group, of: values, with: &writer)
            if !writer.lines.isEmpty { groups[group] = writer.lines }
            writer.lines = []
        }
    }

    private static func write(_ group: PropertyGroup, of values: ObjectValues, with writer: inout ICalWriter) {
        switch group {
        case .title: writer.addText("SUMMARY", values.title)
        case .notes: writer.addText("DESCRIPTION", values.notes.joined(separator: "\n"))
        case .priority: writer.addText("PRIORITY", ICalWriter.priorityLevels[values.priority])
        case .tags: writer.addCategories(values.tags)
        case .location: writer.addText("LOCATION", values.location)
        case .parent: writer.addText("RELATED-TO;RELTYPE=PARENT", values.parentUID)
        case .status:
            let openStatus = values.kind == .task ? "NEEDS-ACTION" : nil
            writer.addText("STATUS", ICalWriter.statuses[values.status.checkbox] ?? openStatus)
            guard values.status == .done else { return }
            writer.addText("COMPLETED", values.completedAt.map(writer.context.timestamp(of:)))
            writer.addText("PERCENT-COMPLETE", "100")
        case .dates:
            if values.kind == .task { return writer.addTaskDates(start: values.start, due: values.end) }
            if let start = values.start { writer.addDate("DTSTART", start) }
            if let end = values.end { writer.addDate("DTEND", end) }
        case .alarm: writer.lines += values.alarm.map { alarm(trigger($0, in: writer.context)) } ?? []
        case .placeAlarm: writer.lines += values.place.map(placeAlarm) ?? []
        }
    }

    private static func trigger(_ alarm: ObjectValues.Alarm, in context: ImportContext) -> [String] {
        func duration(_ seconds: Int) -> String { "\(seconds < 0 ? "-" : "")PT\(abs(seconds) / 60)M" }
        return switch alarm {
        case .at(let time): ["TRIGGER;VALUE=DATE-TIME:" + context.timestamp(of: time)]
        case .afterStart(let offset): ["TRIGGER:" + duration(offset)]
        case .afterEnd(let offset): ["TRIGGER;RELATED=END:" + duration(offset)]
        }
    }

    private static func alarm(_ properties: [String]) -> [String] {
        ["BEGIN:VALARM", "ACTION:DISPLAY", "DESCRIPTION:Reminder"] + properties + ["END:VALARM"]
    }

    private static func placeAlarm(at place: NamedPlace) -> [String] {
        let title = place.name.printable.escaping(["\"": "'"])
        let parameters = "VALUE=URI;X-APPLE-RADIUS=\(placeRadiusMetres);X-TITLE=\"\(title)\""
        return ["GEO:" + place.coordinates(separator: ";")]
            + alarm([
                "TRIGGER;VALUE=DATE-TIME:" + placeAlarmTrigger, "X-APPLE-PROXIMITY:ARRIVE",
                "X-APPLE-STRUCTURED-LOCATION;\(parameters):geo:" + place.coordinates(separator: ","),
            ])
    }

    /// Makes a countdown's event come back every year.
    package mutating func repeatYearly(from day: Day) {
        groups[.dates, default: []].append(
            "RRULE:" + Recurrence(every: 1, .year).icalText(from: day, weekStarts: .monday))
    }

    /// Replaces the dates by the current terms of a routine of events, from a day on. `cancelled` and `changed` have the
    /// occurrences that differ from the routine, by their dates.
    package mutating func repeatAs(
        _ series: RoutineSeries, from first: Day, cancelled: Set<Day>, changed: [Day: ObjectValues],
        in context: ImportContext
    ) {
        var writer = ICalWriter(context: context)
        writer.addCurrentTerms(of: series, from: first, excluding: cancelled)
        let dateProperties = ["DTSTART", "DTEND", "RRULE", "RDATE", "EXDATE"]
        groups[.dates] = writer.lines.filter { dateProperties.contains(where: $0.hasPrefix) }
        zones = writer.zoneDefinitions
        for (date, values) in changed.sorted(by: { $0.key < $1.key }) {
            writer.lines = []
            writer.addRecurrenceID(date, of: series)
            let instance = ObjectLines(values, uid: "", in: context)
            overrides += ["BEGIN:VEVENT"] + identity + writer.lines + instance.lines(of: PropertyGroup.allCases)
            overrides.append("END:VEVENT")
        }
    }

    private func lines(of wanted: [PropertyGroup]) -> [String] { wanted.flatMap { groups[$0] ?? [] } }

    /// Returns a value that changes whenever the lines of a group do.
    package func digest(of group: PropertyGroup) -> String {
        let lines = groups[group, default: []] + (group == .dates ? overrides : [])
        return String(TaskID.hash(lines.joined(separator: "\n")), radix: 36)
    }

    /// The whole object.
    package var text: String {
        var all = ICalWriter.header + zones.joined()
        all += ["BEGIN:\(kind.rawValue)"] + identity + lines(of: PropertyGroup.allCases)
        all += ["END:\(kind.rawValue)"] + overrides + ["END:VCALENDAR"]
        return ICalWriter.text(ofLines: all)
    }

    /// Returns the text of an app's object, with some groups replaced by these lines and everything else as it was.
    package func text(replacing replaced: Set<PropertyGroup>, in object: CalendarObject) -> String {
        let master = object.master
        let parentLine = master.parentProperty?.line
        let keptProperties = master.properties.filter { property in
            guard let group = PropertyGroup.byPropertyName[property.name] else { return true }
            return !replaced.contains(group) || (group == .parent && property.line != parentLine)
        }
        let removedAlarms = [
            replaced.contains(.alarm) ? master.timeAlarm : nil,
            replaced.contains(.placeAlarm) ? master.placeAlarm : nil,
        ]
        let keptAlarms = master.children.filter { child in !removedAlarms.contains { $0 === child } }
        let order = PropertyGroup.allCases.filter(replaced.contains)
        return object.text(
            masterLines: keptProperties.map(master.line(of:)) + lines(of: order) + keptAlarms.flatMap(\.lines),
            followedBy: replaced.contains(.dates) ? overrides : object.overrides.flatMap(\.lines),
            zones: replaced.contains(.dates) ? zones : [])
    }
}
