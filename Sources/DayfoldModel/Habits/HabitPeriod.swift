/// One calendar week or month of a habit that has a target of days or a total for that period.
public struct HabitPeriod: Sendable {
    /// Whether the period is a week or a month.
    public let unit: Schedule.Period
    /// The days of the period. If the kind of schedule changed during it, these are only the days with this kind.
    public let days: ClosedRange<Day>
    /// The terms that the period is judged by, which are those of its last day.
    public let terms: Habit.Terms
    /// The number of done days that the period needs. It shrinks if skips and pauses leave fewer days than that. If the
    /// terms apply to the total, it is 1, or 0 if no day is left.
    public let target: Int
    /// The sum of the period's amounts up to today, or nil if the period counts days instead.
    public fileprivate(set) var total: Amount?
    /// Whether any day is frozen, which protects the streak for the whole period.
    public let isFrozen: Bool
    /// The days that are not skipped, paused or archived.
    fileprivate let availableDays: [Day]
    /// The outcome of each available day, judged without the target.
    fileprivate let outcomes: [Day: DayOutcome]
    fileprivate let doneDays: [Day]
    fileprivate let today: Day
    /// Whether the total only has to stay within a maximum, which is not certain until the period is over.
    fileprivate var isLimit = false
    /// Whether the terms would be met if they were scaled to the days that count.
    fileprivate var isExcused = false
    /// The day on which the total first met the terms.
    fileprivate var totalMetOn: Day?

    /// The number of days done so far.
    public var doneCount: Int { doneDays.count }
    /// Whether the period includes today.
    public var isCurrent: Bool { days.contains(today) }
    /// Whether the target has been reached, or the total so far meets the terms.
    public var isMet: Bool { total.map(terms.isMet) ?? (doneCount >= target) }

    /// The last day that was missed or frozen. A total can fall short without one, and then any day will do.
    var dayToFreeze: Day? {
        days.last { outcomes[$0] == .missed || outcomes[$0] == .frozen } ?? (total == nil ? nil : availableDays.last)
    }

    private var outcomeIfUnmet: DayOutcome {
        if isExcused { return .excluded }
        return isFrozen ? .frozen : .missed
    }

    func completionPeriod(asOf lastDay: Day) -> CompletionPeriod {
        func period(_ outcome: DayOutcome, completedOn day: Day? = nil) -> CompletionPeriod {
            CompletionPeriod(days, unit: unit, outcome, completedOn: day ?? days.upperBound, asOf: lastDay)
        }
        guard target != 0 else { return period(.excluded) }
        guard isMet else { return period(outcomeIfUnmet) }
        if isLimit { return period(days.upperBound < lastDay ? .done : .excluded) }
        return period(.done, completedOn: total == nil ? doneDays[target - 1] : totalMetOn)
    }

    /// Returns how a day counts in the Day Score. Today is due until the target is met. A past day that was not done
    /// is a rest day, unless the target could no longer be met without it.
    func outcome(on day: Day) -> DayOutcome {
        let ownOutcome = outcomes[day] ?? .excluded
        guard ownOutcome == .missed || ownOutcome == .frozen else { return ownOutcome }
        if isMet { return .excluded }
        if day >= today { return isFrozen ? .frozen : .missed }
        guard total == nil else { return isLimit || day == availableDays.last ? outcomeIfUnmet : .excluded }
        let achievable = doneDays.count { $0 < day } + availableDays.count { $0 > day }
        return achievable < target ? outcomeIfUnmet : .excluded
    }
}

extension TrackedHabit {
    /// Returns the periods that have a target and overlap `range`, from `since` to today.
    package func periods(overlapping range: ClosedRange<Day>) -> [HabitPeriod] {
        var periods: [HabitPeriod] = []
        for day in range where day >= since && day <= today && periods.last?.days.contains(day) != true {
            if let period = period(containing: day) { periods.append(period) }
        }
        return periods.filter { $0.target > 0 }
    }

    /// Returns nil unless the habit has a weekly or monthly target or total on `day`.
    @inline(__always) package func period(containing day: Day) -> HabitPeriod? {
        hasPeriods ? makePeriod(containing: day) : nil
    }

    /// Returns the days of `period(containing:)`, without judging them.
    func periodDays(containing day: Day) -> ClosedRange<Day>? {
        let terms = habit.terms(on: day)
        guard let unit = terms.period else { return nil }
        func hasOtherKind(_ day: Day) -> Bool {
            let other = habit.terms(on: day)
            return other.period != unit || other.per != terms.per
        }
        let calendarDays = unit.days(containing: day, weekStarts: weekStarts)
        let first = (calendarDays.lowerBound...day).last(where: hasOtherKind).map { $0 + 1 } ?? calendarDays.lowerBound
        let last = (day...calendarDays.upperBound).first(where: hasOtherKind).map { $0 - 1 } ?? calendarDays.upperBound
        return first...last
    }

    private func makePeriod(containing day: Day) -> HabitPeriod? {
        guard let days = periodDays(containing: day), let unit = habit.terms(on: day).period else { return nil }
        let terms = habit.terms(on: days.upperBound)
        let isTotal = terms.per != nil
        let available = days.filter {
            (isTotal ? isScheduled(on: $0) : !habit.isPaused(on: $0) && !habit.isArchived(on: $0))
                && !log(on: $0).isSkipped
        }
        let outcomes = Dictionary(uniqueKeysWithValues: available.map { ($0, outcome(on: $0)) })
        var period = HabitPeriod(
            unit: unit, days: days, terms: terms,
            target: min(isTotal ? 1 : terms.schedule.frequency.times, available.count),
            isFrozen: isTotal ? available.contains { log(on: $0).isFrozen } : outcomes.values.contains(.frozen),
            availableDays: available, outcomes: outcomes,
            doneDays: available.filter { $0 <= today && outcomes[$0] == .done }, today: today)
        if isTotal {
            addUpTotal(of: &period)
        } else if habit.awayDays.contains(where: days.overlaps) {
            // A holiday must break no streak, so the target is scaled to the days at home and rounded down.
            period.isExcused = period.doneCount >= terms.schedule.frequency.times * available.count / days.count
        }
        return period
    }

    /// Every amount counts towards the total. Days off only decide whether a period that fails is excused.
    private func addUpTotal(of period: inout HabitPeriod) {
        let terms = period.terms
        var total = Amount.zero
        var totalOnAvailableDays = Amount.zero
        for day in period.days where day >= since && day <= today {
            let amount = log(on: day).total
            total = total + amount
            if period.outcomes[day] != nil { totalOnAvailableDays = totalOnAvailableDays + amount }
            if period.totalMetOn == nil, terms.isMet(by: total) { period.totalMetOn = day }
        }
        let usualDayCount = period.unit.days(containing: period.days.lowerBound, weekStarts: weekStarts)
            .count { terms.schedule.includes($0, since: since) }
        let minimum = terms.minimum?.thousandths ?? (terms.maximum == nil ? 1 : 0)
        period.total = total
        period.isLimit = habit.isLimit(terms)
        period.isExcused =
            total.thousandths * usualDayCount >= minimum * period.availableDays.count
            && !terms.isExceeded(by: totalOnAvailableDays)
    }
}
