package struct Countdown: Equatable, Sendable {
    package var title: String
    package var date: Day
    package var icon = Icon.star
    package var color = Color.blue
    package var isYearly = false

    package init(title: String, date: Day) {
        self.title = title
        self.date = date
    }

    /// The date that it counts to. A yearly 29 February falls on the 28th in other years.
    package func target(on today: Day) -> Day {
        guard isYearly, date < today else { return date }
        let years = today.parts.year - date.parts.year
        return [years, years + 1].compactMap { date.adding(months: $0 * 12) }.first { $0 >= today } ?? date
    }

    /// The value of `repeat`.
    package static func readYearly(_ text: String) throws(Refusal) -> Bool {
        if ["yearly", "everyyear", "annually", "annual"].contains(text.bare) { return true }
        if ["never", "no", "none"].contains(text.bare) { return false }
        throw Refusal("a countdown cannot repeat \(text.quoted)", help: "write \"yearly\", or leave it out")
    }
}

/// A countdown as it stands on a date.
package struct CountdownRow: Equatable, Sendable {
    package let countdown: Countdown
    package let date: Day
    /// Negative in the past.
    package let days: Int

    package init(_ countdown: Countdown, on today: Day) {
        self.countdown = countdown
        date = countdown.target(on: today)
        days = today.distance(to: date)
    }

    package var pill: String { days == 0 ? "Today" : String(days) }
    package var pillColor: Color { days < 0 ? .gray : countdown.color }
}

/// The two lists, each nearest first. Equal dates keep the order of creation.
package struct CountdownLists: Equatable, Sendable {
    package let upcoming: [CountdownRow]
    package let past: [CountdownRow]

    package init(_ countdowns: [Countdown], on today: Day) {
        let rows = countdowns.map { CountdownRow($0, on: today) }.sorted { abs($0.days) < abs($1.days) }
        upcoming = rows.filter { $0.days >= 0 }
        past = rows.filter { $0.days < 0 }
    }
}
