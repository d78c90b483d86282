import DayfoldModel

/// The iCalendar properties that stand for one value of the plan. They are compared and replaced together.
/// The cases are in the order of writing, because a component's properties must come before its alarms.
package enum PropertyGroup: String, CaseIterable, Sendable {
    case title, notes, status, priority, tags, location, parent
    /// The start, the end or deadline, and everything that says how the object repeats.
    case dates
    /// The coordinates, and the first alarm that rings at a place.
    case placeAlarm = "place alarm"
    /// The first alarm that rings at a time.
    case alarm

    /// Maps the lower-case name of a property to its group.
    static let byPropertyName: [String: PropertyGroup] = [
        "summary": .title, "description": .notes, "status": .status, "completed": .status,
        "percent-complete": .status, "priority": .priority, "categories": .tags, "location": .location,
        "related-to": .parent, "dtstart": .dates, "dtend": .dates, "due": .dates, "duration": .dates, "rrule": .dates,
        "rdate": .dates, "exdate": .dates, "geo": .placeAlarm,
    ]
}

/// What a calendar object says, in the terms of the plan. All times are on the user's wall clock.
package struct ObjectValues: Sendable {
    /// The two components that Dayfold serves.
    package enum Kind: String, Sendable {
        case task = "VTODO"
        case event = "VEVENT"
    }

    /// When an alarm rings. An offset is in seconds, and is negative for an earlier time.
    package enum Alarm: Equatable, Sendable {
        case at(PlanDateTime)
        case afterStart(Int)
        case afterEnd(Int)
    }

    /// How a parsed object repeats.
    package struct Repeat: Sendable {
        /// The rule as iCalendar has it.
        package let text: String
        /// The rule and its times as a routine, or nil if no routine has the same days.
        package let routine: Routine?
        package let excludedDates: Set<Day>
        /// The instances that differ from the rest, by the date that the rule gives them.
        package let overrides: [Day: ObjectValues]
    }

    package let kind: Kind
    package var title: String
    package var notes: [String] = []
    package var status = Status.open
    package var completedAt: PlanDateTime?
    package var createdAt: PlanDateTime?
    package var priority: Priority?
    package var tags: [String] = []
    package var location: String?
    package var parentUID: String?
    package var start: PlanDateTime?
    /// A task's deadline, or an event's end. An all-day event ends on the day after its last.
    package var end: PlanDateTime?
    package var alarm: Alarm?
    package var place: NamedPlace?
    package var repeats: Repeat?

    package init(_ kind: Kind, title: String) {
        self.kind = kind
        self.title = title
    }

    /// The wall time at which the alarm rings. An offset counts from whichever date the object has.
    package var alarmTime: Int? {
        switch alarm {
        case nil: nil
        case .at(let time): time.wallSeconds
        case .afterStart(let offset): (start ?? end).map { $0.wallSeconds + offset }
        case .afterEnd(let offset): (end ?? start).map { $0.wallSeconds + offset }
        }
    }

    /// Returns the groups in which two versions of an object mean something different, however they are written.
    package func differences(from other: ObjectValues) -> Set<PropertyGroup> {
        Set(PropertyGroup.allCases.filter { !agrees(with: other, in: $0) })
    }

    /// Returns whether the group has no value.
    package func lacks(_ group: PropertyGroup) -> Bool { agrees(with: ObjectValues(kind, title: ""), in: group) }

    private func agrees(with other: ObjectValues, in group: PropertyGroup) -> Bool {
        switch group {
        case .title: title == other.title
        case .notes: notes.map(\.trimmed) == other.notes.map(\.trimmed)
        case .status: status == other.status
        case .priority: priority == other.priority
        case .tags: Set(tags) == Set(other.tags)
        case .location: location == other.location
        case .parent: parentUID == other.parentUID
        case .dates: start == other.start && end == other.end && repeats == other.repeats
        case .alarm: alarm == other.alarm
        case .placeAlarm: place == other.place
        }
    }
}

extension ObjectValues.Repeat: Equatable {
    /// Returns whether two rules have the same parts, in any order.
    package func hasSameRule(as other: Self) -> Bool {
        Set(text.folded.split(separator: ";")) == Set(other.text.folded.split(separator: ";"))
    }

    package static func == (left: Self, right: Self) -> Bool {
        left.hasSameRule(as: right) && left.excludedDates == right.excludedDates
            && left.overrides.count == right.overrides.count
            && left.overrides.allSatisfy { right.overrides[$0]?.differences(from: $1).isEmpty == true }
    }
}
