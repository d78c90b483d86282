/// Strength is an exponential moving average of how completely a habit was kept, as in Loop Habit Tracker.
extension TrackedHabit {
    /// Returns the strength on `day`, from 0 to 1. Computing it takes time proportional to the habit's age.
    package func strength(on day: Day) -> Double { strengths(through: day).last ?? initialStrength }

    /// Returns the strength on each of these days that lies between `firstCountedDay` and today.
    package func strengths(in days: ClosedRange<Day>) -> [ChartPoint] {
        strengths(through: days.upperBound).enumerated().dropFirst(
            max(0, firstCountedDay.distance(to: days.lowerBound))
        )
        .map { ChartPoint(day: firstCountedDay + $0, value: $1) }
    }

    private var initialStrength: Double {
        habit.terms(on: firstCountedDay).maximum != nil && habit.type != .measurement ? 1 : 0
    }

    private func strengths(through lastDay: Day) -> [Double] {
        guard firstCountedDay <= min(lastDay, today) else { return [] }
        var strength = initialStrength
        var rule = StrengthRule(habit.terms(on: firstCountedDay), type: habit.type)
        var amounts = RunningSum()
        var doneDays = RunningSum()
        return (firstCountedDay...min(lastDay, today)).map { day in
            let log = log(on: day)
            guard !log.isSkipped, !habit.isPaused(on: day), !habit.isArchived(on: day) else { return strength }
            let terms = habit.terms(on: day)
            if terms != rule.terms { rule = StrengthRule(terms, type: habit.type) }
            // A daily maximum says nothing about the days on which the habit is not due.
            let isExempt = terms.maximum != nil && terms.per == nil && !isScheduled(on: day)
            amounts.append(isExempt ? 0 : Double(log.total.thousandths))
            doneDays.append(log.isLogged && isDone(on: day) ? 1 : 0)
            let completion = rule.completion(amounts: amounts, doneDays: doneDays)
            strength = strength * rule.multiplier + completion * (1 - rule.multiplier)
            return strength
        }
    }
}

/// What one set of terms means for strength.
private struct StrengthRule {
    let terms: Habit.Terms
    /// The share of the previous day's strength that a day keeps.
    let multiplier: Double
    /// The length of the window in days.
    private let window: Int
    /// How many times the window holds the minimum or the maximum.
    private let repetitions: Double
    /// Whether amounts count. Otherwise each done day counts as one repetition.
    private let usesAmounts: Bool

    /// A daily habit loses half of its strength in this many days.
    private static let halfLife = 13.0

    init(_ terms: Habit.Terms, type: HabitType) {
        self.terms = terms
        let (times, days) = (terms.per.map { Schedule.times(1, per: $0) } ?? terms.schedule).frequency
        multiplier = Self.half(toThe: (Double(times) / Double(days)).squareRoot() / Self.halfLife)
        // A doubled window forgives a habit that is done on different days of each week.
        let scale = (type == .yesNo || type == .measurement) && times < days ? 2 : 1
        window = days * scale
        repetitions = Double(times * scale)
        usesAmounts = type != .measurement && (terms.maximum != nil || (terms.minimum ?? .zero) > .zero)
    }

    /// Returns how completely the latest window met the terms, from 0 to 1. Amounts are in thousandths.
    func completion(amounts: RunningSum, doneDays: RunningSum) -> Double {
        guard usesAmounts else { return min(1, doneDays.sum(ofLast: window) / repetitions) }
        let total = amounts.sum(ofLast: window)
        let minimum = Double(terms.minimum?.thousandths ?? 0) * repetitions
        if total < minimum { return total / minimum }
        guard let maximum = terms.maximum.map({ Double($0.thousandths) * repetitions }), total > maximum else {
            return 1
        }
        return maximum == 0 ? 0 : max(0, 1 - (total - maximum) / maximum)
    }

    /// Returns 0.5^exponent for an exponent up to 1. The standard library lacks `pow`, so this sums the series of e^x.
    private static func half(toThe exponent: Double) -> Double {
        let x = -0.693_147_180_559_945_3 * exponent
        return (1...18).reversed().reduce(1) { 1 + $0 * x / Double($1) }
    }
}
