import DayfoldKit
import DayfoldModel
import DayfoldSupport

extension Command {
    static let taskCommands: [Command] = [set, done, reopen, drop, remove, move, reorder, attach]

    static let severalTasksHelp =
        "Name several tasks by their ids, with commas between them, or with --filter. That is one change to undo."
    static let positionHelp = "POSITION is up, down, top, bottom or a number from 1."

    private static let newRule = Option("repeat", "REPEAT", help: "Make a routine of it, or change its routine's rule")

    private static let set = Command(
        name: "set", area: .tasks, operands: ["[TASK...]"], summary: "Change a task's title, notes or fields",
        details: """
            The value "none" clears a field, and --notes '' clears the notes. Subtasks and links to attachments stay. \
            Of a routine, it changes one occurrence. A new time takes a task to that time's region, if there is room. \
            \(severalTasksHelp)
            """,
        options: [.title, .appendedNote] + Option.taskDetails() + [.untag, .notAfter, newRule, .filter, .remember],
        examples: [
            "set proposal --due friday --priority high", "set proposal --note 'Ask about the **budget**'",
            "set proposal --due none", "set --filter '#work and priority:none' --priority medium",
            "set water plants --repeat 'every 3 days'",
        ], writes: true
    ) { invocation in
        let arguments = invocation.arguments
        let selection = try arguments.taskSelection()
        guard !arguments.taskChanges.isEmpty || arguments.has(newRule) else {
            throw UsageError("set needs something to change", in: arguments.command)
        }
        let result = try invocation.changeTasks {
            try $0.updateTasks(
                selection, arguments.taskChanges, repeatRule: arguments[newRule], rememberingAs: arguments[.remember])
        }
        return invocation.reply(toTasks: result) { canvas, result in
            canvas.drawUpdatedTasks(result)
            if arguments.has(newRule) { canvas.drawChangedRoutines(result) }
            canvas.announceRemembered(arguments[.remember], in: result.plan)
        }
    }

    private static let remove = Command(
        name: "rm", area: .tasks, operands: ["TASK..."], summary: "Delete a task, with its notes and subtasks",
        details: "Files that it links to stay in attachments/. Of a routine, one occurrence goes, and leaves a [-].",
        examples: ["rm water plants"], writes: true
    ) { invocation in
        let result = try invocation.service().removeTask(.matching(invocation.arguments.text()))
        return invocation.reply(toTask: result) { canvas, result in
            let scope = result.value.occurrence.map { " for \(result.plan.name(of: $0.day)) only" }
            canvas.announceDeletion(of: result.value.title, scope ?? "")
        }
    }

    private static let move = Command(
        name: "move", area: .tasks, operands: ["[TASK...]", "[REGION]", "[BUCKET]", "[DAY]"],
        summary: "Plan a task for another region, bucket or day",
        details: """
            "backlog" in place of a region takes it off its day. What you do not name stays as it is; from the \
            Backlog, a task comes to today, and to Misc unless it was a Must-Do. \
            A day that is over keeps a [>] line for it. \(severalTasksHelp)
            """,
        options: [.day, .region, .bucket, .backlog, .before, .swap, .filter, .remember],
        examples: [
            "move proposal evening must-do", "move proposal next friday", "move proposal backlog",
            "move 'water plants' --before 'review the budget'", "move --filter 'region:afternoon' tomorrow",
        ], writes: true
    ) { invocation in
        let arguments = invocation.arguments
        let (taskWords, placeWords) = arguments.taskAndPlaceWords
        let selection = try arguments.taskSelection(words: taskWords)
        let place = try arguments.placeRequest(words: placeWords)
        guard !place.isEmpty || arguments.has(.before) else {
            throw UsageError("move needs a place to move to", in: arguments.command)
        }
        let result = try invocation.changeTasks {
            try $0.moveTasks(
                selection, to: place, before: arguments[.before].map(Reference.matching),
                rememberingAs: arguments[.remember])
        }
        return invocation.reply(toTasks: result) { canvas, result in
            for task in result.value { canvas.announceMove(of: task, in: result) }
            canvas.announceRemembered(arguments[.remember], in: result.plan)
        }
    }

