import DayfoldKit
import DayfoldModel
import DayfoldSupport

extension Command {
    static let awayCommands = [away, endAway, cancelAway]

    private static let exceptions = Option(
        "except", "NAME", help: "A habit or a routine that goes on. Repeat it, or use commas, for several")
    private static let awayNote = Option("note", "TEXT", help: "What the days are for")

    private static let away = Command(
        name: "away", area: .days, operands: ["[FROM...]", "[TO]"],
        summary: "Take days off, or list them: habits pause, routines are skipped, and no streak breaks",
        details: "FROM and TO are days, and both count. FROM alone is one day, or a period such as \"next week\". "
            + "If a period already starts on FROM, this changes it. Tasks and single events stay where they are.",
        options: [exceptions, awayNote],
        examples: ["away", "away monday friday", "away '2 Aug' '13 Aug' --except meditate --note Lisbon"], writes: true
    ) { invocation in
        let arguments = invocation.arguments
        guard !arguments.operands.isEmpty else {
            if arguments.has(exceptions) || arguments.has(awayNote) {
                throw UsageError("away needs FROM and TO", in: arguments.command)
            }
            return try invocation.view(
                { $0.awayPeriods.map($0.status(of:)) }, json: { periods, _ in periods },
                draw: { canvas, periods, plan in canvas.draw(periods, in: plan) })
        }
        let service = try invocation.service()
        let days = try service.read().parseAwayDays(arguments.operands)
        let result = try service.setAway(
            from: .day(days.lowerBound), to: .day(days.upperBound),
            except: arguments.has(exceptions) ? arguments.all(exceptions) : nil, note: arguments[awayNote])
        return invocation.reply(to: result, json: { status, _ in status }) { canvas, result in
            canvas.draw(result.value, in: result.plan)
        }
    }

    private static let endAway = Command(
        name: "away end", area: .days, operands: ["[DAY...]"], summary: "Come back early",
        details: "DAY is your first day back, and is today by default. The days before it stay days away.",
        examples: ["away end '5 Nov'"], writes: true
    ) { invocation in
        let result = try invocation.service().endAway(backOn: invocation.arguments.awayDay)
        return invocation.reply(to: result, json: { day, _ in JSON(["back": day]) }) { canvas, result in
            canvas.line("You are back \(result.plan.phrase(on: result.value)).")
        }
    }

    private static let cancelAway = Command(
        name: "away cancel", area: .days, operands: ["[DAY...]"], summary: "Delete a period of days away",
        details: "DAY is any of its days, and can be left out if only one period is not over. "
            + "A habit's own pauses and a routine's own exceptions stay.",
        examples: ["away cancel", "away cancel '3 Nov'"], writes: true
    ) { invocation in
        let result = try invocation.service().cancelAway(on: invocation.arguments.awayDay)
        return invocation.reply(to: result, json: { period, _ in period }) { canvas, result in
            canvas.line("You are no longer away \(result.plan.phrase(for: result.value)).")
        }
    }
}

extension Arguments {
    fileprivate var awayDay: DayInput? { operands.isEmpty ? nil : .phrase(text()) }
}

extension TerminalCanvas {
    /// A period that is over takes one line.
    fileprivate mutating func draw(_ periods: [AwayStatus], in plan: PlanSnapshot) {
        if periods.isEmpty { line(.dim("No days away. Take some with \"dayfold away FROM TO\".")) }
        for status in periods {
            if status.period.isOver(on: plan.today) {
                line(.dim("Away \(plan.phrase(for: status.period))"))
            } else {
                blankLine()
                draw(status, in: plan)
            }
        }
    }

    fileprivate mutating func draw(_ status: AwayStatus, in plan: PlanSnapshot) {
        line(.bold("Away \(plan.phrase(for: status.period))") + .dim(" · " + status.period.days.count.counting("day")))
        for (label, names) in status.effects {
            line(.plain(names.joined(separator: ", ")), after: StyledText.dim("  " + label).padded(to: 10))
        }
        if !status.skippedRoutines.isEmpty, status.exceptions.isEmpty {
            line(.dim("  To keep one of these going, add --except NAME."))
        }
        guard !status.tasks.isEmpty else { return }
        line(.dim("  Still planned or due on those days:"))
        let rows = TaskRows(status.tasks, in: plan)
        for task in status.tasks {
            rows.draw(task, on: &self, suffix: .dim(task.place.day.map { "· " + plan.name(of: $0) } ?? ""))
        }
    }
}
