/// A time on the wall clock.
package struct ClockTime: Hashable, Comparable, Sendable, CustomStringConvertible {
    /// Since midnight.
    package let seconds: Int

    package static let midnight = ClockTime(seconds: 0)

    /// Wraps around midnight.
    package init(seconds: Int) {
        self.seconds = (seconds % 86400 + 86400) % 86400
    }

    package init(hour: Int, minute: Int = 0) {
        self.init(seconds: hour * 3600 + minute * 60)
    }

    package var wholeMinute: ClockTime { ClockTime(seconds: seconds - seconds % 60) }
    package var withSeconds: String { "\(withoutSeconds):\((seconds % 60).padded(to: 2))" }
    package var withoutSeconds: String { "\((seconds / 3600).padded(to: 2)):\((seconds / 60 % 60).padded(to: 2))" }
    package var description: String { seconds % 60 == 0 ? withoutSeconds : withSeconds }

    /// How long after `start` this time next comes.
    package func seconds(after start: ClockTime) -> Int { ClockTime(seconds: seconds - start.seconds).seconds }

    package static func < (left: ClockTime, right: ClockTime) -> Bool { left.seconds < right.seconds }
}

/// A time, or a window. An end before its start falls on the next date.
package struct Window: Hashable, Sendable, CustomStringConvertible {
    package let start: ClockTime
    package let end: ClockTime?

    package init(start: ClockTime, end: ClockTime? = nil) {
        self.start = start
        self.end = end
    }

    package var description: String { end.map { "\(start)-\($0)" } ?? start.description }
}
