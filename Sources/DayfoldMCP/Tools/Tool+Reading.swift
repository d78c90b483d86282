import DayfoldKit
import DayfoldModel
import DayfoldSupport

extension Tool {
    static let reading = [today, search, show, projects, schedule, whatIf, review]

    private static let defaultPageSize = 25
    private static let maxPageSize = 50
    private static let maxWords = 50

    private static let today = view(
        "today",
        """
        Show a day: its tasks, events, pinned blocks, habits and load, what is overdue or at risk, and under "now" the \
        task to do next. It also gives the current date and time.
        """, [Parameter("day", .text, "Another day than today")]
    ) { arguments, plan, _ in
        let overview = try plan.overview(of: arguments.day())
        return overview.json.adding([
            "current_time": plan.now, "weekday": overview.date.weekday.name,
            "why_now": overview.isToday ? plan.nextTaskReport.reasons : nil,
        ])
    }

    private static let search = view(
        "search",
        """
        Find tasks, with their ids. With neither words nor a filter, it lists every open task. Words also find finished \
        tasks, and a filter does if it has status: or done:.
        """,
        [
            Parameter("words", .text, "Words that are all in the title, the notes or the subtasks"),
            Parameter(
                "filter", .text,
                "Conditions joined by and, or, not and brackets, such as #work, project:garden, priority:high, "
                    + "due:this-week, due:..friday, estimate<30m, is:overdue, region:backlog, day:tomorrow, done:yesterday"
            ),
            Parameter("sort", .choice(ListOrder.SortKey.words), "The order, if no words are given"),
            Parameter("limit", .number, "How many to return, up to \(maxPageSize). Default: \(defaultPageSize)"),
            Parameter("offset", .number, "How many to skip. For the next page, give \"next_offset\""),
        ]
    ) { arguments, plan, _ in
        let filter = try plan.parseFilter(arguments.text("filter"))
        let words = arguments.text("words").oneLine
        guard words.words.count <= maxWords else {
            throw PlanError("these are too many words", help: "give up to \(maxWords)")
        }
        let order = try ListOrder(sort: arguments["sort"], group: nil)
        let tasks =
            words.isEmpty
            ? plan.taskList(matching: filter, in: order).tasks : plan.search(words, within: filter).map(\.task)
        let limit = min(arguments.number("limit") ?? defaultPageSize, maxPageSize)
        let offset = arguments.number("offset") ?? 0
        let page = JSON.page(of: tasks.dropFirst(offset).prefix(limit).map(plan.json(of:)))
        return JSON([
            "total": tasks.count, "tasks": page,
            "next_offset": offset + page.count < tasks.count ? offset + page.count : nil,
            "warnings": plan.unknownNames(in: filter).map(\.assistantText),
        ])
    }

    private static let show = view(
        "show", "Show one task with its notes and subtasks, and say when the schedule does it, and why.", [.task]
    ) { arguments, plan, _ in
        let task = try arguments.task(in: plan)
        let schedule = plan.schedule()
        return plan.json(of: task).adding([
            "blocks": schedule.blocks(of: task).map(schedule.json(of:)), "why": schedule.explanation(of: task),
        ])
    }

    private static let projects = view(
        "projects",
        "List the projects with their progress, deadline and next action, or show one with its notes and tasks.",
        [Parameter("name", .text, "The project to show")]
    ) { arguments, plan, _ in
        try arguments["name"].map { plan.json(of: try plan.project(matching: $0)) }
            ?? JSON(["projects": plan.projectSummaries().map(plan.json(of:))])
    }

    private static let schedule = view(
        "schedule",
        """
        Lay the open work into the free hours around events, without writing anything. It gives the blocks, each day's \
        load, whether each deadline is met, and under "options" the ways out if they cannot all be. Use it to plan a week.
        """,
        [
            Parameter("from", .text, "The first day, or a period such as \"next week\". Default: the next seven days"),
            Parameter("to", .text, "The last day"),
        ]
    ) { arguments, plan, _ in
        let schedule = plan.schedule(for: try arguments.scheduleDays(in: plan))
        let events = plan.events(in: schedule.days)
        let timedTasks = plan.agenda(for: schedule.days).entries.flatMap(\.items).compactMap(\.task)
            .filter { $0.isOpen && $0.fields.timeRange != nil }
        return schedule.json.adding([
            "events": events.map { plan.json(of: $0, among: events) }, "timed_tasks": timedTasks.map(plan.json(of:)),
        ])
    }

    private static let whatIf = view(
        "what_if",
        "Say whether one more task would fit, and which deadlines it would endanger, under \"what_if\". It writes nothing.",
        [
            Parameter("text", .text, "The task with its length and deadline: \"Review the contract 6h by thursday\"")
                .required
        ]
    ) { arguments, _, service in
        try service.whatIf(AddRequest(arguments.text("text"))).json.picking(
            "what_if", "verdict", "shortfalls", "options")
    }

    private static let review = view(
        "review",
        "Review a period: the Must-Dos kept, what was done, the time spent, what keeps being put off, and habit trends.",
        [
            Parameter("period", .text, "day, week, month or year, perhaps after \"last\". Default: week"),
            Parameter("day", .text, "A day of that period. Default: today"),
        ]
    ) { arguments, plan, _ in
        try plan.review(ofPeriodNamed: arguments.text("period"), from: arguments.day()).json
    }
}

extension ToolArguments {
    func scheduleDays(in plan: PlanSnapshot) throws -> ClosedRange<Day>? {
        let first = self["from"] ?? self["to"].map { _ in "today" }
        return try plan.parseScheduleDays([first, self["to"]].compactMap(\.self))
    }
}