    private static let reorder = Command(
        name: "reorder", area: .tasks, operands: ["TASK...", "POSITION"],
        summary: "Move a task within its bucket, or its group of the Backlog", details: positionHelp,
        examples: ["reorder water plants top"], writes: true
    ) { invocation in
        let (task, position) = invocation.arguments.taskAndLastOperand
        let result = try invocation.service().reorderTask(task, to: ListPosition(position))
        return invocation.reply(to: result, json: { $1.json(of: $0.task) }) { canvas, result in
            let reordered = result.value
            let place = result.plan.name(of: reordered.task.place)
            canvas.announce(
                "", reordered.task, in: result.plan, "is number \(reordered.position) of \(reordered.count) in \(place)"
            )
        }
    }

    private static let attach = Command(
        name: "attach", area: .tasks, operands: ["TASK...", "FILE"],
        summary: "Copy a file of up to 10 MB into the plan, and link it from a task",
        examples: ["attach proposal draft.pdf"], writes: true
    ) { invocation in
        let (task, path) = invocation.arguments.taskAndLastOperand
        let file = try AttachedFile(path: path, relativeTo: invocation.environment.workingFolder)
        let result = try invocation.service().attach(file, to: task)
        return invocation.reply(to: result, json: { $1.json(of: $0.task) }) { canvas, result in
            canvas.announce("Attached \(result.value.path) to", result.value.task, in: result.plan)
        }
    }
}

extension Invocation {
    /// Returns the output of a change whose JSON is one task.
    func reply(
        toTask result: ChangeResult<PlanTask>, draw: @escaping (inout TerminalCanvas, ChangeResult<PlanTask>) -> Void
    ) -> CommandOutput {
        reply(to: result, json: { $1.json(of: $0) }, draw: draw)
    }

    /// Returns the output of a change whose JSON is the task if one was named, and otherwise an array.
    func reply(
        toTasks result: ChangeResult<[PlanTask]>,
        draw: @escaping (inout TerminalCanvas, ChangeResult<[PlanTask]>) -> Void
    ) -> CommandOutput {
        let isSingle = result.value.count == 1 && !arguments.has(.filter)
        var output = reply(
            to: result, json: { tasks, plan in isSingle ? plan.json(of: tasks[0]) : tasks.map(plan.json(of:)).json },
            draw: draw)
        output.warnings += filterWarnings(for: result)
        return output
    }
}

extension TerminalCanvas {
    fileprivate mutating func drawUpdatedTasks(_ result: ChangeResult<[PlanTask]>) {
        let tasks = result.value
        let plan = result.plan
        let verb = result.didChange ? "Changed" : "Nothing to change in"
        if tasks.count == 1, let task = tasks.first {
            let hasMoved = result.previousPlan.tasks[task.id]?.place != task.place
            announce(verb, task, in: plan, hasMoved ? "and moved it to \(plan.placeAndCount(of: task))" : "")
        } else {
            line("\(verb) \(tasks.count.counting("task")).")
        }
        let rows = TaskRows(tasks, in: plan)
        for task in tasks { rows.draw(task, on: &self) }
    }

    fileprivate mutating func drawChangedRoutines(_ result: ChangeResult<[PlanTask]>) {
        let unchanged = Set(result.previousPlan.routines.map(\.revision))
        for view in result.plan.routines where !unchanged.contains(view.revision) {
            line(view.sentence(in: result.plan))
        }
    }

    fileprivate mutating func announceMove(of task: PlanTask, in result: ChangeResult<[PlanTask]>) {
        let place = result.plan.placeAndCount(of: task)
        // A single task may also have moved within its place.
        let hasMoved =
            result.previousPlan.tasks[task.id]?.place != task.place || (result.value.count == 1 && result.didChange)
        announce(hasMoved ? "Moved" : "", task, in: result.plan, hasMoved ? "to \(place)" : "is already in \(place)")
    }
}
