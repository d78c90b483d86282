/// A field on the line of a task or an event. The cases are in the order in which Dayfold writes them.
///
/// Most fields are written as their raw value, a colon and a value, as in `due:2026-12-31`. The raw value also names the
/// field's option, form field, JSON key and export column.
@nonexhaustive public enum TaskField: String, CaseIterable, Sendable {
    // The user can set these fields.
    case time, priority, estimate, spent, tag, project, due, wait, after, remind, at, carry, energy
    /// The last day of an event.
    case until
    // Dayfold maintains these fields.
    case added, started
    case timerEnds = "timerends"
    case timerPaused = "timerpaused"
    case done, moved, reopened, from, id
}

extension TaskField {
    /// The first half of the table of fields, which drives parsing, writing, merging, JSON and export.
    package var storage: Storage {
        switch self {
        case .time: .timeRange(Property(get: { $0.timeRange }, set: { $0.timeRange = $1 }))
        case .priority:
            .keyword(Property(get: { $0.priority.word }, set: { $0.priority.word = $1 }), Priority.self, none: "None")
        case .estimate: .duration(Property(get: { $0.estimate }, set: { $0.estimate = $1 }))
        case .spent: .duration(Property(get: { $0.spent }, set: { $0.spent = $1 }))
        case .tag: .tags
        case .project: .projectName(Property(get: { $0.project }, set: { $0.project = $1 }))
        case .due: .deadline(Property(get: { $0.due }, set: { $0.due = $1 }))
        case .wait: .wait(Property(get: { $0.wait }, set: { $0.wait = $1 }))
        case .after: .prerequisites
        case .remind: .reminder(Property(get: { $0.reminder }, set: { $0.reminder = $1 }))
        case .at: .text(Property(get: { $0.location }, set: { $0.location = $1 }))
        case .carry: .keyword(Property(get: { $0.carry.word }, set: { $0.carry.word = $1 }), Carry.self, none: "Never")
        case .energy:
            .keyword(Property(get: { $0.energy.word }, set: { $0.energy.word = $1 }), Energy.self, none: "Any")
        case .until: .day(Property(get: { $0.until }, set: { $0.until = $1 }))
        case .added: .timestamp(Property(get: { $0.addedAt }, set: { $0.addedAt = $1 }))
        case .started: .timestamp(Property(get: { $0.startedAt }, set: { $0.startedAt = $1 }))
        case .timerEnds: .timestamp(Property(get: { $0.timerEndsAt }, set: { $0.timerEndsAt = $1 }))
        case .timerPaused: .timestamp(Property(get: { $0.timerPausedAt }, set: { $0.timerPausedAt = $1 }))
        case .done: .timestamp(Property(get: { $0.doneAt }, set: { $0.doneAt = $1 }))
        case .moved: .timestamp(Property(get: { $0.movedAt }, set: { $0.movedAt = $1 }))
        case .reopened: .timestamp(Property(get: { $0.reopenedAt }, set: { $0.reopenedAt = $1 }))
        case .from: .timestamp(Property(get: { $0.movedFrom }, set: { $0.movedFrom = $1 }))
        case .id: .taskID(Property(get: { $0.id }, set: { $0.id = $1 }))
        }
    }

    /// The second half of the table has the words for options, forms and completion.
    private func makeDefinition() -> Definition {
        switch self {
        case .time:
            Definition(
                prefix: "", label: "Time", summary: "time", placeholder: "TIME",
                help: "When it starts, or a window: 14:00, 2pm, 14:00-15:30", example: "14:00-15:30")
        case .priority:
            Definition(
                prefix: "!", label: "Priority",
                summary: "priority", placeholder: "LEVEL", help: "high, medium or low")
        case .estimate:
            Definition(
                prefix: "~", label: "Estimate", summary: "estimate", placeholder: "LENGTH",
                help: "How long it should take: 45m, 1h30m", example: "45m")
        case .spent:
            Definition(
                label: "Time spent", summary: "time tracked", placeholder: "LENGTH",
                help: "How long it has taken", example: "1h30m")
        case .tag:
            Definition(
                prefix: "#", label: "Tags", summary: "tag", placeholder: "TAG",
                help: "Add a tag; repeat it, or separate tags with commas", example: "work home")
        case .project:
            Definition(
                label: "Project", summary: "the project file that it returns to",
                placeholder: "NAME", help: "The file under projects/ that it belongs to")
        case .due:
            Definition(
                label: "Due", summary: "deadline", placeholder: "DAY",
                help: "Its deadline, perhaps with a time: \"friday 17:00\"", example: "Friday 17:00")
        case .wait:
            Definition(
                label: "Wait until", summary: "out of the way until a day", placeholder: "DAY",
                help: "Keep it out of the way until that day, or \"someday\"", example: "A day, or someday")
        case .after:
            Definition(
                label: "After the tasks", summary: "held until other tasks are done",
                placeholder: "TASK", help: "Keep it out of the Backlog until that task is closed; repeat it for more",
                example: "Ids or titles, with commas")
        case .remind:
            Definition(
                label: "Remind", summary: "reminder", placeholder: "TIME",
                help: "When to be reminded: 13:45, or -15m for before its start", example: "13:45 or -15m")
        case .at:
            Definition(
                label: "Place", summary: "place", placeholder: "PLACE",
                help: "Where it is done, for a reminder when you arrive", example: "office")
        case .carry:
            Definition(
                label: "Keep past midnight",
                summary: "stays in its region past midnight", placeholder: "HOW",
                help: "Keep it in its region past midnight: always or once")
        case .energy:
            Definition(
                label: "Energy", summary: "how demanding it is",
                placeholder: "LEVEL", help: "How demanding it is: high or low")
        case .until: Definition(summary: "the last day of an event")
        case .added, .started, .timerEnds, .timerPaused, .done, .moved, .reopened, .from: Definition()
        case .id: Definition(prefix: "^")
        }
    }

    private static let definitions = allCases.map { $0.makeDefinition() }

    /// The words that describe the field.
    package var definition: Definition { Self.definitions[writingOrder] }

    /// The position among `allCases`.
    package var writingOrder: Int { Self.allCases.firstIndex(of: self) ?? 0 }

    /// The fields that the user can set on a task, in the order of writing.
    public static let editable = allCases.filter { !$0.definition.label.isEmpty }

    /// The editable fields that a routine can have. Any other field can be set only on a single occurrence.
    package static let ofRoutines: [TaskField] = [.time, .priority, .estimate, .tag, .due, .remind, .at, .energy]

    /// The editable fields that an event can have.
    package static let ofEvents: [TaskField] = [.time, .tag, .remind, .at]

    /// Returns the editable fields, apart from those that the caller handles in a way of its own.
    package static func editable(except handled: TaskField...) -> [TaskField] {
        editable.filter { !handled.contains($0) }
    }

    /// Returns all editable fields, with some of them moved to the front.
    package static func editable(startingWith first: TaskField...) -> [TaskField] {
        first + editable.filter { !first.contains($0) }
    }
}
