import DayfoldKit
import DayfoldModel

/// The form fields of the settings that share a heading.
struct SettingsGroup {
    let title: String
    let fields: [FormField]
    var note = ""

    static func all(in plan: PlanSnapshot) throws(PlanError) -> [SettingsGroup] {
        let values = try plan.settingValues()
        func field(_ name: String, _ label: String, _ kind: FormField.Kind = .text, example: String = "") -> FormField {
            FormField(name, label, values.first { $0.name.folded == name.folded }?.value, kind, example: example)
        }
        let themes = Theme.allCases.map { ($0.rawValue, $0.rawValue.escaping(["-": " "]).sentenceCased) }
        let orders = [("", "As the locale has it")] + DateOrder.allCases.map { ($0.rawValue, $0.rawValue) }
        let weekdays = Weekday.allCases.map { ($0.name.folded, $0.name) }
        let otherHours = plan.settings.hours.filter { $0.key != WorkingHours.defaultName }
        let hours =
            [field("hours.default", "Working hours", .lines, example: "mon-fri 09:00-17:00")]
            + otherHours.map { field("hours." + $0.name, "Hours for \($0.name)", .lines) }
        return [
            SettingsGroup(
                title: "General",
                fields: [
                    field("theme", "Theme", .choice(themes)),
                    field("sounds", "Sound and vibration when something is done", .toggle),
                    field("badge", "Count open habits in the badge", .toggle),
                    field("week_starts", "The week starts on", .choice(weekdays)),
                    field("date_order", "Order of typed dates", .choice(orders)),
                ]),
            SettingsGroup(
                title: "Day Score",
                fields: [
                    field("day_score", "Day Score Criteria", .percent),
                    field("streak_tasks", "Tasks a day for a streak"),
                ],
                note: "Percentage of habits needed for a Non-Zero day."),
            SettingsGroup(
                title: "Your day",
                fields: [field("day_starts", "The day starts at")]
                    + Region.timed.map { field("regions.\($0.rawValue)", "\($0.name) starts at") }
                    + [field("regions.ends", "Evening ends at")]),
            SettingsGroup(
                title: "Limits",
                fields: Bucket.allCases.map { field("limits.\($0.rawValue)", "\($0.name) in each region") } + [
                    field("limits.backlog", "Backlog", example: "No limit"),
                    field("lock_complementary", "Lock Complementary until the Must-Do is done", .toggle),
                ]),
            SettingsGroup(
                title: "Schedule",
                fields: hours + [
                    field("schedule.min_block", "Shortest block"), field("schedule.max_block", "Longest block"),
                    field("schedule.gap", "Gap between blocks"),
                    field("schedule.default_estimate", "Length of a task without an estimate"),
                    field("schedule.daily_limit", "Most in one day", example: "No limit"),
                    field(
                        "capture", "A new task with a later deadline goes to",
                        .choice([("today", "Today"), ("auto", "The Backlog")])),
                ]),
            SettingsGroup(
                title: "Reminders",
                fields: [
                    field("reminders.enabled", "Reminders", .toggle),
                    field("reminders.overdue", "Tell me of overdue high priorities", .toggle),
                    field("reminders.at_risk", "Tell me when a deadline is at risk", .toggle),
                    field("reminders.regions", "Tell me when the afternoon and evening start", .toggle),
                    field("reminders.before", "Ahead of a start by"), field("reminders.summary", "Morning summary at"),
                    field("reminders.review", "Evening review at"), field("reminders.quiet", "Quiet hours"),
                ], note: "Write \"off\" for no summary or review, and quiet hours like 22:00-07:00."),
            SettingsGroup(
                title: "Files",
                fields: [
                    field("day_file", "A day's file"), field("backlog_since", "The Backlog starts on", .date),
                    FormField(
                        "ignore_headings", "Headings whose boxes are no tasks",
                        plan.settings.ignoredHeadings.joined(separator: "\n"), .lines,
                        example: "One to a line"),
                ]),
        ]
    }
}

extension FormField {
    /// The field in a form of its own, which is submitted whenever the value changes.
    var setting: HTML { #"<form class="setting" data-do="setting" data-auto data-key="\#(name)">\#(html)</form>"# }

    /// Each field's name is the raw value of a `CategoryField`.
    static func all(of category: Category?) -> [FormField] {
        [
            FormField(
                "keywords", "Words that give this tag in quick add", category?.keywords.joined(separator: ", "),
                example: "meeting, report"),
            FormField("icon", "Icon", category?.icon, .icon, example: "Any emoji"), FormField(color: category?.color),
        ]
    }
}
