import DayfoldKit
import DayfoldModel

extension Command {
    private static let why = Option("why", help: "Give the reasons")
    private static let timeAtHand = Option("for", "LENGTH", help: "The time that you have: 20m, 1h")
    private static let whereabouts = Option(
        "at", "PLACE", help: "Where you are: its tasks come first, and those of other places are left out")

    static let next = Command(
        name: "next", area: .see, operands: ["[FILTER...]"], summary: "Say what to do now, and what comes after it",
        details: "A started task comes first; then priority, the nearest start or deadline, and the order of the day. "
            + "A task that does not fit before the next event yields to one that does. "
            + "Pinned blocks, work that a deadline needs today, and yesterday's unfinished Must-Dos count too. "
            + "With a filter, --for or --at, the Backlog counts too, by urgency.",
        options: [why, timeAtHand, whereabouts, .noContext],
        examples: ["next", "next --why", "next energy:low --for 20m", "next --at office"]
    ) { invocation in
        let arguments = invocation.arguments
        let plan = try invocation.readInContext()
        let request = try NextTaskRequest(
            filter: arguments.text(), length: arguments[timeAtHand], place: arguments[whereabouts], in: plan)
        let report = plan.nextTaskReport(for: request)
        return invocation.narrowedView(of: plan, json: { report.json }, unknownNames: report.unknownNames) {
            $0.draw(report, withReasons: arguments.has(why), in: plan)
        }
    }
}

extension TerminalCanvas {
    fileprivate mutating func draw(_ report: NextTaskReport, withReasons: Bool, in plan: PlanSnapshot) {
        let rows = TaskRows(report.tasks, in: plan)
        if let text = report.blockingEventText { line(.styled(text, .accent)) }
        if let task = report.suggestion.task {
            line(.bold(report.startText))
            let isFromBacklog = task.place == .backlog && !report.request.isEmpty
            rows.draw(task, on: &self, mark: task.mark, suffix: .dim(isFromBacklog ? "· Backlog" : ""))
            if withReasons {
                blankLine()
                line(.bold("Why"))
                for reason in report.reasons { line(.plain(reason), after: "   ") }
            }
        } else {
            line(.plain(report.reasons.joined(separator: " ")))
        }
        if report.tasks.isEmpty, report.request.isEmpty { suggestWhereToFindWork(in: plan) }
        guard !report.suggestion.upcoming.isEmpty else { return }
        blankLine()
        line(.bold("Then"))
        for task in report.suggestion.upcoming {
            let place = task.place.day == plan.today ? task.place.slot?.region.name : task.place.day.map(plan.name(of:))
            rows.draw(task, on: &self, mark: task.mark, suffix: .dim("· " + (place ?? "Backlog")))
        }
    }

    private mutating func suggestWhereToFindWork(in plan: PlanSnapshot) {
        let backlog = plan.backlog()
        if backlog.count > 0 {
            let due = backlog.dueTomorrowText.map { ", " + $0 } ?? ""
            line(.dim("The Backlog has \(backlog.count.counting("task"))\(due): dayfold backlog"))
        }
        if plan.tasks.rows(on: plan.today).isEmpty { inviteToPlan(plan.today, in: plan) }
    }
}
