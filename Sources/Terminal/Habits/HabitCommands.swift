import PlanModel
import Planning

extension Command {
    static let habitCommands: [Command] = [habits, log, addHabit, setHabit, skipHabit, archiveHabit, removeHabit]

    private static let habitDay = Option("day", "DAY", help: "An earlier day; a weekday means the latest one")
    private static let withArchived = Option("all", help: "Also show archived habits")
    private static let total = Option("set", help: "AMOUNT is the day's total, instead of adding to it")
    private static let note = Option("note", "TEXT", help: "A note for the entry")

    /// Named like `HabitKey`.
    private static let habitOptions = [
        Option(
            "type", "TYPE", help: "yes-no, count or time. Default: yes-no, unless an amount or a unit says otherwise"),
        Option("minimum", "AMOUNT", help: "What makes a day done: 8, or 20m"),
        Option("maximum", "AMOUNT", help: "For something to cut down on: the most that a done day has"),
        Option("goal", "AMOUNT", help: "What to aim for, above the minimum"),
        Option("unit", "WORD", help: "What is counted"),
        Option(
            "repeat", "RULE", help: "\"every day\", \"every mon, wed, fri\", \"every 2 days\" or \"3 times a week\""),
        Option("since", "DAY", help: "Its first day. Default: that of its first entry"),
        Option("until", "DAY", help: "Its last day"),
        Option("remind", "TIME", help: "When to be reminded while it is open: a time, or \"usual\""),
        Option("icon", "ICON", help: "An emoji"),
        Option("color", "COLOR", help: "A name such as orange, or hex"),
        Option("category", "NAME", help: "A category"),
    ]

    private static let habits = Command(
        name: "habit", area: .habits, summary: "Show the habits with today's values and streaks",
        details: "A streak counts back from today if today is done, and otherwise from yesterday.",
        options: [habitDay, withArchived],
        examples: ["habit", "habit --day yesterday"]
    ) { call in
        try call.view(
            { plan -> (day: Day, habits: [HabitView]) in
                let day = try call.arguments[habitDay].map { try plan.day($0, looksBack: true) } ?? plan.today
                return (day: day, habits: plan.habits(on: day, withArchived: call.arguments.has(withArchived)))
            }, json: { view, _ in view.habits }
        ) { screen, view, plan in
            guard !view.habits.isEmpty else {
                return screen.line(.dim("No habits yet. Start small: dayfold habit add Meditate"))
            }
            screen.spread(
                .bold("Habits") + .dim(" · " + view.day.longName),
                plan.dayScore(on: view.day).verdict(isToday: view.day == plan.today))
            let hasIcons = view.habits.contains { $0.habit.icon != nil }
            let rows = view.habits.map { view -> [Styled] in
                let icon = hasIcons ? Styled.plain(view.habit.icon ?? "").padded(to: 3) : ""
                let remarks = ([view.streakWords] + view.remarks + [view.hint ?? ""]).filter { !$0.isEmpty }
                return [
                    view.box + " " + icon + .plain(view.habit.name), .plain(view.value),
                    .dim(remarks.joined(separator: " · ")),
                ]
            }
            screen.table(rows, flexible: 0)
        }
    }

    private static let log = Command(
        name: "log", area: .habits, operands: ["HABIT...", "[AMOUNT]"], summary: "Log a habit",
        details:
            "An amount adds to the day; a bare number for a time habit is minutes. With no amount, it logs yes, or the minimum. "
            + "\"no\" takes a yes back.", options: [habitDay, total, note],
        examples: [
            "log meditate", "log pushups 10 --note 'arms were tired'", "log reading 25m --day yesterday",
            "log pushups 12 --set",
        ], writes: true
    ) { call in
        let arguments = call.arguments
        return try call.changeHabit({
            try $0.log(
                arguments.operands, day: arguments[habitDay], isTotal: arguments.has(total), note: arguments[note] ?? ""
            )
        }) { view, outcome in
            (outcome.changedFiles.isEmpty ? "Already logged" : "Logged")
                + (view.date == outcome.plan.today ? "" : " for \(outcome.plan.name(of: view.date))")
        }
    }

    private static let addHabit = Command(
        name: "habit add", area: .habits, operands: ["NAME..."], summary: "Define a habit", options: habitOptions,
        examples: [
            "habit add Floss", "habit add Squats --type count --minimum 10 --goal 30 --unit reps",
            "habit add Piano --type time --minimum 15m --repeat 'every mon, wed, fri'",
        ], writes: true
    ) { call in
        try call.changeHabit({ try $0.addHabit(call.arguments.text(), call.arguments.values(of: HabitKey.self)) }) {
            view, _ in
            "Added a habit for \(view.terms.schedule)"
        }
    }

    private static let setHabit = Command(
        name: "habit set", area: .habits, operands: ["HABIT..."], summary: "Change a habit",
        details:
            "A new name keeps the history, and a new minimum or schedule leaves the past alone. The value \"none\" clears a key.",
        options: [Option("name", "NAME", help: "Its new name")] + habitOptions,
        examples: ["habit set pushups --minimum 10", "habit set pushups --name Press-ups"],
        writes: true
    ) { call in
        let values = call.arguments.values(of: HabitKey.self)
        guard !values.isEmpty else {
            throw UsageError("habit set needs something to change", in: call.arguments.command)
        }
        return try call.changeHabit({ try $0.setHabit(call.arguments.text(), values) }) { _, _ in "Changed" }
    }

    private static let restDay = Option("day", "DAY", help: "A later day")

    private static let skipHabit = Command(
        name: "habit skip", area: .habits, operands: ["HABIT..."], summary: "Plan a rest day, which breaks no streak",
        options: [restDay], examples: ["habit skip reading --day tomorrow"], writes: true
    ) { call in
        try call.skipHabit(call.arguments.text(), day: call.arguments[restDay])
    }

    private static let archiveHabit = Command(
        name: "habit archive", area: .habits, operands: ["HABIT..."],
        summary: "Put a habit away, and keep its history",
        details:
            "Its last day is today if that has an entry, and otherwise yesterday. \"habit set HABIT --until none\" brings it back.",
        examples: ["habit archive reading"], writes: true
    ) { call in
        try call.changeHabit({ try $0.archiveHabit(call.arguments.text()) }) { _, _ in "Archived" }
    }

    private static let removeHabit = Command(
        name: "habit rm", area: .habits, operands: ["HABIT..."], summary: "Delete a habit and its entries",
        details: "It asks first if there are any.", examples: ["habit rm reading --yes"], writes: true
    ) { call in
        let (name, count) = try call.planner().read().loggedEntries(of: call.arguments.text())
        let entries = count.counting("entry", plural: "entries")
        if count > 0 { try call.confirm("Delete \(name.quoted) and its \(entries)?") }
        return try call.changeValue({ try $0.removeHabit(name) }) { screen, _ in
            screen.announceDeletion(of: name, count > 0 ? " and its \(entries)" : "")
        }
    }
}

extension Invocation {
    func skipHabit(_ reference: String, day: String?) throws -> Reply {
        try changeHabit({ try $0.skipHabit(reference, day: day) }) { view, outcome in
            (outcome.changedFiles.isEmpty ? "Already skipped " : "Skipped ") + outcome.plan.words(on: view.date)
        }
    }

    /// A change whose reply is a few words and then the habit.
    fileprivate func changeHabit(
        _ action: (inout Draft) throws -> HabitView, lead: @escaping (HabitView, Outcome<HabitView>) -> String
    ) throws -> Reply {
        try changeValue(action) { $0.line(.plain(lead($1.value, $1) + ": ") + $1.value.sentence) }
    }
}
