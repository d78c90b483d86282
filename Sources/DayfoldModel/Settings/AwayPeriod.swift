/// Some days on which the user is away. Habits are paused, routines are skipped, and there is no time for work.
public struct AwayPeriod: Equatable, Sendable {
    /// The first to the last day away.
    public let days: ClosedRange<Day>
    /// What the days are for, such as "Lisbon".
    public let note: String?
    /// The habits and routines that go on, as the file names them: by name or alias, or by id or title.
    public let exceptions: [String]

    package init(_ days: ClosedRange<Day>, note: String? = nil, exceptions: [String] = []) {
        self.days = days
        self.note = note
        self.exceptions = exceptions
    }

    /// Returns whether the last day away is before `day`.
    public func isOver(on day: Day) -> Bool { days.upperBound < day }

    /// Returns whether the period leaves alone the habit or routine that has these names.
    package func hasException(among names: [String]) -> Bool {
        exceptions.contains { exception in names.contains { $0.folded == exception.folded } }
    }
}

extension Settings {
    /// Returns the period that contains a day, or nil if the user is not away. Of several, it is the one that ends last.
    package func awayPeriod(on day: Day) -> AwayPeriod? {
        awayPeriods.filter { $0.days.contains(day) }.max { $0.days.upperBound < $1.days.upperBound }
    }

    package func isAway(on day: Day) -> Bool { awayPeriods.contains { $0.days.contains(day) } }

    /// Returns the days away that apply to the habit or routine that has these names.
    package func awayDays(forNames names: [String]) -> [ClosedRange<Day>] {
        awayPeriods.filter { !$0.hasException(among: names) }.map(\.days)
    }
}
