import DayfoldKit
import DayfoldModel

extension PageContext {
    private static let maxTitlesInMonth = 3

    /// Shows the whole weeks of a month. Each day links to the week that starts with it.
    func month() throws -> PageContent {
        let shown = min(max(try day(), Day.all.lowerBound + 60), Day.all.upperBound - 60)
        let month = shown.monthRange
        let weekStarts = plan.settings.weekStarts
        let days =
            month.lowerBound.weekRange(startingOn: weekStarts)
            .lowerBound...month.upperBound.weekRange(startingOn: weekStarts).upperBound
        let entries = Dictionary(plan.agenda(for: days).entries.map { ($0.date, $0) }) { first, _ in first }
        let loads = plan.schedule(showing: days)?.loads ?? []
        let names = days.prefix(7).html {
            #"<span class="weekday" aria-hidden="true">\#(localDate($0, .shortWeekday))</span>"#
        }
        let cells = days.html { day in
            cell(for: day, entries[day], load: loads.first { $0.day == day }, isInMonth: month.contains(day))
        }
        let tools = calendarTools(
            "month", shown: shown, previous: (month.lowerBound - 1).monthRange.lowerBound, next: month.upperBound + 1)
        let body: HTML = """
            \(heading("Month", facts: localDate(shown, .month), tools: tools))
            <div class="toolbar" data-key="toolbar">\(calendarViews("Month", at: shown))\(jumpForm("/month", to: shown))</div>\(contextBanner)
            <div class="month" data-key="month">\(names)\(cells)</div>
            """
        return PageContent("Month", tab: .week, body, layout: .full)
    }

    /// What happens only once comes before what repeats, as that is what tells the days apart.
    private func cell(for day: Day, _ entry: Agenda.Entry?, load: WorkSchedule.Load?, isInMonth: Bool) -> HTML {
        let items = entry?.items.filter { $0.block == nil } ?? []
        func repeats(_ item: Agenda.Item) -> Bool { (item.event?.occurrence ?? item.task?.occurrence) != nil }
        var lines = plan.awayPeriod(on: day).map { [(style: "away", text: $0.note ?? "Away")] } ?? []
        lines += entry?.dueTasks.map { ("due", "Due: " + $0.title) } ?? []
        lines += (items.filter { !repeats($0) } + items.filter(repeats)).map {
            ($0.task.map { $0.isOpen ? "task" : "finished" } ?? "event", $0.title)
        }
        let titles = lines.prefix(Self.maxTitlesInMonth).html {
            #"<span class="grid-chip \#($0.style)" dir="auto">\#($0.text)</span>"#
        }
        let hidden = lines.count - Self.maxTitlesInMonth
        let meter = load.flatMap { $0.plannedMinutes > 0 ? $0 : nil }.html { loadMeter($0, isAway: false) }
        return """
            <a class="month-day\(isInMonth ? "" : " outside")" data-key="\(day.description)" \(href("/week", ["day": dayParameter(day)]))\
            \(if: day == plan.today, #" aria-current="date""#)><span class="unseen">\(localDate(day, .long))</span>\
            <b aria-hidden="true">\(day.components.day)</b>\(titles)\(if: hidden > 0, "<small>+\(hidden)</small>")\(meter)</a>
            """
    }
}
