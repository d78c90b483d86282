/// How many were done of those that were due.
package struct Rate: Equatable, Sendable {
    package let done: Int
    package let total: Int

    package init(done: Int, total: Int) {
        self.done = done
        self.total = total
    }

    /// From 0 to 1. Nil if nothing was due.
    package var fraction: Double? { total == 0 ? nil : Double(done) / Double(total) }

    package var words: String { "\(done) of \(total)" }

    /// Rounded down, so that only all is 100.
    package var percent: Int? { total == 0 ? nil : done * 100 / total }
}

/// A rate beside that of the period before.
package struct Trend: Sendable {
    package enum Direction: String, Sendable {
        case up, down, steady
    }

    package let span: DaySpan
    package let rate: Rate
    package let previous: Rate

    package init(_ span: DaySpan, rate: (ClosedRange<Day>) -> Rate) {
        self.span = span
        self.rate = rate(span.days)
        previous = rate(span.before)
    }

    /// Over the last 7, 30 and 90 days.
    package static func recent(today: Day, rate: (ClosedRange<Day>) -> Rate) -> [Trend] {
        [7, 30, 90].map { Trend(DaySpan(last: $0, upTo: today), rate: rate) }
    }

    /// By whole percentages, as they are shown. Nil unless both periods have a rate.
    package var direction: Direction? {
        guard let now = rate.percent, let before = previous.percent else { return nil }
        return now > before ? .up : now < before ? .down : .steady
    }

    /// `↑ from 71%`, `steady`, or nothing.
    package var words: String {
        guard let direction, let before = previous.percent else { return "" }
        return direction == .steady ? "steady" : "\(direction == .up ? "↑" : "↓") from \(before)%"
    }
}
