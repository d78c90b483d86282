import PlanModel
import Planning

extension Event {
    var path: String { "/event/" + id.percentEncoded }
}

extension Visit {
    /// Events and timed tasks in order, with a mark where now is among them.
    func timeline(_ view: DayView) -> HTML {
        guard let page = Agenda(plan, days: view.date...view.date).pages.first else { return timelineCard("", view) }
        var entries: [(start: Int, html: HTML)] = page.items.compactMap { item in
            switch item {
            case .event(let event, _): (event.span?.lowerBound ?? .min, entry(item, on: view.date))
            case .task(let row, _): plan.timetable.span(of: row.task).map { ($0.lowerBound, entry(item, on: view.date)) }
            }
        }
        if view.date == plan.today, entries.contains(where: { $0.start > .min }), let time = plan.now.time {
            entries.append((plan.now.wall, #"<li class="present"><span class="when">\#(time.withoutSeconds)</span>now</li>"#))
        }
        return timelineCard(entries.sorted { $0.start < $1.start }.html(\.html), view)
    }

    private func timelineCard(_ entries: HTML, _ view: DayView) -> HTML {
        let add: HTML = #"<a class="button quiet" \#(sheet("/new/event", ["day": parameter(view.date)]))>Add event</a>"#
        return card("Timeline", aside: add, entries.isEmpty ? hint("Nothing has a fixed time.") : list(entries))
    }

    func entry(_ item: Agenda.Item, on day: Day) -> HTML {
        func line(_ path: String, _ time: String, _ style: String, _ title: String, _ facts: [String?], _ overlaps: [Event]) -> HTML {
            let clash = overlaps.isEmpty ? nil : "Overlaps \(overlaps.prefix(3).map(\.title).listed("and"))"
            return linkRow(
                sheet(path), lead: #"<span class="when \#(style)">\#(time)</span>"#, title,
                detail: (facts + [clash]).compactMap(\.self).joined(separator: " · "), trail: "")
        }
        switch item {
        case .event(let event, let overlaps):
            let words = event.timeWords(on: day)
            let isPlain = words == event.window?.description
            let facts = ["Event", event.window?.end.flatMap { isPlain ? "until \($0)" : nil }, event.line.fields.at]
            return line(event.path, isPlain ? event.window?.start.withoutSeconds ?? "" : words, "event", event.title, facts, overlaps)
        case .task(let row, let overlaps):
            let time = row.task.fields.window?.start.withoutSeconds ?? ""
            return line(row.task.path, time, "", row.task.title, [row.task.isOpen ? row.slot.name : "Done"], overlaps)
        }
    }

    func comingDays(_ view: DayView) -> HTML {
        let days = Agenda(plan, days: view.date + 1...view.date + 7).pages.html { page in
            let titles = page.items.map { item in
                switch item {
                case .event(let event, _): event.title
                case .task(let row, _): row.task.title
                }
            }
            let all = titles + page.due.map { "\($0.title) (due)" }
            let date: HTML = #"<span class="leaf"><small>\#(page.date.formatted("%a"))</small> \#(page.date.parts.day)</span>"#
            return linkRow(
                href("/", ["day": page.date.description]), lead: date, all.prefix(3).joined(separator: " · "),
                detail: all.count > 3 ? "and \(all.count - 3) more" : "")
        }
        let countdowns = view.countdowns.html { row(of: $0, link: href("/countdown")) }
        return """
            \(card("Next 7 days", days.isEmpty ? hint("The week ahead is clear.") : list(days)))
            \(if: !countdowns.isEmpty, card("Countdowns", list(countdowns)))
            """
    }
}
