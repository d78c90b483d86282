package enum Status: String, Keyword, Sendable {
    case open, started, done, dropped

    package static let noun = "status"

    package var box: Box {
        switch self {
        case .open: .open
        case .started: .started
        case .done: .done
        case .dropped: .dropped
        }
    }
}

/// A task as it stands today, put together from all of its lines.
package final class PlanTask: Sendable {
    package let id: String
    /// The line that stands for it, as written.
    package let line: TaskLine
    /// Its other lines, as written.
    package let kin: [(line: TaskLine, kinship: Kinship)]
    /// Its line, with ticks, notes, subtasks and tags from the other lines folded in.
    package let settled: TaskLine
    package let place: Place
    /// The number of earlier days that it was planned for.
    package let carried: Int
    /// Whether an earlier line that is another task has this one's written id.
    package let repeatsAnID: Bool

    /// The occurrence of a routine that it stands for.
    package let occurrence: Occurrence?
    /// Whether it is an occurrence that has no line yet. Its `line` then points at the routine.
    package let isComputed: Bool
    /// Whether it is an untouched occurrence that lies ahead, or was missed and let go. Only its own day shows it.
    package let isDormant: Bool

    package var fields: TaskFields { settled.fields }
    package var title: String { settled.fields.title }
    package var project: String? { line.file.project ?? settled.fields.project }
    package var isOpen: Bool { !settled.fields.box.isClosed }

    /// A `[>]` whose task is nowhere to be found.
    package var isOrphan: Bool { settled.fields.box == .movedOn }

    /// Whether it is a missed occurrence whose place in the Backlog a later one may take, so `rollover` leaves it.
    package var staysInItsDay: Bool {
        place == .backlog && occurrence.map { $0.day == line.file.day && $0.id == id } == true
    }
    /// The latest line that it was copied forward from.
    package var copiedFrom: TaskLine? { kin.last { $0.kinship == .copied }?.line }

    /// Whether `carry:` shows it today while its line is still on an earlier day.
    package var isCarriedOver: Bool { place.day != nil && place.day != line.file.day }

    /// The day that it is planned for, or in the Backlog, was last planned for.
    package var plannedDay: Day? { place.day ?? line.file.day ?? settled.fields.from?.date }

    /// Its own, or else that of its bucket.
    package var effectivePriority: Priority {
        fields.priority ?? (place.slot?.bucket == .mustDo ? .high : place.slot?.bucket == .misc ? .low : .medium)
    }

    /// Whether time is being tracked for it.
    package var isRunning: Bool { settled.fields.box == .started && settled.fields.started != nil }

    package var status: Status {
        switch settled.fields.box {
        case .open, .movedOn: .open
        case .started: .started
        case .done: .done
        case .dropped: .dropped
        }
    }

    /// Dropped subtasks count for nothing.
    package var progress: (done: Int, total: Int) {
        (settled.subtasks.count { $0.box == .done }, settled.subtasks.count { $0.box != .dropped })
    }

    init(
        id: String, line: TaskLine, kin: [(line: TaskLine, kinship: Kinship)] = [], repeatsAnID: Bool = false,
        occurrence: Occurrence?,
        isComputed: Bool = false, isDormant: Bool, today: Day, settings: Settings
    ) {
        self.occurrence = occurrence
        self.isComputed = isComputed
        self.isDormant = isDormant
        self.id = id
        self.line = line
        self.kin = kin
        self.repeatsAnID = repeatsAnID
        var folding: Folding?
        for (other, kinship) in kin
        where kinship == .superseded || (kinship == .trace && line.fields.moved != nil && other.hasBody) {
            if folding == nil { folding = Folding(into: line) }
            if kinship == .superseded { folding?.fold(other) } else { folding?.foldBody(of: other) }
        }
        let settled = folding?.result ?? line
        self.settled = settled
        place = Self.place(of: settled, isDormant: isDormant, today: today, settings: settings)

        let closed = settled.fields.box.isClosed ? settled.fields.done?.day(startingAt: settings.dayStarts) : nil
        let reached = min(max(place.day ?? closed ?? today, closed ?? place.day ?? today), today)
        let days = kin.compactMap(\.line.file.day) + [line.file.day].compactMap(\.self)
        carried = kin.isEmpty ? days.count { $0 < reached } : Set(days).count { $0 < reached }
    }

    private static func place(of line: TaskLine, isDormant: Bool, today: Day, settings: Settings) -> Place {
        guard let day = line.file.day else { return .backlog }
        if isDormant || line.fields.box.isClosed || day < settings.backlogSince.map({ min($0, today) }) ?? day {
            return .day(day, line.slot)
        }
        if line.fields.box == .movedOn { return .backlog }
        if day >= today { return .day(day, line.slot) }
        let stays = line.fields.carry == .always || (line.fields.carry == .once && day + 1 == today)
        return stays ? .day(today, line.slot) : .backlog
    }
}
