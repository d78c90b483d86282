import DayfoldInterop
import DayfoldModel

/// Something in the plan that CalDAV apps see as one resource.
enum CalendarItem {
    case task(PlanTask)
    /// A subtask, by its index among those of its task.
    case subtask(Int, of: PlanTask)
    /// A habit on one day.
    case habit(HabitStatus)
    /// An event that is not part of a `series`. `isCopy` means that an earlier line has the same id.
    case event(Event, isCopy: Bool = false)
    /// The occurrences of a routine of events under its current terms.
    case series(RoutineSeries)
    case block(PinnedBlock)
    case countdown(SavedCountdown)

    var kind: ObjectValues.Kind {
        switch self {
        case .task, .subtask, .habit: .task
        case .event, .series, .block, .countdown: .event
        }
    }

    /// Names the item in characters that are safe in a URL and a file's name. An item without an id is named by a hash
    /// of what tells it from the others, so its key changes when that does.
    var key: String {
        switch self {
        case .task(let task): task.id
        case .subtask(let index, let task): Self.subtaskKeys(of: task)[index]
        case .habit(let status): Occurrence.makeID(prefix: Self.hash(status.habit.name), date: status.date) + ".habit"
        case .event(let event, isCopy: false): event.id + ".event"
        case .event(let event, isCopy: true): Occurrence.makeID(prefix: event.id, date: event.days.lowerBound) + ".copy"
        case .series(let series): series.routine.id + ".routine"
        case .block(let block):
            Occurrence.makeID(prefix: Self.hash(block.entry.title, block.span.lowerBound), date: block.day) + ".block"
        case .countdown(let saved): Self.hash(saved.countdown.title, saved.rank) + ".countdown"
        }
    }

    /// The item that this one is indented under.
    var parent: CalendarItem? {
        guard case .subtask(let index, let task) = self else { return nil }
        let depth = task.subtasks[index].depth
        return task.subtasks[..<index].lastIndex { $0.depth < depth }.map { .subtask($0, of: task) } ?? .task(task)
    }

    /// The task, or the task that a subtask belongs to.
    var task: PlanTask? {
        switch self {
        case .task(let task), .subtask(_, let task): task
        default: nil
        }
    }

    /// Whether this is a finished subtask with an open one below it. Clearing the finished tasks in an app must only
    /// hide it, as deleting it would take the open one along.
    var holdsOpenSubtasks: Bool {
        guard case .subtask(let index, let task) = self, task.subtasks[index].checkbox == .done else { return false }
        return task.descendants(ofSubtask: index).contains { [.open, .started].contains($0.checkbox) }
    }

    static func subtaskKeys(of task: PlanTask) -> [String] {
        var ranks: [String: Int] = [:]
        return task.subtasks.map { subtask in
            defer { ranks[subtask.title, default: 0] += 1 }
            return "\(task.id).sub-\(hash(subtask.title, ranks[subtask.title, default: 0]))"
        }
    }

    private static func hash(_ title: String, _ number: Int = 0) -> String {
        TaskID.derived(path: "", title: title, rank: number)
    }
}
