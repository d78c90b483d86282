import DayfoldKit
import DayfoldModel

extension PageContext {
    /// Returns a table with a row for each habit and a column for each day up to today.
    func habitCalendar() throws -> PageContent {
        let calendar = try plan.habitCalendar(
            of: values[nonEmpty: "period"].map(TimeUnit.parse), at: values[nonEmpty: "day"].map(DayInput.phrase))
        let days = calendar.period.days.filter { $0 <= plan.today }
        let (periods, steps) = periodControls(for: calendar.period, units: [.week, .month], defaultDays: 28) {
            url("/habits/calendar", ["period": $0?.rawValue, "day": $1.flatMap(dayParameter)])
        }
        func row(_ heatmap: Heatmap, of habit: Habit?) -> HTML {
            let cells = heatmap.cells.prefix(days.count).html {
                "<td>\(dayLink($0, of: habit, showsNumber: false))</td>"
            }
            return """
                <tr><th scope="row"><a dir="auto" \(href("/stats/detail", ["name": habit?.name]))>\
                \(habit?.name ?? "Day Score")</a></th>\(cells)\
                <td class="rate">\(heatmap.trend.rate.percent.map { "\($0)%" } ?? "–")</td></tr>
                """
        }
        let header = days.html {
            #"<th scope="col">\#(String($0.weekday.name.prefix(2)))<br>\#($0.components.day)</th>"#
        }
        let cells = (calendar.rows.map(\.heatmap) + [calendar.dayScore]).flatMap { $0.cells.prefix(days.count) }
        let body: HTML = """
            \(heading("Calendar", back: ("Habits", "/habits")))
            <section class="card" data-key="calendar"><div class="card-head" data-stay><h2>\(calendar.period.name)</h2>\
            <span class="count"></span>\(steps)</div><div class="padded stack">\(periods)
            <div class="habit-grid"><table><tr><th scope="col">Habit</th>\(header)<th scope="col">Rate</th></tr>
            \(calendar.rows.html { row($0.heatmap, of: $0.habit) })\(row(calendar.dayScore, of: nil))</table></div>
            \(legend(for: cells))</div></section>
            """
        return PageContent("Calendar", tab: .habits, body, layout: .wide)
    }
}
