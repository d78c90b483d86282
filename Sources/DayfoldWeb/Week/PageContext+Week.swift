import DayfoldKit
import DayfoldModel

extension PageContext {
    /// The week shows at least these hours, so that there is room to drop something outside the working day.
    private static let usualMinutes = 8 * 60..<20 * 60
    private static let firstBacklogRows = 20

    /// Shows seven days, from today or from the day that is asked for.
    func week() throws -> PageContent {
        let first = min(try day(), Day.all.upperBound - 7)
        let days = plan.week(from: first)
        let schedule = plan.schedule(showing: days)
        let grid = TimeGrid(of: days, in: plan, schedule: schedule)
        let hours =
            grid.hours(covering: grid.columns.flatMap(\.workingMinutes) + [Self.usualMinutes]) ?? Self.usualMinutes
        let accept: HTML = """
            <button class="button primary" aria-label="Accept the week" \(actionAttributes("schedule/accept", ["from": first.description, "to": days.upperBound.description]))>\
            \(glyph: .check)<span>Accept<span class="wide-only"> the week</span></span></button>
            """
        let booked = schedule?.bookedUntil.html { " · Booked until \(name(of: $0))" } ?? ""
        let header = heading(
            "Week", facts: "\(localDate(first, .dayAndMonth)) – \(localDate(days.upperBound, .plain))\(booked)",
            tools: calendarTools("week", shown: first, previous: first - 7, next: first + 7))
        let legend: HTML = """
            <p class="legend-line wide-only"><span class="event">Event</span><span class="task">Timed</span>\
            <span class="pin">Pinned</span><span class="suggestion">Suggested</span></p>
            """
        let body: HTML = """
            \(header)<div class="toolbar" data-key="toolbar">\(calendarViews("Week", at: first))\(jumpForm("/week", to: first))\(legend)\
            \(if: schedule?.blocks.contains { $0.pin == nil } == true, accept)</div>\(contextBanner)\(schedule.html(verdict))
            <div class="planner" data-key="planner">\(timeGrid(grid, hours: hours, withHeads: true))
            <div class="stack beside">\(backlogBeside(schedule, day: first))\(schedule.html(deadlines))\(schedule.html(notes))</div></div>
            """
        var content = PageContent("Week", tab: .week, body, layout: .full)
        content.addition = .task(["region": "backlog"])
        return content
    }

    func calendarTools(_ noun: String, shown: Day, previous: Day, next: Day) -> HTML {
        let today: HTML = #"<a class="button quiet" href="/\#(noun)">Today</a>"#
        let steps = stepper(
            noun, previous: url("/" + noun, ["day": dayParameter(previous)]),
            next: url("/" + noun, ["day": dayParameter(next)]))
        return "\(if: shown != plan.today, today)\(steps)"
    }

    func calendarViews(_ current: String, at day: Day) -> HTML {
        let views = ["week", "month"].map { ($0.sentenceCased, href("/" + $0, ["day": dayParameter(day)])) }
        return segmentedControl("View", current: current, views)
    }

    func jumpForm(_ path: String, to day: Day) -> HTML {
        """
        <form class="jump" action="\(path)" data-live data-key="jump">\
        <input type="date" name="day" value="\(day.description)" aria-label="Jump to a date"></form>
        """
    }

    /// Each task says when the schedule would start it. A block or a task that is dropped here leaves its day.
    private func backlogBeside(_ schedule: WorkSchedule?, day: Day) -> HTML {
        let tasks = summary.today.backlog.groups.flatMap(\.tasks)
        let limit = values.has("limit") ? limit : Self.firstBacklogRows
        let rows = tasks.prefix(limit).html { task in
            let first = schedule?.blocks(of: task).first
            let start = first.html {
                #"<span class="\#($0.pin == nil ? "accent" : "good")">\#($0.pin == nil ? "Suggested" : "Pinned") \#(name(of: $0.day))</span>"#
            }
            return row(task, isMovable: true, namesProject: false, lead: start)
        }
        return """
            <section class="card" data-key="Backlog" data-backlog><div class="card-head"><h2>Backlog</h2>\
            <span class="count">\(tasks.count)</span></div>\(quickAdd("Add new task to the Backlog", example: "Add a task", ["region": "backlog"], isInset: true))\
            <div class="scroller">\(list(rows))\(showMore(of: tasks.count, shown: limit))</div></section>
            """
    }

    /// The sheet in which a pinned block or a suggestion is placed without dragging.
    func blockEditor() throws -> PageContent {
        let schedule = plan.schedule(showing: try day()...day())
        let pin = try values[nonEmpty: "id"].map { try plan.pinnedBlock(.id($0, revision: values[nonEmpty: "seen"])) }
        let suggestion = schedule?.blocks.first { $0.pin == nil && $0.timeRange.start.description == values["start"] }
        guard let title = pin?.title ?? suggestion?.title, let day = pin?.day ?? suggestion?.day,
            let range = pin?.timeRange ?? suggestion?.timeRange
        else { throw StaleEditError(gone: "this suggestion") }
        let task = pin?.task ?? suggestion?.task
        let fields = [
            FormField("day", "Day", day.description, .date), FormField("start", "From", range.start.description, .time),
            FormField("end", "To", range.end?.description, .time),
        ]
        let target: Parameters = [
            "kind": pin == nil ? "suggestion" : "pin", "id": pin?.id, "seen": pin?.revision,
            "subject": suggestion?.subject,
        ]
        let unpin = pin.html {
            #"<button class="button danger" data-close \#(actionAttributes("week/place", ["kind": "pin", "id": $0.id, "seen": $0.revision, "region": "backlog"]))>Unpin</button>"#
        }
        let reasons = task.flatMap { schedule?.explanation(of: $0) } ?? []
        let body: HTML = """
            \(heading(title, facts: "\(pin == nil ? "Suggested for" : "Pinned") \(name(of: day)), \(range.description)"))
            \(editorForm("week/place", target, fields.grid, verb: pin == nil ? "Accept" : "Move", more: unpin))
            \(task.html { card(rows: row($0, showsPlace: true)) })\(if: !reasons.isEmpty, hint(reasons.joined(separator: " ")))
            """
        return PageContent(title, tab: .week, body)
    }
}
