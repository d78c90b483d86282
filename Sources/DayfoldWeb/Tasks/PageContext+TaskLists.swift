import DayfoldKit
import DayfoldModel

extension PageContext {
    private static let historyDaysPerPage = 14

    func tasksHeading(_ current: String) -> HTML {
        let items = [
            ("Search", "/tasks"), ("History", "/history"), ("Routines", "/routines"),
        ]
        return
            "\(heading("Tasks"))\(segmentedControl("Lists of tasks", current: current, items.map { ($0, href($1)) }))"
    }

    func history() throws -> PageContent {
        let all = plan.finishedDays(upTo: try day())
        let shown = all.prefix(Self.historyDaysPerPage)
        let days = shown.html { day, tasks in
            let rows = tasks.html { task in
                row(task, more: task.fields.doneAt?.time.map { ["Done at \($0.formattedWithoutSeconds)"] } ?? [])
            }
            let link: HTML = #"<a class="button quiet" \#(href("/", ["day": dayParameter(day)]))>Whole day</a>"#
            return
                #"<section class="card" data-key="\#(day.description)"><div class="card-head"><h2>\#(localDate(day, .long))</h2>\#(link)</div>\#(list(rows))</section>"#
        }
        let earlier = all.dropFirst(shown.count).first.html {
            #"<a class="button quiet more" \#(href("/history", ["day": $0.day.description]))>Earlier days</a>"#
        }
        let empty = emptyState(.check, "Nothing finished yet", "What you finish is kept here, day by day.")
        let body: HTML = """
            \(tasksHeading("History"))<form class="inline" action="/history" data-live data-key="day">
            <input type="date" name="day" value="\(try day().description)" aria-label="Up to this day"></form>
            \(all.isEmpty ? empty : days)\(earlier)
            """
        return PageContent("History", tab: .tasks, body)
    }
}
