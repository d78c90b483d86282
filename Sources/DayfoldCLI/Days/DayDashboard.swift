import DayfoldKit
import DayfoldModel

/// Draws the overview of a day, or one of its regions in detail.
struct DayDashboard {
    /// The layouts of a day. Each saves lines in the ways of those before it, too.
    private enum Layout: Comparable {
        case roomy
        /// There are no blank lines, and only a region's counts show that it has no Must-Do.
        case compact
        /// Habits have no streaks, and those that are done have no amounts.
        case briefHabits
        /// A line that is too wide is cut.
        case truncated
    }

    /// More deadlines than this would crowd out the day.
    private static let maxDeadlines = 5

    let day: DayOverview
    let plan: PlanSnapshot
    private let dueTasks: [PlanTask]
    private let rows: TaskRows
    private var layout = Layout.roomy

    init(_ day: DayOverview, in plan: PlanSnapshot) {
        self.day = day
        self.plan = plan
        dueTasks = day.dueElsewhere
        rows = TaskRows(
            day.rows.map(\.task) + (dueTasks + day.pressingTasks + day.leftovers).prefix(Self.maxDeadlines), in: plan)
    }

    /// Draws the day in the roomiest layout that fits on the screen, together with the warnings and a prompt.
    /// A day that has to scroll in any layout keeps all of its details.
    func draw(on canvas: inout TerminalCanvas, leavingRoomFor warnings: [String]) {
        let warningLines = warnings.map { ("warning: ".count + $0.count) / canvas.layoutWidth + 1 }.reduce(0, +)
        func drawn(in layout: Layout) -> TerminalCanvas {
            var dashboard = self
            dashboard.layout = layout
            var trial = canvas
            trial.truncatesLines = layout == .truncated
            dashboard.draw(on: &trial)
            return trial
        }
        func fitting(_ trial: TerminalCanvas) -> TerminalCanvas? {
            trial.lineCount + warningLines < canvas.height ? trial : nil
        }
        // Drawing takes time, and most days fit in the first layout or in none.
        if let roomy = fitting(drawn(in: .roomy)) {
            canvas = roomy
            return
        }
        let compact = drawn(in: .compact)
        guard fitting(compact) == nil, let shortest = fitting(drawn(in: .truncated)) else {
            canvas = compact
            return
        }
        canvas = fitting(drawn(in: .briefHabits)) ?? shortest
    }

    private func draw(on canvas: inout TerminalCanvas) {
        let isAdjacent = abs(plan.today.distance(to: day.date)) == 1
        let title = StyledText.bold(day.date.longDescription) + .dim(isAdjacent ? " · " + plan.name(of: day.date) : "")
        drawHeading(title + .styled(day.away == nil ? "" : " · Away", .accent), progress: day.progress(), on: &canvas)
        drawTimeline(on: &canvas)
        for region in Region.allCases where region != .anytime || !day.rows(in: region).isEmpty {
            drawSection(of: region, on: &canvas)
        }
        separate(on: &canvas)
        drawDeadlines(on: &canvas)
        drawFooter(on: &canvas)
        if day.isUnplanned, !day.isPast, day.blocks.isEmpty, day.pressingTasks.isEmpty, day.leftovers.isEmpty {
            separate(on: &canvas)
            canvas.inviteToPlan(day.date, in: plan)
        }
    }

    func drawBuckets(of region: Region, on canvas: inout TerminalCanvas) {
        let title = title(of: region) + .dim(" · " + day.date.longDescription)
        drawHeading(title, progress: day.progress(in: region), on: &canvas)
        for slot in Slot.all where slot.region == region {
            canvas.blankLine()
            if let bucket = slot.bucket {
                let lock = StyledText.dim(day.isLocked(slot) ? "  locked until the Must-Do is done" : "")
                canvas.line(bucket.mark + " " + .bold(bucket.name) + " " + occupancy(of: slot) + lock)
            }
            if day.rows(in: slot).isEmpty {
                let text = day.hiddenText { $0 == slot } ?? Bucket.emptyText(for: slot.bucket)
                canvas.line(.dim(text), after: "   ")
            }
            for row in day.rows(in: slot) {
                draw(row, on: &canvas, mark: " ")
                let isOpen = row.checkbox == .open || row.checkbox == .started
                if slot.bucket == .mustDo, isOpen { drawNotesAndSubtasks(of: row.task, on: &canvas) }
            }
        }
    }

    /// Returns the name of a line of the dashboard, padded so that the lines' contents align.
    func label(_ text: String) -> StyledText { StyledText.bold(text).padded(to: 12) }

    private func separate(on canvas: inout TerminalCanvas) {
        if layout == .roomy { canvas.blankLine() }
    }

    private func drawHeading(_ title: StyledText, progress: DayProgress, on canvas: inout TerminalCanvas) {
        canvas.justifiedLine(
            title, TerminalCanvas.progress(done: progress.done, total: progress.total),
            TerminalCanvas.progress(done: progress.done, total: progress.total, withBar: false))
    }

    private func drawNotesAndSubtasks(of task: PlanTask, on canvas: inout TerminalCanvas) {
        for note in task.notes where !note.isEmpty { canvas.line(.dim(note), after: .spaces(7)) }
        for subtask in task.subtasks {
            canvas.line(
                .plain(subtask.title), after: .spaces(7 + 2 * subtask.depth) + subtask.checkbox.styledText + " ")
        }
    }

