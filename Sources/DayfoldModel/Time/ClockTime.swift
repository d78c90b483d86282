/// A time of day on the wall clock, with no date or time zone.
public struct ClockTime: Hashable, Comparable, Sendable, CustomStringConvertible {
    /// The number of seconds since midnight, from 0 to 86,399.
    public let seconds: Int

    /// The time 00:00.
    public static let midnight = ClockTime(seconds: 0)

    static let secondsPerHour = 3600
    package static let secondsPerDay = 86400

    /// Creates the time that is a number of seconds after midnight. A value outside one day wraps around.
    public init(seconds: Int) {
        self.seconds = (seconds % Self.secondsPerDay + Self.secondsPerDay) % Self.secondsPerDay
    }

    /// Creates a time on the 24-hour clock. A value outside one day wraps around.
    public init(hour: Int, minute: Int = 0) {
        self.init(seconds: hour % 24 * Self.secondsPerHour + minute % (24 * 60) * 60)
    }

    /// This time with its seconds dropped.
    package var roundedDownToMinute: ClockTime { ClockTime(seconds: seconds - seconds % 60) }

    /// The time formatted like `09:05:00`.
    package var formattedWithSeconds: String { "\(formattedWithoutSeconds):\((seconds % 60).padded(to: 2))" }

    /// The time formatted like `09:05`.
    package var formattedWithoutSeconds: String {
        String(digitsOf: seconds / Self.secondsPerHour * 100 + seconds / 60 % 60, in: "00:00")
    }

    /// The time formatted like `09:05`, or like `09:05:30` if its seconds are not zero.
    public var description: String { seconds % 60 == 0 ? formattedWithoutSeconds : formattedWithSeconds }

    /// Returns the number of seconds from `start` until the clock next shows this time, or 0 if the two are equal.
    package func seconds(after start: ClockTime) -> Int { ClockTime(seconds: seconds - start.seconds).seconds }

    /// Returns whether the first time is earlier in the day.
    public static func < (left: ClockTime, right: ClockTime) -> Bool { left.seconds < right.seconds }
}
