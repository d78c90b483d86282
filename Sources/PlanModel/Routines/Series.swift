/// The occurrences that a routine's rules give, whatever has been written of them.
package final class Series: Sendable {
    private typealias Stretch = (days: ClosedRange<Day>, terms: Routine.Terms, start: Day)

    package let routine: Routine
    let settings: Settings
    private let stretches: [Stretch]

    /// `start` stands in for a missing `since`.
    init(_ routine: Routine, start: Day, settings: Settings) {
        self.routine = routine
        self.settings = settings
        var stretches: [Stretch] = []
        var (floor, left) = (Day.all.lowerBound, routine.count)
        for terms in routine.earlier + [routine.terms] {
            let start = terms.since ?? start
            let first = max(floor, start)
            var last = min(terms.until ?? Day.all.upperBound, routine.terms.until ?? Day.all.upperBound)
            floor = max(floor, last + 1)
            guard first <= last, left != 0, !terms.recurrence.isAfterDone else { continue }
            if let count = left {
                let days = Array(
                    terms.recurrence.days(in: first...last, from: start, weekStarts: settings.weekStarts).prefix(count))
                left = count - days.count
                if left == 0 { last = days.last ?? last }
            }
            stretches += routine.unexcepted(first...last).map { ($0, terms, start) }
        }
        self.stretches = stretches
    }

    /// Those on the user's `days`, worked out only as they are asked for.
    package func occurrences(in days: ClosedRange<Day>, backward: Bool = false) -> some Sequence<Occurrence> {
        // Zones are up to 26 hours apart.
        let margin = routine.localize == nil ? 0 : 2
        let dates = days.lowerBound - margin...days.upperBound + margin
        return (backward ? stretches.reversed() : stretches).lazy.filter { $0.days.overlaps(dates) }
            .flatMap { [settings] stretch in
                stretch.terms.recurrence.days(
                    in: dates.clamped(to: stretch.days), from: stretch.start, weekStarts: settings.weekStarts,
                    backward: backward)
            }
            .map(occurrence(dated:)).filter { days.contains($0.day) }
    }

    /// The rule need not have that date.
    func occurrence(dated date: Day) -> Occurrence {
        let window = (routine.earlier.first { $0.until ?? date >= date } ?? routine.terms).window
        guard let window, let localize = routine.localize else {
            return Occurrence(series: self, date: date, day: date, window: window)
        }
        let start = localize(Moment(date, window.start))
        let end = window.end.map { localize(Moment($0 <= window.start ? date + 1 : date, $0)) }
        return Occurrence(
            series: self, date: date, day: start.day(startingAt: settings.dayStarts),
            window: Window(start: start.time ?? window.start, end: end?.time))
    }

    /// Nil unless the rule has that date.
    func scheduled(dated date: Day) -> Occurrence? {
        let day = occurrence(dated: date).day
        return occurrences(in: day...day).first { $0.date == date }
    }

    /// The first one on or after a day.
    package func first(from day: Day) -> Occurrence? {
        occurrences(in: day...max(day, Day.all.upperBound)).first { _ in true }
    }
}
