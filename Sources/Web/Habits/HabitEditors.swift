import PlanModel
import Planning

extension FormField {
    /// Named like `HabitKey`.
    fileprivate static func all(of habit: Habit) -> [FormField] {
        [
            FormField("name", "Name", habit.name, .required, example: "Reading"),
            FormField(
                "type", "Type", habit.type.rawValue,
                .choice([("yes-no", "Yes or no"), ("count", "Count"), ("time", "Time")])),
            FormField(
                "repeat", "Repeat", habit.terms.schedule == .daily ? "" : habit.terms.schedule.description,
                example: "Every day"),
            FormField("minimum", "Minimum", habit.terms.minimum.map(habit.spell), example: "What counts as done"),
            FormField("goal", "Goal", habit.terms.goal.map(habit.spell), example: "Optional"),
            FormField("unit", "Unit", habit.unit, example: "pages, cups, steps"),
            FormField("icon", "Icon", habit.icon, .icon, example: "Any emoji"), FormField(color: habit.color),
            FormField("remind", "Remind", habit.remind?.description, example: "07:30, or usual"),
            FormField("category", "Category", habit.category),
            FormField("maximum", "Maximum", habit.terms.maximum.map(habit.spell), example: "To cut down on something"),
            FormField("health", "From Apple Health imports", habit.health, example: "exercise, steps, workouts"),
            FormField("since", "First day", habit.since?.description, .date),
            FormField("until", "Last day", habit.until?.description, .date),
        ]
    }

    fileprivate static func total(of view: HabitView) -> FormField {
        guard view.habit.type == .yesNo, view.terms.maximum == nil else {
            let unit = view.habit.type == .time ? "minutes" : view.habit.unit
            return FormField("total", "Total" + (unit.map { " in \($0)" } ?? ""), view.log.total.description)
        }
        return FormField("total", "Done", String(view.isDone), .toggle)
    }
}

extension Visit {
    func habitEditor() throws -> Screen {
        let habit = try values[given: "name"].map(plan.habit(named:))
        let fields = FormField.all(of: habit ?? Habit(name: ""))
        let form: HTML = "\(Array(fields.prefix(8)).grid)\(folded("More fields", Array(fields.dropFirst(8)).grid))"
        guard let habit else {
            return Screen(
                "New habit", tab: .habits, "\(heading("New habit"))\(editor("habit/add", [:], form, verb: "Add"))")
        }
        func button(_ words: String, _ action: String, position: String? = nil, confirm: String? = nil) -> HTML {
            let action = doing("habit/" + action, ["name": habit.name, "position": position], confirm: confirm)
            return
                #"<button class="button\#(confirm == nil ? "" : " danger")" data-close \#(action)>\#(words)</button>"#
        }
        let entries = try plan.loggedEntries(of: habit.name).count.counting("entry", plural: "entries")
        let isAway = habit.isArchived(on: plan.today) || habit.pauses.contains { $0.upperBound >= plan.today }
        let body: HTML = """
            \(heading("Edit \(habit.name)", subtitle: "A new minimum or schedule leaves the past alone."))
            \(editor("habit/set", ["habit": habit.name], form))
            <div class="buttons">\(button("Move up", "move", position: "up"))\
            \(button("Move down", "move", position: "down"))
            \(isAway ? button("Resume", "resume") : "\(button("Pause", "pause"))\(button("Archive", "archive"))")
            \(button("Reset", "reset", confirm: "Reset \(habit.name.quoted), and delete \(entries)?"))
            \(button("Delete", "remove", confirm: "Delete \(habit.name.quoted) and its \(entries)?"))</div>
            """
        return Screen(habit.name, tab: .habits, body)
    }

    func entryEditor() throws -> Screen {
        let view = plan.view(of: try plan.habit(named: values["name"]), on: try day())
        let own: Parameters = ["name": view.habit.name, "day": view.date.description]
        let (words, action) =
            view.log.isSkipped
            ? ("Clear the skip", "unskip")
            : view.isFrozen
                ? ("Clear the freeze", "unfreeze")
                : view.date < plan.today ? ("Freeze this day", "freeze") : ("Skip this day", "skip")
        let rest: HTML = #"<button class="button" data-close \#(doing("habit/" + action, own))>\#(words)</button>"#
        let fields = [FormField.total(of: view), FormField("note", "Note", nil, example: "Optional")]
        let body: HTML = """
            \(heading(view.habit.name, subtitle: view.date.longName))
            \(editor("habit/entry", own, fields.grid, more: view.isScheduled && !view.isDone ? rest : ""))
            <div class="buttons">\
            <a class="button quiet" \(sheet("/habits/edit", ["name": view.habit.name]))>Edit the habit</a></div>
            """
        return Screen(view.habit.name, tab: .habits, body)
    }
}

