import DayfoldModel

/// A VEVENT or a VTODO whose times and repeat rules have been parsed.
final class CalendarEntry: Sendable {
    /// One instance by its start. Without a length of its own, it has the entry's.
    typealias ListedDate = (start: ICalDateTime, length: ICalLength?)

    /// The most instances of one rule that may overlap.
    private static let maxOverlap = 1000

    let component: ICalComponent
    let uid: String
    let start: ICalDateTime
    let length: ICalLength
    let rules: [ICalRule]
    /// The instances from `RDATE`.
    let addedDates: [ListedDate]
    /// The instances from `EXDATE`.
    let excludedDates: [ICalDateTime]
    /// The start of the instance that this entry overrides, from `RECURRENCE-ID`.
    let overriddenStart: ICalDateTime?

    var isCancelled: Bool { component.text("status")?.lookupKey == "cancelled" }
    /// Outlook's own status takes precedence over the standard one.
    var isFree: Bool {
        let isTransparent = component.text("transp")?.lookupKey == "transparent"
        return component.text("x-microsoft-cdo-busystatus").map { $0.lookupKey == "free" } ?? isTransparent
    }
    var repeats: Bool { !rules.isEmpty || !addedDates.isEmpty }
    var overridesLaterInstances: Bool {
        component.first("recurrence-id").flatMap { component.content(of: $0)["range"] }?.lookupKey == "thisandfuture"
    }

    /// A number of seconds that is more than any instance lasts.
    var lengthBound: Int { addedDates.reduce(length.upperBound) { max($0, $1.length?.upperBound ?? 0) } }

    /// A task without a start uses its deadline as one.
    init(_ component: ICalComponent, reader: inout CalendarReader) throws(Diagnostic) {
        self.component = component
        uid = component.first("uid").map { component.content(of: $0).rawText.trimmed } ?? ""
        overriddenStart = try reader.parseDate("recurrence-id", of: component)
        let explicitStart = try reader.parseDate("dtstart", of: component)
        let due = try reader.parseDate("due", of: component)
        guard var start = explicitStart ?? due ?? overriddenStart else {
            throw component.location.diagnostic("this event has no DTSTART", help: "give it a start")
        }
        var length = try Self.parseLength(of: component, from: start, reader: &reader)
        if let (firstDay, dayCount) = Self.outlookDays(of: component, from: start, lasting: length, in: reader.context)
        {
            start = ICalDateTime(value: PlanDateTime(firstDay))
            length = .duration(days: dayCount, seconds: 0)
        }
        var rules: [ICalRule] = []
        var added: [ListedDate] = []
        var excluded: [ICalDateTime] = []
        for property in component.all("rrule", "rdate", "exdate", "exrule", "x-microsoft-rrule") {
            switch property.name {
            case "rrule":
                start = Self.repeatingStart(start, defaultZone: reader.zones.defaultZone)
                if let rule = Self.parseRule(property, of: component, start: start, length: length, reader: &reader) {
                    rules.append(rule)
                }
            case "rdate": added += try reader.parseDates(property, of: component).map(Self.listedDate)
            case "exdate": excluded += try reader.parseDates(property, of: component).map(\.date)
            case "exrule":
                reader.warn(
                    "EXRULE is obsolete and is not read", help: "list those days with EXDATE",
                    at: component.location(of: property))
            default:
                reader.warn(
                    "Outlook's rule for another calendar is not read", help: "list those days with RDATE",
                    at: component.location(of: property))
            }
        }
        self.start = start
        self.length = length
        self.rules = rules
        addedDates = added
        excludedDates = excluded
    }

    /// Outlook may write an all-day event as running from midnight to midnight, in its own zone or converted to UTC.
    private static func outlookDays(
        of component: ICalComponent, from start: ICalDateTime, lasting length: ICalLength, in context: ImportContext
    ) -> (first: Day, count: Int)? {
        guard component.text("x-microsoft-cdo-alldayevent")?.folded == "true", !start.isDate else { return nil }
        let isUTC = start.zone === CalendarZone.utc
        guard isUTC || start.value.time == .midnight else { return nil }
        let (days, seconds) = length.daysAndSeconds(in: context)
        let first = PlanDateTime(wallSeconds: start.wall + (isUTC ? Seconds.midnightShift : 0)).date
        return (min(first, Day.all.upperBound), max(days + (seconds + Seconds.day / 2) / Seconds.day, 1))
    }

