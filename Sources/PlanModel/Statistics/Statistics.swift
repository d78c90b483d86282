/// The six figures of a track.
package struct Statistics: Sendable {
    package let streak: Int
    package private(set) var bestStreak = 0
    package let doneDays: Int
    package private(set) var comebacks = 0
    /// From 0 to 1: how quickly comebacks came, with recent ones weighing most. Nil without a comeback.
    package private(set) var resilience: Double?
    /// The mean number of misses before a comeback. Nil without a comeback.
    package private(set) var daysToReturn: Double?

    package init(_ track: Track) {
        streak = Stretch.streak(latestFirst: track.stretches.reversed())
        doneDays = track.doneDays.count
        var returns: [(day: Day, missed: Int)] = []
        var (run, missed) = (0, 0)
        for stretch in track.stretches {
            switch stretch.outcome {
            case .leftOut: break
            case .frozen: missed += 1
            case .missed: (run, missed) = (0, missed + 1)
            case .done:
                if missed > 0 { returns.append((stretch.reached, missed)) }
                (run, missed) = (run + 1, 0)
                bestStreak = max(bestStreak, run)
            }
        }
        guard let latest = returns.last?.day else { return }
        comebacks = returns.count
        daysToReturn = Double(returns.reduce(0) { $0 + $1.missed }) / Double(comebacks)
        // Ages from the latest comeback give the same mean as ages from today, and their weights cannot all vanish.
        let weights = returns.map { Self.weight(age: $0.day.distance(to: latest)) }
        resilience = zip(returns, weights).reduce(0) { $0 + 2 / Double($1.0.missed + 1) * $1.1 } / weights.reduce(0, +)
    }

    /// 0.5^(age/30).
    private static func weight(age: Int) -> Double {
        let thirtiethRootOfHalf = 0.977_159_968_434_245_9
        let (halvings, rest) = age.quotientAndRemainder(dividingBy: 30)
        let fraction = repeatElement(thirtiethRootOfHalf, count: rest).reduce(1, *)
        return Double(sign: .plus, exponent: -halvings, significand: fraction)
    }
}
