import PlanModel
import Planning

extension Box {
    var drawn: Styled {
        switch self {
        case .open: "[ ]"
        case .started: .styled("[/]", .warning)
        case .done: .styled("[x]", .good)
        case .dropped: .dim("[-]")
        case .movedOn: .dim("[>]")
        }
    }
}

extension Plan {
    /// A task's time and title, and after them what else is worth a glance.
    func summary(of task: PlanTask) -> Styled {
        let isMustDo = task.place.slot?.bucket == .mustDo
        let title = Styled.styled(task.title, !task.isOpen ? .finished : isMustDo ? .bold : .plain)
        let time = task.fields.window.map { Styled.styled($0.description, task.isOpen ? .accent : .dim) } ?? ""
        return [[time, title].joined(by: " "), task.isOpen ? marks(of: task).joined(by: " ") : ""].joined(by: "  ")
    }

    private func marks(of task: PlanTask) -> [Styled] {
        let fields = task.fields
        let tags = fields.tags.map { tag -> Styled in
            let category = settings.categories[tag.folded]
            return .styled("#" + tag, category?.color.map(Style.text) ?? .dim)
        }
        let (done, total) = task.progress
        let facts = [
            runningMinutes(of: task).map { "running \(Amount($0).asMinutes)" },
            task.occurrence == nil ? nil : "repeats", total > 0 ? "\(done)/\(total)" : nil,
            task.settled.notes.isEmpty ? nil : "notes",
            task.project.map { "in \($0)" },
            task.carried > 0 ? "carried \(task.carried)×" : nil, book.isWaiting(task) ? fields.wait.map(words) : nil,
            book.blocker(of: task).map { "after \(book.shortID(of: $0.id))" },
            book.lock(on: task) == nil ? nil : "locked",
        ].compactMap(\.self)
        return [
            fields.priority.map { .styled("!" + $0.rawValue, $0 == .high ? .bad : .dim) } ?? "",
            fields.estimate.map { .dim("~" + $0.asMinutes) } ?? "",
        ] + tags + [dueMark(of: task)] + fields.unread.map { .styled($0 + "?", .bad) } + [
            .dim(facts.isEmpty ? "" : "(\(facts.joined(separator: ", ")))")
        ]
    }

    func dueMark(of task: PlanTask) -> Styled {
        guard let deadline = deadline(of: task) else { return "" }
        guard isOverdue(task) else {
            return .styled("due \(name(of: deadline))", deadline.date <= today + 1 ? .warning : .dim)
        }
        return .styled("was due \(name(of: deadline))", .bad)
    }

}

/// Draws tasks one to a line, with their ids in a column.
struct TaskRows {
    private let plan: Plan
    private let idWidth: Int

    /// Ids are padded to the longest among `tasks`, within reason.
    init(_ tasks: [PlanTask], beside events: [Event] = [], in plan: Plan) {
        self.plan = plan
        idWidth = min(
            8, (tasks.map { plan.book.shortID(of: $0.id) } + events.map(plan.shortID(of:))).map(\.count).max() ?? 0)
    }

    /// Where titles start.
    var indent: Int { idWidth + 9 }

    func draw(_ event: Event, on day: Day, overlaps: [Event], on screen: inout Screen) {
        let lead =
            "    " + .styled("◆", .accent) + "  " + Styled.dim(plan.shortID(of: event)).padded(to: idWidth) + "  "
        screen.line([plan.summary(of: event, on: day), .overlaps(overlaps)].joined(by: "  "), after: lead)
    }

    /// `box` is for a day on which the task stood otherwise than it does now.
    func draw(_ task: PlanTask, on screen: inout Screen, mark: Styled = " ", box: Box? = nil, suffix: Styled = "") {
        let lead =
            " " + mark + " " + (box ?? task.status.box).drawn + " "
            + Styled.dim(plan.book.shortID(of: task.id)).padded(to: idWidth) + "  "
        screen.line(
            [box == .movedOn ? .dim(task.title) : plan.summary(of: task), suffix].joined(by: "  "), after: lead)
    }
}

extension PlanTask {
    var mark: Styled { place.slot?.bucket?.mark ?? " " }
}

