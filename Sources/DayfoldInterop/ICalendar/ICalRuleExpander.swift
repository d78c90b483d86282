import DayfoldModel

/// Finds the instances of a rule's pattern, as section 3.3.10 of RFC 5545 defines them. It tests each day of a period
/// against the `BY…` parts, and then applies `BYSETPOS` to the period as a whole.
struct ICalRuleExpander {
    private let pattern: ICalRulePattern
    private let start: PlanDateTime
    /// The months, dates and weekdays come from the start wherever the pattern leaves the day open.
    private var months, dates: [Int]
    private var weekdays: [ICalRulePattern.PositionedWeekday]
    /// The seconds into an hour at which instances start.
    private let secondsIntoHour: [Int]

    init(_ pattern: ICalRulePattern, start: PlanDateTime) {
        self.pattern = pattern
        self.start = start
        months = pattern.months
        dates = pattern.dates
        weekdays = pattern.weekdays
        let time = start.time?.seconds ?? 0
        let minutes = pattern.minutes.isEmpty ? [time / 60 % 60] : pattern.minutes
        let seconds = pattern.seconds.isEmpty ? [time % 60] : pattern.seconds
        secondsIntoHour = minutes.flatMap { minute in seconds.map { minute * 60 + $0 } }
        guard dates.isEmpty, weekdays.isEmpty, pattern.yearDays.isEmpty, pattern.unit != .day else { return }
        if pattern.unit == .week || !pattern.weeks.isEmpty {
            weekdays = [.init(position: nil, day: start.date.weekday)]
        } else {
            dates = [start.date.components.day]
            if pattern.unit == .year, months.isEmpty { months = [start.date.components.month] }
        }
    }

    /// Passes the wall time of each instance on `days` to `body`, in order, for as long as that returns true. Returns
    /// false if it gave up because it had examined `budget` days.
    @discardableResult
    func visit(_ days: ClosedRange<Day>, examiningAtMost budget: Int, _ body: (Int) -> Bool) -> Bool {
        var budget = budget
        // A date that has moved forward may be an instance of the next period too.
        var previous = Int.min
        // A date that moves forward comes from the month before.
        let searched = days.lowerBound - (pattern.missingDates == .forward ? 1 : 0)...days.upperBound
        let wanted = PlanDateTime(days.lowerBound).wallSeconds..<PlanDateTime(days.upperBound + 1).wallSeconds
        let picksFromPeriod = !pattern.positions.isEmpty && !pattern.isHourly
        var index = periodsElapsed(at: max(searched.lowerBound, start.date))
        while let period = period(at: index), period.lowerBound <= days.upperBound {
            guard budget > 0 else { return false }
            index += 1
            guard period.overlaps(searched) else { continue }
            let examined = picksFromPeriod ? period : period.clamped(to: searched)
            budget -= examined.count
            let matching = matchingDays(in: examined)
            for wall in picksFromPeriod ? pickedWallTimes(on: matching) : matching.flatMap(wallTimes(on:))
            where wanted.contains(wall) && wall > previous {
                guard body(wall) else { return true }
                previous = wall
            }
        }
        return true
    }

    // MARK: Periods

    private var periodStep: Int { pattern.isHourly ? 1 : pattern.interval }

    /// Returns the index of the rule's last period that begins on or before a day, which must not precede the start.
    func periodsElapsed(at day: Day) -> Int {
        let units: Int
        switch pattern.unit {
        case .day: units = start.date.distance(to: day)
        case .week: units = (pattern.weekStarts.days(until: start.date.weekday) + start.date.distance(to: day)) / 7
        case .month, .year:
            let years = day.components.year - start.date.components.year
            units = pattern.unit == .year ? years : years * 12 + day.components.month - start.date.components.month
        }
        return units / periodStep
    }

    private func period(at index: Int) -> ClosedRange<Day>? {
        guard let day = pattern.unit.adding(index * periodStep, to: start.date), Day.all.contains(day) else {
            return nil
        }
        return pattern.unit.period(containing: day, weekStarts: pattern.weekStarts).clamped(to: Day.all)
    }

