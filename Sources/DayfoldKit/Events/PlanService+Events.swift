import DayfoldModel

/// New values for one event. Whatever is left out stays as it is.
public struct EventChanges: Equatable, Sendable {
    /// The title, notes, tags, time, reminder and place. With a new start and no end, the event keeps its length.
    public var details: TaskChanges
    /// The new first day. An event of several days keeps their number.
    public var day: DayInput?
    /// The new last day. The phrase "none" makes it an event of one day.
    public var lastDay: DayInput?

    /// Creates a set of changes. Any part can be left out.
    public init(details: TaskChanges = TaskChanges(), day: DayInput? = nil, lastDay: DayInput? = nil) {
        self.details = details
        self.day = day
        self.lastDay = lastDay
    }

    /// Whether nothing changes.
    public var isEmpty: Bool { self == EventChanges() }
}

/// The result of adding an event.
public struct AddedEvent: Sendable {
    /// The new event. For a routine, this is its first occurrence.
    public let event: Event
    /// The new routine, if the event repeats.
    public let routine: RoutineStatus?
}

/// The use cases for events. Where an event is an occurrence of a routine, they change only that occurrence.
/// Their `day` says on which day to look for the event, which is by default the next that matches.
extension PlanService {
    /// Adds an event or, if the request says how it repeats, a routine of events.
    /// The `until` value of the request's `routine` is the last day of either.
    @discardableResult
    public func addEvent(_ request: AddRequest) throws -> ChangeResult<AddedEvent> {
        try change { transaction in
            let added = try transaction.addEvent(request)
            transaction.warnAboutDeadlines(afterPlacing: added.event)
            return added
        }
    }

    /// Changes or moves an event. A cancelled event is on again afterwards.
    @discardableResult
    public func updateEvent(_ event: Reference<Event>, on day: DayInput? = nil, _ changes: EventChanges) throws
        -> ChangeResult<Event>
    {
        try change { transaction in
            let updated = try transaction.update(transaction.plan.event(event, on: day), with: changes)
            transaction.warnAboutDeadlines(afterPlacing: updated)
            return updated
        }
    }

    /// Deletes an event, and returns it as it was. An occurrence, and an event with tasks under it, are only cancelled.
    @discardableResult
    public func removeEvent(_ event: Reference<Event>, on day: DayInput? = nil) throws -> ChangeResult<Event> {
        try change { transaction in
            let event = try transaction.plan.event(event, on: day)
            try transaction.remove(event)
            return event
        }
    }
}
