import DayfoldKit
import DayfoldModel

/// Draws a schedule: its days, its deadlines, and whether everything fits.
struct ScheduleView {
    /// A list of deadlines or notes shows this many, and counts the rest.
    private static let maxListed = 8
    private static let barWidth = 10

    let schedule: WorkSchedule
    let plan: PlanSnapshot
    /// The id of a task that is only imagined, and that no command can name.
    var imaginedTaskID: String?

    init(_ schedule: WorkSchedule, in plan: PlanSnapshot) {
        self.schedule = schedule
        self.plan = plan
    }

    func draw(on canvas: inout TerminalCanvas) {
        let days = schedule.days
        let range = [days.lowerBound, days.upperBound].removingDuplicates(by: \.self).map(plan.dateText(for:))
        let booked = schedule.bookedUntil.map { "Booked until \(plan.name(of: $0))" } ?? ""
        canvas.justifiedLine(.bold("Schedule, " + range.joined(separator: " to ")), .plain(booked))
        if schedule.assumesHours {
            canvas.line(.dim("Assuming 09:00-17:00 every day. Set yours: dayfold config hours mon-fri 9-17"))
        }
        drawDays(on: &canvas)
        drawDeadlines(on: &canvas)
        drawNotes(on: &canvas)
        drawVerdict(on: &canvas)
    }

    // MARK: Days

    private func drawDays(on canvas: inout TerminalCanvas) {
        let blocksByDay = Dictionary(grouping: schedule.blocks, by: \.day)
        let itemsByDay = Dictionary(plan.agenda(for: schedule.days).entries.map { ($0.date, $0.items) }) { first, _ in
            first
        }
        let columns = Columns(for: schedule.blocks, in: plan, width: canvas.layoutWidth)
        var followsEmptyDay = false
        for load in schedule.loads {
            let blocks = blocksByDay[load.day, default: []].map { (start: $0.time.lowerBound * 60, row: row(for: $0)) }
            let rows = (itemsByDay[load.day, default: []].compactMap { row(for: $0, on: load.day) } + blocks)
                .sorted { $0.start < $1.start }.map(\.row)
            // Empty days stand together, without blank lines between them.
            if !rows.isEmpty || !followsEmptyDay { canvas.blankLine() }
            followsEmptyDay = rows.isEmpty
            let isNear = plan.today.distance(to: load.day) <= 1
            let title =
                StyledText.bold(plan.dateText(for: load.day)) + .dim(isNear ? " · " + plan.name(of: load.day) : "")
            canvas.justifiedLine(title, text(for: load, withBar: true), text(for: load, withBar: false))
            for row in rows { columns.draw(row, on: &canvas) }
        }
    }

    func text(for load: WorkSchedule.Load, withBar: Bool) -> StyledText {
        let planned = Amount(load.plannedMinutes).formattedDuration
        guard load.freeMinutes > 0 else {
            let reason = plan.isAway(on: load.day) ? "away" : load.day == plan.today ? "no hours left" : "no free hours"
            return .dim(load.plannedMinutes > 0 ? "\(planned) pinned, \(reason)" : reason)
        }
        let free = Amount(load.freeMinutes).formattedDuration
        let filled = min(Self.barWidth, (load.plannedMinutes * Self.barWidth + load.freeMinutes - 1) / load.freeMinutes)
        let bar =
            StyledText.styled(String(repeating: "█", count: filled), .accent)
            + .dim(String(repeating: "░", count: Self.barWidth - filled))
        let amounts: StyledText = load.plannedMinutes == 0 ? .dim("\(free) free") : "\(planned) of \(free)"
        return withBar ? amounts + " " + bar : amounts
    }

    fileprivate struct Row {
        let time: StyledText
        let id: StyledText
        let title: StyledText
        let note: StyledText
    }

    private func row(for block: WorkSchedule.Block) -> Row {
        let isLate = block.task.map(plan.isOverdue) == true
        return Row(
            time: .styled(block.timeRange.description, block.pin == nil ? .plain : .bold),
            id: .dim(shortID(of: block.task)),
            title: .plain(block.title), note: .styled(schedule.reason(for: block), isLate ? .bad : .dim))
    }

    /// Returns the row of an event or a timed task that is not over.
    private func row(for item: Agenda.Item, on day: Day) -> (start: Int, row: Row)? {
        if let event = item.event, event.span?.upperBound ?? .max > plan.now.wallSeconds {
            let time = StyledText.styled(event.timeText(on: day), .accent)
            return (
                event.span?.lowerBound ?? .min,
                Row(time: time, id: .styled("◆", .accent), title: .styled(event.title, .accent), note: "")
            )
        }
        guard let task = item.task, task.isOpen, let span = plan.timetable.span(of: task),
            let range = task.fields.timeRange,
            span.upperBound > plan.now.wallSeconds
        else { return nil }
        let time = StyledText.styled(range.description, .accent)
        return (
            span.lowerBound,
            Row(time: time, id: .dim(shortID(of: task)), title: .plain(task.title), note: .dim("fixed time"))
        )
    }

