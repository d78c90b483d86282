import DayfoldModel

/// Writes an iCalendar file. As in the plan, times have no zone unless their routine names one.
struct ICalWriter {
    /// The `DTSTART` and the `DUE` of a component.
    typealias WrittenDates = (start: PlanDateTime?, due: PlanDateTime?)

    static let uidSuffix = "@dayfold"
    static let countdownPrefix = "countdown."
    /// iCalendar has no exact property for these fields, so they are written as `X-DAYFOLD-` properties.
    static let extraTaskFields: [ItemField] = [.region, .bucket, .start, .end, .field(.estimate), .field(.remind)]
    static let extraEventFields: [ItemField] = [.field(.estimate), .field(.remind)]
    private static let maxLineBytes = 75
    static let header = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Dayfold//Dayfold//EN"]
    static let priorityLevels: [Priority?: String] = [.high: "1", .medium: "5", .low: "9"]
    static let statuses: [Checkbox: String] = [
        .done: "COMPLETED", .dropped: "CANCELLED", .started: "IN-PROCESS",
    ]

    let context: ImportContext
    /// The unfolded content lines of the components.
    var lines: [String] = []
    /// Maps each zone that is used to the first year that needs it.
    var zoneYears: [String: Int] = [:]
    /// Describes what other programs will see differently from the plan.
    var remarks: [String] = []

    var text: String { Self.text(ofLines: Self.header + zoneDefinitions.joined() + lines + ["END:VCALENDAR"]) }

    /// The lines of a VTIMEZONE for each zone that is used.
    var zoneDefinitions: [[String]] { zoneYears.sorted { $0.key < $1.key }.map(zoneDefinition) }

    // MARK: Components

    mutating func add(task: ExchangeItem) {
        let fields = task.fields
        beginComponent("VTODO", uid: fields.id ?? "", title: fields.title)
        let dates = addDates(of: task, start: task.day.map { start(on: $0, fields.timeRange) })
        addText("STATUS", Self.statuses[fields.checkbox] ?? "NEEDS-ACTION")
        addText("CREATED", fields.addedAt.map(context.timestamp(of:)))
        addText("COMPLETED", fields.checkbox == .done ? fields.doneAt.map(context.timestamp(of:)) : nil)
        let extraFields: [ItemField] =
            [
                .day, .field(.due), .field(.spent), .field(.project), .field(.wait), .field(.after), .field(.carry),
                .field(.added), .completed,
            ] + Self.extraTaskFields
            + ItemField.additional
        endComponent("VTODO", describing: task, dates: dates, extraFields: extraFields)
    }

    mutating func add(event: ExchangeItem) {
        guard let day = event.day else { return }
        beginComponent("VEVENT", uid: (event.fields.id ?? "") + ".event", title: event.fields.title)
        addSpan(on: day, until: event.fields.until, event.fields.timeRange)
        addText("STATUS", event.fields.checkbox == .dropped ? "CANCELLED" : nil)
        endComponent(
            "VEVENT", describing: event, dates: (start(on: day, event.fields.timeRange), nil),
            extraFields: Self.extraEventFields)
    }

    /// `rank` distinguishes countdowns that have the same title.
    mutating func add(_ countdown: Countdown, rank: Int) {
        let uid = Self.countdownPrefix + TaskID.derived(path: "", title: countdown.title, rank: rank)
        beginComponent("VEVENT", uid: uid, title: countdown.title)
        addSpan(on: countdown.date, until: nil, nil)
        if countdown.isYearly {
            lines.append("RRULE:" + Recurrence(every: 1, .year).icalText(from: countdown.date, weekStarts: .monday))
        }
        addText("TRANSP", "TRANSPARENT")
        addText("X-DAYFOLD-ICON", countdown.icon)
        addText("X-DAYFOLD-COLOR", countdown.color.description)
        lines.append("END:VEVENT")
    }

    mutating func beginComponent(_ name: String, uid: String, title: String) {
        lines += ["BEGIN:\(name)", "UID:\(uid)\(Self.uidSuffix)", "DTSTAMP:\(Self.utcText(context.now))"]
        addText("SUMMARY", title)
    }

