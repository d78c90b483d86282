import DayfoldModel

extension ICalWriter {
    /// One component of a routine, which covers the days when one set of terms applied.
    private struct RoutinePart {
        let series: RoutineSeries
        var terms: Routine.Timing
        let uid: String

        var routine: Routine { series.routine }
        var componentName: String { routine.kind == .event ? "VEVENT" : "VTODO" }
        /// Only a timed routine in a known zone is written with that zone.
        var zone: String? { terms.timeRange == nil || routine.toLocalTime == nil ? nil : routine.zone }

        /// Returns the dates of the occurrences in `days`. Dates are in the routine's zone, which may be two days off.
        func dates(in days: ClosedRange<Day>, backward: Bool = false) -> some Sequence<Day> {
            series.occurrences(in: days.lowerBound - 2...days.upperBound + 2, backward: backward).lazy.map(\.date)
                .filter(days.contains)
        }
    }

    /// Days off, and the days of a rule that iCalendar cannot express, are listed this many days ahead.
    private static let daysListed = 5 * 366

    /// Writes one component for the routine's current terms, and one for each of its earlier terms.
    ///
    /// - Parameters:
    ///   - writtenDates: The dates of the occurrences that are exported as components of their own.
    ///   - nextDay: The next day of a routine that counts from its last completion.
    ///   - defaultStart: The first day of a routine that has no start.
    mutating func add(_ series: RoutineSeries, writtenDates: Set<Day>, nextDay: Day?, defaultStart: Day) {
        let routine = series.routine
        var earliest = Day.all.lowerBound
        for (index, terms) in (routine.earlierTimings + [routine.timing]).enumerated() {
            let first = max(earliest, terms.since ?? defaultStart)
            let last = terms.until ?? Day.all.upperBound
            earliest = max(earliest, last + 1)
            let isCurrent = index == routine.earlierTimings.count
            let part = RoutinePart(
                series: series, terms: terms, uid: routine.id + ".routine" + (isCurrent ? "" : "-\(last)"))
            if terms.recurrence.isAfterDone, isCurrent {
                add(part, from: nextDay ?? max(first, context.today), until: terms.until) { _ in }
                remarks.append(
                    "\(routine.title.quoted) counts from when it is done, so other programs see only its next day")
            } else if first <= last {
                addRepeating(part, in: first...last, writtenDates: writtenDates)
            }
        }
    }

    /// Writes only the component for the current terms of a routine of events.
    mutating func addCurrentTerms(of series: RoutineSeries, from first: Day, excluding dates: Set<Day>) {
        let terms = series.routine.timing
        let last = terms.until ?? Day.all.upperBound
        guard first <= last else { return }
        addRepeating(RoutinePart(series: series, terms: terms, uid: ""), in: first...last, writtenDates: dates)
    }

    /// Writes the property that says which instance of a routine's current terms a component replaces.
    mutating func addRecurrenceID(_ date: Day, of series: RoutineSeries) {
        let part = RoutinePart(series: series, terms: series.routine.timing, uid: "")
        addDate("RECURRENCE-ID", start(of: part, on: date), zone: part.zone)
    }

    private mutating func addRepeating(_ part: RoutinePart, in days: ClosedRange<Day>, writtenDates: Set<Day>) {
        guard let first = part.dates(in: days).first(where: { _ in true }) else { return }
        let hasEnd = part.routine.maxOccurrences != nil || days.upperBound < Day.all.upperBound
        let last = hasEnd ? part.dates(in: days, backward: true).first { _ in true } : nil
        // A day of the month that is implied by the start must not change when the first occurrence is in a short
        // month.
        let dayOfMonth = (part.terms.since ?? first).components.day
        let rule = part.terms.recurrence.namingDays(of: part.terms.since ?? first)
        var part = part
        if first.components.day != dayOfMonth { part.terms.recurrence = rule }
        add(part, from: first, until: last) { [part] in
            $0.addRepeats(of: part, by: rule, from: first, until: last, excluding: writtenDates.filter(days.contains))
        }
    }

