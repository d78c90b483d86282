import DayfoldKit
import DayfoldModel
import DayfoldSupport

extension Command {
    private static let acceptProposal = Option("accept", help: "Ask nothing, and plan the day as proposed")

    static let triage = Command(
        name: "triage", area: .schedule, operands: ["[RITUAL]"],
        summary: "Decide about leftovers, overdue work and new tasks, one key each",
        details: """
            It ends by proposing a 1-3-5 day from the schedule. RITUAL is morning, which is the default; evening, for what \
            today leaves open; or week, for stalled projects and the stale Backlog. Each answer is saved at once. Without \
            a terminal, it only lists the questions and the proposal.
            """,
        options: [acceptProposal], examples: ["triage", "triage evening", "triage week", "triage --accept"],
        writes: true
    ) { invocation in
        let arguments = invocation.arguments
        let service = try invocation.service()
        let plan = try service.read()
        let triage = plan.triage(try arguments.operand(0).map(Triage.Kind.parse) ?? .morning)
        if arguments.has(acceptProposal) {
            let result = try service.accept(plan.proposal(for: triage.day))
            return invocation.reply(toTasks: result) { $0.announceAccepted($1, on: triage.day) }
        }
        if let readKey = invocation.environment.readTerminalKey, !arguments.has(.json), !invocation.isDryRun {
            var dialogue = TriageDialogue(
                triage, in: plan, service: service, environment: invocation.environment, readKey: readKey)
            return try dialogue.run()
        }
        let proposal = triage.kind == .week ? nil : plan.proposal(for: triage.day)
        return CommandOutput(
            json: { triage.json.adding(["proposal": proposal?.json ?? .array([])]) },
            draw: { $0.draw(triage, proposal: proposal, in: plan) }, warnings: Invocation.warnings(about: plan))
    }
}

extension TerminalCanvas {
    fileprivate mutating func draw(_ triage: Triage, proposal: DayProposal?, in plan: PlanSnapshot) {
        drawHeading(of: triage)
        let rows = TaskRows(triage.items.map(\.task), in: plan)
        for item in triage.items { rows.draw(item.task, on: &self, suffix: .dim("· " + triage.text(of: item.reason))) }
        if !triage.items.isEmpty { line(.dim("Run it in a terminal to decide about each.")) }
        guard let proposal, !proposal.items.isEmpty else { return }
        draw(proposal, in: plan)
        line(
            .dim(
                "Accept it with \"dayfold triage\(triage.kind == .morning ? "" : " " + triage.kind.rawValue) --accept\"."
            ))
    }

    mutating func drawHeading(of triage: Triage) {
        let count = triage.items.isEmpty ? "nothing to decide" : "\(triage.items.count.counting("task")) to decide"
        line(.bold("\(triage.kind == .week ? "Weekly" : triage.kind.rawValue.sentenceCased) triage") + " · \(count)")
    }

    mutating func draw(_ proposal: DayProposal, in plan: PlanSnapshot) {
        blankLine()
        line(.bold("Proposed for \(plan.name(of: proposal.day))"))
        let rows = proposal.items.enumerated().map { index, item -> [StyledText] in
            let startsRegion = index == 0 || proposal.items[index - 1].slot.region != item.slot.region
            let length = Amount(item.minutes).formattedDuration + (item.continues ? " of it" : "")
            let due = plan.deadline(of: item.task).map { "due \(plan.name(of: $0))" } ?? ""
            return [
                .plain(startsRegion ? item.slot.region.name : ""), item.slot.bucket?.mark ?? " ",
                .plain(item.task.title),
                .plain(length), .dim(due),
            ]
        }
        fittedTable(rows, flexible: 2)
    }

    mutating func announceAccepted(_ result: ChangeResult<[PlanTask]>, on day: Day) {
        guard !result.value.isEmpty else {
            return line("The schedule has nothing to add to \(result.plan.name(of: day)).")
        }
        line("Planned \(result.value.count.counting("task")) for \(result.plan.name(of: day)).")
    }
}
