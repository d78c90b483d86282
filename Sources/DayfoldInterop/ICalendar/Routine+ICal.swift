import DayfoldLanguage
import DayfoldModel

extension Routine {
    /// Converts a repeating series, whose first instance is `item`. It fails unless a routine has exactly the same
    /// days.
    init?(_ item: ExchangeItem, series: CalendarSeries, in context: ImportContext) {
        guard let master = series.master else { return nil }
        let component = master.component
        let dayfoldRule = component.text("x-dayfold-repeat").flatMap { try? Recurrence.parse($0) }
        guard let rule = dayfoldRule ?? Self.equivalentRule(for: series, firstInstance: item, in: context) else {
            return nil
        }
        self.init(item, repeating: rule)
        kind = component.isEvent ? .event : .task
        if let due = item.fields.due.map(context.localTime(of:)) {
            let day = item.day ?? context.day(of: due)
            prototype.deadline = RelativeDeadline(due, after: day, dayStarts: context.settings.dayStarts)
        }
        setZoneAndTime(from: master.start)
        func day(_ name: String) -> Day? { component.text(name).flatMap { try? Day.parse($0, order: nil) } }
        timing.since = day("x-dayfold-since") ?? master.start.value.date
        timing.until = day("x-dayfold-until") ?? Self.lastDay(of: master, in: context)
        maxOccurrences = master.rules.first?.count
        missedPolicy = component.text("x-dayfold-missed").flatMap(Routine.MissedPolicy.init(parsing:)) ?? .latest
        let listedDays = component.text("x-dayfold-except")?.words.compactMap { try? Day.parse($0, order: nil) } ?? []
        let daysOff = dayfoldRule == nil ? Self.removedDays(of: series, master: master, in: context) : listedDays
        excludedDays = Set(daysOff).sorted().map { $0...$0 }
    }

    private static func equivalentRule(
        for series: CalendarSeries, firstInstance: ExchangeItem, in context: ImportContext
    )
        -> Recurrence?
    {
        guard let master = series.master, master.rules.count == 1, master.addedDates.isEmpty else { return nil }
        let icalRule = master.rules[0]
        let start = master.start
        let lastsSeveralDays = firstInstance.fields.until != nil
        let hasCustomZone = start.zone != nil && start.zone?.name == nil
        let isBeforeDayStarts = start.zone == nil && start.value.time.map { $0 < context.settings.dayStarts } == true
        guard !lastsSeveralDays, !hasCustomZone, !isBeforeDayStarts,
            !series.overrides.contains(where: \.overridesLaterInstances),
            Routine.validOccurrenceCounts.contains(icalRule.count ?? 1)
        else { return nil }
        return Recurrence(icalRule, from: start.value, weekStarts: context.settings.weekStarts)
    }

    /// A timed routine keeps the zone of its start, so its time range has to be converted back from the user's zone.
    private mutating func setZoneAndTime(from start: ICalDateTime) {
        zone = timing.timeRange == nil ? nil : start.zone?.name
        if zone != nil, let range = timing.timeRange, let time = start.value.time {
            let end = range.end.map { ClockTime(seconds: time.seconds + $0.seconds(after: range.start)) }
            timing.timeRange = TimeRange(start: time, end: end)
        }
        prototype.fields.timeRange = timing.timeRange
    }

    private static func lastDay(of master: CalendarEntry, in context: ImportContext) -> Day? {
        guard let rule = master.rules.first, let lastWall = master.lastWallTime(of: rule, in: context) else {
            return nil
        }
        let start = master.start.value
        let day = PlanDateTime(wallSeconds: lastWall - (start.time?.seconds ?? 0)).date
        return min(max(day, start.date), Day.all.upperBound)
    }

    private static func removedDays(of series: CalendarSeries, master: CalendarEntry, in context: ImportContext)
        -> [Day]
    {
        let clock = master.start.zone?.clock ?? context.zone
        return series.removedStarts.compactMap { removed in
            if let day = master.wholeDay(excludedBy: removed) { return day }
            let start = PlanDateTime(wallSeconds: clock.wall(at: removed.instant(in: context)))
            return start.time == master.start.value.time ? start.date : nil
        }
    }
}
