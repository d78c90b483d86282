import DayfoldKit
import DayfoldModel

/// Draws tasks and events one to a line, with their ids in a column.
struct TaskRows {
    private static let maxIDWidth = 8

    private let plan: PlanSnapshot
    private let idWidth: Int
    private let shortIDs: [String: String]
    /// Whether a row says which project its task is in.
    var namesProjects = true

    /// Takes all of the items that will be drawn, since the longest id decides the column's width.
    init(_ tasks: [PlanTask], beside events: [Event] = [], in plan: PlanSnapshot) {
        self.plan = plan
        shortIDs = plan.shortIDs(of: tasks)
        let ids = Array(shortIDs.values) + events.map(plan.shortID(of:))
        idWidth = min(ids.map(\.count).max() ?? 0, Self.maxIDWidth)
    }

    /// The column in which titles start.
    var indent: Int { idWidth + 9 }

    func draw(_ event: Event, on day: Day, overlaps: [Event], on canvas: inout TerminalCanvas) {
        let prefix = "    " + .styled("◆", .accent) + "  " + idColumn(plan.shortID(of: event))
        canvas.line([plan.summary(of: event, on: day), .overlaps(overlaps)].joined(by: "  "), after: prefix)
    }

    func draw(_ block: PinnedBlock, overlaps: [Event], on canvas: inout TerminalCanvas) {
        let prefix = "    " + .styled("▪", .accent) + "  " + idColumn(block.task.map(plan.shortID(of:)) ?? "")
        let summary = StyledText.styled(block.timeRange.description, .accent) + " " + .plain(block.title)
        canvas.line([summary, .dim("pinned"), .overlaps(overlaps)].joined(by: "  "), after: prefix)
    }

    /// `checkbox` is the one that an earlier day has for the task, if that differs from its present one.
    func draw(
        _ task: PlanTask, on canvas: inout TerminalCanvas, mark: StyledText = " ", checkbox: Checkbox? = nil,
        suffix: StyledText = ""
    ) {
        let box = (checkbox ?? task.status.checkbox).styledText
        let prefix = " " + mark + " " + box + " " + idColumn(shortIDs[task.id] ?? plan.shortID(of: task))
        let summary = checkbox == .movedOn ? .dim(task.title) : plan.summary(of: task, namesProject: namesProjects)
        canvas.line([summary, suffix].joined(by: "  "), after: prefix)
    }

    private func idColumn(_ id: String) -> StyledText { StyledText.dim(id).padded(to: idWidth) + "  " }
}

extension Checkbox {
    var styledText: StyledText {
        switch self {
        case .open: "[ ]"
        case .started: .styled("[/]", .warning)
        case .done: .styled("[x]", .good)
        case .dropped: .dim("[-]")
        case .movedOn: .dim("[>]")
        }
    }
}

extension PlanTask {
    var mark: StyledText { place.slot?.bucket?.mark ?? " " }
}

extension Bucket {
    /// A symbol that tells the buckets apart without colour.
    var mark: StyledText {
        switch self {
        case .mustDo: .styled("★", .warning)
        case .complementary: "+"
        case .misc: .dim("·")
        }
    }
}
