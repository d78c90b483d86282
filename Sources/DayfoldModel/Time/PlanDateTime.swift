/// A date with an optional time and an optional time zone, such as a deadline or a timestamp.
public struct PlanDateTime: Hashable, Comparable, Sendable, CustomStringConvertible {
    /// A time zone as a file gives it.
    public enum ZoneName: Hashable, Sendable, CustomStringConvertible {
        /// A zone of the IANA database, such as `Europe/Berlin`.
        case named(String)
        /// A fixed offset, in seconds east of UTC.
        case offset(Int)

        /// The zone formatted like `[Europe/Berlin]`, `Z` or `+01:00`.
        public var description: String {
            switch self {
            case .named(let name): "[\(name)]"
            case .offset(0): "Z"
            case .offset(let seconds): "\(seconds < 0 ? "-" : "+")\(ClockTime(seconds: abs(seconds)))"
            }
        }
    }

    // A task has nine of these values, so they are stored compactly. The zone is on the heap because few have one.
    private let daysSinceEpoch: Int32
    /// This is -1 for a date alone.
    private let seconds: Int32
    private let zoneBox: Indirect<ZoneName>?

    /// The calendar date. See `planDay(dayStarts:)` for the day of the plan that it belongs to.
    public var date: Day { Day(daysSinceEpoch: Int(daysSinceEpoch)) }
    /// The time of day, or nil for a date alone.
    public var time: ClockTime? { seconds < 0 ? nil : ClockTime(seconds: Int(seconds)) }
    /// The time zone, or nil for the local wall clock.
    public var zone: ZoneName? { zoneBox?.wrappedValue }

    /// Creates a date with an optional time and zone.
    public init(_ date: Day, _ time: ClockTime? = nil, zone: ZoneName? = nil) {
        daysSinceEpoch = Int32(clamping: date.daysSinceEpoch)
        seconds = Int32(time?.seconds ?? -1)
        zoneBox = zone.map(Indirect.init)
    }

    /// Creates the local date and time that has the given `wallSeconds`.
    package init(wallSeconds: Int) {
        let time = ClockTime(seconds: wallSeconds)
        self.init(Day(daysSinceEpoch: (wallSeconds - time.seconds) / ClockTime.secondsPerDay), time)
    }

    /// Creates the date and time at which the clock shows `time` during a day of the plan.
    /// A time before `dayStarts` falls on the next date.
    package init(at time: ClockTime, during day: Day, dayStarts: ClockTime) {
        self.init(time < dayStarts ? day + 1 : day, time)
    }

    /// The number of seconds since 1970, as if the wall clock were in UTC. A date alone counts as its midnight.
    package var wallSeconds: Int { date.daysSinceEpoch * ClockTime.secondsPerDay + (time?.seconds ?? 0) }

    /// Returns the day of the plan that this value belongs to. A time before `dayStarts` belongs to the previous day.
    package func planDay(dayStarts: ClockTime) -> Day {
        if let time, time < dayStarts { date - 1 } else { date }
    }

    /// Returns this value if it is later than `earlier`, and otherwise one second after `earlier`.
    /// This keeps a series of timestamps increasing even if the clock stands still or goes back.
    package func madeLater(than earlier: PlanDateTime?) -> PlanDateTime {
        guard let earlier, earlier >= self else { return self }
        return PlanDateTime(wallSeconds: earlier.wallSeconds + 1)
    }

    /// The value formatted like `2026-12-31`, `2026-12-31T17:00` or `2026-12-31T17:00[Europe/Berlin]`.
    public var description: String {
        (time.map { "\(date)T\($0)" } ?? date.description) + (zone?.description ?? "")
    }

    /// Compares two values by the wall clock, ignoring their time zones.
    public static func < (left: PlanDateTime, right: PlanDateTime) -> Bool { left.wallSeconds < right.wallSeconds }
}
