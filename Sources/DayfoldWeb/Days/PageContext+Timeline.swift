import DayfoldKit
import DayfoldModel

extension PageContext {
    func timeline(_ overview: DayOverview) -> HTML {
        let grid = TimeGrid(of: overview.date...overview.date, in: plan)
        let column = grid.columns[0]
        let now = column.currentMinute.flatMap { column.items.isEmpty ? nil : $0..<$0 + 1 }
        let hours = grid.hours(covering: [now].compactMap(\.self))
        let add: HTML =
            #"<a class="button quiet" \#(sheetLink("/new/event", ["day": dayParameter(overview.date)]))>Add event</a>"#
        let isEmpty = hours == nil && column.allDayEvents.isEmpty
        return card(
            "Timeline", aside: add,
            isEmpty ? hint("Nothing has a fixed time.") : timeGrid(grid, hours: hours ?? 0..<0, withHeads: false))
    }

    /// Returns the next meeting, which stands in for the timeline on a phone.
    func nextMeeting(_ overview: DayOverview) -> HTML {
        let coming = overview.events.filter { overview.isPast || $0.span?.upperBound ?? .max > plan.now.wallSeconds }
        let timed = coming.filter { $0.span != nil }.min { $0.span?.lowerBound ?? 0 < $1.span?.lowerBound ?? 0 }
        guard let event = timed ?? coming.first else { return "" }
        let more: HTML =
            #"<a class="button quiet" \#(href("/week", ["day": dayParameter(overview.date)]))>\#(coming.count - 1) more</a>"#
        return """
            <div class="card meeting" data-key="meeting"><a class="row" \(sheetLink(event.path))>\
            <span class="when">\(event.timeText(on: overview.date))</span><span class="title" dir="auto">\(event.title)</span></a>\
            \(if: coming.count > 1, more)</div>
            """
    }

    func comingDays(_ overview: DayOverview) -> HTML {
        let agenda = plan.agenda(for: overview.date + 1...overview.date + 7)
        let away = agenda.awayPeriods.filter { $0 != overview.away }.html(awayRow)
        let days = agenda.entries.html { entry in
            let date = entry.date
            let titles = entry.items.map(\.title) + entry.dueTasks.map { "\($0.title) (due)" }
            let lead: HTML =
                #"<span class="leaf"><small>\#(localDate(date, .shortWeekday))</small> \#(date.components.day)</span>"#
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
