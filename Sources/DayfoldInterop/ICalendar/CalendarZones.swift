import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// Resolves the `TZID`s of calendars. Each zone of the database is loaded only once.
struct CalendarZones {
    /// Maps words of Outlook's display names, such as "(UTC-05:00) Eastern Time (US & Canada)", to zones.
    private static let displayNameWords = [
        "easterntime": "America/New_York", "centraltime": "America/Chicago", "mountaintime": "America/Denver",
        "pacifictime": "America/Los_Angeles", "atlantictime": "America/Halifax", "arizona": "America/Phoenix",
        "alaska": "America/Anchorage", "hawaii": "Pacific/Honolulu", "beijing": "Asia/Shanghai", "universaltime": "UTC",
    ]

    private let context: ImportContext
    private var databaseZones: [String: CalendarZone] = ["UTC": .utc, "Z": .utc]
    /// Caches the results for the current calendar's other ids, including failures.
    private var customZones: [String: CalendarZone?] = [:]
    /// The current calendar's VTIMEZONE components, by their ids.
    private var definitions: [String?: ICalComponent] = [:]
    /// The current calendar's `X-WR-TIMEZONE`, which applies to times that name no zone.
    private(set) var defaultZone: CalendarZone?

    init(_ context: ImportContext) { self.context = context }

    static func unknownZoneWarning(_ id: String, at location: ImportLocation) -> Diagnostic {
        location.diagnostic(
            "the time zone \(id.quoted) is not known, so its times are taken as local",
            help: "export the calendar with its VTIMEZONE, or use a name such as Europe/Berlin", severity: .warning)
    }

    /// Makes `calendar` the current calendar.
    mutating func enter(_ calendar: ICalComponent, diagnostics: inout [Diagnostic]) {
        let components = calendar.children.filter { $0.name == "vtimezone" }
        definitions = Dictionary(components.map { ($0.text("tzid"), $0) }) { first, _ in first }
        customZones = [:]
        defaultZone = nil
        guard let id = calendar.text("x-wr-timezone"), let property = calendar.first("x-wr-timezone") else { return }
        defaultZone = zone(withID: id)
        if defaultZone == nil { diagnostics.append(Self.unknownZoneWarning(id, at: calendar.location(of: property))) }
    }

    /// The database takes precedence over the file's own definition, which often has only the current rules.
    mutating func zone(withID id: String) -> CalendarZone? {
        if let zone = databaseZones[id] { return zone }
        if let zone = customZones[id] { return zone }
        if let zone = firstDatabaseZone(named: Self.databaseNames(for: id)) {
            databaseZones[id] = zone
            return zone
        }
        let zone = definitions[id].flatMap(CalendarZone.init(definition:)) ?? zone(withDisplayName: id)
        customZones[id] = .some(zone)
        return zone
    }

    /// Returns the names that an id may have in the database. Mozilla and Evolution put a path in front of the name.
    private static func databaseNames(for id: String) -> [String] {
        let pathParts = id.split(separator: "/")
        let suffixes = [3, 2].map { pathParts.suffix($0).joined(separator: "/") }
        let windowsName = id.replacing(" Standard Time", with: "").oneLine
        // Windows' "GMT Standard Time" is London, but a plain "GMT" is not.
        guard id != "GMT", let mapped = windowsZones.first(where: { $0.key == windowsName }) else { return suffixes }
        return [mapped.value] + suffixes
    }

    private func firstDatabaseZone(named names: [String]) -> CalendarZone? {
        for name in names {
            if let clock = context.zoneNamed(name) { return CalendarZone(name: name, clock: clock) }
        }
        return nil
    }

    /// Resolves a fixed offset such as "GMT+02:00", or a name such as "(UTC+01:00) Amsterdam, Berlin".
    private func zone(withDisplayName id: String) -> CalendarZone? {
        var scanner = ByteScanner(id)
        let hasBracket = scanner.take("(")
        guard scanner.take("utc") || scanner.take("gmt") else { return nil }
        let offset = scanner.takeUTCOffset()
        if !hasBracket, scanner.isAtEnd, let offset { return CalendarZone(name: nil, clock: ZoneClock { _ in offset }) }
        let places = id.drop { $0 != ")" }.dropFirst().split(separator: ",").prefix(8).map {
            String($0).words.joined(separator: "_")
        }
        let cities = places.reversed().flatMap { city in
            ["Europe", "America", "Asia", "Australia", "Africa", "Pacific"].map { "\($0)/\(city)" }
        }
        return firstDatabaseZone(
            named: Self.displayNameWords.filter { id.lookupKey.containsSubstring($0.key) }.values.sorted() + cities)
    }
}
