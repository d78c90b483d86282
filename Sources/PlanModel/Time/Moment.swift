/// A date, perhaps with a time. It is local unless it names a zone.
package struct Moment: Hashable, Comparable, Sendable, CustomStringConvertible {
    package enum ZoneName: Hashable, Sendable, CustomStringConvertible {
        case named(String)
        /// Seconds east of UTC.
        case offset(Int)

        package var description: String {
            switch self {
            case .named(let name): "[\(name)]"
            case .offset(0): "Z"
            case .offset(let seconds): "\(seconds < 0 ? "-" : "+")\(ClockTime(seconds: abs(seconds)))"
            }
        }
    }

    package let date: Day
    package let time: ClockTime?
    package let zone: ZoneName?

    package init(_ date: Day, _ time: ClockTime? = nil, zone: ZoneName? = nil) {
        self.date = date
        self.time = time
        self.zone = zone
    }

    package init(wall: Int) {
        let time = ClockTime(seconds: wall)
        self.init(Day(number: (wall - time.seconds) / 86400), time)
    }

    /// Seconds since 1970, as if the wall clock were in UTC.
    package var wall: Int { date.number * 86400 + (time?.seconds ?? 0) }

    /// The plan's day, which before `dayStarts` is still the date before.
    package func day(startingAt dayStarts: ClockTime) -> Day {
        time.map { $0 < dayStarts } == true ? date - 1 : date
    }

    /// The moment at `time` during one of the plan's days.
    package init(at time: ClockTime, during day: Day, startingAt dayStarts: ClockTime) {
        self.init(time < dayStarts ? day + 1 : day, time)
    }

    /// This moment, or the second after `earlier` if the clock has not passed that.
    package func after(_ earlier: Moment?) -> Moment {
        guard let earlier, earlier >= self else { return self }
        return Moment(wall: earlier.wall + 1)
    }

    package var description: String {
        (time.map { "\(date)T\($0)" } ?? date.description) + (zone?.description ?? "")
    }

    /// By the wall clock, whatever the zones.
    package static func < (left: Moment, right: Moment) -> Bool { left.wall < right.wall }
}