    /// Google writes a start in UTC, but means the event to repeat by the clock of the calendar's zone.
    private static func repeatingStart(_ start: ICalDateTime, defaultZone: CalendarZone?) -> ICalDateTime {
        guard start.zone === CalendarZone.utc, let defaultZone else { return start }
        let local = PlanDateTime(wallSeconds: defaultZone.clock.wall(at: start.wall))
        return local.date == start.value.date
            ? ICalDateTime(value: local, zone: defaultZone, namesZone: start.namesZone) : start
    }

    /// Warns and returns nil if the rule cannot be used.
    private static func parseRule(
        _ property: ICalComponent.Property, of component: ICalComponent, start: ICalDateTime, length: ICalLength,
        reader: inout CalendarReader
    ) -> ICalRule? {
        let location = component.location(of: property)
        do throws(PlanError) {
            let rule = try ICalRule(component.content(of: property).rawText, start: start.value)
            guard min(length.upperBound / Seconds.day * rule.maxPerDay, rule.count ?? .max) <= maxOverlap else {
                throw PlanError("this event lasts too long for how often it repeats", help: "make it shorter or rarer")
            }
            if rule.isTruncated {
                reader.warn(
                    "the rule \(rule.text.quoted) counts further than is read, so its later repeats are missing",
                    help: "end it with UNTIL in place of COUNT", at: location)
            }
            return rule
        } catch {
            let reason = PlanError(error.message + ", so only its start counts", help: error.remedies)
            reader.diagnostics.append(location.diagnostic(reason, severity: .warning))
            return nil
        }
    }

    /// The end of a period is either a time or a duration.
    private static func listedDate(start: ICalDateTime, end: ArraySlice<UInt8>) -> ListedDate {
        guard let endTime = PlanDateTime(compact: end) else {
            return (start, ICalLength(duration: String(utf8OrWindows1252: end)))
        }
        return (start, .between(start, start.moved(toWall: endTime.wallSeconds)))
    }

    private static func parseLength(of component: ICalComponent, from start: ICalDateTime, reader: inout CalendarReader)
        throws(Diagnostic) -> ICalLength
    {
        guard let property = component.first("dtend") ?? component.first("duration") else { return .unknown }
        let location = component.location(of: property)
        if property.name == "duration" {
            let text = component.content(of: property).rawText.trimmed
            guard let length = ICalLength(duration: text) else {
                throw location.diagnostic("\(text.quoted) is not a duration", help: "write it like PT1H30M or P2D")
            }
            if !text.hasPrefix("-") { return length }
        } else {
            guard let end = try reader.parseDate("dtend", of: component) else { return .unknown }
            let isInOrder =
                start.zone === end.zone || start.isDate
                ? start.value <= end.value : start.instant(in: reader.context) <= end.instant(in: reader.context)
            if isInOrder { return .between(start, end) }
        }
        reader.warn("this event ends before it starts, so it has no end", help: ICalRule.repairHelp, at: location)
        return .unknown
    }

    /// Returns the last wall time that a rule's `UNTIL` allows, in the zone of the start.
    func lastWallTime(of rule: ICalRule, in context: ImportContext) -> Int? {
        guard let until = rule.until else { return nil }
        guard until.time != nil else { return until.wallSeconds + Seconds.day - 1 }
        guard until.zone != nil else { return until.wallSeconds }
        guard start.isDate else { return (start.zone?.clock ?? context.zone).wall(at: until.wallSeconds) }
        // Outlook ends an all-day event at the last day's midnight, converted to UTC.
        return until.wallSeconds + (until.wallSeconds % (Seconds.hour / 2) == 0 ? Seconds.midnightShift : 0)
    }

    /// Returns the day that an exclusion removes entirely, or nil if it names an exact time. An exclusion that lacks
    /// the zone of the start cannot name an exact time.
    func wholeDay(excludedBy date: ICalDateTime) -> Day? {
        if start.isDate, date.zone === CalendarZone.utc {
            return PlanDateTime(wallSeconds: date.wall + Seconds.midnightShift).date
        }
        return start.isDate || date.isDate || (start.namesZone && !date.namesZone) ? date.value.date : nil
    }
}
