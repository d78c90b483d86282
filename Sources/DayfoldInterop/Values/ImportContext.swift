import DayfoldLanguage
import DayfoldModel

/// The user's zone, current time and settings, against which other programs' dates are parsed and formatted.
package struct ImportContext: Sendable {
    let zone: ZoneClock
    let zoneNamed: @Sendable (String) -> ZoneClock?
    /// The current instant.
    let now: Int
    let settings: Settings
    let dateOrder: DateOrder?

    package init(
        zone: ZoneClock, zoneNamed: @escaping @Sendable (String) -> ZoneClock?, now: Int, settings: Settings,
        dateOrder: DateOrder?
    ) {
        self.zone = zone
        self.zoneNamed = zoneNamed
        self.now = now
        self.settings = settings
        self.dateOrder = dateOrder
    }

    package var today: Day { day(of: localTime(at: now)) }

    var phraseContext: PhraseContext {
        PhraseContext(now: localTime(at: now), settings: settings, localeOrder: dateOrder)
    }

    /// Returns the plan's day for a local time. That day need not start at midnight.
    func day(of time: PlanDateTime) -> Day { time.planDay(dayStarts: settings.dayStarts) }

    /// Returns the user's time at an instant, to the minute, and clamped to the range of days that Dayfold supports.
    func localTime(at instant: Int) -> PlanDateTime {
        let earliest = PlanDateTime(Day.all.lowerBound).wallSeconds
        let latest = PlanDateTime(Day.all.upperBound + 1).wallSeconds - 1
        let time = PlanDateTime(wallSeconds: min(max(zone.wall(at: instant), earliest), latest))
        return PlanDateTime(time.date, time.time?.roundedDownToMinute)
    }

    func localTime(of time: PlanDateTime) -> PlanDateTime { time.zone == nil ? time : localTime(at: instant(of: time)) }

    /// A time with a missing or unknown zone is taken to be in the user's zone.
    func instant(of time: PlanDateTime) -> Int {
        switch time.zone {
        case nil: zone.instant(atWall: time.wallSeconds)
        case .offset(let seconds): time.wallSeconds - seconds
        case .named(let name): (zoneNamed(name) ?? zone).instant(atWall: time.wallSeconds)
        }
    }
}