extension HabitView {
    fileprivate var summary: String {
        ([habit.name, value.isEmpty ? isDone ? "done" : "not done" : value, streakWords]).filter { !$0.isEmpty }.joined(
            separator: " · ")
    }
}

extension Action {
    static let habits = [
        Action("habit/add") { draft, values in
            var typed: [HabitKey: String] = values.entries(in: FormField.all(of: Habit(name: ""))).keyed()
            typed[.name] = nil
            if typed[.type] == HabitType.yesNo.rawValue {
                (typed[.minimum], typed[.goal], typed[.unit]) = (nil, nil, nil)
            }
            return "Added \(try draft.addHabit(values["name"], typed).habit.name.quoted)"
        },
        Action("habit/set") { draft, values in
            let habit = try draft.plan.habit(named: values["habit"])
            var typed: [HabitKey: String] = try values.edits(to: FormField.all(of: habit)).keyed()
            // The form hides these for a yes-no habit.
            if typed[.type] == HabitType.yesNo.rawValue { (typed[.minimum], typed[.goal], typed[.unit]) = ("", "", "") }
            return typed.isEmpty ? "" : "Saved \(try draft.setHabit(habit.name, typed).habit.name.quoted)"
        },
        logging("habit/log") { draft, habit, day, values in try draft.log(habit.name, amount: values["amount"], on: day)
        },
        logging("habit/entry") { draft, habit, day, values in
            let view = draft.plan.view(of: habit, on: day)
            let field = FormField.total(of: view)
            let total = try values.edits(to: [field])["total"]
            guard total != nil || values[given: "note"] != nil else { return view }
            return try draft.log(
                habit.name, amount: total.map { $0.isEmpty ? "0" : $0 } ?? field.value, on: day, isTotal: true,
                note: values["note"])
        },
        logging("timer/stop") { draft, habit, day, _ in
            try draft.stopTimers(of: habit.name, keepsTime: true).stopped.last?.habit
                ?? draft.plan.view(of: habit, on: day)
        },
        changing("timer/start", "Timing") { draft, name, _ in _ = try draft.startTimer(name) },
        changing("habit/move", "Moved") { _ = try $0.moveHabit($1, to: .named($2["position"])) },
        changing("habit/skip", "Skipped") { _ = try $0.skipHabit($1, day: $2["day"]) },
        changing("habit/unskip", "Cleared the skip of") { _ = try $0.clearSkip($1, day: $2["day"]) },
        changing("habit/freeze", "Froze") { _ = try $0.freezeHabit($1, day: $2["day"]) },
        changing("habit/unfreeze", "Cleared the freeze of") { _ = try $0.clearFreeze($1, day: $2["day"]) },
        changing("habit/pause", "Paused") { draft, name, _ in _ = try draft.pauseHabit(name, since: nil, until: nil) },
        changing("habit/resume", "Resumed") { draft, name, _ in _ = try draft.resumeHabit(name) },
        changing("habit/archive", "Archived") { draft, name, _ in _ = try draft.archiveHabit(name) },
        changing("habit/reset", "Reset") { draft, name, _ in _ = try draft.resetHabits(name) },
        Action("habit/remove") { call in
            var reply = try call.change {
                "Deleted \(try $0.removeHabit($0.plan.habit(named: call.values["name"]).name).habit.name.quoted)"
            }
            reply.go = "/habits"
            return reply
        },
        Action("habits/reset") { draft, _ in "Reset \(try draft.resetHabits(nil).count.counting("habit"))" },
    ]

    private static func changing(
        _ name: String, _ verb: String,
        _ change: @escaping @Sendable (inout Draft, _ habit: String, Values) throws -> Void
    ) -> Action {
        Action(name) { draft, values in
            let habit = try draft.plan.habit(named: values["name"]).name
            try change(&draft, habit, values)
            return "\(verb) \(habit.quoted)"
        }
    }

    /// One that may make a habit done. With no day, it is the plan's today, whatever the browser's clock says.
    private static func logging(
        _ name: String, _ log: @escaping @Sendable (inout Draft, Habit, Day, Values) throws -> HabitView
    ) -> Action {
        Action(name) { call in
            var becameDone = false
            let outcome = try call.site.live.change { draft in
                let (habit, day) = (
                    try draft.plan.habit(named: call.values["name"]), try draft.plan.pastDay(call.values[given: "day"])
                )
                let wasDone = draft.plan.settings.sounds && draft.plan.view(of: habit, on: day).isDone
                let view = try log(&draft, habit, day, call.values)
                becameDone = view.isDone && !wasDone
                return view.summary
            }
            return call.reply(toEffort: outcome, isDone: becameDone)
        }
    }
}
