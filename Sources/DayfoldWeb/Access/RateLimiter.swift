import Synchronization

/// Slows down the guessing of a secret. After a few wrong tries, each further one doubles the wait before the next.
final class RateLimiter: Sendable {
    private static let freeTries = 5
    private static let firstWaitSeconds = 30
    private static let longestWaitSeconds = 15 * 60
    /// Failures are forgotten after this long without another.
    private static let memorySeconds = 24 * 3600
    private static let maxKeys = 10_000

    private let failures = Mutex<[String: (count: Int, last: Int)]>([:])

    /// Runs `attempt` unless the key has to wait, in which case this returns the seconds that are left.
    /// The lock is held meanwhile, so that guesses cannot get past the count by coming all at once.
    func attempt<Value: Sendable>(for key: String, at now: Int, _ attempt: () -> Value?) -> (value: Value?, wait: Int) {
        failures.withLock { failures in
            let (count, last) = failures[key].flatMap { abs(now - $0.last) < Self.memorySeconds ? $0 : nil } ?? (0, now)
            if count >= Self.freeTries {
                let wait = min(Self.firstWaitSeconds << min(count - Self.freeTries, 10), Self.longestWaitSeconds)
                if (last..<last + wait).contains(now) { return (nil, last + wait - now) }
            }
            let value = attempt()
            if value == nil, failures.count >= Self.maxKeys,
                let oldest = failures.min(by: { $0.value.last < $1.value.last })
            {
                failures[oldest.key] = nil
            }
            failures[key] = value == nil ? (count + 1, now) : nil
            return (value, 0)
        }
    }
}