    /// The long id of a routine's occurrence would widen every row, and its title names it just as well.
    func shortID(of task: PlanTask?) -> String {
        guard let task, task.id != imaginedTaskID else { return "" }
        return task.occurrence == nil ? plan.shortID(of: task) : "↻"
    }

    // MARK: Deadlines

    func drawDeadlines(on canvas: inout TerminalCanvas) {
        let all = schedule.deadlines
        guard !all.isEmpty else { return }
        let shown = schedule.leadingDeadlines(limit: Self.maxListed)
        canvas.blankLine()
        canvas.line(.bold("Deadlines"))
        drawTable(of: shown, on: &canvas)
        guard all.count > shown.count else { return }
        let missedCount = all.count { !$0.isMet } - shown.count { !$0.isMet }
        canvas.line(
            .dim(
                "  and \(all.count - shown.count) more, \(missedCount == 0 ? "all met" : "\(missedCount) of them not met")"
            ))
    }

    func drawTable(of deadlines: [WorkSchedule.Deadline], on canvas: inout TerminalCanvas) {
        let rows = schedule.standings(of: deadlines).map { standing -> [StyledText] in
            let deadline = standing.deadline
            let task = deadline.task
            let isLate = standing.state == .late
            let finish =
                deadline.finish.map { "ends \(plan.name(of: $0))" } ?? (isLate ? "not finished" : "over a year ahead")
            return [
                isLate ? .styled("✗", .bad) : standing.state == .unknown ? .dim("?") : .styled("✓", .good),
                .dim(shortID(of: task)),
                .plain(task.title), .plain("\(standing.isOverdue ? "was due" : "due") \(plan.name(of: deadline.due))"),
                .styled(standing.hasUsedUpEstimate ? "estimate used up" : finish, isLate ? .bad : .dim),
                standing.chance.map { .styled("\($0.percentText) likely", standing.isChanceLow ? .warning : .dim) }
                    ?? "",
            ]
        }
        canvas.fittedTable(rows, flexible: 2)
    }

    private func drawNotes(on canvas: inout TerminalCanvas) {
        let unplaced = schedule.unplacedTasks
        let others =
            notesOnPinnedBlocks
            + schedule.notesOnPlannedTasks
            + schedule.overrunTasks.map {
                "\($0.title.quoted) has used up its estimate, and gets no more time. Raise it: dayfold set \(plan.shortID(of: $0)) --estimate LENGTH"
            }
        let notes =
            others
            + unplaced.prefix(Self.maxListed).map {
                "\($0.task.title.quoted) \(schedule.reason(forUnplaced: $0.task))."
            }
        guard !notes.isEmpty else { return }
        canvas.blankLine()
        for note in notes.prefix(Self.maxListed) { canvas.line(.plain(note), after: .styled("! ", .warning)) }
        let hiddenCount = others.count + unplaced.count - Self.maxListed
        if hiddenCount > 0 { canvas.line(.dim("  and \(hiddenCount) more; --json has them all")) }
    }

    /// The blocks that one task has on one day share a note if they have the same problem.
    private var notesOnPinnedBlocks: [String] {
        func key(_ problem: PinnedBlockProblem) -> String {
            "\(problem.block.day) \(problem.block.title) \(problem.text)"
        }
        let problems = schedule.problems
        let groups = Dictionary(grouping: problems, by: key)
        return problems.removingDuplicates(by: key).map { problem in
            let block = problem.block
            let times = groups[key(problem), default: []].map(\.block.timeRange.description).joinedAsList(
                conjunction: "and")
            let remedy = problem.kind == .unworked ? "" : " Unpin it: dayfold schedule rm \(block.id)"
            return
                "The time pinned for \(block.title.quoted), \(plan.name(of: block.day)) \(times), \(problem.text).\(remedy)"
        }
    }
}

extension ScheduleView {
    /// The widths of the columns of a day's rows, which are the same for all days.
    private struct Columns {
        private static let timeWidth = 11
        private static let minNoteWidth = 20

        private let idWidth: Int
        private let titleWidth: Int
        private let width: Int

        init(for blocks: [WorkSchedule.Block], in plan: PlanSnapshot, width: Int) {
            let ids = blocks.compactMap(\.task).filter { $0.occurrence == nil }.map(plan.shortID(of:))
            self.width = width
            idWidth = min(max(ids.map(\.count).max() ?? 0, 3), 8)
            let room = width - Self.timeWidth - idWidth - Self.minNoteWidth - 8
            titleWidth = min(blocks.map { StyledText.plain($0.title).width }.max() ?? 0, room)
        }

        /// A title that is too long for its column pushes the note aside, and the note is the first to be cut.
        func draw(_ row: Row, on canvas: inout TerminalCanvas) {
            let lead = "  " + row.time.padded(to: Self.timeWidth) + "  " + row.id.padded(to: idWidth) + "  "
            let title = row.title.padded(to: titleWidth) + "  "
            let room = width - lead.width - title.width
            canvas.line(row.note.isEmpty || room < 6 ? row.title : title + row.note.truncated(to: room), after: lead)
        }
    }
}
