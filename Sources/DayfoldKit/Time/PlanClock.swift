import DayfoldInterop
import DayfoldLanguage
import DayfoldModel
import DayfoldSupport
import DayfoldSystem

/// The user's wall clock: the current time, and conversions between instants and local times.
///
/// An instant is a number of seconds since 1970 UTC.
package struct PlanClock: Sendable {
    private let zone: ZoneInfo
    /// The folder of zone files that `TZDIR` names, if it is set.
    private let zoneDatabase: String?
    /// The instant at which `DAYFOLD_NOW` stops the clock, if it is set.
    private var fixedInstant: Int?

    /// Text for the key of a cache. It changes with the user's zone, and when the zone database is upgraded.
    var zoneKey: String {
        let folder = zoneDatabase ?? ZoneInfo.standardDatabase
        return "\(zone.identity) \(folder) \((try? LocalFiles().status(of: folder))?.modified ?? 0)"
    }

    /// How the locale orders a typed date such as 3/4.
    let dateOrder: DateOrder?

    init(environment: ProcessEnvironment) throws(PlanError) {
        dateOrder = DateStyle(environment: environment).order
        zoneDatabase = environment.nonEmptyVariable("TZDIR")
        let zoneName = environment.variable("TZ")
        // Falling back to UTC, as libc does, would put work on the wrong day.
        guard let zone = ZoneInfo(tzVariable: zoneName, database: zoneDatabase) else {
            throw PlanError(
                "TZ is \((zoneName ?? "").quoted), which is not a time zone that this machine knows",
                help: "set it to a name such as Europe/Berlin, or install tzdata")
        }
        self.zone = zone
        if let text = environment.nonEmptyVariable("DAYFOLD_NOW") { fixedInstant = try parseFixedInstant(text) }
    }

    private func parseFixedInstant(_ text: String) throws(PlanError) -> Int {
        var scanner = ByteScanner(text)
        guard let parsed = try? scanner.takeDateTime(order: nil), scanner.isAtEnd, let instant = instant(of: parsed)
        else {
            throw PlanError(
                "DAYFOLD_NOW is \(text.quoted), which is not a moment",
                help: "write it like 2026-12-25T09:00, or unset it")
        }
        // The rules look at the days on both sides of today, and the plan's day may be the previous date.
        guard (Day.all.lowerBound + 2...Day.all.upperBound - 1).contains(dateTime(at: instant).date) else {
            throw PlanError(
                "DAYFOLD_NOW is \(text.quoted), at an end of the calendar",
                help: "give it a day from 0001-01-03 to 9999-12-30")
        }
        return instant
    }

    /// The current instant.
    package var instant: Int { fixedInstant ?? SystemClock.nowInMilliseconds / 1000 }

    func stopped(at instant: Int) -> PlanClock {
        var clock = self
        clock.fixedInstant = instant
        return clock
    }

    package func dateTime(at instant: Int) -> PlanDateTime { PlanDateTime(wallSeconds: instant + offset(at: instant)) }

    /// Whether `DAYFOLD_NOW` has stopped the clock.
    var isStopped: Bool { fixedInstant != nil }

    /// Returns a time with its offset from UTC, so that it names the same instant in every zone.
    func timestampWithOffset(at instant: Int) -> PlanDateTime {
        let localOffset = offset(at: instant)
        // A timestamp's offset must be in whole minutes and under 19 hours. Any other zone is written as UTC.
        let isWritable = localOffset % 60 == 0 && abs(localOffset) < 19 * 3600
        let writtenOffset = isWritable ? localOffset : 0
        let local = PlanDateTime(wallSeconds: instant + writtenOffset)
        return PlanDateTime(local.date, local.time, zone: .offset(writtenOffset))
    }

    /// Converts a time to the user's wall clock. Returns nil if it names a zone that this machine does not know.
    func localized(_ time: PlanDateTime) -> PlanDateTime? {
        time.zone == nil ? time : instant(of: time).map(dateTime(at:))
    }

    /// Returns a function that converts times in a named zone to the user's wall clock, or nil if the zone is unknown.
    func localizer(from zoneName: String) -> (@Sendable (PlanDateTime) -> PlanDateTime)? {
        guard let source = ZoneInfo(named: zoneName, database: zoneDatabase) else { return nil }
        return { dateTime(at: source.instant(atWallTime: $0.wallSeconds)) }
    }

    /// Returns the user's offset in seconds east of UTC.
    func offset(at instant: Int) -> Int { zone.offset(at: instant) }

    /// Returns nil if the time names a zone that this machine does not know.
    func instant(of time: PlanDateTime) -> Int? {
        switch time.zone {
        case nil: zone.instant(atWallTime: time.wallSeconds)
        case .offset(let seconds): time.wallSeconds - seconds
        case .named(let name): ZoneInfo(named: name, database: zoneDatabase)?.instant(atWallTime: time.wallSeconds)
        }
    }

    /// Returns what importers, exporters and calendars need to know about the user's time and settings.
    func importContext(settings: Settings) -> ImportContext {
        ImportContext(
            zone: ZoneClock { offset(at: $0) },
            zoneNamed: { name in
                ZoneInfo(named: name, database: zoneDatabase).map { named in ZoneClock { named.offset(at: $0) } }
            },
            now: instant, settings: settings, dateOrder: settings.dateOrder ?? dateOrder)
    }
}
