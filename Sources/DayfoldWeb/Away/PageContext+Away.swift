import DayfoldKit
import DayfoldModel

extension PageContext {
    var awayPeriods: PageContent {
        let isOver: (AwayPeriod) -> Bool = { $0.isOver(on: plan.today) }
        let coming = plan.awayPeriods.filter { !isOver($0) }.html(awayRow)
        let past = plan.awayPeriods.filter(isOver).reversed().html(awayRow)
        let add: HTML = #"<a class="button primary" \#(sheetLink("/away/edit"))>\#(glyph: .plus)Take days off</a>"#
        let subtitle = "Habits pause, routines are skipped, and no streak breaks."
        let body: HTML = """
            \(heading("Days away", subtitle: subtitle, back: ("Today", "/"), tools: add))
            \(card("Planned", rows: coming, else: "No days away are planned."))
            \(if: !past.isEmpty, card("Earlier", list(past)))
            """
        return PageContent("Days away", tab: .today, body)
    }

    /// The form for the period that contains the request's day, or for a new period if there is no such parameter.
    func awayEditor() throws -> PageContent {
        let period = values.has("day") ? plan.awayPeriod(on: try day()) : nil
        if values.has("day"), period == nil { throw StaleEditError(gone: "this period") }
        let since = period?.days.lowerBound.description
        // The first day identifies a period, so it cannot be edited.
        let fields =
            (period == nil ? [FormField("since", "First day", (plan.today + 1).description, .date)] : []) + [
                FormField("until", "Last day", period?.days.upperBound.description, .date),
                FormField("note", "Note", period?.note, example: "Lisbon"),
            ]
        let switches = plan.possibleAwayExceptions.removingDuplicates(by: \.fieldName).map {
            FormField($0.fieldName, $0.name, String(period?.hasException(among: $0.keys) == true), .toggle)
        }
        let exceptions: HTML = "\(hint("Switch on the habits and routines that go on."))\(switches.grid)"
        let cancel: HTML = """
            <button class="button danger" data-close \(actionAttributes("away/cancel", ["day": since]))>\
            Cancel these days</button>
            """
        let form = editorForm(
            "away/set", ["since": since], "\(fields.grid)\(if: !switches.isEmpty, exceptions)",
            more: period == nil ? "" : cancel)
        let title = period.map { "Away \(plan.phrase(for: $0))" } ?? "Take days off"
        return PageContent(title, tab: .today, "\(heading(title))\(form)")
    }

    /// Says that a day is a day away, and offers to come back on it.
    func awayCard(_ period: AwayPeriod, on date: Day) -> HTML {
        let end: HTML = """
            <button class="button" \(actionAttributes("away/end", ["day": date.description]))>\
            Come back \(plan.phrase(on: date))</button>
            """
        return """
            <section class="now calm" data-key="away"><h2>Away</h2>
            <p dir="auto">\(plan.phrase(for: period).sentenceCased)</p><div class="buttons">\(if: date >= plan.today, end)
            <a class="button" \(sheetLink("/away/edit", ["day": date.description]))>Change</a></div></section>
            """
    }

    func awayRow(_ period: AwayPeriod) -> HTML {
        let status = plan.status(of: period)
        let effects = status.effects.map { "\($0.label) \($0.names.joined(separator: ", "))" }
        let tasks =
            status.tasks.isEmpty ? [] : ["Still planned or due: " + status.tasks.map(\.title).joined(separator: ", ")]
        return linkRow(
            sheetLink("/away/edit", ["day": period.days.lowerBound.description]), lead: avatar(Glyph.afternoon.html),
            "Away \(plan.phrase(for: period))",
            detail: ([period.days.count.counting("day")] + effects + tasks).joined(separator: " · "))
    }
}
