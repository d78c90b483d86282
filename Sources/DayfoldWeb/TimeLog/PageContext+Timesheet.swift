import DayfoldKit
import DayfoldModel

extension FormField {
    static func all(of entry: LoggedTime?, subject: String? = nil, day: Day? = nil) -> [FormField] {
        let time = entry.map { $0.timeText.isEmpty ? $0.minutes.formattedDuration : $0.timeText }
        return [
            FormField(
                "subject", "Spent on", entry?.subjectText ?? subject, .required, example: "A task, or Inbox #admin"),
            FormField("time", "Time", time, example: "09:00-10:30 or 45m"),
            FormField("day", "Day", (entry?.day ?? day)?.description, .date),
        ]
    }
}

extension PageContext {
    private static let roundingSteps = ["5m", "6m", "10m", "15m", "30m", "1h"]

    private func requestedTimesheet() throws -> Timesheet {
        let grouping = try values[nonEmpty: "by"].map(Timesheet.Grouping.parse) ?? .day
        let ends = [values["from"], values["to"]].filter { !$0.isEmpty }
        return plan.timesheet(
            for: try plan.parseTimesheetDays(ends), matching: try values[nonEmpty: "filter"].map(plan.parseFilter),
            by: grouping,
            rounding: try values[nonEmpty: "round"].map { try Timesheet.Rounding(step: $0, direction: nil) })
    }

    /// A mistake in the form is shown below the form, so that the user can correct it.
    var timesheet: PageContent {
        let result = Result { try requestedTimesheet() }
        let results: HTML =
            switch result {
            case .success(let timesheet):
                "\(notices(timesheet.unknownNames))\(problems(of: timesheet))\(self.results(of: timesheet))"
            case .failure(let error): hint(PlanError(explaining: error).description.sentenceCased)
            }
        let body: HTML = """
            \(statisticsHeading("Time"))\(timesheetForm)<div class="stack" data-key="results">\(results)</div>
            """
        return PageContent("Timesheet", tab: .stats, body)
    }

    private func problems(of timesheet: Timesheet) -> HTML {
        plan.timeLogDiagnostics(in: timesheet.days).prefix(3).html {
            #"<p class="banner calm" role="status">\#($0.file), line \#($0.line): \#($0.reason.message).</p>"#
        }
    }

    private var timesheetForm: HTML {
        let groupings = Timesheet.Grouping.words.filter { $0 != "day" }.map { (value: $0, name: $0.sentenceCased) }
        let dates = ["from", "to"].html {
            #"<label><span class="label">\#($0.sentenceCased)</span><input type="date" name="\#($0)" value="\#(values[$0])"></label>"#
        }
        return """
            <form class="filters" action="/time" data-live data-key="timesheet">\(dates)
            \(parameterMenu("by", label: "Total by", none: "Day", groupings))
            \(parameterMenu("round", label: "Round up to", none: "Exact", Self.roundingSteps.map { ($0, $0) }))
            <label class="typed"><span class="label">Filter</span><input name="filter" value="\(values["filter"])"
            autocomplete="off" placeholder="project:acme or #work"></label><button hidden>Show</button></form>
            """
    }

    private func results(of timesheet: Timesheet) -> HTML {
        func link(_ path: String, _ days: ClosedRange<Day>, format: ReportFormat? = nil) -> String {
            let parameters: Parameters = [
                "from": days.lowerBound.description, "to": days.upperBound.description, "by": values[nonEmpty: "by"],
                "round": values[nonEmpty: "round"], "filter": values[nonEmpty: "filter"], "format": format?.rawValue,
            ]
            return url(path, parameters)
        }
        let days = timesheet.days
        let steps = stepper(
            "period", previous: link("/time", timesheet.previousDays),
            next: days.upperBound < plan.today ? link("/time", timesheet.nextDays) : nil)
        let longest = timesheet.groups.map(\.minutes.rounded).max() ?? 0
        let totals = timesheet.groups.prefix(limit).html { group in
            let label = timesheet.label(of: group)
            return """
                <tr><th scope="row" dir="auto">\(label)</th><td>\(group.minutes.formattedDuration)</td>
                <td>\(progressBar(group.minutes.rounded, of: longest, label: label))</td></tr>
                """
        }
        let cards: HTML = """
            \(card("By \(timesheet.grouping.rawValue)", "\(hint(timesheet.summary))<table>\(totals)</table>"))
            \(card("Entries", list(timesheet.entries.prefix(limit).html(row(of:)))))\(showMore(of: timesheet.entries.count))
            """
        return """
            <div class="heading"><h2 class="titles">\(timesheet.title)</h2><div class="tools">\(steps)</div></div>
            \(timesheet.entries.isEmpty ? emptyState(.clock, "No time yet", Timesheet.emptyText) : cards)
            <div class="buttons"><a class="button primary" \(sheetLink("/time/edit"))>Add time</a>
            \(reportButtons { link("/download/time", days, format: $0) })</div>
            """
    }

    private func row(of entry: LoggedTime) -> HTML {
        let facts =
            [plan.name(of: entry.day).sentenceCased, entry.timeText, entry.project ?? ""] + entry.tags.map { "#" + $0 }
        return linkRow(
            sheetLink("/time/edit", ["id": entry.id]), entry.title,
            detail: facts.filter { !$0.isEmpty }.joined(separator: " · "),
            trail: #"<span class="count">\#(entry.minutes.formattedDuration)</span>"#)
    }

    /// Returns the card that lists the time on a task, latest first.
    func timeLogCard(of task: PlanTask) -> HTML {
        let entries = plan.loggedTime(on: task)
        let total = plan.timeSpent(on: task).html { #"<span class="count">\#($0.formattedDuration)</span>"# }
        let add: HTML =
            #"<a class="button quiet" \#(sheetLink("/time/edit", ["subject": "\(task.title) for:\(task.id)"]))>Add time</a>"#
        let rows = list(entries.reversed().prefix(limit).html(row(of:)))
        return card("Time log", aside: "\(total)\(add)", "\(rows)\(showMore(of: entries.count))")
    }

    func timeEntryEditor() throws -> PageContent {
        guard let id = values[nonEmpty: "id"] else {
            let fields = FormField.all(of: nil, subject: values["subject"], day: plan.today).grid
            return PageContent(
                "Add time", tab: .stats, "\(heading("Add time"))\(editorForm("time/add", [:], fields, verb: "Add"))")
        }
        let entry = try plan.loggedTime(.id(id))
        let target: Parameters = ["id": entry.id, "seen": entry.revision]
        let remove: HTML =
            #"<button class="button danger" data-close \#(actionAttributes("time/remove", target))>Delete</button>"#
        let form = editorForm("time/set", target, FormField.all(of: entry).grid, more: remove)
        return PageContent("Time entry", tab: .stats, "\(heading("Time entry"))\(form)")
    }

    func timesheetFile() throws -> Response {
        let timesheet = try requestedTimesheet()
        return try file(of: timesheet.report(), named: "timesheet-\(timesheet.days.lowerBound)")
    }
}
