import DayfoldLanguage
import DayfoldModel

/// Copies the tasks and events of an iCalendar file into the plan. Those that repeat become routines where possible.
struct ICalImporter: TextImporter {
    let name = "icalendar"
    let aliases = ["ics", "ical"]
    let title = "iCalendar"
    let exampleTitle: String? = "iCalendar"
    let fileExtensions = ["ics", "ical"]

    func recognizes(_ file: SourceText, by clue: ImportClue) -> Bool {
        clue == .signature && (file.isCalendar || file.requestedFormat == name)
    }

    func parse(_ file: SourceText, into result: inout ParsedImport, in context: ImportContext) throws -> String? {
        var converter = CalendarConverter(reader: CalendarReader(context), result: result)
        // A second reference would make the converter copy everything that earlier files have added.
        result = ParsedImport()
        let calendars = converter.reader.parseCalendars(in: file, isImport: true)
        if let error = converter.reader.diagnostics.first {
            throw ImportLocation(error.file, line: error.line).diagnostic(
                PlanError(error.reason.message, help: ["nothing was changed"] + error.reason.remedies))
        }
        for calendar in calendars { try converter.add(calendar) }
        result = converter.result
        for warning in converter.reader.diagnostics {
            result.warn(warning.reason.message, at: ImportLocation(warning.file, line: warning.line))
        }
        return title
    }
}

/// Converts the components of a calendar to tasks, events, routines and countdowns.
private struct CalendarConverter {
    /// An event that no routine can represent is expanded this many days ahead, into at most `maxInstances` events.
    private static let daysExpanded = 731
    private static let maxInstances = 2000
    /// The starts of the names of properties that describe the file or the other program's own state.
    private static let bookkeeping = [
        "version", "prodid", "calscale", "method", "dtstamp", "created", "last-modified", "sequence", "transp", "x-wr-",
        "x-moz-", "x-lic-", "x-published-ttl", "refresh-interval", "x-apple-calendar-color", "x-apple-sort-order",
        "x-apple-travel-advisory", "x-apple-creator", "x-microsoft-cdo-", "x-microsoft-di", "x-microsoft-donotforward",
        "x-microsoft-isresponserequested", "x-microsoft-requestedattendancemode", "x-ms-olk-", "x-dayfold-",
    ]

    var reader: CalendarReader
    var result: ParsedImport
    private var context: ImportContext { reader.context }

    mutating func add(_ calendar: ICalComponent) throws {
        reader.enter(calendar)
        calendar.ignore(prefixes: Self.bookkeeping)
        var entries: [CalendarEntry] = []
        for component in calendar.children {
            if component.name == "vtimezone" { component.ignoreAll() }
            guard component.isTask || component.isEvent else { continue }
            component.ignore(prefixes: Self.bookkeeping)
            if component.properties.contains(where: {
                $0.name == "class" && component.content(of: $0).text.folded == "public"
            }) {
                component.ignore(prefixes: ["class"])
            }
            if component.isTask, !component.has("dtstart"), !component.has("due") {
                skippingErrors(in: [component]) { try $0.addUndatedTask(component) }
            } else {
                skippingErrors(in: [component]) { entries.append(try CalendarEntry(component, reader: &$0.reader)) }
            }
            try result.checkItemCount(at: component.location, adding: entries.count)
        }
        let allSeries = CalendarSeries.group(entries, in: context)
        let current = Set(allSeries.flatMap(\.entries).map(ObjectIdentifier.init))
        for entry in entries where !current.contains(ObjectIdentifier(entry)) {
            entry.component.ignoreAll()
            result.warn("the file has a later version of this entry, so it is left out", at: entry.component.location)
        }
        for series in allSeries {
            skippingErrors(in: series.entries.map(\.component)) { try $0.add(series) }
            try result.checkItemCount(at: series.entries[0].component.location)
        }
    }

