/// What typed words are read against.
package struct PhraseContext: Sendable {
    package let now: Moment
    package var today: Day
    package let settings: Settings
    /// From `date_order`, else from the locale.
    package let order: DateOrder?
    /// Whether a bare weekday, and a date with no year, are the latest such day instead of the next.
    package var looksBack = false

    /// Longer text is no phrase, which also bounds how deep the grammar can go.
    static let longestText = 2000

    package init(now: Moment, settings: Settings, localeOrder: DateOrder? = nil) {
        self.now = now
        self.settings = settings
        today = now.day(startingAt: settings.dayStarts)
        order = settings.dateOrder ?? localeOrder
    }

    /// For telling whether words have the right form, where any day would do and no date is ambiguous.
    package static func sample(_ settings: Settings = Settings()) -> PhraseContext {
        PhraseContext(now: Moment(.sample, .midnight), settings: settings, localeOrder: .dayFirst)
    }

    /// The first of `candidates`, by their distance from 0, that lies on the side of today that is looked at.
    func nearest(within limit: Int, _ candidate: (Int) -> Day?) -> Day? {
        (0...limit).compactMap { candidate(looksBack ? -$0 : $0) }.first { looksBack ? $0 <= today : $0 >= today }
    }

    /// The week, month or year that is `shift` of them from the present one.
    func period(_ unit: TimeUnit, shift: Int) -> ClosedRange<Day>? {
        unit.adding(shift, to: today).map { unit.days(around: $0, weekStarts: settings.weekStarts) }
    }
}

/// Where in a title words count as a field. The more ordinary they are, the fewer places.
enum Footing: Comparable {
    /// Only at the end, as "Friday report" is a title.
    case end
    case startOrEnd
    /// Also before a word such as "with", as "at 10 Downing Street" is no time.
    case beforeLink
    case anywhere
}
