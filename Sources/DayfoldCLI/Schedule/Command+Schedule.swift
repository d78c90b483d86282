import DayfoldKit
import DayfoldModel
import DayfoldSupport

extension Command {
    static let scheduleCommands = [schedule, addBlock, moveBlock, removeBlock, triage]

    private static let explainedTask = Option("why", "TASK", help: "Explain where that task's blocks are")
    private static let whatIf = Option(
        "what-if", "TEXT", help: "Say whether one more task would fit, and write nothing")
    private static let accept = Option("accept", help: "Pin the blocks of these days")
    private static let release = Option("release", help: "Unpin the blocks of these days")
    private static let blockDay = Option("day", "DAY", help: "The day of the block. Default: today")
    private static let newBlockDay = Option("move-to", "DAY", help: "Move the block to another day")

    private static let blockHelp =
        "BLOCK is a pinned block's start, words of its title, or an id such as 2026-12-25/2."

    private static let schedule = Command(
        name: "schedule", area: .schedule, operands: ["[FROM...]", "[TO]"],
        summary: "Lay the open work into the free hours, and say whether the deadlines hold",
        details: """
            It shows the next seven days, or else one day, two days and those between them, or a period such as \
            "next week". It always plans a year ahead, and writes nothing unless you pin blocks.
            """,
        options: [explainedTask, whatIf, accept, release],
        examples: [
            "schedule", "schedule --why proposal", "schedule --what-if 'Review the contract 6h by thursday'",
            "schedule tomorrow --accept",
        ], writes: true
    ) { invocation in
        let arguments = invocation.arguments
        let modes = [explainedTask, whatIf, accept, release].filter(arguments.has)
        guard modes.count <= 1 else {
            throw UsageError("--\(modes[0].name) and --\(modes[1].name) do not go together", in: arguments.command)
        }
        switch modes.first {
        case explainedTask: return try invocation.explainPlacement(of: invocation.scheduleText(of: explainedTask).text)
        case whatIf: return try invocation.answerWhatIf(invocation.scheduleText(of: whatIf))
        case accept: return try invocation.acceptSchedule()
        case release: return try invocation.releaseBlocks()
        default:
            return try invocation.view(
                { $0.schedule(for: try $0.parseScheduleDays(arguments.operands)) }, json: { schedule, _ in schedule },
                draw: { canvas, schedule, plan in ScheduleView(schedule, in: plan).draw(on: &canvas) })
        }
    }

    private static let addBlock = Command(
        name: "schedule add", area: .schedule, operands: ["TIME", "TASK..."],
        summary: "Pin a block for a task or a habit",
        details: "TIME is a range or only a start, and may also come last. The block may lie outside your hours.",
        options: [blockDay], examples: ["schedule add 14:00-16:00 proposal --day tomorrow"], writes: true
    ) { invocation in
        let arguments = invocation.arguments
        let service = try invocation.service()
        let (time, subject) = try service.read().splitBlockTime(from: arguments.operands)
        let result = try service.addBlock(for: subject, at: time, on: arguments[blockDay].map(DayInput.phrase))
        return invocation.reply(toBlock: result, verb: "Pinned")
    }

    private static let moveBlock = Command(
        name: "schedule move", area: .schedule, operands: ["BLOCK", "[TIME...]"],
        summary: "Give a pinned block another time or day", details: blockHelp + " A new start alone keeps its length.",
        options: [blockDay, newBlockDay], examples: ["schedule move invoice 15:00 --day yesterday --move-to friday"],
        writes: true
    ) { invocation in
        let arguments = invocation.arguments
        let time = arguments.operands.count > 1 ? arguments.text(from: 1) : nil
        guard time != nil || arguments.has(newBlockDay) else {
            throw UsageError("schedule move needs a TIME or --move-to", in: arguments.command)
        }
        let result = try invocation.service().moveBlock(
            .matching(arguments.operands[0]), on: arguments[blockDay].map(DayInput.phrase), to: time,
            on: arguments[newBlockDay].map(DayInput.phrase))
        return invocation.reply(toBlock: result, verb: "Moved")
    }

