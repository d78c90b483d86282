import DayfoldKit
import DayfoldModel

extension PageContext {
    func timeline(_ overview: DayOverview) -> HTML {
        let rows = overview.timeline.html { item in
            switch item {
            case .event(let event, let overlaps):
                let timeText = event.timeText(on: overview.date)
                // On the days of an event that lasts several, the text is not a plain range.
                let range = event.timeRange.flatMap { $0.description == timeText ? $0 : nil }
                let facts = ["Event", range?.end.map { "until \($0)" }, event.line.fields.location]
                return timelineRow(
                    event.path, at: range?.start.formattedWithoutSeconds ?? timeText, style: "event", event.title,
                    facts: facts, overlaps: overlaps)
            case .task(let row, let range, let overlaps):
                return timelineRow(
                    row.task.path, at: range.start.formattedWithoutSeconds, style: "", row.task.title,
                    facts: [row.task.isOpen ? row.slot.name : "Done"], overlaps: overlaps)
            case .block(let block, let overlaps):
                let start = block.timeRange.start.formattedWithoutSeconds
                let facts = ["Pinned", block.timeRange.end.map { "until \($0)" }]
                return timelineRow(
                    block.task?.path, at: start, style: "", block.title, facts: facts, overlaps: overlaps)
            case .now(let time):
                return #"<li class="present"><span class="when">\#(time.formattedWithoutSeconds)</span>now</li>"#
            }
        }
        let add: HTML =
            #"<a class="button quiet" \#(sheetLink("/new/event", ["day": dayParameter(overview.date)]))>Add event</a>"#
        return card("Timeline", aside: add, rows: rows, else: "Nothing has a fixed time.")
    }

    private func timelineRow(
        _ path: String?, at time: String, style: String, _ title: String, facts: [String?], overlaps: [Event]
    ) -> HTML {
        let overlapText =
            overlaps.isEmpty ? nil : "Overlaps \(overlaps.prefix(3).map(\.title).joinedAsList(conjunction: "and"))"
        return linkRow(
            path.map { sheetLink($0) } ?? href("/"), lead: #"<span class="when \#(style)">\#(time)</span>"#, title,
            detail: (facts + [overlapText]).compactMap(\.self).joined(separator: " · "), trail: "")
    }

    func comingDays(_ overview: DayOverview) -> HTML {
        let agenda = plan.agenda(for: overview.date + 1...overview.date + 7)
        let away = agenda.awayPeriods.filter { $0 != overview.away }.html(awayRow)
        let days = agenda.entries.html { entry in
            let date = entry.date
            let titles = entry.items.map(\.title) + entry.dueTasks.map { "\($0.title) (due)" }
            let lead: HTML =
                #"<span class="leaf"><small>\#(date.formatted("%a"))</small> \#(date.components.day)</span>"#
            return linkRow(
                href("/", ["day": date.description]), lead: lead, titles.prefix(3).joined(separator: " · "),
                detail: titles.count > 3 ? "and \(titles.count - 3) more" : "")
        }
        let countdowns = overview.countdowns.html { row(of: $0, link: href("/countdown")) }
        let link: HTML = #"<a class="button quiet" href="/away">Days away</a>"#
        return """
            \(card("Next 7 days", aside: link, rows: "\(away)\(days)", else: "The week ahead is clear."))
            \(if: !countdowns.isEmpty, card("Countdowns", list(countdowns)))
            """
    }
}
