/// A habit with its whole log, from which streaks and scores are computed.
package struct TrackedHabit: Sendable {
    package let habit: Habit
    /// The habit's first day: its own `since`, or else the day of its first entry, or else today.
    package let since: Day
    /// The entries, sorted by day and then in file order.
    private let entries: ArraySlice<HabitEntrySummary>
    let today: Day
    let weekStarts: Weekday
    /// Whether the habit ever had a weekly or monthly target or total.
    let hasPeriods: Bool
    /// The state of the rolling window on each day from `firstCountedDay`. It is empty if the habit never had one.
    private(set) var windowStates: [WindowState] = []

    /// The summaries must be sorted by day, and then be in file order.
    package init(_ habit: Habit, summaries: ArraySlice<HabitEntrySummary>, today: Day, weekStarts: Weekday) {
        self.habit = habit
        self.today = today
        self.weekStarts = weekStarts
        entries = summaries
        hasPeriods = ([habit.terms] + habit.earlierTerms.map(\.terms)).contains { $0.period != nil }
        let firstEntry = summaries.first { $0.value != .unchecked && $0.day >= .historyStart }
        since = habit.since ?? min(firstEntry?.day ?? today, today)
        windowStates = makeWindowStates()
    }

    /// Each day's entries must be in file order.
    package init(_ habit: Habit, entries: [Day: [HabitEntry]], today: Day, weekStarts: Weekday) {
        let summaries = entries.sorted { $0.key < $1.key }.flatMap { day, entries in
            entries.map { HabitEntrySummary($0, habitIndex: 0, on: day) }
        }
        self.init(habit, summaries: summaries[...], today: today, weekStarts: weekStarts)
    }

    /// The first day that streaks and rates count.
    var firstCountedDay: Day { max(since, min(.historyStart, today)) }

    // MARK: The log

    func entries(on day: Day) -> ArraySlice<HabitEntrySummary> {
        guard let lastDay = entries.last?.day, day <= lastDay else { return [] }
        // Most habits have one entry a day, so this guess usually saves a binary search.
        var start = entries.endIndex - 1 - day.distance(to: lastDay)
        if start <= entries.startIndex || entries[start].day < day || entries[start - 1].day >= day {
            start = entries.partitioningIndex { $0.day >= day }
        }
        return entries[start...].prefix { $0.day == day }
    }

    /// Returns the days that have an entry, newest first.
    func loggedDays(through lastDay: Day) -> some Sequence<Day> {
        entries.indices.reversed().lazy
            .filter { $0 == entries.startIndex || entries[$0 - 1].day != entries[$0].day }
            .map { entries[$0].day }
            .drop { $0 > lastDay }
    }

    /// Returns the combined effect of the day's entries.
    package func log(on day: Day) -> HabitDayLog {
        HabitDayLog(entries(on: day), terms: habit.terms(on: day), type: habit.type)
    }

    /// Returns the amount that the day's terms judge: the day's total, or that of its week or month up to that day.
    package func runningTotal(on day: Day) -> Amount {
        guard habit.terms(on: day).per != nil, let days = periodDays(containing: day), day >= since else {
            return log(on: day).total
        }
        return (max(days.lowerBound, since)...day).reduce(.zero) { $0 + log(on: $1).total }
    }

    /// Returns the sum of everything logged on these days up to today, whether or not it was due. A yes counts once a
    /// day. A measurement has no sum, so its latest reading is returned.
    package func total(in days: ClosedRange<Day>? = nil) -> Amount {
        let logged = loggedDays(through: today).filter { days?.contains($0) != false }
        if habit.type == .measurement { return logged.lazy.compactMap { log(on: $0).reading }.first ?? .zero }
        return logged.reduce(.zero) { sum, day in
            let total = log(on: day).total
            return sum + (habit.type == .yesNo ? min(total, .one) : total)
        }
    }

    /// Returns up to `limit` days that have a reading or a total above zero, newest first.
    package func latestTotals(limit: Int) -> [(day: Day, total: Amount)] {
        let logs = loggedDays(through: today).lazy.map { (day: $0, log: log(on: $0)) }
        let latest = Array(logs.filter { $0.log.total > .zero || $0.log.reading != nil }.prefix(limit))
        return latest.map { ($0.day, $0.log.total) }
    }

    // MARK: The state of a day

    /// Returns whether the day's total meets the terms. A day with nothing logged is within a maximum, but only once
    /// that day is over. Towards a weekly or monthly total, any amount makes the day done unless it passes the maximum.
    package func isDone(on day: Day) -> Bool { isDone(on: day, log: log(on: day), terms: habit.terms(on: day)) }

    private func isDone(on day: Day, log: HabitDayLog, terms: Habit.Terms) -> Bool {
        if habit.type == .measurement {
            guard terms.minimum != nil || terms.maximum != nil else { return log.isLogged }
            return log.reading.map { $0 >= terms.minimum ?? .zero && !terms.isExceeded(by: $0) } ?? false
        }
        guard log.isLogged || (since <= day && day < today) else { return false }
        guard terms.per != nil else { return terms.isMet(by: log.total) }
        guard log.total > .zero else { return habit.isLimit(terms) }
        return terms.maximum == nil || !terms.isExceeded(by: runningTotal(on: day))
    }

    /// Returns whether a total reaches the goal of `day`. The goal of a measurement that has no minimum or maximum is
    /// approached from the side of its first reading.
    package func reachesGoal(with total: Amount, on day: Day) -> Bool {
        let terms = habit.terms(on: day)
        guard habit.type == .measurement, let goal = terms.goal else { return terms.reachesGoal(with: total) }
        guard log(on: day).reading != nil else { return false }
        guard terms.minimum == nil, terms.maximum == nil else { return terms.reachesGoal(with: total) }
        let first = entries.lazy.compactMap { log(on: $0.day).reading }.first ?? goal
        return first > goal ? total <= goal : total >= goal
    }

    /// Returns whether the habit is active and its schedule includes `day`. A skip makes no difference.
    package func isScheduled(on day: Day) -> Bool { isScheduled(on: day, terms: habit.terms(on: day)) }

    private func isScheduled(on day: Day, terms: Habit.Terms) -> Bool {
        day >= since && !habit.isArchived(on: day) && !habit.isPaused(on: day)
            && terms.schedule.includes(day, since: since)
    }

    /// Returns the outcome of the day alone, regardless of any weekly or monthly target. A day off that a rolling
    /// window allows is excluded.
    package func outcome(on day: Day) -> DayOutcome {
        let terms = habit.terms(on: day)
        guard isScheduled(on: day, terms: terms) else { return .excluded }
        let log = HabitDayLog(entries(on: day), terms: terms, type: habit.type)
        if log.isSkipped { return .excluded }
        if isDone(on: day, log: log, terms: terms) { return .done }
        if windowState(on: day) != .due { return .excluded }
        return log.isFrozen ? .frozen : .missed
    }

    /// Returns the outcome that the Day Score uses, which takes a weekly or monthly target into account.
    func scoredOutcome(on day: Day) -> DayOutcome {
        scored(period(containing: day)?.outcome(on: day) ?? outcome(on: day), on: day)
    }

    /// A habit with only a maximum counts as something done only if a zero was logged on purpose.
    private func scored(_ outcome: DayOutcome, on day: Day) -> DayOutcome {
        guard outcome == .done, habit.isLimit(habit.terms(on: day)) else { return outcome }
        let log = log(on: day)
        return log.isLogged && log.total == .zero ? .done : .withinLimit
    }

    /// Returns whether the habit counts towards the Day Score on `day`.
    package func isDue(on day: Day) -> Bool { scoredOutcome(on: day) != .excluded }

    /// Returns whether there is still something to log for `day`.
    package func isOpen(on day: Day) -> Bool {
        outcome(on: day) == .missed && period(containing: day)?.isMet != true
            && !habit.terms(on: day).isExceeded(by: runningTotal(on: day))
    }

    // MARK: Streaks

    /// Returns the length of the streak as of `lastDay`, in days, or in periods for a weekly or monthly target.
    package func streak(on lastDay: Day) -> Int {
        let latestFirst = sequence(state: min(lastDay, habit.until ?? lastDay)) { day -> CompletionPeriod? in
            guard day >= firstCountedDay else { return nil }
            let completion =
                period(containing: day)?.completionPeriod(asOf: lastDay)
                ?? completionPeriod(of: day, outcome(on: day), asOf: lastDay)
            day = completion.days.lowerBound - 1
            return completion
        }
        return CompletionPeriod.streak(latestFirst: latestFirst)
    }

    /// A day off counts for the streak as long as the rolling window is met.
    private func completionPeriod(of day: Day, _ outcome: DayOutcome, asOf lastDay: Day) -> CompletionPeriod {
        CompletionPeriod(day, windowState(on: day) == .met ? .done : outcome, asOf: lastDay)
    }

    /// The outcome of every day up to today. Computing it takes time proportional to the habit's age.
    package var completionSeries: CompletionSeries {
        var outcomes: [DayOutcome] = []
        var periods: [CompletionPeriod] = []
        var day = firstCountedDay
        while day <= min(today, habit.until ?? today) {
            if let period = period(containing: day) {
                outcomes += (day...min(period.days.upperBound, today)).map { scored(period.outcome(on: $0), on: $0) }
                periods.append(period.completionPeriod(asOf: today))
                day = period.days.upperBound + 1
            } else {
                let outcome = outcome(on: day)
                outcomes.append(scored(outcome, on: day))
                periods.append(completionPeriod(of: day, outcome, asOf: today))
                day = day + 1
            }
        }
        return CompletionSeries(since: firstCountedDay, today: today, outcomes: outcomes, periods: periods)
    }

    /// Returns a line of encouragement if the habit is still open on `day` and the days before it were missed.
    package func hint(on day: Day) -> String? {
        let terms = habit.terms(on: day)
        let yesterday = day - 1
        guard outcome(on: day) == .missed, terms.period == nil, terms.maximum == nil, habit.type != .measurement,
            !isDone(on: yesterday)
        else { return nil }
        let recent = (1...30).map { (day: day - $0, outcome: scoredOutcome(on: day - $0)) }
        let missed = recent.filter { $0.outcome != .excluded }.prefix { $0.outcome != .done }
        switch missed.count {
        case 0: return nil
        case 1 where missed.first?.day != yesterday: return nil
        case 1 where log(on: yesterday).total == .zero: return "Yesterday was zero. Today doesn't have to be."
        case 1 where habit.type == .time: return "Almost there! Try \(terms.defaultAmount)m today?"
        case 1: return "Almost there yesterday! Try \(terms.defaultAmount) today?"
        case 2: return "Two quiet days. Let's move again."
        case 3...5: return "\(missed.count) days paused. No worries. Just start small."
        default: return "You don't need perfect. Just one non-zero today."
        }
    }
}
