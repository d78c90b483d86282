import DayfoldModel
import DayfoldSupport

extension RelativeDeadline {
    /// Parses `17:00`, `same day`, `next day`, `9 days later at 17:00`, or `+9d`.
    package static func parse(_ text: String) throws(PlanError) -> RelativeDeadline {
        try ByteScanner.parseAll(text, as: "a routine's deadline", example: "17:00, same day or 3 days later at 17:00")
        { scanner throws(PlanError) in
            guard let days = scanner.attempt({ $0.takeDaysLater() }) else {
                return try scanner.takeTime().flatMap { RelativeDeadline(daysLater: 0, time: $0) }
            }
            scanner.accept("at")
            scanner.skipSpaces()
            return RelativeDeadline(daysLater: days, time: try scanner.takeTime())
        }
    }
}

extension ByteScanner {
    fileprivate mutating func takeDaysLater() -> Int? {
        if accept("same day", "the same day") { return 0 }
        if accept("next day", "the next day") { return 1 }
        take("+")
        guard let (count, unit) = takeInterval(), unit == .day || unit == .week else { return nil }
        accept("later")
        return unit == .week ? 7 * count : count
    }
}
