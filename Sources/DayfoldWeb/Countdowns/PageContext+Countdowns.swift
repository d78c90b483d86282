import DayfoldKit
import DayfoldModel

extension FormField {
    /// Each field's name is the raw value of a `CountdownField`.
    static func all(of countdown: Countdown) -> [FormField] {
        [
            FormField("title", "Title", countdown.title, .required),
            FormField("date", "Date", countdown.date.description, .date),
            FormField(
                "repeat", "Repeat", countdown.isYearly ? "yearly" : "",
                .choice([("", "Never"), ("yearly", "Every year")])),
            FormField("icon", "Icon", countdown.icon, .icon, example: "Any emoji"), FormField(color: countdown.color),
        ]
    }
}

extension PageContext {
    var countdowns: PageContent {
        let lists = plan.countdowns
        let isPast = values["tab"] == "past"
        // Two countdowns may be equal, so each row takes the first of the file's that no row has taken yet.
        var unlisted = plan.savedCountdowns
        let rows = (isPast ? lists.past : lists.upcoming).html { item in
            let index = unlisted.firstIndex { $0.countdown == item.countdown }
            let rank = index.map { unlisted.remove(at: $0).rank } ?? 0
            let link = sheetLink("/countdown/edit", ["countdown": item.countdown.title, "rank": String(rank)])
            return row(of: item, link: link)
        }
        let empty =
            switch (lists.upcoming.isEmpty && lists.past.isEmpty, isPast) {
            case (true, _): emptyState(.hourglass, "No dates yet", "Add one to look forward to.")
            case (_, true): emptyState(.hourglass, "No past dates", "Dates come here once they are over.")
            case (_, false): emptyState(.hourglass, "No upcoming dates", "Add one to look forward to.")
            }
        let add: HTML = #"<a class="button primary" \#(sheetLink("/countdown/edit"))>\#(glyph: .plus)New date</a>"#
        let tabs = [("Upcoming", href("/countdown")), ("Past", href("/countdown", ["tab": "past"]))]
        let body: HTML = """
            \(heading("Countdown", subtitle: "Track your special moments", tools: add))
            \(segmentedControl("Dates", current: isPast ? "Past" : "Upcoming", tabs))\
            \(rows.isEmpty ? empty : #"<ul class="moments">\#(rows)</ul>"#)
            """
        return PageContent("Countdown", tab: .countdown, body)
    }

    func row(of row: CountdownRow, link: HTML) -> HTML {
        let pill: HTML = """
            <span class="pill\(row.daysRemaining == 0 ? " today" : "")"\(colorAttributes(row.pillColor))>\(row.pillText)</span>
            \(if: row.daysRemaining != 0, #"<span class="unseen">days</span>"#)
            """
        return linkRow(
            link, lead: avatar("\(row.countdown.icon)", color: row.countdown.color), row.countdown.title,
            facts: localDate(row.date, .plain), trail: pill)
    }

    func countdownEditor() throws -> PageContent {
        guard values.has("countdown") else {
            let form = editorForm(
                "countdown/add", [:], FormField.all(of: Countdown(title: "", date: plan.now.date)).grid, verb: "Add")
            return PageContent("New date", tab: .countdown, "\(heading("New date"))\(form)")
        }
        let saved = try plan.savedCountdown(id: values.countdownID)
        let title = saved.countdown.title
        let rank = String(saved.rank)
        let sharesTitle = plan.savedCountdowns.count { $0.countdown.title == title } > 1
        let remove = actionAttributes(
            "countdown/remove", ["countdown": title, "rank": rank, "seen": saved.revision])
        let form = editorForm(
            "countdown/set", ["countdown": title, "rank": rank, "seen": sharesTitle ? saved.revision : nil],
            FormField.all(of: saved.countdown).grid,
            more: #"<button class="button danger" data-close \#(remove)>Delete</button>"#)
        return PageContent(title, tab: .countdown, "\(heading("Edit \(title)"))\(form)")
    }
}
