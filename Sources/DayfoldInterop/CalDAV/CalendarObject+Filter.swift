import DayfoldModel

extension CalendarFilter {
    /// Parses a limit of a `time-range`, such as `20261225T090000Z`.
    package static func instant(parsing text: String) -> Int? { PlanDateTime(compact: text.utf8)?.wallSeconds }

    /// Returns the verdict for an object of some kind, or nil if that depends on the object's contents.
    package func verdict(for kind: ObjectValues.Kind) -> Bool? {
        guard name == "vcalendar", !requiresAbsence else { return false }
        var needsContents = false
        for child in children {
            guard child.subject == .component, child.name != "vtimezone" else { return nil }
            guard (child.name == kind.rawValue.folded) != child.requiresAbsence else { return false }
            needsContents = needsContents || child.instants != nil || !child.children.isEmpty
        }
        return needsContents ? nil : true
    }
}

extension CalendarObject {
    package func passes(_ filter: CalendarFilter, in context: ImportContext) -> Bool {
        var matcher = FilterMatcher(object: self, reader: CalendarReader(context))
        matcher.reader.enter(calendar)
        return matcher.matches(filter, among: [calendar], parent: nil)
    }
}

/// Applies the rules of sections 9.7 and 9.9 of RFC 4791. A date that cannot be read matches no time range.
private struct FilterMatcher {
    /// A search without an end looks this far past its start, or past now.
    private static let horizon = 50 * 366 * Seconds.day
    private static let maxInstances = 5000

    let object: CalendarObject
    var reader: CalendarReader
    private var context: ImportContext { reader.context }

    mutating func matches(_ filter: CalendarFilter, among components: [ICalComponent], parent: ICalComponent?) -> Bool {
        let named = components.filter { $0.name == filter.name }
        if filter.requiresAbsence { return named.isEmpty }
        return named.contains { component in
            if let instants = filter.instants, (try? overlaps(instants, component, parent: parent)) != true {
                return false
            }
            return filter.children.allSatisfy {
                $0.subject == .component
                    ? matches($0, among: component.children, parent: component) : matches(property: $0, of: component)
            }
        }
    }

    private mutating func matches(property filter: CalendarFilter, of component: ICalComponent) -> Bool {
        let named = component.all(filter.name)
        if filter.requiresAbsence { return named.isEmpty }
        if let instants = filter.instants, (try? instant(filter.name, of: component)).map(instants.contains) != true {
            return false
        }
        return named.map(component.content(of:)).contains { content in
            filter.textMatch?.matches(content.text) != false
                && filter.children.allSatisfy { parameter in
                    guard let value = content[parameter.name] else { return parameter.requiresAbsence }
                    return !parameter.requiresAbsence && parameter.textMatch?.matches(value) != false
                }
        }
    }

    private mutating func instant(_ name: String, of component: ICalComponent) throws -> Int? {
        try reader.parseDate(name, of: component)?.instant(in: context)
    }

    private mutating func overlaps(_ range: Range<Int>, _ component: ICalComponent, parent: ICalComponent?) throws
        -> Bool
    {
        if component.isEvent { return try eventOverlaps(range) }
        if component.isTask { return try task(component, overlaps: range) }
        guard let parent, let trigger = component.first("trigger").map(component.content(of:)) else { return false }
        guard case .duration(let days, let seconds) = ICalLength(duration: trigger.text) else {
            return try instant("trigger", of: component).map(range.contains) == true
        }
        let names = trigger["related"]?.folded == "end" ? ["due", "dtend", "dtstart"] : ["dtstart", "due"]
        let reference = try names.compactMap { try instant($0, of: parent) }.first
        return reference.map { range.contains($0 + days * Seconds.day + seconds) } == true
    }

    private mutating func eventOverlaps(_ range: Range<Int>) throws -> Bool {
        let entries = try ([object.master] + object.overrides).map { try CalendarEntry($0, reader: &reader) }
        let first = max(range.lowerBound, entries.map(\.start.wall).min() ?? 0)
        let last = min(range.upperBound, max(first, context.now) + Self.horizon)
        let walls = context.localTime(at: first).wallSeconds...context.localTime(at: max(first, last)).wallSeconds
        let instances = CalendarSeries.group(entries, in: context).flatMap {
            $0.instances(near: walls, in: context, limit: Self.maxInstances)
        }
        return instances.contains { instance in
            let start = context.instant(of: instance.start)
            return range.overlaps(start..<max(start + 1, instance.end.map(context.instant(of:)) ?? start))
        }
    }

    private mutating func task(_ task: ICalComponent, overlaps range: Range<Int>) throws -> Bool {
        let (first, end) = (range.lowerBound, range.upperBound)
        let start = try instant("dtstart", of: task)
        if let start, case .duration(let days, let seconds) = task.text("duration").flatMap(ICalLength.init(duration:))
        {
            let due = start + days * Seconds.day + seconds
            return first <= due && (end > start || end >= due)
        }
        switch (start, try instant("due", of: task)) {
        case (let start?, let due?): return (first < due || first <= start) && (end > start || end >= due)
        case (let start?, nil): return range.contains(start)
        case (nil, let due?): return first < due && end >= due
        case (nil, nil):
            let created = try instant("created", of: task)
            guard let completed = try instant("completed", of: task) else { return end > created ?? .min }
            return first <= max(completed, created ?? completed) && end >= min(completed, created ?? completed)
        }
    }
}
