import DayfoldKit
import DayfoldModel

/// One line of a screen's list.
struct ListRow {
    enum Subject {
        case task(PlanTask)
        /// The number counts from 1.
        case subtask(Int, of: PlanTask)
        case event(Event)
        case habit(HabitStatus)
        case countdown
        case project(String)
        /// A line that can be selected only so that the list can be scrolled to it.
        case text
    }

    /// The columns for the marks of the selection, and for the edge of the list.
    static let gutterWidth = 4
    static var blank: ListRow { heading("") }

    /// This is nil for a heading, which cannot be selected.
    let subject: Subject?
    /// What identifies the row when the plan changes.
    var key = ""
    /// Only the visible rows of a long list are ever drawn.
    let text: () -> StyledText
    /// This stands at the right edge.
    var note: StyledText = ""
    var day: Day?
    var pin: PinnedBlock?

    static func heading(_ title: StyledText, note: StyledText = "") -> ListRow {
        ListRow(subject: nil, text: { title }, note: note)
    }

    static func lines(_ lines: [StyledText], key: String) -> [ListRow] {
        lines.enumerated().map { index, line in
            line.isEmpty ? .blank : ListRow(subject: .text, key: "\(key) \(index)", text: { line })
        }
    }

    var task: PlanTask? { if case .task(let task) = subject { task } else { nil } }

    var hasCheckbox: Bool {
        switch subject {
        case .task, .subtask, .habit: true
        default: false
        }
    }

    /// The words by which `dayfold edit` opens the row's file.
    var editTarget: String? {
        switch subject {
        case .task(let task), .subtask(_, let task): task.isComputed ? "routines" : "^" + task.id
        case .event(let event): event.isReadOnly ? nil : event.days.lowerBound.description
        case .habit: "habits"
        case .countdown: "countdowns"
        case .project(let name): name
        case .text, nil: day?.description
        }
    }
}

extension ListRow {
    init(
        _ task: PlanTask, in plan: PlanSnapshot, checkbox: Checkbox? = nil, showsPlace: Bool = false,
        namesProject: Bool = true
    ) {
        self.init(subject: .task(task), key: task.id) {
            let summary = checkbox == .movedOn ? .dim(task.title) : plan.summary(of: task, namesProject: namesProject)
            return task.mark + " " + (checkbox ?? task.status.checkbox).styledText + " " + summary
        }
        if showsPlace { note = .dim(task.place.day.map(plan.name(of:)) ?? "Backlog") }
    }

    init(_ event: Event, on day: Day, in plan: PlanSnapshot) {
        self.init(subject: .event(event), key: "event \(event.id) \(day)") {
            "   " + .styled("◆", .accent) + "  " + plan.summary(of: event, on: day)
        }
    }
}