extension Bucket {
    /// Tells the buckets apart without colour.
    var mark: Styled { self == .mustDo ? .styled("★", .warning) : self == .complementary ? "+" : .dim("·") }
}

extension Screen {
    /// A reply's first line: what was done, to which task, and anything more.
    mutating func announce(_ verb: String, _ task: PlanTask, in plan: Plan, _ rest: String = "") {
        let id = Styled.dim("^" + plan.book.shortID(of: task.id))
        line([.plain(verb), .bold(task.title.quoted), id, .plain(rest)].joined(by: " ") + ".")
    }

    mutating func announceDeletion(of title: String, _ more: String = "") {
        line("Deleted " + .bold(title.quoted) + "\(more). " + .dim("\"dayfold undo\" brings it back."))
    }

    mutating func drawSubtasks(of task: PlanTask) {
        let subtasks = task.settled.subtasks
        for (index, subtask) in subtasks.enumerated() {
            let number = String(index + 1)
            let lead =
                .spaces(2 + String(subtasks.count).count - number.count) + .dim(number) + .spaces(1 + 2 * subtask.depth)
                + subtask.box.drawn + " "
            line(.styled(subtask.title, subtask.box.isClosed ? .finished : .plain), after: lead)
            for note in subtask.notes { line(.dim(note), after: .spaces(lead.width)) }
        }
    }

    /// Those that have a value, and then the notes.
    mutating func drawFacts(_ rows: KeyValuePairs<String, String?>, notes: [String]) {
        table(
            rows.compactMap { name, value in value.flatMap { $0.isEmpty ? nil : [.dim(name), .plain($0)] } }, indent: 4)
        guard !notes.isEmpty else { return }
        gap()
        line(.bold("Notes"))
        for note in notes { line(.plain(note), after: note.isEmpty ? "" : "  ") }
    }

    mutating func drawDetails(of task: PlanTask, in plan: Plan) {
        let fields = task.fields
        line(.bold(task.title), after: task.status.box.drawn + " ")
        let place =
            plan.name(of: task.place)
            + (task.place == .backlog ? task.plannedDay.map { ", planned for \(plan.name(of: $0))" } ?? "" : "")
        let tags = fields.tags.map {
            [plan.settings.categories[$0.folded]?.icon, "#" + $0].compactMap(\.self).joined(separator: " ")
        }
        let rows: KeyValuePairs<String, String?> = [
            "Id": task.id,
            "Status": task.status.rawValue
                + (plan.book.lock(on: task) == nil ? "" : ", locked until the Must-Do is done"),
            "Place": place, "Time": fields.window?.description,
            "Repeats": task.occurrence.map {
                "\($0.routine.terms.recurrence); this is the one of \(plan.name(of: $0.day))"
            },
            "Priority": fields.priority?.rawValue,
            "Due": plan.deadline(of: task).map { plan.name(of: $0) + (plan.isOverdue(task) ? " (overdue)" : "") },
            "Estimate": fields.estimate?.asMinutes,
            "Spent": task.isRunning
                ? (plan.spent(on: task) ?? .zero).asMinutes + ", and running" : fields.spent?.asMinutes,
            "Tags": tags.isEmpty ? nil : tags.joined(separator: " "),
            "Project": task.project, "Wait": fields.wait.map(plan.words),
            "After": plan.book.predecessor(of: task).map { "\($0.title) (\($0.status.rawValue))" } ?? fields.after,
            "Remind": fields.remind?.description, "At": fields.at, "Carry": fields.carry?.rawValue,
            "Carried": task.carried > 0 ? task.carried.counting("time") : nil,
            "Added": fields.added.map(plan.name(of:)),
            "Done": task.status == .done ? fields.done.map(plan.name(of:)) : nil,
            "Unread": fields.unread.isEmpty ? nil : fields.unread.joined(separator: " "),
            "File": "\(task.line.file.path):\(task.line.index + 1)",
        ]
        drawFacts(rows, notes: task.settled.notes)
        if !task.settled.subtasks.isEmpty {
            gap()
            line(.bold("Subtasks") + "  \(task.progress.done)/\(task.progress.total)")
            drawSubtasks(of: task)
        }
    }
}
