/// A habit with its whole log, from which streaks and scores are computed.
package struct HabitRecord: Sendable {
    /// How many missed days of a calendar month can be frozen.
    package static let freezesPerMonth = 2

    package let habit: Habit
    /// Its `since`, else its first entry, else today.
    package let since: Day
    /// By day, and then in the order of their lines.
    let marks: ArraySlice<HabitMark>
    let today: Day
    let weekStarts: Weekday
    /// Whether it ever had a weekly or monthly target.
    let hasPeriods: Bool

    package init(_ habit: Habit, marks: ArraySlice<HabitMark>, today: Day, weekStarts: Weekday) {
        (self.habit, self.marks, self.today, self.weekStarts) = (habit, marks, today, weekStarts)
        hasPeriods = ([habit.terms] + habit.earlier.map(\.terms)).contains { $0.schedule.period != nil }
        since = habit.since ?? min(marks.first { $0.value != .nothingYet }?.day ?? today, today)
    }

    package init(_ habit: Habit, entries: [Day: [HabitEntry]], today: Day, weekStarts: Weekday) {
        let marks = entries.sorted { $0.key < $1.key }.flatMap { day, entries in
            entries.map { HabitMark($0, ofHabit: 0, on: day) }
        }
        self.init(habit, marks: marks[...], today: today, weekStarts: weekStarts)
    }

    func marks(on day: Day) -> ArraySlice<HabitMark> {
        guard let last = marks.last?.day, day <= last else { return [] }
        // Most habits have one entry a day.
        var start = marks.endIndex - 1 - day.distance(to: last)
        if start <= marks.startIndex || marks[start].day < day || marks[start - 1].day >= day {
            start = marks.rank { $0.day >= day }
        }
        return marks[start...].prefix { $0.day == day }
    }

    /// The days up to `last` that have an entry, newest first.
    func loggedDays(upTo last: Day) -> some Sequence<Day> {
        marks.indices.reversed().lazy.filter { $0 == marks.startIndex || marks[$0 - 1].day != marks[$0].day }.map {
            marks[$0].day
        }
        .drop { $0 > last }
    }

    package func log(on day: Day) -> HabitDay { HabitDay(marks(on: day), terms: habit.terms(on: day)) }

    package func isDone(on day: Day) -> Bool { isDone(log(on: day), on: day, habit.terms(on: day)) }

    /// A day with nothing logged is within a maximum, but only once that day is over.
    private func isDone(_ log: HabitDay, on day: Day, _ terms: Habit.Terms) -> Bool {
        terms.isMet(by: log.total) && (log.isLogged || (since <= day && day < today))
    }

    /// Whether the schedule asks for it, skips aside.
    package func isScheduled(on day: Day) -> Bool { isScheduled(on: day, habit.terms(on: day)) }

    private func isScheduled(on day: Day, _ terms: Habit.Terms) -> Bool {
        day >= since && !habit.isArchived(on: day) && !habit.isPaused(on: day)
            && terms.schedule.includes(day, since: since)
    }

    /// The day by itself, whatever a weekly or monthly target makes of it.
    package func outcome(on day: Day) -> DayOutcome {
        let terms = habit.terms(on: day)
        guard isScheduled(on: day, terms) else { return .leftOut }
        let log = HabitDay(marks(on: day), terms: terms)
        return log.isSkipped ? .leftOut : isDone(log, on: day, terms) ? .done : log.isFrozen ? .frozen : .missed
    }

    /// The day as the Day Score counts it.
    func scoredOutcome(on day: Day) -> DayOutcome { period(around: day)?.outcome(on: day) ?? outcome(on: day) }

    /// Whether `day` counts towards the Day Score.
    package func isExpected(on day: Day) -> Bool { scoredOutcome(on: day) != .leftOut }

    /// Whether there is still something to log for `day`.
    package func isOpen(on day: Day) -> Bool {
        outcome(on: day) == .missed && period(around: day)?.isMet != true
            && !habit.terms(on: day).isExceeded(by: log(on: day).total)
    }

    /// The days, or the periods of a weekly or monthly target, done in a row up to `last`.
    package func streak(on last: Day) -> Int {
        let backward = sequence(state: min(last, habit.until ?? last)) { day -> Stretch? in
            guard day >= since else { return nil }
            let stretch = period(around: day)?.stretch(asOf: last) ?? Stretch(day, outcome(on: day), asOf: last)
            day = stretch.days.lowerBound - 1
            return stretch
        }
        return Stretch.streak(latestFirst: backward)
    }

    /// Its whole history up to today.
    package var track: Track {
        var (days, stretches) = ([DayOutcome](), [Stretch]())
        var day = since
        while day <= min(today, habit.until ?? today) {
            if let period = period(around: day) {
                days += (day...min(period.days.upperBound, today)).map(period.outcome(on:))
                stretches.append(period.stretch(asOf: today))
                day = period.days.upperBound + 1
            } else {
                let outcome = outcome(on: day)
                days.append(outcome)
                stretches.append(Stretch(day, outcome, asOf: today))
                day = day + 1
            }
        }
        return Track(since: since, today: today, days: days, stretches: stretches)
    }

    /// The frozen days of the calendar month around `day`. A day that was done after all gives its freeze back.
    package func freezes(inMonthOf day: Day) -> [Day] { day.month.filter { outcome(on: $0) == .frozen } }

    package func freezesLeft(inMonthOf day: Day) -> Int { max(0, Self.freezesPerMonth - freezes(inMonthOf: day).count) }

    /// The latest day that counted and is over, or else yesterday. For a weekly or monthly target, it is the last day
    /// off in the period before this one.
    package var lastDueDay: Day {
        guard let end = period(around: today).map({ $0.days.lowerBound - 1 }) else {
            return (min(since, today)..<today).last(where: isExpected) ?? today - 1
        }
        return period(around: end)?.days.last { [.missed, .frozen].contains(outcome(on: $0)) } ?? end
    }

    /// All that was logged on these days, due or not. A yes counts once a day.
    package func total(in days: ClosedRange<Day>? = nil) -> Amount {
        loggedDays(upTo: today).filter { days?.contains($0) != false }.reduce(.zero) { sum, day in
            let total = log(on: day).total
            return sum + (habit.type == .yesNo ? min(total, .one) : total)
        }
    }

    /// The latest days that have an amount, newest first.
    package func latestDays(_ count: Int) -> [(day: Day, total: Amount)] {
        Array(loggedDays(upTo: today).lazy.map { ($0, log(on: $0).total) }.filter { $0.1 > .zero }.prefix(count))
    }

    /// A word of encouragement after missed days.
    package func hint(on day: Day) -> String? {
        let terms = habit.terms(on: day)
        guard outcome(on: day) == .missed, terms.schedule.period == nil, terms.maximum == nil, !isDone(on: day - 1)
        else { return nil }
        let before = (1...30).map { (day: day - $0, outcome: scoredOutcome(on: day - $0)) }
        let missed = before.filter { $0.outcome != .leftOut }.prefix { $0.outcome != .done }
        switch missed.count {
        case 0: return nil
        case 1 where missed.first?.day != day - 1: return nil
        case 1 where log(on: day - 1).total == .zero: return "Yesterday was zero. Today doesn't have to be."
        case 1 where habit.type == .time: return "Almost there! Try \(terms.tick)m today?"
        case 1: return "Almost there yesterday! Try \(terms.tick) today?"
        case 2: return "Two quiet days. Let's move again."
        case 3...5: return "\(missed.count) days paused. No worries. Just start small."
        default: return "You don't need perfect. Just one non-zero today."
        }
    }
}
