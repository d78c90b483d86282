import DayfoldKit
import DayfoldModel

extension PageContext {
    /// Returns the form for a new task, routine or event.
    func newItem(_ kind: String) throws -> PageContent {
        var preset = TaskFields(title: "")
        preset.project = values[nonEmpty: "project"]
        let isForBacklog = kind == "task" && values["region"] == "backlog"
        let available =
            FormField.details(of: preset) + FormField.timing(of: nil)
            + FormField.place(region: try? Region.parse(values["region"]), bucket: nil)
            + [FormField("day", "Day", values["day"], .date)]
        let fields: [FormField]
        let example: String
        switch kind {
        case "task":
            fields =
                (isForBacklog ? [] : available.named("day", "time", "region", "bucket"))
                + available.named("due", "priority", "estimate", "remind", "tags", "project", "notes")
            example = isForBacklog ? "Write the report 3h by friday #work" : "Call John tomorrow at 2pm urgent"
        case "routine":
            fields = available.named(
                "repeat", "time", "region", "bucket", "since", "until", "remind", "at", "estimate", "tags", "notes")
            example = "Pay rent every month on the 1st"
        case "event":
            fields = available.named("day", "time", "until", "repeat", "at", "remind", "notes")
            example = "Dentist tomorrow 3-4pm"
        default: throw PlanError.noSuchPage
        }
        let title = FormField("text", "Title", nil, .required, example: example)
        let kinds = ["task", "routine", "event"].map {
            ($0.sentenceCased, sheetLink("/new/" + $0, ["day": values[nonEmpty: "day"]]))
        }
        let form: HTML = """
            <div\(if: kind != "event", " data-preview")>\([title].grid)\
            <div class="understood" aria-live="polite" data-own></div></div>
            \(kind == "task" ? disclosure("More fields", fields.grid) : fields.grid)
            """
        let body: HTML = """
            \(heading("New \(kind)", facts: kind == "task" ? try presetPlace() : ""))\
            \(segmentedControl("Kind", current: kind.sentenceCased, kinds + [("Habit", sheetLink("/habits/edit"))]))
            \(editorForm(kind + "/add", ["region": isForBacklog ? "backlog" : nil], form, verb: "Add"))
            """
        return PageContent("New \(kind)", tab: .tasks, body)
    }

    /// Says where the screen from which the form was opened sends a new task.
    private func presetPlace() throws -> HTML {
        if let project = values[nonEmpty: "project"] { return "In \(project)" }
        if values["region"] == "backlog" { return "In the Backlog" }
        let region = values[nonEmpty: "region"].html { ", in the \($0)" }
        return values.has("day") || !region.isEmpty ? "For \(name(of: try day()))\(region)" : ""
    }
}