    /// Writes the properties that tasks and events share, and closes the component.
    mutating func endComponent(
        _ name: String, describing item: ExchangeItem, dates: WrittenDates, extraFields: [ItemField]
    ) {
        addText("DESCRIPTION", ItemField.notes.text(of: item))
        addText("LOCATION", item.fields.location)
        addCategories(item.fields.tags)
        addText("PRIORITY", Self.priorityLevels[item.fields.priority])
        for field in extraFields { addText("X-DAYFOLD-" + field.name.uppercased(), field.text(of: item)) }
        if let trigger = trigger(for: item, isEvent: name == "VEVENT", dates: dates) {
            lines += ["BEGIN:VALARM", "ACTION:DISPLAY", trigger]
            addText("DESCRIPTION", item.fields.title)
            lines.append("END:VALARM")
        }
        lines.append("END:\(name)")
    }

    /// Returns the line that says when an item's reminder rings. It counts from a date that the component has.
    private func trigger(for item: ExchangeItem, isEvent: Bool, dates: WrittenDates) -> String? {
        guard let wall = item.reminderWall(isEvent: isEvent, in: context) else { return nil }
        let countsFromDeadline = dates.start == nil || (item.fields.timeRange == nil && dates.due != nil)
        guard let reference = countsFromDeadline ? dates.due : dates.start else {
            return "TRIGGER;VALUE=DATE-TIME:" + context.timestamp(of: PlanDateTime(wallSeconds: wall))
        }
        let minutes = (wall - reference.wallSeconds) / 60
        return "TRIGGER\(countsFromDeadline ? ";RELATED=END" : ""):\(minutes > 0 ? "" : "-")PT\(abs(minutes))M"
    }

    // MARK: Properties

    /// Nothing is written for a missing or empty text.
    mutating func addText(_ name: String, _ text: String?) {
        if let text, !text.isEmpty { lines.append("\(name):\(Self.escape(text))") }
    }

    mutating func addDate(_ name: String, _ date: PlanDateTime, zone: String? = nil) {
        let zoneParameter = zone.map { ";TZID=\($0)" } ?? ""
        let value = date.zone == nil ? date.compact : Self.utcText(context.instant(of: date))
        lines.append(name + (date.time == nil ? ";VALUE=DATE" : zoneParameter) + ":" + value)
    }

    mutating func addCategories(_ tags: [String]) {
        if !tags.isEmpty { lines.append("CATEGORIES:" + tags.map(Self.escape).joined(separator: ",")) }
    }

    /// Writes `DTSTART` and `DUE`. iCalendar requires the deadline to be later than the start, and both to be either
    /// dates or times. A start is kept in preference to the deadline if it has a time, or if the task repeats.
    mutating func addDates(of task: ExchangeItem, start: PlanDateTime?, zone: String? = nil, repeats: Bool = false)
        -> WrittenDates
    {
        var dates: WrittenDates = (start, task.fields.due.map(context.localTime(of:)))
        if var first = dates.start, var due = dates.due {
            if first.time != nil || due.time != nil {
                first = PlanDateTime(first.date, first.time ?? .midnight)
                due = PlanDateTime(due.date, due.time ?? ClockTime(hour: 23, minute: 59))
            }
            dates = due > first ? (first, due) : repeats || start?.time != nil ? (start, nil) : (nil, dates.due)
            if due < first, dates.due == nil {
                remarks.append(
                    "\(task.fields.title.quoted) starts after its deadline, so other programs see only its start")
            }
        }
        if let start = dates.start { addDate("DTSTART", start, zone: zone) }
        if let due = dates.due { addDate("DUE", due, zone: zone) }
        return dates
    }

    /// Writes the dates for a CalDAV client, which shows them as they are and so must not be given a time that the
    /// task lacks. iCalendar requires a start to be no later than the deadline, and both to be either dates or times.
    mutating func addTaskDates(start: PlanDateTime?, due: PlanDateTime?) {
        guard let due else {
            if let start { addDate("DTSTART", start) }
            return
        }
        if let start, due.time == nil ? due.date >= start.date : due >= start {
            addDate("DTSTART", PlanDateTime(start.date, due.time == nil ? nil : start.time ?? .midnight))
        }
        addDate("DUE", due)
    }

