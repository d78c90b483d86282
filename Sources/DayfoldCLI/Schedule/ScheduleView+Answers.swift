import DayfoldKit
import DayfoldModel

/// The parts of the schedule that answer a question: whether it fits, why a task is where it is, and what if.
extension ScheduleView {
    private static let maxProofs = 3
    private static let maxCommands = 6
    private static let maxBlocks = 12
    private static let doubtfulChance = 0.5

    init(_ answer: WhatIf) {
        self.init(answer.schedule, in: answer.schedule.plan)
        imaginedTaskID = answer.task.id
    }

    func drawVerdict(on canvas: inout TerminalCanvas) {
        guard !schedule.deadlines.isEmpty else { return }
        canvas.blankLine()
        let overdueCount = schedule.deadlines.count { plan.isOverdue($0.task) }
        switch schedule.verdict {
        case .fits where overdueCount > 0:
            let others = overdueCount < schedule.deadlines.count ? " Every other deadline is met." : ""
            canvas.line(
                .styled("\(overdueCount.counting("deadline")) \(overdueCount == 1 ? "has" : "have") passed.", .warning)
                    + .plain(others))
        case .fits:
            canvas.line(.styled("It fits:", .good) + " every deadline is met.")
            drawDoubt(on: &canvas)
        default: drawFailure(on: &canvas)
        }
    }

    /// Warns if the user's own record says that some deadline will probably be missed after all.
    private func drawDoubt(on canvas: inout TerminalCanvas) {
        let chances = schedule.deadlines.filter(\.isMet).compactMap { deadline in
            schedule.chance(of: deadline).map { (deadline.task, $0) }
        }
        guard let (task, chance) = chances.min(by: { $0.1 < $1.1 }), chance < Self.doubtfulChance else { return }
        canvas.line(
            .styled(
                "But by how your estimates have turned out, \(task.title.quoted) is only \(chance.percentText) likely to be on time.",
                .warning))
    }

    private func drawFailure(on canvas: inout TerminalCanvas) {
        if schedule.verdict == .cannotFit {
            canvas.line(.styled("It cannot fit.", .error))
            for shortfall in schedule.shortfalls.prefix(Self.maxProofs) {
                canvas.line(.plain(plan.text(of: shortfall).sentenceCased + "."), after: "  ")
            }
        } else {
            canvas.line(.styled("No way was found to meet every deadline.", .error))
        }
        let waysOut = schedule.waysOut
        canvas.line(.bold(waysOut.count == 1 ? "A way out" : "Ways out, each enough by itself"))
        for (index, wayOut) in waysOut.enumerated() {
            canvas.line(.plain(schedule.text(of: wayOut)), after: "  \(index + 1). ")
            let commands = wayOut.changes.filter { $0.task.id != imaginedTaskID }.map(command(for:))
            for command in commands.prefix(Self.maxCommands) { canvas.unwrappedLine("     " + .dim(command)) }
            if commands.count > Self.maxCommands {
                canvas.line(.dim("     and \(commands.count - Self.maxCommands) more; --json has them all"))
            }
        }
        let offersHours = waysOut.contains { if case .pin = $0.changes[0] { true } else { false } }
        if schedule.missingMinutes > 0, !offersHours {
            canvas.line(
                .dim(
                    "Or find at least \(Amount(schedule.missingMinutes).formattedDuration) more \(plan.settings.schedule.dailyLimit == nil ? "in your hours" : "by raising your hours or the daily limit")."
                ),
                after: "  ")
        }
    }

    private func command(for change: WayOut.Change) -> String {
        let id = plan.shortID(of: change.task).quotedForShell
        switch change {
        case .moveDeadline(_, let day): return "dayfold set \(id) --due \(day)"
        case .drop: return "dayfold drop \(id)"
        case .endWait: return "dayfold set \(id) --wait none"
        case .unplan: return "dayfold move \(id) backlog"
        case .pin(_, let block): return "dayfold schedule add \(block.timeRange) \(id) --day \(block.day)"
        }
    }

    func drawExplanation(of task: PlanTask, on canvas: inout TerminalCanvas) {
        canvas.line(.bold(task.title) + .dim(" ^" + plan.shortID(of: task)))
        drawBlocks(of: task, on: &canvas)
        canvas.blankLine()
        for sentence in schedule.explanation(of: task) { canvas.line(.plain(sentence)) }
    }

    private func drawBlocks(of task: PlanTask, on canvas: inout TerminalCanvas) {
        let blocks = schedule.blocks(of: task)
        let days = blocks.map(\.day).removingDuplicates(by: \.self)
        let rows = days.prefix(Self.maxBlocks).map { day -> [StyledText] in
            let times = blocks.filter { $0.day == day }.map { "\($0.timeRange)\($0.pin == nil ? "" : " (pinned)")" }
            return [.plain(plan.dateText(for: day)), .styled(times.joined(separator: ", "), .accent)]
        }
        canvas.table(rows)
        if let last = days.last, days.count > Self.maxBlocks {
            canvas.line(
                .dim("  and \((days.count - Self.maxBlocks).counting("more day")), until \(plan.name(of: last))"))
        }
    }

    func draw(_ answer: WhatIf, on canvas: inout TerminalCanvas) {
        let task = answer.task
        let length =
            task.fields.estimate?.formattedDuration
            ?? "no estimate, so \(Amount(plan.settings.schedule.defaultEstimate).formattedDuration)"
        let due = answer.deadline.map { "due \(plan.name(of: $0.due))" } ?? "no deadline"
        let outcome = answer.finish.map { "would be finished \(plan.phrase(at: $0))" } ?? "would not be finished"
        let chance = answer.deadline.flatMap(schedule.chance(of:))
        let yes: StyledText =
            chance ?? 1 < Self.doubtfulChance
            ? .styled("Only if your estimates hold.", .warning) : .styled("Yes.", .good)
        let verdict =
            answer.fits ? yes : .styled(schedule.verdict == .cannotFit ? "No." : "Not as things stand.", .error)
        canvas.line(verdict + " " + .bold(task.title.quoted) + " (\(length), \(due)) \(outcome).")
        drawBlocks(of: task, on: &canvas)
        if let chance {
            canvas.line("By your past estimates, its chance is \(chance.percentText).")
        }
        if !answer.endangered.isEmpty {
            canvas.line("It would cost these deadlines:")
            drawTable(of: answer.endangered, on: &canvas)
        } else if answer.fits, answer.wasOverloaded {
            canvas.line("It costs no other deadline, but some are at risk already; see \"dayfold schedule\".")
        } else if answer.fits, schedule.deadlines.contains(where: { $0.task.id != task.id && $0.isMet }) {
            canvas.line("No other deadline suffers.")
        }
        if !answer.fits, schedule.verdict != .fits {
            canvas.blankLine()
            drawFailure(on: &canvas)
        }
        canvas.line(.dim("Nothing was written."))
    }
}
