import DayfoldKit
import DayfoldModel

/// The sheets that move one task or several without dragging.
extension PageContext {
    static let linkToAllOverdue = sheetLink("/batch", ["filter": "is:overdue"])
    private static let maxSelected = 500
    private static let maxNamed = 5

    /// Returns a task's menu, which has every way to move it, and its other actions.
    /// Its slots are those of the day that the user was looking at, if that is later than the task's own.
    func menu(of task: PlanTask) throws -> PageContent {
        let day = max(try task.place.day ?? day(), plan.today)
        let target = queryString(task.parameters)
        let occupants = plan.tasks.occupants(on: day)
        func move(to place: Place, label: String? = nil, style: String = "", _ content: HTML) -> HTML {
            menuButton(
                "task/move", target + "&" + place.queryString(today: plan.today), label: label, style: style, content)
        }
        let grid = Region.timed.html { region in
            let buckets = Bucket.allCases.html { bucket in
                let slot = Slot(region, bucket)
                let (count, limit) = (occupants[slot, default: []].count, plan.settings.limit(for: bucket))
                let mark = task.place == .day(day, slot) ? "here" : count >= limit ? "full" : ""
                let state = "\(count)/\(limit)" + (mark.isEmpty ? "" : " · " + mark)
                return move(
                    to: .day(day, slot), label: "\(slot.name) \(state)", style: mark,
                    "\(bucket.name) <small>\(state)</small>")
            }
            return #"<h2>\#(glyph: region.glyph)\#(region.name)</h2><div class="thirds">\#(buckets)</div>"#
        }
        let body: HTML = """
            \(heading(task.title, facts: "In \(plan.name(of: task.place)). Plan it for \(name(of: day)):"))
            <div class="places">\(grid)<h2>\(glyph: .tray)Elsewhere</h2><div class="thirds">\
            \(move(to: .day(day, .anytime), "Anytime"))\(move(to: .backlog, "Backlog"))\(laterButtons(for: target))</div></div>
            <form class="inline" data-do="week/place" data-close>\(hiddenInputs(["kind": "task"]))\(hiddenInputs(task.parameters))
            <input type="date" name="day" aria-label="Another day" required>\
            <input type="time" name="start" aria-label="At a time, if you like"><button class="button">Move to that day</button></form>
            <div class="buttons">\(menuButton("task/reorder", target + "&position=up", "\(glyph: .up)Move up"))
            \(menuButton("task/reorder", target + "&position=down", "\(glyph: .down)Move down"))
            <a class="button" \(sheetLink(task.path))>\(glyph: .pencil)Edit</a>
            <button type="button" class="button" data-select="\(task.id)">\(glyph: .tasks)Select</button>
            \(if: task.isOpen, menuButton("task/dropped", target, task.occurrence == nil ? "Drop" : "Skip this one"))\
            \(deleteButton(task))</div>\(headingMenu(for: task))
            """
        return PageContent(task.title, tab: .tasks, body)
    }

    /// The sheet that acts on the tasks that are selected, or on all that match a filter.
    func batchMenu() throws -> PageContent {
        let chosen =
            values.has("filter")
            ? plan.listTasks(matching: try plan.parseFilter(values["filter"]))
            : values["ids"].split(separator: ",").compactMap { plan.tasks[String($0)] }
        let tasks = chosen.prefix(Self.maxSelected)
        guard !tasks.isEmpty else {
            return PageContent("No tasks", tab: .tasks, heading("No tasks", subtitle: "There is nothing to act on."))
        }
        let list = tasks.map { "\($0.id):\($0.revision)" }.joined(separator: ",")
        let target = queryString(["tasks": list] as Parameters)
        let names =
            tasks.prefix(Self.maxNamed).map(\.title)
            + (tasks.count > Self.maxNamed ? ["\(tasks.count - Self.maxNamed) more"] : [])
        let remove = actionAttributes(
            "task/remove", ["tasks": list], confirm: "Delete \(tasks.count.counting("task"))?")
        let body: HTML = """
            \(heading(tasks.count.counting("task"), subtitle: names.joinedAsList(conjunction: "and")))
            <div class="places"><div class="thirds">\(menuButton("task/decide", target + "&answer=day&day=today", "Today"))\
            \(menuButton("task/decide", target + "&answer=later", "Backlog"))\(laterButtons(for: target))</div></div>
            <form class="inline" data-do="task/decide" data-close>\(hiddenInputs(["tasks": list, "answer": "day"]))
            <input type="date" name="day" aria-label="Another day" required><button class="button">Move to that day</button></form>
            <div class="buttons">\(menuButton("task/decide", target + "&answer=done", "\(glyph: .check)Done"))
            \(menuButton("task/decide", target + "&answer=drop", "Drop"))<button class="button danger" data-close \(remove)>Delete</button></div>
            \(editorForm("tasks/set", ["tasks": list], FormField.ofBatch.grid, verb: "Set for all"))
            """
        return PageContent(tasks.count.counting("task"), tab: .tasks, body)
    }

    private func laterButtons(for target: String) -> HTML {
        let days = [("Tomorrow", plan.today + 1), ("Weekend", plan.comingWeekend), ("Next week", plan.startOfNextWeek)]
            .html { name, day in
                let content: HTML = "\(name) <small>\(localDate(day, .short))</small>"
                return menuButton("task/decide", "\(target)&answer=day&day=\(day)", content)
            }
        return "\(days)\(menuButton("task/decide", target + "&answer=someday", "Someday"))"
    }

    /// Returns a button that closes its sheet. `parameters` is a query string.
    func menuButton(_ action: String, _ parameters: String, label: String? = nil, style: String = "", _ content: HTML)
        -> HTML
    {
        """
        <button type="button" class="button \(style)" data-close data-do="\(action)" data-with="\(parameters)"
        \(label.html { #"aria-label="\#($0)""# })>\(content)</button>
        """
    }
}
