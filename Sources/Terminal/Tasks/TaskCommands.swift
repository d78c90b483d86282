import PlanModel
import Planning
import Platform

extension Command {
    static let taskCommands: [Command] = [add, set, done, reopen, start, drop, remove, move, reorder, attach]

    private static let literal = Option(
        "literal", help: "Promise that no word of TEXT is ever taken for a date or a field")

    private static let add = Command(
        name: "add", area: .tasks, operands: ["TEXT..."], summary: "Add a task",
        details:
            "TEXT is its title, word for word. With no place named, it goes to the Misc of the current region, or to the "
            + "Backlog if that is full. On another day it goes to Anytime, and with a project or a wait to the Backlog.",
        options: [.day, .region, .bucket, .backlog] + Option.taskFields + [literal],
        examples: [
            "add Buy stamps", "add Write the report --region evening --bucket must-do --estimate 2h",
            "add Call John --day tomorrow --time 2pm", "add Renew passport --backlog --due '1 Mar' --tag home",
        ], writes: true
    ) { call in
        let (request, changes) = (try call.arguments.placeRequest(), call.arguments.taskChanges)
        return try call.change(
            { try $0.add(call.arguments.text(), at: request, changes) }, json: { $1.json(of: $0.task) }
        ) { screen, outcome in
            let (addition, plan) = (outcome.value, outcome.plan)
            let reason = addition.overflowed.map { ", as \($0.name) is full" } ?? ""
            screen.announce("Added", addition.task, in: plan, "to \(plan.placeAndCount(of: addition.task))\(reason)")
            if let day = addition.continues {
                screen.line(.dim("It continues the task of that name that was left open \(plan.words(on: day))."))
            }
            guard !addition.keptAsText.isEmpty, !call.arguments.has(literal) else { return }
            screen.line(
                .dim(
                    "\(addition.keptAsText.listed("and")) stayed in the title; fields are options, such as --tag, --due and --time."
                ))
        }
    }

    private static let set = Command(
        name: "set", area: .tasks, operands: ["TASK..."], summary: "Change a task's title, notes or fields",
        details:
            "The value \"none\" clears a field, and --notes '' clears the notes. Subtasks and links to attachments stay.",
        options: [Option("title", "TEXT", help: "Its new title"), Option("note", "TEXT", help: "Add to its notes")]
            + Option.taskFields + [.untag],
        examples: [
            "set proposal --due friday --priority high", "set proposal --note 'Ask about the **budget**'",
            "set proposal --due none",
        ],
        writes: true
    ) { call in
        let changes = call.arguments.taskChanges
        guard !changes.isEmpty else { throw UsageError("set needs something to change", in: call.arguments.command) }
        return try call.changeTask({ try $0.set(call.arguments.text(), changes) }) { screen, outcome in
            screen.announce(
                outcome.changedFiles.isEmpty ? "Nothing to change in" : "Changed", outcome.value, in: outcome.plan)
            TaskRows([outcome.value], in: outcome.plan).draw(outcome.value, on: &screen)
        }
    }

    private static let done = marking(
        "done", .done, summary: "Tick a task off", verb: "Done:", example: "done water plants")
    private static let reopen = marking(
        "reopen", .open, summary: "Open a done, dropped or started task again", verb: "Reopened",
        example: "reopen emails")
    private static let start = marking(
        "start", .started, summary: "Mark a task as in progress", verb: "Started", example: "start proposal")
    private static let drop = marking(
        "drop", .dropped, summary: "Give a task up, and keep its line", verb: "Dropped", example: "drop water plants")

    private static func marking(_ name: String, _ status: Status, summary: String, verb: String, example: String)
        -> Command
    {
        Command(name: name, area: .tasks, operands: ["TASK..."], summary: summary, examples: [example], writes: true) {
            call in
            try call.changeTask({ try $0.mark(call.arguments.text(), as: status) }) { screen, outcome in
                let (task, plan) = (outcome.value, outcome.plan)
                guard !outcome.changedFiles.isEmpty else {
                    return screen.announce("", task, in: plan, "is already \(status.rawValue)")
                }
                screen.announce(verb, task, in: plan, status == .open ? "in \(plan.placeAndCount(of: task))" : "")
                guard status == .done, task.place.day == plan.today else { return }
                let view = DayView(plan, on: plan.today)
                let unlocked =
                    plan.settings.lockComplementary && task.place.slot?.bucket == .mustDo
                    ? task.place.slot?.region : nil
                screen.line(
                    [
                        Screen.progress(view.progress()),
                        unlocked.map { "\($0.name)'s Complementary tasks are unlocked." } ?? "",
                    ].joined(by: ". "))
            }
        }
    }

