/// A task's priority, written like `!high`.
public enum Priority: String, CaseIterable, Sendable, Keyword {
    case high, medium, low

    package static let noun = "priority"

    /// A sort key that runs from 0 for high to 2 for low.
    package var sortOrder: Int { Self.allCases.firstIndex(of: self) ?? 0 }
}

/// The value of `carry:`, which keeps an open task in its slot past midnight, and so out of the Backlog.
public enum Carry: String, CaseIterable, Sendable, Keyword {
    /// The task is sticky: it shows today, however old its line is.
    case always
    /// The task is carried to the next day only.
    case once

    package static let noun = "way to carry a task"
    package static let synonyms: [String: Carry] = ["sticky": .always]
}

/// The value of `energy:`, which says how demanding a task is.
public enum Energy: String, CaseIterable, Sendable, Keyword {
    case high, low

    package static let noun = "level of energy"
}

/// The value of `wait:`, which keeps a task out of the way.
@nonexhaustive public enum Wait: Hashable, Sendable, CustomStringConvertible {
    /// The task comes back on this day.
    case until(Day)
    /// The task waits indefinitely.
    case someday

    /// The value as files have it: `2027-01-10` or `someday`.
    public var description: String {
        if case .until(let day) = self { day.description } else { "someday" }
    }

    /// Returns whether the wait has ended by `today`.
    package func isOver(on today: Day) -> Bool {
        if case .until(let day) = self { day <= today } else { false }
    }
}

/// The value of `remind:`, which says when to remind the user of a task or an event.
@nonexhaustive public enum Reminder: Hashable, Sendable, CustomStringConvertible {
    /// A fixed time of day.
    case at(ClockTime)
    /// A number of minutes before the start, or before the deadline of a task that has no start.
    case before(Amount)
    /// A time on a particular date.
    case on(Day, at: ClockTime)

    /// The value as files have it: `13:45`, `-15m` or `2026-12-31T16:00`.
    public var description: String {
        switch self {
        case .at(let time): time.description
        case .on(let date, let time): PlanDateTime(date, time).description
        case .before(let minutes): "-" + minutes.formattedDuration
        }
    }
}
