import DayfoldModel
import DayfoldSupport

extension Reminder {
    /// Parses a time such as `13:45` or `2026-12-31T16:00`, or an offset such as `-15m`.
    package static func parse(_ text: String) throws(PlanError) -> Reminder {
        try ByteScanner.parseAll(text, as: "a reminder", example: "13:45 or -15m") { scanner throws(PlanError) in
            try scanner.takeReminder()
        }
    }

    /// Throws for a reminder on a particular date, which cannot serve all the days of a routine.
    package func requiringNoDate() throws(PlanError) -> Reminder {
        guard case .on = self else { return self }
        throw PlanError("a reminder that repeats cannot have a date", help: "write it like 13:45 or -15m")
    }
}

extension ByteScanner {
    /// Scans a time such as `13:45` or `2026-12-31T16:00`, or an offset such as `-15m`.
    package mutating func takeReminder() throws(PlanError) -> Reminder? {
        try attemptThrowing { scanner throws(PlanError) in
            if scanner.take("-") { return try scanner.takeMinutes().map(Reminder.before) }
            let dated = scanner.attempt { try? $0.takeDateTime(order: nil) }
            if let dated { return dated.zone == nil ? dated.time.map { .on(dated.date, at: $0) } : nil }
            return try scanner.takeTime().map(Reminder.at)
        }
    }
}
