import DayfoldKit
import DayfoldModel

extension Region {
    var glyph: Glyph { [.morning: .morning, .afternoon: .afternoon, .evening: .evening][self] ?? .clock }
}

extension PageContext {
    private static let maxDeadlines = 5
    private static let maxBacklogRows = 3

    func overview(of day: Day) -> DayOverview { day == plan.today ? summary.today : DayOverview(plan, on: day) }

    func today() throws -> PageContent {
        let overview = overview(of: try day())
        let date = overview.date
        let progress = overview.progress()
        let isNear = plan.hasRelativeName(date)
        let title = isNear ? plan.name(of: date).sentenceCased : date.weekday.name
        let steps = stepper(
            "day", previous: url("/", ["day": dayParameter(date - 1)]),
            next: url("/", ["day": dayParameter(date + 1)]))
        let tools: HTML = """
            \(if: !overview.isToday, #"<a class="button quiet" href="/">Today</a>"#)
            \(steps)
            \(if: progress.total > 0, progressRing(percent: progress.percent))
            """
        let subtitle: HTML =
            "\(localDate(date, .long))\(if: progress.total > 0, " · \(progress.done) of \(progress.total) done")"
        let regions = Region.allCases.filter { $0 != .anytime || overview.progress(in: $0).total > 0 }
        let add = quickAdd("Add a task", example: "Add a task, in your own words", ["day": dayParameter(date)])
        let body: HTML = """
            \(heading(title, facts: subtitle, tools: tools))\(contextBanner)
            <div class="day"><div class="stack" data-key="first">\(overview.away.html { awayCard($0, on: date) })\
            \(currentTaskCard(overview))\(nextMeeting(overview))</div>
            <div class="stack side" data-key="second">\(habitsCard(overview))</div>
            <div class="stack" data-key="third">\(if: !overview.isPast, add)\(triageInvitation(overview))
            \(deadlines(overview))\(lookahead(overview))<div class="regions" data-key="regions">\
            \(regions.html { regionCard($0, in: overview) })\(backlogCard(overview))</div></div>
            <div class="stack side ahead" data-key="fourth">\(timeline(overview))\(if: overview.isToday, comingDays(overview))\
            <a class="button quiet" download \(href("/download/day", ["day": date.description, "format": "pdf"]))>Save as PDF</a>\
            </div></div>
            """
        var content = PageContent(title, tab: .today, body, layout: .wide)
        content.addition = .task(["day": dayParameter(date)])
        return content
    }

    /// Shows the task to do now. A day without tasks gets an invitation to plan it instead.
    private func currentTaskCard(_ overview: DayOverview) -> HTML {
        if overview.isUnplanned, overview.suggestion?.task == nil {
            return overview.isPast || overview.away != nil ? "" : freshStart(overview)
        }
        guard overview.isToday else { return "" }
        let report = plan.nextTaskReport
        let findTask: HTML = #"<a class="button" href="/next">Find a task that fits</a>"#
        guard let task = report.tasks.first else {
            let isAllDone = plan.todaysProgress.remaining == 0
            let text = isAllDone ? "That was the last one for today. Well done." : report.reasons.joined(separator: " ")
            return """
                <section class="now calm" data-key="now"><h2>\(isAllDone ? "All done" : "Nothing for now")</h2>
                <p>\(text)</p><div class="buttons">\(findTask)</div></section>
                """
        }
        let label = report.suggestion.task == nil ? "Later" : report.startText
        let reasons = report.explanation.joined(separator: " ")
        let then = report.tasks.filter { $0.id != task.id }.prefix(3).map(\.title)
        let why: HTML = "<p>\(reasons)</p>\(if: !then.isEmpty, "<p>Then: \(then.joined(separator: " · "))</p>")"
        return """
            <section class="now" data-key="now"><h2>\(label) · \(plan.name(of: task.place).sentenceCased)</h2>
            <a class="title" dir="auto" \(sheetLink(task.path))>\(task.title)</a>
            <div class="buttons">\(timerButtons(task))
            <button class="button\(task.isTimerRunning ? " primary" : "")" data-title="\(task.title)" \(actionAttributes("task/done", task.parameters))>\
            \(glyph: .check)Finish</button></div>
            \(disclosure("Why this one?", #"\#(why)<div class="buttons">\#(findTask)</div>"#))</section>
            """
    }

    private func freshStart(_ overview: DayOverview) -> HTML {
        let templates = plan.settings.allTemplates.html {
            """
            <button class="button" \(actionAttributes("template/use", ["name": $0.name, "day": dayParameter(overview.date)]))>\
            \($0.name)</button>
            """
        }
        return """
            <section class="now calm" data-key="now"><h2>A fresh start</h2>
            <p>Name the one thing that matters, or begin with a template.</p><div class="buttons">\(templates)\
            </div></section>
            """
    }