    /// Returns the indices that `BYSETPOS` picks among a number of instances, in order.
    private func pickedIndices(among count: Int) -> [Int] {
        Set(pattern.positions.map { $0 > 0 ? $0 - 1 : count + $0 }).filter((0..<count).contains).sorted()
    }

    /// Unless a rule is hourly, all of its days have the same times, so only the picked instances need to be built.
    private func pickedWallTimes(on days: [Day]) -> [Int] {
        let times = wallTimes(on: Day(daysSinceEpoch: 0))
        return pickedIndices(among: days.count * times.count).map {
            PlanDateTime(days[$0 / times.count]).wallSeconds + times[$0 % times.count]
        }
    }

    // MARK: Days

    private func matchingDays(in range: ClosedRange<Day>) -> [Day] {
        guard pattern.unit == .month || pattern.unit == .year || !months.isEmpty else { return range.filter(matches) }
        var days: [Day] = []
        var first = range.lowerBound
        while first <= range.upperBound {
            let month = first.monthRange
            if months.isEmpty || months.contains(first.components.month) {
                days += month.clamped(to: range).filter(matches)
                if let replacement = replacementForMissingDate(in: month), replacement != days.last {
                    days.append(replacement)
                }
            }
            first = month.upperBound + 1
        }
        return days
    }

    private func replacementForMissingDate(in month: ClosedRange<Day>) -> Day? {
        guard pattern.missingDates != .omit, pattern.unit == .month || pattern.unit == .year,
            dates.contains(where: { $0 > month.count })
        else { return nil }
        return month.upperBound + (pattern.missingDates == .forward ? 1 : 0)
    }

    private func matches(_ day: Day) -> Bool {
        guard weekdays.isEmpty || weekdays.contains(where: { matches(day, $0) }) else { return false }
        return isListed(day, in: dates, within: .month) && isListed(day, in: pattern.yearDays, within: .year)
            && isInListedWeek(day)
    }

    /// A position counts within the month, or within the year if a yearly rule names no month.
    private func matches(_ day: Day, _ weekday: ICalRulePattern.PositionedWeekday) -> Bool {
        guard weekday.day == day.weekday else { return false }
        guard let position = weekday.position, pattern.unit == .month || pattern.unit == .year else { return true }
        return isListed(day, in: [position], within: months.isEmpty ? pattern.unit : .month, countingBy: 7)
    }

    /// A week belongs to the year that has its fourth day.
    private func isInListedWeek(_ day: Day) -> Bool {
        guard !pattern.weeks.isEmpty else { return true }
        let fourthDay = day - pattern.weekStarts.days(until: day.weekday) + 3
        return Day.all.contains(fourthDay) && isListed(fourthDay, in: pattern.weeks, within: .year, countingBy: 7)
    }

    /// Returns whether `numbers` is empty, or has the day's number from the start or from the end of its month or year.
    private func isListed(_ day: Day, in numbers: [Int], within unit: TimeUnit, countingBy step: Int = 1) -> Bool {
        guard !numbers.isEmpty else { return true }
        let period = unit.period(containing: day, weekStarts: pattern.weekStarts)
        return numbers.contains(period.lowerBound.distance(to: day) / step + 1)
            || numbers.contains(-(day.distance(to: period.upperBound) / step + 1))
    }

    // MARK: Times

    private func wallTimes(on day: Day) -> [Int] {
        let midnight = PlanDateTime(day).wallSeconds
        let hours = hours(on: day)
        guard start.time != nil else { return hours.isEmpty ? [] : [midnight] }
        let offsets =
            pattern.isHourly && !pattern.positions.isEmpty
            ? pickedIndices(among: secondsIntoHour.count).map { secondsIntoHour[$0] } : secondsIntoHour
        return hours.flatMap { hour in offsets.map { midnight + hour * Seconds.hour + $0 } }
    }

    private func hours(on day: Day) -> [Int] {
        let startHour = (start.time?.seconds ?? 0) / Seconds.hour
        guard pattern.isHourly else { return pattern.hours.isEmpty ? [startHour] : pattern.hours }
        let hoursBeforeDay = start.date.distance(to: day) * 24 - startHour
        return (pattern.hours.isEmpty ? Array(0..<24) : pattern.hours).filter {
            (hoursBeforeDay + $0) % pattern.interval == 0
        }
    }
}