    /// Writes `DTSTART`, and `DTEND` if the event has an end.
    mutating func addSpan(on day: Day, until: Day?, _ range: TimeRange?, zone: String? = nil) {
        addDate("DTSTART", start(on: day, range, zone: zone), zone: zone)
        let days = day...max(day, until ?? day)
        guard let range else { return addDate("DTEND", PlanDateTime(min(days.upperBound + 1, Day.all.upperBound))) }
        guard range.end != nil || days.count > 1 else { return }
        let span = range.span(during: days, dayStarts: dayStart(in: zone), defaultDuration: .zero)
        addDate("DTEND", PlanDateTime(wallSeconds: span.upperBound), zone: zone)
    }

    func start(on day: Day, _ range: TimeRange?, zone: String? = nil) -> PlanDateTime {
        range.map { PlanDateTime(at: $0.start, during: day, dayStarts: dayStart(in: zone)) } ?? PlanDateTime(day)
    }

    /// The user's start of the day applies only to times without a zone.
    private func dayStart(in zone: String?) -> ClockTime { zone == nil ? context.settings.dayStarts : .midnight }

    // MARK: Zones

    /// Returns a VTIMEZONE with every transition from `year` until twenty years from now.
    private func zoneDefinition(named name: String, from year: Int) -> [String] {
        guard let zone = context.zoneNamed(name), let firstDay = Day(year: max(year, 1970), month: 1, day: 1) else {
            return []
        }
        let start = PlanDateTime(firstDay - 1).wallSeconds
        let initial = ZoneTransition(instant: start, from: zone.offset(start), to: zone.offset(start))
        let transitions = [initial] + Self.transitions(of: zone, from: start, to: context.now + 20 * 366 * Seconds.day)
        let observances = transitions.flatMap { transition in
            let kind = transition.to > transition.from ? "DAYLIGHT" : "STANDARD"
            return [
                "BEGIN:\(kind)", "DTSTART:\(PlanDateTime(wallSeconds: transition.instant + transition.from).compact)",
                "TZOFFSETFROM:\(Self.offsetText(transition.from))", "TZOFFSETTO:\(Self.offsetText(transition.to))",
                "END:\(kind)",
            ]
        }
        return ["BEGIN:VTIMEZONE", "TZID:\(name)"] + observances + ["END:VTIMEZONE"]
    }

    /// Samples the offset once a week, and narrows each change down to half an hour.
    private static func transitions(of zone: ZoneClock, from start: Int, to end: Int) -> [ZoneTransition] {
        stride(from: start, to: end, by: Seconds.week).compactMap { week in
            let before = zone.offset(week)
            guard zone.offset(week + Seconds.week) != before else { return nil }
            let instants = stride(from: week, through: week + Seconds.week, by: Seconds.hour / 2)
            return instants.first { zone.offset($0) != before }.map {
                ZoneTransition(instant: $0, from: before, to: zone.offset($0))
            }
        }
    }

    // MARK: Formatting

    static func utcText(_ instant: Int) -> String { PlanDateTime(wallSeconds: instant).compact + "Z" }

    private static func offsetText(_ offset: Int) -> String {
        (offset < 0 ? "-" : "+") + ClockTime(seconds: abs(offset)).formattedWithoutSeconds.filter(\.isNumber)
    }

    static func escape(_ text: String) -> String {
        text.printable.escaping(["\\": "\\\\", ";": "\\;", ",": "\\,", "\n": "\\n"])
    }

    /// Folds content lines, and joins them with their line endings.
    static func text(ofLines lines: [String]) -> String {
        var text = ""
        for line in lines {
            text += line.utf8.count > maxLineBytes ? fold(line) : line
            text += "\r\n"
        }
        return text
    }

    /// Folds a long line between Unicode scalars.
    private static func fold(_ line: String) -> String {
        var folded = String.UnicodeScalarView()
        var width = 0
        for scalar in line.unicodeScalars {
            if width + UTF8.width(scalar) > maxLineBytes {
                folded += "\r\n ".unicodeScalars
                width = 1
            }
            folded.append(scalar)
            width += UTF8.width(scalar)
        }
        return String(folded)
    }
}

extension ImportContext {
    /// Formats an iCalendar timestamp. That must be a time in UTC, so a mere date is written as its noon.
    func timestamp(of date: PlanDateTime) -> String {
        ICalWriter.utcText(instant(of: PlanDateTime(date.date, date.time ?? ClockTime(hour: 12), zone: date.zone)))
    }
}