    /// Runs `body`. If that fails, the components are reported and the import goes on.
    private mutating func skippingErrors(in components: [ICalComponent], _ body: (inout Self) throws -> Void) {
        do { try body(&self) } catch {
            guard let first = components.first else { return }
            for component in components { component.ignoreAll() }
            let reason = error as? PlanError ?? PlanError("this cannot be read", help: ICalRule.repairHelp)
            result.skipRecord(
                first.isTask ? "task" : "event", error as? Diagnostic ?? first.location.diagnostic(reason))
        }
    }

    private mutating func addUndatedTask(_ component: ICalComponent) throws {
        let task = try parseTask(component)
        let repeats = component.text("rrule").map { ImportedRepeat(icalRule: $0, start: context.today, in: context) }
        result.add(task, repeating: repeats, in: context)
    }

    private mutating func add(_ series: CalendarSeries) throws {
        warnIfMarkedAsFree(series)
        for entry in series.overrides {
            if entry.isCancelled { entry.component.ignoreAll() } else { try addSingle(entry) }
        }
        guard let master = series.master else { return }
        if master.uid.hasPrefix(ICalWriter.countdownPrefix), master.uid.hasSuffix(ICalWriter.uidSuffix) {
            result.countdowns.append(Countdown(master))
        } else if try master.component.first("x-dayfold-repeat") != nil
            || (master.repeats && !parseItem(master).fields.checkbox.isClosed)
        {
            try addRepeating(series, master: master)
        } else if series.overrides.isEmpty || master.repeats {
            try addSingle(master)
        } else {
            master.component.ignoreAll()
        }
    }

    /// Every timed event of a plan blocks time.
    private mutating func warnIfMarkedAsFree(_ series: CalendarSeries) {
        guard
            let entry = series.entries.first(where: {
                $0.component.isEvent && $0.isFree && !$0.start.isDate && !$0.isCancelled
            })
        else { return }
        let event = ExchangeItem(entry.component)
        result.warn("\(event.fields.title.quoted) was marked as free, and blocks time here", at: event.location)
    }

    private mutating func addSingle(_ entry: CalendarEntry) throws {
        var item = try parseItem(entry)
        if let start = entry.overriddenStart { item.key = item.key.map { "\($0) \(start.localTime(in: context))" } }
        append(item, from: entry)
    }

    private mutating func append(_ item: ExchangeItem, from entry: CalendarEntry) {
        if entry.component.isTask { result.tasks.append(item) } else { result.events.append(item) }
    }

    /// Returns the entry's first instance.
    private mutating func parseItem(_ entry: CalendarEntry) throws -> ExchangeItem {
        guard entry.component.isEvent else { return try parseTask(entry.component) }
        var event = CalendarInstance(entry, at: entry.start, in: context).item(in: context)
        if entry.isCancelled { event.fields.checkbox = .dropped }
        try event.parseDetails(of: entry.component, reader: &reader)
        return event
    }

    private mutating func parseTask(_ component: ICalComponent) throws -> ExchangeItem {
        var task = ExchangeItem(component)
        try task.parseTaskFields(of: component, reader: &reader)
        if component.first("related-to") != nil {
            result.warn(
                "\(task.fields.title.quoted) is a task of its own, apart from the one it was related to",
                at: task.location)
        }
        try task.parseDetails(of: component, reader: &reader)
        return task
    }

    // MARK: Repeating entries

