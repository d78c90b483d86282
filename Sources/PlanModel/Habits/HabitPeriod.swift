/// One calendar week or month of a habit with a weekly or monthly target.
package struct HabitPeriod: Sendable {
    package let unit: Schedule.Period
    /// Where the kind of schedule changed within the week or month, only the part that has this one.
    package let days: ClosedRange<Day>
    /// It shrinks to the days that skips and pauses leave.
    package let target: Int
    fileprivate let available: [Day]
    fileprivate let outcomes: [Day: DayOutcome]
    fileprivate let doneDays: [Day]
    fileprivate let today: Day

    package var done: Int { doneDays.count }
    package var isCurrent: Bool { days.contains(today) }
    package var isMet: Bool { done >= target }

    /// One frozen day bridges the period.
    package var isFrozen: Bool { outcomes.values.contains(.frozen) }

    private var shortfall: DayOutcome { isFrozen ? .frozen : .missed }

    func stretch(asOf last: Day) -> Stretch {
        let outcome = target == 0 ? .leftOut : isMet ? .done : shortfall
        let reached = outcome == .done ? doneDays[target - 1] : days.upperBound
        return Stretch(days, outcome, reached: reached, asOf: last)
    }

    /// Today is asked for until the target is met. A past day off was a rest, unless the target needed it.
    func outcome(on day: Day) -> DayOutcome {
        guard let own = outcomes[day], own == .missed || own == .frozen else { return outcomes[day] ?? .leftOut }
        let isNeeded = day >= today ? !isMet : doneDays.count { $0 < day } + available.count { $0 > day } < target
        return isNeeded ? shortfall : .leftOut
    }
}

extension HabitRecord {
    /// The periods that have a target and share a day with `range`, from `since` to today.
    package func periods(touching range: ClosedRange<Day>) -> [HabitPeriod] {
        var periods: [HabitPeriod] = []
        for day in range where day >= since && day <= today && periods.last?.days.contains(day) != true {
            if let period = period(around: day) { periods.append(period) }
        }
        return periods.filter { $0.target > 0 }
    }

    /// Nil unless the habit has a weekly or monthly target on `day`.
    @inline(__always) package func period(around day: Day) -> HabitPeriod? {
        hasPeriods ? findPeriod(around: day) : nil
    }

    private func findPeriod(around day: Day) -> HabitPeriod? {
        guard let unit = habit.terms(on: day).schedule.period else { return nil }
        func differs(_ day: Day) -> Bool { habit.terms(on: day).schedule.period != unit }
        let whole = unit.days(around: day, weekStarts: weekStarts)
        let first = (whole.lowerBound...day).last(where: differs).map { $0 + 1 } ?? whole.lowerBound
        let last = (day...whole.upperBound).first(where: differs).map { $0 - 1 } ?? whole.upperBound
        guard case .times(let times, _) = habit.terms(on: last).schedule else { return nil }

        let available = (first...last).filter {
            !habit.isPaused(on: $0) && !habit.isArchived(on: $0) && !log(on: $0).isSkipped
        }
        let outcomes = Dictionary(uniqueKeysWithValues: available.map { ($0, outcome(on: $0)) })
        return HabitPeriod(
            unit: unit, days: first...last, target: min(times, available.count), available: available,
            outcomes: outcomes, doneDays: available.filter { $0 <= today && outcomes[$0] == .done }, today: today)
    }
}
