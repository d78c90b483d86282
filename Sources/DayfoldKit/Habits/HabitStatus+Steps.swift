import DayfoldModel

/// The amounts that a single tap logs.
extension HabitStatus {
    private static let countSteps = [1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10000, 25000, 50000]
    private static let minuteSteps = [1, 2, 5, 10, 15, 30, 60, 120]

    /// What is left of the day's minimum. It is nil where an entry without an amount does the right thing.
    package var missingAmount: Amount? {
        guard !takesYesOrNo, habit.type != .measurement, terms.per == nil, log.total > .zero else { return nil }
        let missing = Amount(thousandths: terms.defaultAmount.thousandths - log.total.thousandths)
        return missing > .zero ? missing : nil
    }

    /// Whether one entry can finish the habit for the day, which it cannot for a limit, a reading or a longer total.
    package var canBeTicked: Bool { habit.type != .measurement && terms.maximum == nil && terms.per == nil }

    /// Up to three round amounts that suit the size of the target, smallest first. The smallest takes at most ten taps to
    /// reach it. There are none for a habit that takes no amounts to add.
    package var steps: [Amount] {
        guard !takesYesOrNo, habit.type != .measurement else { return [] }
        guard let target = (terms.minimum ?? terms.goal ?? terms.maximum)?.rounded, habit.type != .yesNo else {
            return (habit.type == .time ? [5, 15, 30] : habit.type == .count ? [1, 5, 10] : [1]).map { Amount($0) }
        }
        let series = habit.type == .time ? Self.minuteSteps : Self.countSteps
        let tapsAtMost = habit.type == .time ? 6 : 10
        let first = series.firstIndex { $0 * tapsAtMost >= target } ?? series.count - 1
        return series[first...].prefix(3).filter { $0 == series[first] || $0 <= target }.map { Amount($0) }
    }
}

extension HabitStatus {
    /// Whether a checkbox suits the habit now: it takes a yes or a no, or one tick would complete its day.
    package var offersTick: Bool { takesYesOrNo || (canBeTicked && !isDone) }

    /// Whether that checkbox is ticked. A habit with a maximum can be done with nothing logged, and is not ticked then.
    package var isTicked: Bool { isDone && log.total > .zero }
}
