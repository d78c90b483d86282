import DayfoldKit
import DayfoldModel
import DayfoldSupport

extension Command {
    static let timeLogCommands = [timesheet, addTime, setTime, removeTime]

    private static let grouping = Option("by", "GROUP", help: "Show only totals, by day, week, task, project or tag")
    private static let timesheetFilter = Option("filter", "FILTER", help: "Only the time on what the filter finds")
    private static let roundingStep = Option(
        "round", "LENGTH", help: "Round each entry to a multiple of this, such as 15m")
    private static let roundingDirection = Option("rounding", "DIRECTION", help: "up (the default), nearest or down")
    private static let logDay = Option("day", "DAY", help: "The day of the entry. Default: today")
    private static let literalSubject = Option("literal", help: "Take TEXT as a title, and do not search for a task")
    private static let newSubject = Option("task", "TASK", help: "What the time was spent on, as for \"time add\"")
    private static let newDay = Option("move-to", "DAY", help: "Move the entry to another day")

    private static let entryHelp =
        "ENTRY is its number in the day's log, its start, words of its title, \"last\", or an id such as 2026-12-25/2."

    private static let timesheet = Command(
        name: "time", area: .time, operands: ["[FROM...]", "[TO]"], summary: "Show the timesheet",
        details: """
            It covers this week, or else one day, two days and those between them, a period such as "last month", or \
            "all". Time that is only in a task's spent: field has no date, and is left out.
            """,
        options: [grouping, timesheetFilter, roundingStep, roundingDirection, .reportFormat, .reportFile],
        examples: [
            "time", "time last month --by project", "time monday today --filter '#work' --round 15m --format csv",
        ]
    ) { invocation in
        let arguments = invocation.arguments
        let by = try arguments[grouping].map(Timesheet.Grouping.parse)
        guard arguments.has(roundingStep) || !arguments.has(roundingDirection) else {
            throw UsageError("--rounding needs --round", in: arguments.command)
        }
        let rounding = try arguments[roundingStep].map {
            try Timesheet.Rounding(step: $0, direction: arguments[roundingDirection])
        }
        var unknownNames: [PlanWarning] = []
        var problems: [Diagnostic] = []
        var output = try invocation.view(
            { plan in
                let filter = try arguments[timesheetFilter].map(plan.parseFilter)
                let days = try plan.parseTimesheetDays(arguments.operands)
                let timesheet = plan.timesheet(for: days, matching: filter, by: by ?? .day, rounding: rounding)
                unknownNames = timesheet.unknownNames
                problems = plan.timeLogDiagnostics(in: days)
                return timesheet
            }, as: "the timesheet", report: { $0.report(includingEntries: by == nil) }
        ) { canvas, timesheet, plan in
            canvas.draw(timesheet, includingEntries: by == nil, in: plan)
        }
        output.warnings += Invocation.warnings(naming: problems.first.map { ($0, problems.count) })
        output.warnings += unknownNames.map(\.commandLineText)
        return output
    }

    private static let addTime = Command(
        name: "time add", area: .time, operands: ["TIME", "TEXT..."], summary: "Log time that no timer tracked",
        details: """
            TIME is a range or a length, and may also come last. TEXT is a task's id or words of its title. If it matches \
            no task, or has a #tag or a project:NAME, it is the title of an entry without a task.
            """,
        options: [logDay, literalSubject],
        examples: ["time add 45m proposal", "time add 13:00-13:45 Call with the client '#work' --day yesterday"],
        writes: true
    ) { invocation in
        let arguments = invocation.arguments
        let values = TimeEntryChanges(
            words: arguments.operands, isLiteral: arguments.has(literalSubject),
            day: arguments[logDay].map(DayInput.phrase))
        return invocation.reply(toTimeEntry: try invocation.service().addTime(values), verb: "Logged")
    }

    private static let setTime = Command(
        name: "time set", area: .time, operands: ["ENTRY", "[TIME...]"], summary: "Correct an entry of the time log",
        details: entryHelp + " A new length keeps the entry's start.",
        options: [logDay, newSubject, literalSubject, newDay],
        examples: ["time set last 30m --day yesterday", "time set 1 --task passport --day yesterday"], writes: true
    ) { invocation in
        let arguments = invocation.arguments
        let changes = TimeEntryChanges(
            time: arguments.operands.count > 1 ? arguments.text(from: 1) : nil, subject: arguments[newSubject],
            isLiteral: arguments.has(literalSubject), day: arguments[newDay].map(DayInput.phrase))
        guard changes.time != nil || changes.subject != nil || changes.day != nil else {
            throw UsageError("time set needs a TIME, --task or --move-to", in: arguments.command)
        }
        let result = try invocation.service().updateTime(
            .matching(arguments.operands[0]), on: arguments[logDay].map(DayInput.phrase), changes)
        return invocation.reply(toTimeEntry: result, verb: "Changed to")
    }

    private static let removeTime = Command(
        name: "time rm", area: .time, operands: ["ENTRY..."], summary: "Delete an entry of the time log",
        details: entryHelp,
        options: [logDay], examples: ["time rm last --day yesterday"], writes: true
    ) { invocation in
        let arguments = invocation.arguments
        let result = try invocation.service().removeTime(
            .matching(arguments.text()), on: arguments[logDay].map(DayInput.phrase))
        return invocation.reply(toTimeEntry: result, verb: "Deleted")
    }
}

extension Invocation {
    fileprivate func reply(toTimeEntry result: ChangeResult<LoggedTime>, verb: String) -> CommandOutput {
        reply(
            to: result, json: { entry, _ in entry },
            draw: { canvas, result in
                let entry = result.value
                let plan = result.plan
                let when = [plan.phrase(on: entry.day), entry.timeText].joined(separator: " ").oneLine
                let task = entry.task.map { " ^" + plan.shortID(of: $0) } ?? " (no task)"
                canvas.line(
                    "\(verb) \(entry.minutes.formattedDuration) on " + .bold(entry.title.quoted) + .dim(task)
                        + ", \(when)."
                )
            })
    }
}
