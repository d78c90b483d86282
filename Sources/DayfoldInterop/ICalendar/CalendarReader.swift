import DayfoldModel

/// Holds the state that is shared while calendars are parsed one after another: their zones and their diagnostics.
struct CalendarReader {
    let context: ImportContext
    private(set) var zones: CalendarZones
    /// An error means that an event was lost, and a warning that it was kept.
    var diagnostics: [Diagnostic] = []
    /// Each unknown zone is reported once for a file.
    private var reportedZones: Set<String> = []
    /// Caches the result for the last parameters that were parsed, which most times in a calendar share.
    private var lastParsed: (parameters: ArraySlice<UInt8>, date: ICalDateTime)?

    init(_ context: ImportContext) {
        self.context = context
        zones = CalendarZones(context)
    }

    mutating func parseCalendars(in file: SourceText, isImport: Bool = false) -> [ICalComponent] {
        reportedZones = []
        return ICalParser.parse(file, keepsExtensions: isImport, tracksUsage: isImport, diagnostics: &diagnostics)
    }

    /// Call this before parsing the dates of a calendar, because each calendar defines its own zones.
    mutating func enter(_ calendar: ICalComponent) {
        lastParsed = nil
        zones.enter(calendar, diagnostics: &diagnostics)
    }

    mutating func warn(_ message: String, help: String, at location: ImportLocation) {
        diagnostics.append(location.diagnostic(message, help: help, severity: .warning))
    }

    /// Parses a property that lists dates. For a period, `end` is the text after the slash.
    mutating func parseDates(_ property: ICalComponent.Property, of component: ICalComponent) throws(Diagnostic)
        -> [(date: ICalDateTime, end: ArraySlice<UInt8>)]
    {
        let content = component.content(of: property)
        let location = component.location(of: property)
        var dates: [(date: ICalDateTime, end: ArraySlice<UInt8>)] = []
        for text in content.value.split(separator: UInt8(ascii: ",")) {
            let start = text.prefix { $0 != UInt8(ascii: "/") }
            guard let value = PlanDateTime(compact: start) else {
                throw location.diagnostic(
                    "\(String(utf8OrWindows1252: text).quoted) is not a date or a time",
                    help: "write it like 20261225 or 20261225T090000")
            }
            dates.append(
                (resolve(value, zoneID: content["tzid"]?.trimmed, at: location), text.dropFirst(start.count + 1)))
        }
        return dates
    }

    /// Parses the first date of the first property with this name.
    mutating func parseDate(_ name: String, of component: ICalComponent) throws(Diagnostic) -> ICalDateTime? {
        guard let property = component.first(name) else { return nil }
        let bytes = component.rawBytes(of: property)
        let parameters = bytes.dropLast("20261225T090000".utf8.count)
        guard parameters.last == UInt8(ascii: ":"), let value = PlanDateTime(compact: bytes[parameters.endIndex...]),
            value.time != nil, value.zone == nil
        else { return try parseDates(property, of: component).first?.date }
        if lastParsed?.parameters != parameters {
            lastParsed = try parseDates(property, of: component).first.map { (parameters, $0.date) }
        }
        lastParsed?.date.value = value
        return lastParsed?.date
    }

    private mutating func resolve(_ value: PlanDateTime, zoneID: String?, at location: ImportLocation) -> ICalDateTime {
        if value.zone != nil {
            return ICalDateTime(value: PlanDateTime(value.date, value.time), zone: .utc, namesZone: true)
        }
        guard value.time != nil else { return ICalDateTime(value: value) }
        guard let zoneID else { return ICalDateTime(value: value, zone: zones.defaultZone) }
        let zone = zones.zone(withID: zoneID)
        if zone == nil, reportedZones.insert(zoneID).inserted {
            diagnostics.append(CalendarZones.unknownZoneWarning(zoneID, at: location))
        }
        return ICalDateTime(value: value, zone: zone, namesZone: true)
    }
}