    private func drawSection(of region: Region, on canvas: inout TerminalCanvas) {
        let regionRows = day.rows(in: region)
        let previousRegion = Region.allCases.prefix { $0 != region }.last
        let followsEmptyRegion = previousRegion.map { day.rows(in: $0).isEmpty } ?? false
        // Empty regions stand together, without blank lines between them.
        if !regionRows.isEmpty || !followsEmptyRegion { separate(on: &canvas) }
        guard !regionRows.isEmpty else {
            let now = region == day.currentRegion ? " · now" : ""
            let text = day.isPast ? "Nothing was planned" : "Nothing planned yet" + now
            let hidden = day.hiddenText { $0.region == region }
            return canvas.line(.dim(hidden.map { $0 + now } ?? text), after: label(region.name))
        }
        let slots = Slot.all.filter { $0.region == region && !day.isPast }
        canvas.justifiedLine(
            title(of: region), occupancy(of: slots, withNames: true), occupancy(of: slots, withNames: false))
        if layout == .roomy, day.needsMustDo(in: region) {
            canvas.line(.dim("No Must-Do yet"), after: " " + .dim("★") + " ")
        }
        for row in regionRows { draw(row, on: &canvas, mark: row.slot.bucket?.mark ?? " ") }
    }

    private func draw(_ row: DayRow, on canvas: inout TerminalCanvas, mark: StyledText) {
        let suffix: StyledText = row.checkbox == .movedOn ? .dim("(\(laterState(of: row.task)))") : ""
        rows.draw(row.task, on: &canvas, mark: mark, checkbox: row.checkbox, suffix: suffix)
    }

    /// Says what became of a task that the day left open.
    private func laterState(of task: PlanTask) -> String {
        if task.isDormant { return "missed" }
        return task.isOpen ? "now in \(plan.name(of: task.place))" : "\(task.status.rawValue) later"
    }

    private func drawDeadlines(on canvas: inout TerminalCanvas) {
        let sections: [(StyledText, [PlanTask])] = [
            (.styled("Overdue", .error), dueTasks.filter(plan.isOverdue)),
            (.bold("Due"), dueTasks.filter { !plan.isOverdue($0) }),
            (.styled("Needs time today", .warning), day.pressingTasks), (.bold("Unfinished"), day.leftovers),
        ]
        var room = Self.maxDeadlines
        var hiddenCount = 0
        for (heading, tasks) in sections where !tasks.isEmpty {
            // Every section shows at least one task, so that overdue work cannot hide what is about to be.
            let shown = tasks.prefix(max(1, room))
            canvas.line(heading)
            for task in shown { rows.draw(task, on: &canvas) }
            room -= shown.count
            hiddenCount += tasks.count - shown.count
        }
        if hiddenCount > 0 { canvas.line(.dim("and \(hiddenCount) more; \"dayfold list\" shows them"), after: "   ") }
        separate(on: &canvas)
    }

    private func text(for status: HabitStatus) -> StyledText {
        guard layout >= .briefHabits, !status.isOverMaximum else { return status.brief }
        let progress = status.isDone ? "" : status.briefProgressText
        return [status.checkbox, .plain(status.habit.name), .plain(progress)].joined(by: " ")
    }

    private func drawFooter(on canvas: inout TerminalCanvas) {
        if !day.habits.isEmpty {
            canvas.flow(
                [day.score.verdict(isToday: day.isToday)] + day.habits.map { text(for: $0) }, after: label("Habits"))
        }
        let countdowns = day.countdowns.map {
            .plain("\($0.countdown.icon) \($0.countdown.title) ") + $0.pill(colors: canvas.colors)
        }
        canvas.flow(countdowns, after: label("Countdowns"))
        if day.waitingCount > 0 {
            let text = "\(day.waitingCount.counting("task")) of this day, shown by \"dayfold list\""
            canvas.line(.dim(text), after: label("Waiting"))
        }
        canvas.line(backlogSummary, after: label("Backlog"))
    }

    private func title(of region: Region) -> StyledText {
        .bold(region.name) + .styled(region == day.currentRegion ? " · now" : "", .accent)
    }

    /// Returns the open tasks against the limit, such as `2/3`.
    private func occupancy(of slot: Slot) -> StyledText {
        let count = day.openCount(in: slot)
        let limit = day.limit(of: slot) ?? 0
        return count > limit ? .styled("\(count)/\(limit)!", .bad) : "\(count)/\(limit)"
    }

    private func occupancy(of slots: [Slot], withNames: Bool) -> StyledText {
        slots.compactMap { slot in
            slot.bucket.map { $0.mark + " " + .dim(withNames ? $0.name + " " : "") + occupancy(of: slot) }
        }.joined(by: "  ")
    }

    private var backlogSummary: StyledText {
        let backlog = day.backlog
        var parts: [StyledText] = [backlog.count == 0 ? .dim("Empty") : .plain(backlog.count.counting("task"))]
        if let due = backlog.dueTomorrowText { parts.append(.dim(due)) }
        if let count = backlog.counts[.yesterday], count > 0 { parts.append(.dim("\(count) from yesterday")) }
        if backlog.hiddenCount > 0 { parts.append(.dim("\(backlog.hiddenCount) waiting")) }
        return parts.joined(by: .dim(" · "))
    }
}
