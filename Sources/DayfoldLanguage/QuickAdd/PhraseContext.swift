import DayfoldModel

/// The current time and the settings, against which phrases such as "next Friday" are resolved.
package struct PhraseContext: Sendable {
    package let now: PlanDateTime
    /// The day that phrases are relative to. It starts as the plan's day at `now`.
    package var today: Day
    package let settings: Settings
    /// The `date_order` setting, or else the locale's order.
    let dateOrder: DateOrder?
    /// Whether a bare weekday, or a date with no year, means the latest such day instead of the next.
    package var prefersPast = false
    /// Converts a time in some zone to the user's wall clock. It returns nil if the zone is unknown.
    package var localize: @Sendable (PlanDateTime) -> PlanDateTime? = { _ in nil }

    /// The length in bytes of the longest text that is parsed as a phrase. It also bounds the grammar's recursion.
    static let maximumLength = 2000

    package init(now: PlanDateTime, settings: Settings, localeOrder: DateOrder? = nil) {
        self.now = now
        self.settings = settings
        today = now.planDay(dayStarts: settings.dayStarts)
        dateOrder = settings.dateOrder ?? localeOrder
    }

    /// Returns a context for checking syntax alone, in which today is arbitrary and no date is ambiguous.
    package static func placeholder(settings: Settings = Settings()) -> PhraseContext {
        PhraseContext(now: PlanDateTime(.placeholder, .midnight), settings: settings, localeOrder: .dayFirst)
    }

    /// Calls `candidate` with the offsets from 0 to `limit`, and returns the first result that is today or later. With
    /// `prefersPast`, the offsets are negative and the result is today or earlier.
    func nearest(within limit: Int, _ candidate: (Int) -> Day?) -> Day? {
        (0...limit).compactMap { candidate(prefersPast ? -$0 : $0) }.first { prefersPast ? $0 <= today : $0 >= today }
    }

    /// Returns the days of the nearest month with this number, which may be the current month.
    func nearestMonth(_ month: Int) -> ClosedRange<Day>? {
        let dayInMonth = nearest(within: 1) { yearOffset in
            let days = Day(year: today.components.year + yearOffset, month: month, day: 1)?.monthRange
            return prefersPast ? days?.lowerBound : days?.upperBound
        }
        return dayInMonth?.monthRange
    }

    /// Returns the week, month or year that is `offset` periods after the current one.
    func period(_ unit: TimeUnit, offset: Int) -> ClosedRange<Day>? {
        unit.adding(offset, to: today).map { unit.period(containing: $0, weekStarts: settings.weekStarts) }
    }

    /// Returns a date, or the nearest such date if `year` is nil. Throws if the date does not exist.
    func date(year: Int?, month: Int, day: Int) throws(PlanError) -> Day {
        if let year { return try Day.validated(year: year, month: month, day: day) }
        // Eight years always contain a 29 February.
        if let date = nearest(within: 8, { Day(year: today.components.year + $0, month: month, day: day) }) {
            return date
        }
        let isNextYear = month < today.components.month && !prefersPast
        return try Day.validated(year: today.components.year + (isNextYear ? 1 : 0), month: month, day: day)
    }

    /// Combines a time with one of the plan's days, so a time before `day_starts` falls on the next date.
    func dateTime(_ time: ParsedTime?, during dayPart: DayPart?, on day: Day) -> PlanDateTime {
        guard let offset = time?.offset(during: dayPart) else { return PlanDateTime(day) }
        if let zone = time?.zone, let local = localize(PlanDateTime(day, ClockTime(seconds: offset), zone: zone)) {
            return local
        }
        return PlanDateTime(
            at: ClockTime(seconds: offset), during: planDay(atOffset: offset, from: day), dayStarts: settings.dayStarts
        )
    }

    /// Returns the plan's day that contains a time, given in seconds from the midnight that starts `day`. Midnight and
    /// the small hours of a night belong to the next day, unless `day_starts` is later than they are.
    func planDay(atOffset offset: Int, from day: Day) -> Day {
        offset >= SecondsPer.day + settings.dayStarts.seconds ? min(day + 1, Day.all.upperBound) : day
    }
}