    private static let remove = Command(
        name: "rm", area: .tasks, operands: ["TASK..."], summary: "Delete a task, with its notes and subtasks",
        details: "Files that it links to stay in attachments/.", examples: ["rm water plants"], writes: true
    ) { call in
        try call.changeTask({ try $0.remove(call.arguments.text()) }) { screen, outcome in
            screen.announceDeletion(of: outcome.value.title)
        }
    }

    private static let before = Option("before", "TASK", help: "Put it in front of that task, wherever that is")

    private static let move = Command(
        name: "move", area: .tasks, operands: ["TASK", "[REGION]", "[BUCKET]", "[DAY]"],
        summary: "Plan a task for another region, bucket or day",
        details:
            "\"backlog\" in place of a region takes it off its day. What you do not name stays as it is; from the Backlog, a task "
            + "comes to today, and to Misc. A day that is over keeps a [>] line for it.",
        options: [.day, .region, .bucket, .backlog, before],
        examples: [
            "move proposal evening must-do", "move proposal --day tomorrow", "move proposal backlog",
            "move 'water plants' --before 'review the budget'",
        ],
        writes: true
    ) { call in
        let request = try call.arguments.placeRequest(words: call.arguments.operands.dropFirst())
        guard !request.isEmpty || call.arguments.has(before) else {
            throw UsageError("move needs a place to move to", in: call.arguments.command)
        }
        return try call.changeTask({
            try $0.move(call.arguments.operands[0], to: request, before: call.arguments[before])
        }) { screen, outcome in
            let isMoved = !outcome.changedFiles.isEmpty
            screen.announce(
                isMoved ? "Moved" : "", outcome.value, in: outcome.plan,
                "\(isMoved ? "to" : "is already in") \(outcome.plan.placeAndCount(of: outcome.value))")
        }
    }

    private static let reorder = Command(
        name: "reorder", area: .tasks, operands: ["TASK...", "POSITION"],
        summary: "Move a task within its bucket, or its group of the Backlog",
        details: "POSITION is up, down, top, bottom or a number from 1.", examples: ["reorder water plants top"],
        writes: true
    ) { call in
        let (reference, order) = (
            call.arguments.operands.dropLast().joined(separator: " "), Reordering(call.arguments.operands.last ?? "")
        )
        return try call.change({ try $0.reorder(reference, order) }, json: { $1.json(of: $0.task) }) {
            screen, outcome in
            let (task, position, count) = outcome.value
            screen.announce(
                "", task, in: outcome.plan, "is number \(position) of \(count) in \(outcome.plan.name(of: task.place))")
        }
    }

    private static let attach = Command(
        name: "attach", area: .tasks, operands: ["TASK...", "FILE"],
        summary: "Copy a file of up to 10 MB into the plan, and link it from a task",
        examples: ["attach proposal draft.pdf"], writes: true
    ) { call in
        let file = try AttachedFile(path: FilePath.join(call.host.workingFolder, call.arguments.operands.last ?? ""))
        let reference = call.arguments.operands.dropLast().joined(separator: " ")
        return try call.change({ try $0.attach(file, to: reference) }, json: { $1.json(of: $0.task) }) {
            screen, outcome in
            screen.announce("Attached \(outcome.value.path) to", outcome.value.task, in: outcome.plan)
        }
    }
}

extension Invocation {
    /// A change whose JSON is the task.
    func changeTask(
        _ action: (inout Draft) throws -> PlanTask, draw: @escaping (inout Screen, Outcome<PlanTask>) -> Void
    ) throws -> Reply {
        try change(action, json: { $1.json(of: $0) }, draw: draw)
    }
}

extension Plan {
    /// `Morning Misc (2/5)`.
    fileprivate func placeAndCount(of task: PlanTask) -> String {
        let count = book.limit(of: task.place).map { " (\(book.openCount(in: task.place))/\($0))" } ?? ""
        guard task.place == .backlog else { return name(of: task.place) + count }
        let origin =
            task.line.file.day.map { ", as it is planned for \(name(of: $0))" } ?? task.project.map { ", in \($0)" }
        return name(of: task.place) + count + (origin ?? "")
    }
}
