import DayfoldKit
import DayfoldModel

extension HeatmapLevel {
    fileprivate func label(isToday: Bool = false) -> String {
        switch self {
        case .nothing: isToday ? "Open" : "Missed"
        case .partial: "Some"
        case .minimum: "Done"
        case .goal: "Goal reached"
        case .over: "Over the maximum"
        case .skipped: "Skipped"
        case .frozen: "Frozen"
        case .rest: "Not due"
        }
    }

    /// The mark lets the user tell the levels apart without colour.
    fileprivate var mark: String {
        [.partial: "·", .minimum: "✓", .goal: "★", .over: "!", .skipped: "–", .frozen: "❄\u{FE0E}"][self] ?? ""
    }
}

extension PageContext {
    func strip(_ week: [HeatmapLevel]) -> HTML {
        let labels = week.indices.map { week[$0].label(isToday: $0 == week.count - 1) }.joined(separator: ", ")
        let cells = week.html { #"<span class="heat \#($0.rawValue)" data-mark="\#($0.mark)"></span>"# }
        return #"<span class="strip" role="img" aria-label="Last 7 days: \#(labels)">\#(cells)</span>"#
    }

    /// Each day links to the habit's entry editor or, for the Day Score, to the page of that day.
    func heatmap(_ heatmap: Heatmap, of habit: Habit?) -> HTML {
        let period = heatmap.trend.period
        func link(_ unit: TimeUnit?, _ day: Day?) -> String {
            url("/stats/detail", ["name": habit?.name, "period": unit?.rawValue, "day": day.flatMap(dayParameter)])
        }
        // Only a year is split into months. Any other period is one group, with the key 0.
        let months = Dictionary(grouping: heatmap.cells) { period.unit == .year ? $0.day.components.month : 0 }
        let grids = months.sorted { $0.key < $1.key }.filter { $0.value[0].day <= plan.today }.html { month, cells in
            "\(if: month > 0, "<h3>\(cells[0].day.formatted("%B"))</h3>")\(grid(cells, of: habit))"
        }
        let (periods, steps) = periodControls(for: period, units: [.week, .month, .year], defaultDays: 60, link: link)
        let isLatest = period.unit == nil && period.days.upperBound == plan.today
        let title =
            (isLatest ? "Last \(period.days.count) days" : period.name) + (habit == nil ? "" : " - press to edit")
        return """
            <section class="card" data-key="heatmap"><div class="card-head" data-stay><h2>\(title)</h2>\
            <span class="count"></span>\(steps)</div>
            <div class="padded stack">\(periods)\(grids)\(legend(for: heatmap.cells))
            <p class="hint">\(localDate(period.days.lowerBound, .plain)) to \(localDate(period.days.upperBound, .plain))\
            </p></div></section>
            """
    }

    /// Returns the choice between calendar periods and the last days, and the links to the periods before and after.
    func periodControls(
        for period: ReportPeriod, units: [TimeUnit], defaultDays: Int, link: (TimeUnit?, Day?) -> String
    )
        -> (choice: HTML, steps: HTML)
    {
        func name(_ unit: TimeUnit?) -> String { unit?.rawValue.sentenceCased ?? "\(defaultDays) days" }
        let choices: [TimeUnit?] = [nil] + units
        let choice = segmentedControl(
            "Period", current: name(period.unit), choices.map { (name($0), #"href="\#(link($0, nil))" data-stay"#) })
        let nextDay = min(plan.today, period.days.upperBound + (period.unit == nil ? period.days.count : 1))
        let steps = stepper(
            "period", previous: link(period.unit, period.previousDays.upperBound),
            next: period.days.upperBound < plan.today ? link(period.unit, nextDay) : nil)
        return (choice, steps)
    }

    /// The legend explains only the levels that occur.
    func legend(for cells: [Heatmap.Cell]) -> HTML {
        let items = HeatmapLevel.allCases.filter(cells.map(\.level).contains).html { level in
            """
            <span><span class="heat \(level.rawValue)" data-mark="\(level.mark)" aria-hidden="true"></span>\
            \(level.label())</span>
            """
        }
        return #"<div class="facts legend">\#(items)</div>"#
    }

    private func grid(_ cells: [Heatmap.Cell], of habit: Habit?) -> HTML {
        let week = cells[0].day.weekRange(startingOn: plan.settings.weekStarts)
        let names = week.html { #"<span class="weekday" aria-hidden="true">\#($0.formatted("%a"))</span>"# }
        let gap = (week.lowerBound..<cells[0].day).html { _ in "<span></span>" }
        return #"<div class="calendar">\#(names)\#(gap)\#(cells.html { dayLink($0, of: habit) })</div>"#
    }

    /// Returns a day of a heatmap, which shows its number unless a heading does.
    func dayLink(_ cell: Heatmap.Cell, of habit: Habit?, showsNumber: Bool = true) -> HTML {
        let day = cell.day
        guard day <= plan.today else { return #"<span class="heat rest">\#(day.components.day)</span>"# }
        let link =
            habit.map { sheetLink("/habits/entry", ["name": $0.name, "day": day.description]) }
            ?? href("/", ["day": dayParameter(day)])
        var label = "\(day.formatted("%e %B %Y")): \(cell.level.label(isToday: day == plan.today))"
        if cell.value != .zero, habit?.type != .yesNo {
            label += ", " + (habit?.formatWithUnit(cell.value) ?? "\(cell.value)%")
        }
        return """
            <a class="heat \(cell.level.rawValue)" data-mark="\(cell.level.mark)" \(link) aria-label="\(label)" \
            title="\(label)"
            \(if: day == plan.today, #"aria-current="date""#)>\(showsNumber ? String(day.components.day) : "")</a>
            """
    }

    func chart(_ weeks: [WeeklyRate]) -> HTML {
        guard weeks.contains(where: { $0.rate.total > 0 }) else { return hint("There is nothing to chart yet.") }
        let columns = weeks.enumerated().html { index, week in
            let x = index * 30
            let height = week.rate.percent ?? 0
            let value = week.rate.percent.html { #"<text x="\#(x + 15)" y="\#(110 - $0)">\#($0)</text>"# }
            return """
                <rect class="\(week.rate.total > 0 ? "column" : "void")" x="\(x + 5)" y="\(114 - height)" width="20" \
                height="\(height + 2)" rx="3"/>
                \(value)\(if: index % 3 == 1, #"<text x="\#(x + 15)" y="132">\#(week.start.formatted("%e %b"))</text>"#)
                """
        }
        let labels = weeks.compactMap { week in
            week.rate.percent.map { "week of \(week.start.formatted("%e %B")), \($0)%" }
        }
        return """
            <svg class="chart" viewBox="0 0 360 138" role="img" \
            aria-label="\(labels.joined(separator: "; ").sentenceCased)">\(columns)</svg>
            """
    }
}
