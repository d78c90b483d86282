import DayfoldFormat
import DayfoldLanguage
import DayfoldModel

extension PlanSnapshot {
    /// How many days ahead the titles of other calendars' events are searched.
    private static let calendarDaysSearched = 92
    /// The short id of an event that is further away than this includes the year.
    private static let maxDaysWithoutYear = 180

    /// Returns the event that a reference names. Titles are matched on `day`, or else among the coming events.
    public func event(_ reference: Reference<Event>, on day: DayInput? = nil) throws -> Event {
        switch reference {
        case .matching(let text): return try event(matching: text, on: day.map { try self.day($0) })
        case .id(let id, let revision):
            guard let event = events[id] else { throw StaleEditError(gone: "this event") }
            try StaleEditError.requireRevision(revision, actual: event.revision, of: event.title)
            return event
        }
    }

    /// Returns enough of an event's id to tell it from every other event and task.
    public func shortID(of event: Event) -> String {
        if let occurrence = event.occurrence {
            return tasks.shortID(of: occurrence)
        }
        if event.isReadOnly {
            // A calendar's `k3x9qa2-20261225` is shortened like the id of an occurrence, to `k3x-1225`.
            let day = event.days.lowerBound
            let isNear = abs(today.distance(to: day)) <= Self.maxDaysWithoutYear
            return event.id.prefix(TaskID.minPrefixLength) + day.formatted(isNear ? "-%m%d" : "-%Y%m%d")
        }
        let lengths = min(TaskID.minPrefixLength, event.id.count)...event.id.count
        let unique = lengths.lazy.map { String(event.id.prefix($0)) }.first { prefix in
            tasks.tasks(withID: prefix).isEmpty
                && !events.writtenEvents.contains { $0.id != event.id && $0.id.hasPrefix(prefix) }
        }
        return unique ?? event.id
    }

    /// Returns the events that an id or words of a title may mean, on a day or else from today on. Only the next
    /// occurrence of a routine counts. Other calendars are searched only if none of the plan's own events matches.
    func events(matching text: String, on day: Day?) -> [Event] {
        let own = ownEvents(matching: text, on: day)
        return own.isEmpty ? calendarEvents(matching: text, on: day) : own
    }

    private func event(matching text: String, on day: Day?) throws -> Event {
        let matches = events(matching: text, on: day)
        guard let first = matches.first else {
            throw PlanError(
                day.map { "no event matches \(text.quoted) \(phrase(on: $0))" }
                    ?? "no coming event matches \(text.quoted)",
                help: .list(.listEvents), .supply(.occurrenceDay, "name a past one's day"))
        }
        guard matches.count > 1 else { return first }
        throw AmbiguousMatchError(
            reason: PlanError(
                "\(text.quoted) matches \(matches.count) events",
                help: "give one of these ids", .supply(.occurrenceDay, "or name its day")),
            choices: matches.map { (shortID(of: $0), "\($0.title) (\(name(of: $0.days.lowerBound)))") })
    }

    private func ownEvents(matching text: String, on day: Day?) -> [Event] {
        let id = String(text.oneLine.drop { $0 == "^" })
        let occurrenceID = Occurrence.fullID(forShortID: id, among: routinesFile.routines.map(\.id), today: today)
        if let event = events[occurrenceID ?? id] { return [event] }
        let candidates = ownEventCandidates(on: day)
        let byTitle = TaskCollection.titleMatches(for: text, among: candidates, title: \.title)
        guard byTitle.isEmpty, id.count >= TaskID.minPrefixLength else { return byTitle }
        return candidates.filter { $0.occurrence?.routine.id == id }
            + events.writtenEvents.filter { $0.occurrence == nil && $0.id.hasPrefix(id.folded) }
    }

    private func ownEventCandidates(on day: Day?) -> [Event] {
        let all =
            day.map { events(in: $0...$0).filter { !$0.isReadOnly } }
            ?? events.writtenEvents(from: today).filter { !$0.isCancelled }
            + events.series.flatMap { events.computedEvents(of: $0, in: daysFromToday).prefix(1) }
        var seenRoutines: Set<String> = []
        return all.sorted { $0.days.lowerBound < $1.days.lowerBound }.filter { event in
            event.occurrence.map { seenRoutines.insert($0.routine.id).inserted } ?? true
        }
    }

    /// Without a day, only the next of several events with one title counts.
    private func calendarEvents(matching text: String, on day: Day?) -> [Event] {
        let byID = calendarEvents(withShortID: text)
        guard byID.isEmpty else { return byID }
        let all = events(in: day.map { $0...$0 } ?? today...today + Self.calendarDaysSearched).filter(\.isReadOnly)
        let candidates = day == nil ? all.removingDuplicates(by: \.title) : all
        return TaskCollection.titleMatches(for: text, among: candidates, title: \.title)
    }

    private func calendarEvents(withShortID text: String) -> [Event] {
        let parts = text.oneLine.folded.drop { $0 == "^" }.split(separator: "-").map(String.init)
        guard parts.count == 2, parts[0].count >= TaskID.minPrefixLength else { return [] }
        let hasYear = parts[1].count == 8
        let years = hasYear ? [""] : (-1...1).map { (today.components.year + $0).padded(to: 4) }
        return years.compactMap { try? Day.parse($0 + parts[1], order: nil) }.flatMap { date in
            events.calendarEvents(date...date).filter { $0.days.lowerBound == date && $0.id.hasPrefix(parts[0]) }
        }
    }
}
