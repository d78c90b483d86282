import DayfoldKit
import DayfoldModel

extension FormField {
    /// Each field is named after its `HabitField`.
    static func all(of habit: Habit) -> [FormField] {
        [
            FormField("name", "Name", habit.name, .required, example: "Reading"),
            FormField(
                "type", "Type", habit.type.rawValue,
                .choice([("yes-no", "Yes or no"), ("count", "Count"), ("time", "Time"), ("measurement", "Measurement")])
            ),
            FormField(
                "repeat", "Repeat", habit.terms.schedule == .daily ? "" : habit.terms.schedule.description,
                .suggested(["every weekday", "every mon, wed, fri", "3 times a week", "once in 3 days"]),
                example: "Every day"),
            FormField("minimum", "Minimum", habit.terms.minimum.map(habit.serialize), example: "What counts as done"),
            FormField("goal", "Goal", habit.terms.goal.map(habit.serialize), example: "Optional"),
            FormField(
                "unit", "Unit", habit.unit, .suggested(["pages", "cups", "steps", "reps"]),
                example: "pages, cups, steps"),
            FormField("per", "Amounts are per", word: habit.terms.per, none: "Day"),
            FormField("icon", "Icon", habit.icon, .icon, example: "Any emoji"), FormField(color: habit.color),
            FormField("remind", "Remind", habit.reminder?.description, example: "07:30, or usual"),
            FormField("category", "Category", habit.category),
            FormField(
                "maximum", "Maximum", habit.terms.maximum.map(habit.serialize), example: "To cut down on something"),
            FormField(
                "health", "From Apple Health imports", habit.healthMetric,
                .suggested("exercise steps workouts running walking cycling swimming yoga".words),
                example: "exercise, steps, workouts"),
            FormField("since", "First day", habit.since?.description, .date),
            FormField("until", "Last day", habit.until?.description, .date),
        ]
    }

    static func total(of status: HabitStatus) -> FormField {
        guard status.habit.type != .measurement else {
            return FormField(
                "total", "Value" + (status.habit.unit.map { " in \($0)" } ?? ""), status.log.reading?.description)
        }
        guard status.takesYesOrNo else {
            let unit = status.habit.type == .time ? "minutes" : status.habit.unit
            return FormField("total", "Total" + (unit.map { " in \($0)" } ?? ""), status.log.total.description)
        }
        return FormField("total", "Done", String(status.isTicked), .toggle)
    }
}

extension PageContext {
    /// The style sheet shows only the example for the selected type.
    private static let examples: HTML = """
        <p class="hint example yes-no">Like Meditate: did you do it today?</p>
        <p class="hint example counted">Like Pushups: 5 make the day count, and 20 are the goal.</p>
        <p class="hint example timed">Like Reading: 10m make the day count, typed in or with a timer.</p>
        <p class="hint example measured">Like Weight: the day's last value stands, and a chart shows the trend.</p>
        """

    func habitEditor() throws -> PageContent {
        let habit = try values[nonEmpty: "name"].map { try plan.habit(.id($0)) }
        let fields = FormField.all(of: habit ?? Habit(name: ""))
        let form = fields.grid(foldedAfter: 9)
        guard let habit else {
            return PageContent(
                "New habit", tab: .habits,
                "\(heading("New habit"))\(editorForm("habit/add", [:], "\(Self.examples)\(form)", verb: "Add"))")
        }
        func button(_ label: String, _ action: String, position: String? = nil, confirm: String? = nil) -> HTML {
            let attributes = actionAttributes(
                "habit/" + action, ["name": habit.name, "position": position], confirm: confirm)
            let style = confirm == nil ? "button" : "button danger"
            return #"<button class="\#(style)" data-close \#(attributes)>\#(label)</button>"#
        }
        let entries = plan.entryCount(of: habit).counting("entry", plural: "entries")
        let canResume = plan.status(of: habit).isResumable
        let body: HTML = """
            \(heading("Edit \(habit.name)", subtitle: "A new minimum or schedule leaves the past alone."))
            \(editorForm("habit/set", ["habit": habit.name], form))
            <div class="buttons">\(button("Move up", "move", position: "up"))\
            \(button("Move down", "move", position: "down"))
            \(canResume ? button("Resume", "resume") : "\(button("Pause", "pause"))\(button("Archive", "archive"))")
            \(button("Reset", "reset", confirm: "Reset \(habit.name.quoted), and delete \(entries)?"))
            \(button("Delete", "remove", confirm: "Delete \(habit.name.quoted) and its \(entries)?"))</div>
            """
        return PageContent(habit.name, tab: .habits, body)
    }

    func entryEditor() throws -> PageContent {
        let status = try plan.status(of: plan.habit(values.habit), on: day())
        let parameters: Parameters = ["name": status.habit.name, "day": status.date.description]
        let fields = [FormField.total(of: status), FormField("note", "Note", nil, example: "Optional")]
        let dayOff = status.isScheduled && !status.isDone ? dayOffButton(for: status, parameters: parameters) : ""
        let body: HTML = """
            \(heading(status.habit.name, facts: localDate(status.date, .long)))
            \(editorForm("habit/entry", parameters, fields.grid, more: dayOff))
            <div class="buttons">\
            <a class="button quiet" \(sheetLink("/habits/edit", ["name": status.habit.name]))>Edit the habit</a></div>
            """
        return PageContent(status.habit.name, tab: .habits, body)
    }

    private func dayOffButton(for status: HabitStatus, parameters: Parameters) -> HTML {
        func button(_ label: String, _ action: String) -> HTML {
            #"<button class="button" data-close \#(actionAttributes(action, parameters))>\#(label)</button>"#
        }
        if status.log.isSkipped { return button("Clear the skip", "habit/unskip") }
        if status.isFrozen { return button("Clear the freeze", "habit/unfreeze") }
        if status.date < plan.today { return button("Freeze this day", "habit/freeze") }
        return button("Skip this day", "habit/skip")
    }
}