    private func deadlines(_ overview: DayOverview) -> HTML {
        let due = overview.dueElsewhere
        return [("Overdue", "is:overdue", true), ("Due", "due:\(overview.date)", false)].html {
            title, filter, isOverdue in
            let tasks = due.filter { plan.isOverdue($0) == isOverdue }
            let all: HTML = #"<a class="button quiet" \#(href("/tasks", ["filter": filter]))>All \#(tasks.count)</a>"#
            let reschedule: HTML = #"<a class="button quiet" \#(Self.linkToAllOverdue)>Reschedule all</a>"#
            let rows = tasks.prefix(Self.maxDeadlines).html { row($0, showsPlace: $0.place != .backlog) }
            let tools: HTML = "\(if: tasks.count > Self.maxDeadlines, all)\(if: isOverdue, reschedule)"
            return tasks.isEmpty ? "" : card(title, aside: tools, list(rows))
        }
    }

    /// Shows what the days ahead and the day before ask of today.
    private func lookahead(_ overview: DayOverview) -> HTML {
        let proofs =
            overview.isToday ? plan.outlook.shortfalls.prefix(1).map { plan.text(of: $0).sentenceCased + ". " } : []
        let ways: HTML = #"<a class="button quiet" href="/week">Ways out</a>"#
        let sections = [
            ("Needs time today", overview.pressingTasks, nil), ("Unfinished", overview.leftovers, nil),
            ("Deadlines at risk", overview.tasksAtRisk, proofs.joined()),
        ]
        return sections.filter { !$0.1.isEmpty }.html { title, tasks, advice in
            let more = tasks.count > Self.maxDeadlines ? hint("and \(tasks.count - Self.maxDeadlines) more") : ""
            return card(
                title, aside: advice == nil ? "" : ways,
                "\(list(tasks.prefix(Self.maxDeadlines).html { row($0) }))\(more)\(advice.html(hint))")
        }
    }

    private func regionCard(_ region: Region, in overview: DayOverview) -> HTML {
        let rows = overview.rows(in: region)
        let progress = overview.progress(in: region)
        let buckets = region == .anytime ? [] : Bucket.allCases
        let counts = buckets.map { "\(overview.openCount(in: Slot(region, $0))) \($0.name)" }
        let label =
            (["\(region.name) region"] + counts + ["\(progress.percent)% complete"]
            + (overbooking(of: region, in: overview) == nil ? [] : ["overbooked"])).joined(separator: ", ")
        let link = href("/region/" + region.rawValue, ["day": dayParameter(overview.date)])
        let hidden = overview.hiddenText { $0.region == region }
        let needsMustDo = overview.needsMustDo(in: region)
        let occupancies = buckets.dropFirst().html {
            "<span>\($0.name) \(occupancy(of: Slot(region, $0), in: overview))</span>"
        }
        return """
            <section class="card region \(region.rawValue)" data-key="\(region.rawValue)">
            <h2><a class="card-head" \(link) aria-label="\(label)">\(avatar(region.glyph.html))\(region.name)
            \(if: region == overview.currentRegion, #"<span class="chip">Now</span>"#)
            \(overbooking(of: region, in: overview) ?? "")<span class="count">\(if: progress.total > 0, "\(progress.done) of \(progress.total)")\
            </span>\(glyph: .right)</a></h2>
            \(if: needsMustDo, #"<a class="row vacant" \#(link)>\#(glyph: .star)No Must-Do yet</a>"#)
            \(list(rows.html { row($0.task, checkbox: $0.checkbox) }))\
            \(hidden.html(hint))\(if: rows.isEmpty && !needsMustDo && hidden == nil, hint("Nothing was planned."))
            <div class="card-foot">\(progressBar(progress.done, of: progress.total, label: "\(region.name) progress"))
            <div class="facts">\(if: !overview.isPast, occupancies)</div></div></section>
            """
    }

    /// Returns a mark if a region's tasks need more time than it has left, or are more than its limits allow.
    func overbooking(of region: Region, in overview: DayOverview) -> HTML? {
        let excess = overview.excessMinutes(in: region)
        guard excess > 0 || overview.isOverLimit(in: region) else { return nil }
        return
            #"<span class="chip over">\#(excess > 0 ? Amount(excess).formattedDuration + " over" : "Too many")</span>"#
    }

    /// Shows the open tasks against the limit, such as `2/3`.
    func occupancy(of slot: Slot, in overview: DayOverview) -> HTML {
        overview.limit(of: slot).html { limit in
            let count = overview.openCount(in: slot)
            return count > limit ? #"<b class="bad">\#(count)/\#(limit), too many</b>"# : "<b>\(count)/\(limit)</b>"
        }
    }

    private func backlogCard(_ overview: DayOverview) -> HTML {
        let backlog = overview.backlog
        let rows = backlog.groups.flatMap(\.tasks).prefix(Self.maxBacklogRows).html { row($0) }
        return """
            <section class="card region backlog" data-key="backlog">
            <h2><a class="card-head" \(href("/backlog", ["day": dayParameter(overview.date)])) aria-label="Backlog, \(backlog.count.counting("task"))">\
            \(avatar(Glyph.tray.html))Backlog
            <span class="count">\(backlog.count.counting("task"))</span>\(glyph: .right)</a></h2>
            \(rows.isEmpty ? hint("Nothing is waiting.") : list(rows))<div class="card-foot"><div class="facts">
            \(backlog.dueTomorrowText.html { #"<span class="warm">\#($0)</span>"# })
            \(backlog.groups.html { "<span>\($0.group.name) <b>\($0.tasks.count)</b></span>" })</div></div></section>
            """
    }
}
