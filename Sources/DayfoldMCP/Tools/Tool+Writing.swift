import DayfoldKit
import DayfoldModel
import DayfoldSupport

/// No tool deletes a task or replaces notes, as an assistant may have seen only the start of them.
extension Tool {
    static let writing = [
        addTask, addSubtasks, changeTasks, moveTasks, finishTasks, addEvent, logHabit, logTime, pinTime, undo,
    ]

    private static let literal = Parameter("literal", .flag, "Take the text as the title, word for word")

    @Sendable private static func json(of tasks: [PlanTask], in plan: PlanSnapshot) -> [JSON] {
        tasks.map(plan.json(of:))
    }

    private static let addTask = change(
        "add_task", .adds,
        """
        Add a task. Days, times, "by" with a deadline, estimates, #tags and "every ..." are taken out of the text, and the \
        result says how it was understood. With no day or region, it may go to today. Give it an estimate, so that the \
        schedule can place it.
        """,
        [
            Parameter("text", .text, "The task in plain English: \"Write the report 3h by friday #work\"").required,
            literal, Parameter("notes", .text, "Notes in Markdown"), Parameter("subtasks", .texts, "Its steps"),
            Parameter("after", .texts, "The ids of tasks that must be finished first"),
        ] + Parameter.place + Parameter.taskFields
    ) { arguments, service in
        let details = TaskChanges(
            notes: arguments["notes"], fields: arguments.taskFields,
            addedPrerequisites: try arguments.prerequisites("after", in: service.read()))
        return try service.addTask(
            AddRequest(
                arguments.text("text"), isLiteral: arguments.isSet(literal.name), place: arguments.place(),
                details: details, subtasks: arguments.texts("subtasks")))
    } json: {
        $1.json(of: $0)
    }

    private static let addSubtasks = change(
        "add_subtasks", .adds,
        """
        Break a task down into steps, which are added below it as a checklist. For steps that need time or a deadline of \
        their own, use add_task with "project" and "after" instead.
        """, [.task, Parameter("titles", .texts, "The steps, in order").required],
        apply: { try $1.addSubtasks($0.texts("titles"), to: .id($0.task(in: $1.read()).id)) }, json: { $1.json(of: $0) }
    )

    private static let changeTasks = change(
        "change_tasks", .changes,
        "Change the title, fields, tags or prerequisites of tasks, or add to their notes. The value \"none\" clears a field.",
        [
            .tasks, Parameter("title", .text, "The new title"),
            Parameter("add_note", .text, "Text to add to the notes"),
            Parameter("add_tags", .texts, "Tags to add"), Parameter("remove_tags", .texts, "Tags to remove"),
            Parameter("after", .texts, "The ids of more tasks that must be finished first"),
            Parameter("not_after", .texts, "The ids of tasks to stop waiting for"),
        ] + Parameter.taskFields,
        apply: { arguments, service in
            let changes = TaskChanges(
                title: arguments["title"], appendedNote: arguments["add_note"], fields: arguments.taskFields,
                addedTags: arguments.texts("add_tags"), removedTags: arguments.texts("remove_tags"),
                addedPrerequisites: try arguments.prerequisites("after", in: service.read()),
                removedPrerequisites: try arguments.prerequisites("not_after", in: service.read()))
            guard !changes.isEmpty else {
                throw PlanError("there is nothing to change", help: "give a title or a field")
            }
            return try service.updateTasks(arguments.tasks(in: service.read()), changes)
        }, json: json(of:in:))

    private static let moveTasks = change(
        "move_tasks", .changes,
        "Plan tasks for a day, a part of it or a bucket, or move them to the Backlog. It fails if the bucket is full.",
        [.tasks] + Parameter.place,
        apply: { arguments, service in
            let place = try arguments.place()
            guard !place.isEmpty else { throw PlanError("no place is named", help: "give a day, a region or a bucket") }
            return try service.moveTasks(arguments.tasks(in: service.read()), to: place)
        }, json: json(of:in:))

    private static let finishTasks = change(
        "finish_tasks", .changes, "Tick tasks off, drop them, or open them again. A dropped task keeps its line.",
        [
            .tasks, Parameter("status", .choice(["done", "dropped", "open"]), "Default: done"),
            Parameter("day", .text, "The earlier day on which they were done"),
        ],
        apply: { arguments, service in
            let status = try arguments["status"].map(Status.parse) ?? .done
            return try service.markTasks(arguments.tasks(in: service.read()), as: status, on: arguments.day())
        }, json: json(of:in:))

    private static let addEvent = change(
        "add_event", .adds, "Add a meeting or another event, which the schedule plans around.",
        [Parameter("text", .text, "The event in plain English: \"Dentist tomorrow 3-4pm\"").required],
        apply: { try $1.addEvent(AddRequest($0.text("text"))) }, json: { $1.json(of: $0.event) })

    private static let logHabit = change(
        "log_habit", .changes,
        "Log a habit: tick a yes-no habit, or add an amount to the day's total. With no amount, it adds the habit's minimum.",
        [
            Parameter("habit", .text, "The habit's name, as the tool today gives it").required,
            Parameter("amount", .text, "A number, a length such as 20m, yes or no"),
            Parameter("is_total", .flag, "The amount is the day's total, and replaces what is logged"),
            Parameter("day", .text, "An earlier day"), Parameter("note", .text, "A note for the entry"),
        ]
    ) { arguments, service in
        var request = HabitLogRequest(
            .matching(arguments.text("habit")), amount: arguments["amount"], on: arguments.day())
        request.isTotal = arguments.isSet("is_total")
        request.note = arguments.text("note")
        return try service.logHabit(request)
    } json: { status, _ in
        status
    }

    private static let logTime = change(
        "log_time", .adds, "Record time that was spent on a task, for the timesheet and reviews.",
        [
            .task, Parameter("time", .text, "A range such as 09:00-10:30, or a length such as 45m").required,
            Parameter("day", .text, "An earlier day"),
        ]
    ) { arguments, service in
        let task = try arguments.task(in: service.read())
        return try service.addTime(
            TimeEntryChanges(time: arguments["time"], subject: "^" + task.id, day: arguments.day()))
    } json: { entry, _ in
        entry
    }

    private static let pinTime = change(
        "pin_time", .adds,
        """
        Reserve time. With "task" and "time", it pins one block on the day "from". Without them, it pins all that the \
        schedule suggests from "from" to "to".
        """,
        [
            Parameter("from", .text, "The first day, or a period such as \"next week\"").required,
            Parameter("to", .text, "The last day"), Parameter("task", .text, "The id of the task to reserve time for"),
            Parameter("time", .text, "Its range, such as 14:00-16:00"),
        ]
    ) { arguments, service in
        let plan = try service.read()
        guard arguments["task"] != nil || arguments["time"] != nil else {
            return try service.acceptSchedule(for: arguments.scheduleDays(in: plan))
        }
        guard arguments["task"] != nil, let time = arguments["time"], arguments["to"] == nil else {
            throw PlanError("one block needs \"task\" and \"time\", and no \"to\"", help: "give its day as \"from\"")
        }
        return try service.addBlock(for: "^" + arguments.task(in: plan).id, at: time, on: arguments.day("from"))
            .map { [$0] }
    } json: { blocks, _ in
        blocks
    }

    private static let undo = change(
        "undo", .changes, "Take back one change, and keep the later ones. Undoing an undo makes the change again.",
        [Parameter("number", .number, "The value of \"undo\" that the change has returned").required],
        apply: { try $1.undo(number: $0.number("number") ?? 0) }, json: { entries, _ in entries })
}
