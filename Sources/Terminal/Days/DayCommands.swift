import PlanModel
import Planning
import Platform

extension Command {
    private static let shownDay = Option("day", "DAY", help: "Show another day")

    static let today = Command(
        name: "today", area: .see, operands: ["[REGION]"],
        summary: "Show the day: what to do now, its timeline, tasks, habits and countdowns",
        details:
            "★ marks the Must-Do, + Complementary and · Misc. A count such as 2/3 is open tasks against the limit. "
            + "With a region, it shows that one bucket by bucket. A day may stand in its place.", options: [shownDay],
        examples: ["today", "today morning", "today --day yesterday"]
    ) { call in
        let word = call.arguments.operand(0)
        let isDay = !call.arguments.has(shownDay) && word.map(Day.isSpelt) == true
        let (region, day) = isDay ? (nil, word) : (try word.map(Region.read), call.arguments[shownDay])
        return try call.view(
            { plan in
                DayView(plan, on: try day.map { try plan.day($0) } ?? plan.today, region: region)
            }, json: { view, _ in view }
        ) { screen, view, plan in
            if let region {
                DayDrawing(view, in: plan).draw(region, on: &screen)
            } else {
                DayDrawing(view, in: plan).draw(on: &screen)
            }
        }
    }

    static let rollover = Command(
        name: "rollover", area: .days, summary: "Move past days' open tasks into the Backlog's files",
        details:
            "Dayfold shows them in the Backlog without this. It is for where you have only an editor, as on a phone. Sticky tasks "
            + "are written into today. A routine's missed occurrences stay on their days. It changes no view, and can be run twice or on two devices.",
        examples: ["rollover"], writes: true
    ) { call in
        try call.change(
            { try $0.rollover() },
            json: { moved, _ in JSON(["to_backlog": moved.toBacklog, "to_today": moved.toToday]) }
        ) { screen, outcome in
            let moves = [(outcome.value.toBacklog, "the Backlog"), (outcome.value.toToday, "today")].filter { $0.0 > 0 }
            screen.line(
                moves.isEmpty
                    ? "Nothing to roll over."
                    : "Moved \(moves.map { "\($0.counting("task")) to \($1)" }.listed("and")).")
        }
    }

    static let prepare = Command(
        name: "prepare", area: .days, operands: ["[DAYS]"],
        summary: "Write the coming days' files, with headings, routines and a box for each habit",
        details: "DAYS counts from today, and is 7 by default. Only what a file lacks is added.",
        examples: ["prepare", "prepare 2"], writes: true
    ) { call in
        let count = try call.arguments.operand(0).map { try Int.read($0, in: 1...366) } ?? 7
        return try call.change(
            { try $0.prepare($0.plan.today...$0.plan.today + (count - 1)) },
            json: { days, _ in JSON(["prepared": days]) }
        ) { screen, outcome in
            screen.line(
                outcome.value.isEmpty
                    ? "Those days are prepared already." : "Prepared \(outcome.value.count.counting("day")).")
        }
    }

    static let edit = Command(
        name: "edit", area: .days, operands: ["[DAY...]"],
        summary: "Open a day in your editor, and check it afterwards",
        details:
            "It also opens backlog, habits, countdowns, routines, settings, a project, or the file of a task. A day that has no "
            + "file, or lacks its routines, is prepared first. The editor is VISUAL, else EDITOR, else vi.",
        examples: ["edit", "edit tomorrow", "edit habits", "edit proposal"], writes: true
    ) { call in
        let planner = try call.planner()
        let before = try planner.read()
        let target = try before.editTarget(call.arguments.operands.isEmpty ? "today" : call.arguments.text())
        let json = { JSON(["file": target.path, "line": target.line]) }
        if call.isDryRun || (target.unpreparedDay != nil && before.settings.readOnlyReason == nil) {
            let outcome = try planner.change(dryRun: call.isDryRun) { draft in
                try target.unpreparedDay.map { try draft.prepare($0...$0) }
            }
            if call.isDryRun { return call.reply(to: outcome, json: { _, _ in json() }, draw: { _, _ in }) }
        }
        try call.openEditor(on: planner.absolutePath(of: target.path), line: target.line)
        let problems = try planner.read().problems.filter { $0.file == target.path }
        return Reply(json: json) { screen in
            for problem in problems { screen.draw(problem: problem) }
        }
    }
}

extension Invocation {
    /// Editors that take `+LINE` before a file.
    private static let lineTakers: Set = [
        "vi", "vim", "nvim", "nano", "emacs", "emacsclient", "micro", "kak", "hx", "joe",
    ]

    fileprivate func openEditor(on path: String, line: Int?) throws(Refusal) {
        let editor = host.setting("VISUAL") ?? host.setting("EDITOR") ?? "vi"
        let takesLine = Self.lineTakers.contains(FilePath.name(of: editor.words.first ?? ""))
        // The editor's own words are for the shell, as git has it. The path goes in as an argument, never as code.
        let command =
            ["/bin/sh", "-c", editor + " \"$@\"", "sh"] + (line.flatMap { takesLine ? ["+\($0)"] : nil } ?? []) + [path]
        let code = (try? host.run(command)) ?? 127
        guard code != 0 else { return }
        throw Refusal(
            "the editor \(editor.quoted) \(code == 127 ? "was not found" : "ended with exit code \(code)")",
            help: "set EDITOR to the command that opens yours, or open \(path) yourself")
    }
}