    /// Writes an `RRULE` if one has the same days as `rule`, and otherwise lists the days.
    private mutating func addRepeats(
        of part: RoutinePart, by rule: Recurrence, from first: Day, until last: Day?, excluding writtenDates: Set<Day>
    ) {
        let weekStarts = context.settings.weekStarts
        let horizon = min(last ?? Day.all.upperBound, max(first, context.today) + Self.daysListed)
        let daysOff = part.routine.daysOff.filter { $0.overlaps(first...horizon) }.flatMap {
            rule.days(in: $0.clamped(to: first...horizon), from: first, weekStarts: weekStarts)
        }
        let text = rule.icalText(from: first, weekStarts: weekStarts)
        // A time after midnight moves each start to the next date, which only a daily rule survives.
        let firstStart = rule.unit == .day ? PlanDateTime(first) : start(of: part, on: first)
        var excluded = writtenDates
        if firstStart.date == first, rule.hasSameDays(asICalRule: text, from: firstStart, weekStarts: weekStarts) {
            lines.append("RRULE:" + text + (last.map { ";UNTIL=" + untilText(of: part, on: $0) } ?? ""))
            excluded.formUnion(daysOff)
        } else {
            for day in part.dates(in: first...horizon) { addDate("RDATE", start(of: part, on: day), zone: part.zone) }
            if last != horizon {
                remarks.append(
                    "iCalendar has no rule for \(part.routine.title.quoted), so its days are listed up to \(horizon)")
            }
        }
        for day in excluded.sorted() { addDate("EXDATE", start(of: part, on: day), zone: part.zone) }
        addText("X-DAYFOLD-EXCEPT", daysOff.map(\.description).joined(separator: " "))
    }

    private func start(of part: RoutinePart, on day: Day) -> PlanDateTime {
        start(on: day, part.terms.timeRange, zone: part.zone)
    }

    /// iCalendar requires `UNTIL` to be in UTC if the start has a zone.
    private func untilText(of part: RoutinePart, on day: Day) -> String {
        let end = start(of: part, on: day)
        guard let zone = part.zone else { return end.compact }
        return Self.utcText(context.instant(of: PlanDateTime(end.date, end.time, zone: .named(zone))))
    }

    private mutating func add(_ part: RoutinePart, from day: Day, until: Day?, addRepeats: (inout Self) -> Void) {
        let routine = part.routine
        let isEvent = routine.kind == .event
        var item = ExchangeItem(routine, on: day, dayStarts: context.settings.dayStarts)
        item.fields.timeRange = part.terms.timeRange
        if let zone = part.zone { zoneYears[zone] = min(zoneYears[zone] ?? .max, day.components.year) }
        beginComponent(part.componentName, uid: part.uid, title: item.fields.title)
        var dates: WrittenDates = (start(of: part, on: day), nil)
        if isEvent {
            addSpan(on: day, until: nil, part.terms.timeRange, zone: part.zone)
        } else {
            // The dates of a rule's end and exceptions must be of the same kind as the start, so a whole day gets no time.
            var task = item
            if part.terms.timeRange == nil { task.fields.due = item.fields.due.map { PlanDateTime($0.date) } }
            dates = addDates(of: task, start: dates.start, zone: part.zone, repeats: true)
        }
        addRepeats(&self)
        addText("X-DAYFOLD-REPEAT", part.terms.recurrence.description)
        addText("X-DAYFOLD-SINCE", day.description)
        addText("X-DAYFOLD-UNTIL", until?.description)
        addText("X-DAYFOLD-MISSED", routine.missedPolicy == .latest ? nil : routine.missedPolicy.rawValue)
        endComponent(
            part.componentName, describing: item, dates: dates,
            extraFields: isEvent ? Self.extraEventFields : Self.extraTaskFields + [.field(.due), .field(.energy)])
    }
}