    private static let removeBlock = Command(
        name: "schedule rm", area: .schedule, operands: ["BLOCK..."],
        summary: "Remove a pinned block, so that the schedule places its work again", details: blockHelp,
        options: [blockDay], examples: ["schedule rm invoice --day yesterday"], writes: true
    ) { invocation in
        let arguments = invocation.arguments
        let result = try invocation.service().removeBlock(
            .matching(arguments.text()), on: arguments[blockDay].map(DayInput.phrase))
        return invocation.reply(toBlock: result, verb: "Unpinned")
    }
}

extension Invocation {
    /// Returns an option's text and the days to show. Operands that are no days continue the text, so that it needs no
    /// quotes.
    fileprivate func scheduleText(of option: Option) throws -> (text: String, days: ClosedRange<Day>?) {
        let text = arguments[option] ?? ""
        if let days = try? service().read().parseScheduleDays(arguments.operands) { return (text, days) }
        return (([text] + arguments.operands).joined(separator: " "), nil)
    }

    fileprivate func explainPlacement(of text: String) throws -> CommandOutput {
        try view { plan in
            (task: try plan.task(.matching(text)), schedule: plan.schedule())
        } json: { value, _ in
            JSON([
                "task": value.task.id, "why": value.schedule.explanation(of: value.task),
                "blocks": value.schedule.blocks(of: value.task).map(value.schedule.json(of:)),
            ])
        } draw: { canvas, value, plan in
            ScheduleView(value.schedule, in: plan).drawExplanation(of: value.task, on: &canvas)
        }
    }

    fileprivate func answerWhatIf(_ request: (text: String, days: ClosedRange<Day>?)) throws -> CommandOutput {
        let answer = try service().whatIf(AddRequest(request.text), showing: request.days)
        return CommandOutput(json: { answer.json }, draw: { ScheduleView(answer).draw(answer, on: &$0) })
    }

    fileprivate func acceptSchedule() throws -> CommandOutput {
        let service = try service()
        let result = try service.acceptSchedule(for: service.read().parseScheduleDays(arguments.operands))
        return reply(to: result) { blocks, _ in
            blocks
        } draw: { canvas, result in
            guard result.didChange else { return canvas.line("These days have no blocks left to pin.") }
            canvas.line("Pinned \(result.plan.summary(of: result.value)).")
        }
    }

    fileprivate func releaseBlocks() throws -> CommandOutput {
        let service = try service()
        let plan = try service.read()
        let days = try plan.parseScheduleDays(arguments.operands) ?? plan.week(from: plan.today)
        return reply(to: try service.releaseBlocks(on: days)) { blocks, _ in
            blocks
        } draw: { canvas, result in
            canvas.line(
                result.didChange ? "Unpinned \(result.plan.summary(of: result.value))." : "Nothing was unpinned.")
            let kept = result.plan.pinnedBlocks(in: days).count { $0.span.upperBound > plan.now.wallSeconds }
            guard kept > 0 else { return }
            canvas.line(
                .dim("Kept \(kept.counting("block")) with text of your own; \"dayfold schedule rm\" removes one."))
        }
    }

    fileprivate func reply(toBlock result: ChangeResult<PinnedBlock>, verb: String) -> CommandOutput {
        reply(to: result) { block, _ in
            block
        } draw: { canvas, result in
            let block = result.value
            canvas.line(
                "\(verb) " + .bold(block.title.quoted) + ", \(result.plan.name(of: block.day)) \(block.timeRange).")
        }
    }
}

extension PlanSnapshot {
    /// Returns text such as `4 blocks (6h) from today to Fri 1 Jan`.
    fileprivate func summary(of blocks: [PinnedBlock]) -> String {
        let length = Amount(blocks.reduce(0) { $0 + $1.span.count / 60 }).formattedDuration
        guard let first = blocks.first?.day, let last = blocks.last?.day else { return "no blocks" }
        let days = first == last ? phrase(on: first) : "from \(name(of: first)) to \(name(of: last))"
        return "\(blocks.count.counting("block")) (\(length)) \(days)"
    }
}