    private mutating func addRepeating(_ series: CalendarSeries, master: CalendarEntry) throws {
        let item = try parseItem(master)
        guard var routine = Routine(item, series: series, in: context) else {
            return try addWithoutRoutine(item, series, master)
        }
        let isDeadlineLost = item.fields.due != nil && routine.prototype.deadline == nil
        result.warnAboutValuesLost(by: routine, from: item, lostDate: isDeadlineLost ? .deadline : nil)
        let start = master.start.value.date
        // The start is an instance even if the rule does not fall on it, so it becomes an item of its own.
        if routine.id.isEmpty,
            !routine.timing.recurrence.includes(start: start, weekStarts: context.settings.weekStarts)
        {
            if !routine.excludedDays.contains(start...start) { append(item, from: master) }
            guard routine.maxOccurrences != 1 else { return }
            routine.maxOccurrences = routine.maxOccurrences.map { $0 - 1 }
        }
        // Dayfold exports a routine's earlier terms as separate entries, oldest first.
        if !routine.id.isEmpty, let previous = result.routines.last, previous.id == routine.id {
            var terms = previous.timing
            terms.until = terms.until ?? routine.timing.since.map { $0 - 1 }
            routine.earlierTimings = previous.earlierTimings + [terms]
            routine.excludedDays = previous.excludedDays + routine.excludedDays
            result.routines.removeLast()
        }
        result.routines.append(routine)
    }

    /// A task is added once, and an event is expanded into single events.
    private mutating func addWithoutRoutine(_ item: ExchangeItem, _ series: CalendarSeries, _ master: CalendarEntry)
        throws
    {
        let rule = master.rules.first?.text ?? "on listed days"
        guard master.component.isEvent else { return result.add(item, withUnsupportedRule: rule) }
        let instances = expand(series, master: master)
        for instance in instances {
            var event = instance.item(in: context)
            try event.parseDetails(of: instance.entry.component, reader: &reader)
            event.key = event.key.map { "\($0) \(instance.start)" }
            event.fields.id = nil
            result.events.append(event)
        }
        var outcome = "is left out"
        if let first = instances.first, let last = instances.last {
            outcome = "comes as single events from \(first.start.date) to \(last.start.date)"
        }
        result.warn("\(item.fields.title.quoted) \(outcome): no routine can repeat \(rule.quoted)", at: item.location)
    }

    /// Returns instances in order. Upcoming ones have priority, and the latest past ones fill what is left of the
    /// limit.
    private func expand(_ series: CalendarSeries, master: CalendarEntry) -> [CalendarInstance] {
        func instances(from first: Int, to last: Int, limit: Int) -> [CalendarInstance] {
            // Overrides have been added already.
            series.instances(near: first...max(first, last), in: context, limit: limit)
                .filter { $0.entry === master || $0.start != $0.entry.start.localTime(in: context) }
                .sorted { $0.start < $1.start }
        }
        let today = context.today
        let midnight = PlanDateTime(today).wallSeconds
        let first = master.addedDates.reduce(master.start.wall) { min($0, $1.start.wall) }
        let last = PlanDateTime(max(today, master.start.value.date) + Self.daysExpanded).wallSeconds
        let upcoming = instances(from: max(first, midnight), to: last, limit: 2 * Self.maxInstances)
            .filter { $0.start.date >= today }.prefix(Self.maxInstances)
        guard upcoming.count < Self.maxInstances else { return Array(upcoming) }
        // A rule with several instances a day is stepped through only near its end.
        let searchStarts = master.rules.map { rule in
            guard rule.count == nil, rule.maxPerDay > 1 else { return first }
            return min(midnight, rule.until?.wallSeconds ?? .max) - ICalRule.maxCount / rule.maxPerDay * Seconds.day
        }
        let past = instances(from: max(first, searchStarts.min() ?? first), to: midnight, limit: .max)
        return Array(past.filter { $0.start.date < today }.suffix(Self.maxInstances - upcoming.count) + upcoming)
    }
}

extension Countdown {
    /// Restores a countdown that `ICalWriter` exported as an event.
    fileprivate init(_ entry: CalendarEntry) {
        self.init(title: ExchangeItem(entry.component).fields.title, date: entry.start.value.date)
        icon = entry.component.text("x-dayfold-icon") ?? icon
        color = entry.component.text("x-dayfold-color").flatMap { try? Color.parse($0) } ?? color
        isYearly = entry.repeats
    }
}
