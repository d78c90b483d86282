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
}
