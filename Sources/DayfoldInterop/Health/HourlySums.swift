import DayfoldModel

/// Sums values by hour and by source. A phone and a watch count the same steps, so each hour uses only its largest sum.
///
/// A record that lasts longer than an hour does not say when its steps were taken. The hours that it covers are
/// therefore compared as one.
struct HourlySums: Sendable {
    private struct Key: Hashable {
        let hour: Int32
        let source: UInt32
    }

    /// A record that claims to last longer than this counts at its start.
    private static let maxSpan = 2 * Seconds.day

    /// `seen` identifies the records in each sum. As a sorted array it takes four bytes a record, where a set takes
    /// twenty.
    private var sums: [Key: (sum: Double, seen: [UInt32])] = [:]
    /// The hours that a long record shares with the hour before.
    private var continuedHours: Set<Int32> = []

    /// Spreads a value evenly over its seconds, which count from the start of the plan's day 0. Records with the same
    /// start, source and hash count once.
    mutating func add(_ value: Double, during span: Range<Int>, source: UInt32, recordHash: UInt32) {
        let span = (1...Self.maxSpan).contains(span.count) ? span : span.lowerBound..<span.lowerBound + 1
        let intoHour = (span.lowerBound % Seconds.hour + Seconds.hour) % Seconds.hour
        for start in stride(from: span.lowerBound - intoHour, to: span.upperBound, by: Seconds.hour) {
            let key = Key(hour: Int32(clamping: start / Seconds.hour), source: source)
            let share = Double(span.clamped(to: start..<start + Seconds.hour).count) / Double(span.count)
            Self.add(
                value * share, recordID: UInt32(intoHour) << 20 | recordHash >> 12, to: &sums[key, default: (0, [])])
            let continuesDay = start > span.lowerBound && start % Seconds.day != 0
            if span.count > Seconds.hour, continuesDay { continuedHours.insert(key.hour) }
        }
    }

    private static func add(_ value: Double, recordID: UInt32, to hour: inout (sum: Double, seen: [UInt32])) {
        let index = hour.seen.lastIndex { $0 <= recordID }
        guard index.map({ hour.seen[$0] }) != recordID else { return }
        hour.seen.insert(recordID, at: index.map { $0 + 1 } ?? 0)
        hour.sum += value
    }

    var byDay: [Day: Double] {
        var periods: [Key: Double] = [:]
        for (key, hour) in sums.sorted(by: { $0.key.hour < $1.key.hour }) {
            var first = key.hour
            while continuedHours.contains(first) { first -= 1 }
            periods[Key(hour: first, source: key.source), default: 0] += hour.sum
        }
        let largest = Dictionary(periods.lazy.map { ($0.key.hour, $0.value) }, uniquingKeysWith: max)
        return Dictionary(
            largest.sorted { $0.key < $1.key }.map { (PlanDateTime(wallSeconds: Int($0) * Seconds.hour).date, $1) },
            uniquingKeysWith: +)
    }
}
