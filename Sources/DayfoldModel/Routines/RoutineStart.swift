/// Works out where a routine starts, from its rule and the dates of one open instance.
///
/// Quick add and all importers use this, so that a repeating task means the same wherever it comes from.
package struct RoutineStart: Sendable {
    /// The date of an instance that its rule describes. The other date keeps its distance from that one.
    package enum Anchor: Sendable {
        case start, deadline
    }

    /// The rule for the days on which the occurrences start.
    package private(set) var recurrence: Recurrence
    /// The day of the first occurrence.
    package private(set) var since: Day
    package private(set) var deadline: RelativeDeadline?
    /// Whether the instance is not on one of the rule's days, as after it was postponed. It then needs a task of its
    /// own, and the routine starts after it.
    package private(set) var leavesOutInstance = false
    /// The date that the routine cannot repeat, if there is one.
    package private(set) var lostDate: Anchor?

    package init(
        rule: Recurrence, start: Day?, deadline due: PlanDateTime?, anchor: Anchor, today: Day, settings: Settings
    ) {
        let weekStarts = settings.weekStarts
        let dueDay = due?.planDay(dayStarts: settings.dayStarts)
        recurrence = rule
        guard let anchorDay = anchor == .start ? start ?? dueDay : dueDay ?? start else {
            since = rule.firstDay(onOrAfter: today, weekStarts: weekStarts)
            return
        }
        since = anchorDay
        if !rule.isAfterDone {
            let days = rule.days(
                in: anchorDay...max(anchorDay, Day.all.upperBound), from: anchorDay, weekStarts: weekStarts)
            since = days.first { _ in true } ?? anchorDay
            leavesOutInstance = since != anchorDay
        }
        guard let due, let dueDay else { return }
        deadline = RelativeDeadline(daysLater: (start ?? dueDay).distance(to: dueDay), time: due.time)
        if anchor == .start {
            lostDate = deadline == nil ? .deadline : nil
        } else if let lead = deadline?.daysLater, let earlier = rule.advanced(by: lead, from: since, weekStarts) {
            recurrence = earlier
            since = since - lead
        } else {
            deadline = RelativeDeadline(daysLater: 0, time: due.time)
            lostDate = .start
        }
    }
}

extension Recurrence {
    /// Two rules that agree for this many days agree for good, because weekdays and leap years then repeat.
    private static let daysCompared = 28 * 366

    /// Returns the rule whose days are each `lead` days before those of this rule, or nil if there is no such rule.
    fileprivate func advanced(by lead: Int, from start: Day, _ weekStarts: Weekday) -> Recurrence? {
        guard lead > 0 else { return self }
        guard Day.all.contains(start - lead), Day.all.contains(start) else { return nil }
        if isAfterDone {
            guard let length = [TimeUnit.day: interval, .week: 7 * interval][unit], length > lead else { return nil }
            return Self.validIntervals.contains(length - lead)
                ? Recurrence(every: length - lead, .day, isAfterDone: true) : nil
        }
        var candidate = namingDays(of: start)
        candidate.weekdays = Set(weekdays.map { (start + start.weekday.days(until: $0) - lead).weekday })
        if unit == .day || (unit == .week && (interval == 1 || weekdays.count <= 1)) { return candidate }
        candidate.monthDays = candidate.monthDays.compactMap { $0.advanced(by: lead)?.day }
        candidate.yearDays = candidate.yearDays.compactMap { pick in
            guard let (day, isInPreviousMonth) = pick.day.advanced(by: lead) else { return nil }
            return YearDay(month: isInPreviousMonth ? (pick.month + 10) % 12 + 1 : pick.month, day: day)
        }
        let last = min(start + Self.daysCompared, Day.all.upperBound)
        let expected = days(in: start...last, from: start, weekStarts: weekStarts).map { $0 - lead }
        let actual = candidate.days(in: start - lead...last - lead, from: start - lead, weekStarts: weekStarts)
        return expected.elementsEqual(actual) ? candidate : nil
    }
}

extension MonthDay {
    /// Returns the pick that is `lead` days earlier. A date that falls into the previous month counts from its end.
    fileprivate func advanced(by lead: Int) -> (day: MonthDay, isInPreviousMonth: Bool)? {
        let allDays = Set(Weekday.allCases)
        switch self {
        case .date(let number) where number > lead: return (.date(number - lead), false)
        case .date(let number) where lead - number < 28: return (.nth(number - lead - 1, allDays), true)
        case .nth(let number, allDays) where number < 0 && lead - number <= 28:
            return (.nth(number - lead, allDays), false)
        default: return nil
        }
    }
}
