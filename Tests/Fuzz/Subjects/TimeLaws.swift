import Exchange
import PlanModel
import Platform
import TestSupport

enum TimeLaws {
    private static let locality = Locality(
        zone: clock(named: "Europe/Berlin") ?? ZoneClock { _ in 0 }, zoneNamed: { clock(named: $0) },
        now: Moment(day("2026-12-25")).wall, settings: Settings(), dateOrder: nil)

    private static func clock(named name: String) -> ZoneClock? {
        Zone(named: name).map { zone in ZoneClock { zone.offset(at: $0) } }
    }

    static func checkCalendar(_ input: [UInt8]) throws -> Bool {
        let calendar = CalendarSet([("a.ics", input)], in: locality)
        let edges = [0: Day.all.lowerBound, 1: Day.all.upperBound]
        let day = edges[input.count % 6] ?? day("2026-12-22")
        let week = calendar.events(in: day.week(startingOn: .monday).clamped(to: Day.all))
        try require(
            Set(calendar.events(in: day...day).map(\.id)) == Set(week.filter { $0.days.contains(day) }.map(\.id)),
            "a day has the same events alone as in its week")
        return calendar.problems.isEmpty
    }

    static func checkZone(_ input: [UInt8]) throws -> Bool {
        guard let zone = Zone(file: input) else { return false }
        for day in [Day.all.lowerBound, day("1970-01-01"), day("2026-03-29"), day("2040-07-01"), Day.all.upperBound] {
            let wall = Moment(day, ClockTime(hour: 2)).wall
            // A rule's offset has up to 167 hours, and its summer one more.
            try require(abs(zone.instant(atWall: wall) - wall) < 169 * 3600, "a zone is within about a week of UTC")
        }
        return true
    }
}
