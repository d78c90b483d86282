import DayfoldLanguage
import DayfoldModel

extension PlanSnapshot {
    /// Returns text such as `Morning Must-Do`, `Anytime tomorrow` or `the Backlog`.
    package func name(of place: Place) -> String {
        guard case .day(let day, let slot) = place else { return "the Backlog" }
        return day == today ? slot.name : "\(slot.name) \(phrase(on: day))"
    }

    /// Returns text such as `yesterday` or `on Mon 28 Dec`.
    package func phrase(on day: Day) -> String { (hasRelativeName(day) ? "" : "on ") + name(of: day) }

    /// Returns whether a day is called yesterday, today or tomorrow.
    package func hasRelativeName(_ day: Day) -> Bool { abs(today.distance(to: day)) <= 1 }

    /// Returns `yesterday`, `today` or `tomorrow`, or else the date.
    package func name(of day: Day) -> String {
        switch today.distance(to: day) {
        case -1: "yesterday"
        case 0: "today"
        case 1: "tomorrow"
        default: dateText(for: day)
        }
    }

    /// Returns text such as `Mon 28 Dec` or, in another year, `Fri 2 Apr 2027`.
    package func dateText(for day: Day) -> String {
        day.formatted(day.components.year == today.components.year ? "%a %e %b" : "%a %e %b %Y")
    }

    package func parseDay(_ phrase: String, prefersPast: Bool = false) throws(PlanError) -> Day {
        var context = phraseContext
        context.prefersPast = prefersPast
        return try Day.parse(phrase: phrase, context: context)
    }
}
