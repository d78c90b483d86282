import DayfoldKit
import DayfoldModel

extension Command {
    static let agenda = Command(
        name: "agenda", area: .see, operands: ["[FROM...]", "[TO]"],
        summary: "Show the events and tasks of the next 7 days, or of any others",
        details: "FROM and TO are days, and both count. "
            + "FROM alone gives 7 days, unless it is a period such as \"next week\" or march.",
        options: [.noContext],
        examples: ["agenda", "agenda monday friday", "agenda next week", "agenda 2026-10-01 2026-10-31"]
    ) { invocation in
        try invocation.agendaView { try $0.parseAgendaDays(invocation.arguments.operands) }
    }

    static let week = Command(
        name: "week", area: .see, operands: ["[DAY...]"],
        summary: "Show the agenda of this calendar week, or of another",
        details: "DAY is next, last, or any day of the week to show.", options: [.noContext],
        examples: ["week", "week next", "week 25 Dec"]
    ) { invocation in
        try invocation.agendaView { try $0.parseWeek(invocation.arguments.text().oneLine) }
    }
}

extension Invocation {
    fileprivate func agendaView(of days: (PlanSnapshot) throws -> ClosedRange<Day>) throws -> CommandOutput {
        let plan = try readInContext()
        let agenda = plan.agenda(for: try days(plan))
        return narrowedView(of: plan, json: { agenda.json }, draw: { $0.draw(agenda, in: plan) })
    }
}

extension TerminalCanvas {
    fileprivate mutating func draw(_ agenda: Agenda, in plan: PlanSnapshot) {
        for period in agenda.awayPeriods { line(.styled("Away \(plan.phrase(for: period))", .accent)) }
        guard !agenda.entries.isEmpty else {
            let range = "from \(plan.name(of: agenda.days.lowerBound)) to \(plan.name(of: agenda.days.upperBound))"
            return line(.dim("Nothing is planned \(range)."))
        }
        let items = agenda.entries.flatMap(\.items)
        let tasks = items.compactMap { $0.task ?? $0.block?.task } + agenda.entries.flatMap(\.dueTasks)
        let rows = TaskRows(tasks, beside: items.compactMap(\.event), in: plan)
        for entry in agenda.entries {
            let isNear = plan.hasRelativeName(entry.date)
            blankLine()
            let away = StyledText.styled(plan.isAway(on: entry.date) ? " · Away" : "", .accent)
            line(.bold(entry.date.longDescription) + .dim(isNear ? " · " + plan.name(of: entry.date) : "") + away)
            for item in entry.items { draw(item, on: entry.date, with: rows) }
            for task in entry.dueTasks { rows.draw(task, on: &self, mark: .styled("!", .warning)) }
        }
    }

    private mutating func draw(_ item: Agenda.Item, on day: Day, with rows: TaskRows) {
        switch item {
        case .event(let event, let overlaps):
            rows.draw(event, on: day, overlaps: overlaps, on: &self)
        case .block(let block, let overlaps):
            rows.draw(block, overlaps: overlaps, on: &self)
        case .task(let row, let overlaps):
            let wasLeftOpen = row.checkbox == .movedOn && row.task.isOpen
            let note = row.task.isDormant ? "(missed)" : "(now in the Backlog)"
            rows.draw(
                row.task, on: &self, mark: row.slot.bucket?.mark ?? " ", checkbox: wasLeftOpen ? row.checkbox : nil,
                suffix: .dim(wasLeftOpen ? note : "") + .overlaps(overlaps))
        }
    }
}
