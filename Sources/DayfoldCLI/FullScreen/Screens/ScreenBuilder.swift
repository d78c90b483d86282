import DayfoldKit
import DayfoldModel

/// Makes the rows of each screen from a plan.
struct ScreenBuilder {
    private static let maxSearchResults = 500

    let plan: PlanSnapshot
    let width: Int
    let colors: ColorDepth
    let schedule: WorkSchedule?

    func content(of screen: Screen) -> ScreenContent {
        switch screen {
        case .day(let offset): day(day(after: offset))
        case .week(let offset): week(from: day(after: 7 * offset))
        case .backlog: backlog
        case .projects: projects
        case .project(let name): project(named: name)
        case .habits: habits
        case .habit(let name): habit(named: name)
        case .countdowns: countdowns
        case .search(let text): search(text)
        case .triage(let kind): triage(kind)
        case .proposal(let day): proposal(for: day)
        case .task(let id): task(withID: id)
        case .keys: keys
        }
    }

    private func day(after offset: Int) -> Day {
        min(max(plan.today + offset, Day.all.lowerBound + 1), Day.all.upperBound - 7)
    }

    func lines(_ draw: (inout TerminalCanvas) -> Void) -> [StyledText] {
        TerminalCanvas.lines(width: width, colors: colors, draw)
    }

    /// Returns rows under a heading and a blank line, or nothing if there are none.
    func section(_ title: StyledText, note: StyledText = "", _ rows: [ListRow]) -> [ListRow] {
        rows.isEmpty ? [] : [.blank, .heading(title, note: note)] + rows
    }

    func orElse(_ text: String, _ rows: [ListRow]) -> [ListRow] {
        rows.isEmpty ? [.blank, .heading(.dim(text))] : rows
    }

    private var backlog: ScreenContent {
        let backlog = plan.backlog()
        let rows = backlog.groups.flatMap { group, tasks in
            section(.bold(group.name), note: .dim(String(tasks.count)), tasks.map { ListRow($0, in: plan) })
        }
        let waiting = backlog.hiddenCount > 0 ? " · \(backlog.hiddenCount) waiting" : ""
        return ScreenContent(
            title: .bold("Backlog"), status: .dim(backlog.count.counting("task") + waiting),
            rows: orElse("Nothing here. What a day leaves unfinished comes here.", rows))
    }

    private var projects: ScreenContent {
        let rows = plan.projectSummaries().map { project in
            let facts: [StyledText] = [
                .plain(project.name), project.firstDue.map(plan.deadlineBadge(of:)) ?? "",
                .styled(project.stall == nil ? "" : "stalled", .warning),
            ]
            return ListRow(
                subject: .project(project.name), key: project.name, text: { facts.joined(by: "  ") },
                note: TerminalCanvas.progress(done: project.doneCount, total: project.doneCount + project.openCount))
        }
        return ScreenContent(
            title: .bold("Projects"), rows: orElse("No projects. Add a task with project:NAME to start one.", rows))
    }

    private func project(named name: String) -> ScreenContent {
        guard let project = plan.project(named: name) else { return gone(name) }
        func rows(_ tasks: [PlanTask], showsPlace: Bool = false) -> [ListRow] {
            tasks.map { ListRow($0, in: plan, showsPlace: showsPlace, namesProject: false) }
        }
        let own = project.sections.flatMap { part -> [ListRow] in
            let notes = ListRow.lines(
                part.notes.flatMap { StyledText.dim($0).wrapped(to: width) }, key: "notes \(part.index)")
            return [.blank] + (part.heading.map { [.heading(.bold($0))] } ?? []) + notes + rows(part.tasks)
        }
        let summary = project.summary
        return ScreenContent(
            title: .bold(summary.name),
            status: TerminalCanvas.progress(done: summary.doneCount, total: summary.doneCount + summary.openCount),
            rows: orElse(
                "No tasks yet. Press n to add one.",
                section(.bold("Planned on days"), rows(project.planned, showsPlace: true))
                    + section(.bold("Left unfinished"), rows(project.unfinished)) + own),
            currentTaskID: summary.nextTask?.id)
    }

    /// Each habit has its last days beside it, as many as there is room for.
    private var habits: ScreenContent {
        let heatmaps = Dictionary((try? plan.habitCalendar())?.rows.map { ($0.habit.name, $0.heatmap) } ?? []) {
            first, _ in first
        }
        let dayCount = max(7, width - 34)
        let rows = plan.habits(on: plan.today).map { status in
            var row = row(for: status)
            let levels = heatmaps[status.habit.name]?.cells.filter { $0.day <= plan.today }.suffix(dayCount).map(
                \.level)
            row.note = TerminalCanvas.strip(levels ?? [], of: status.habit)
            return row
        }
        return ScreenContent(
            title: .bold("Habits"), status: DayOverview(plan, on: plan.today).score.verdict(isToday: true),
            rows: orElse("No habits yet. Start small: dayfold habit add Meditate", rows))
    }

    func row(for status: HabitStatus) -> ListRow {
        ListRow(subject: .habit(status), key: "habit " + status.habit.name) { "  " + status.brief }
    }

    private func habit(named name: String) -> ScreenContent {
        guard let statistics = try? plan.detailedStatistics(of: .id(name)),
            case .habit(let details) = statistics.subject
        else { return gone(name) }
        let figures = ListRow.lines(lines { $0.draw(statistics, in: plan) }, key: "figures")
        return ScreenContent(title: .bold(name), rows: [row(for: details.status), .blank] + figures)
    }

    private var countdowns: ScreenContent {
        func rows(_ all: [CountdownRow]) -> [ListRow] {
            all.map { row in
                ListRow(
                    subject: .countdown, key: "\(row.countdown.title) \(row.date)",
                    text: { StyledText.plain(row.countdown.icon).padded(to: 3) + .plain(row.countdown.title) },
                    note: .dim(plan.dateText(for: row.date)) + " " + row.pill(colors: colors).paddedAtStart(to: 7))
            }
        }
        let lists = plan.countdowns
        return ScreenContent(
            title: .bold("Countdowns"),
            rows: orElse(
                "No dates yet. Add one: dayfold countdown add Lisbon '2 Apr'",
                section(.bold("Upcoming"), rows(lists.upcoming)) + section(.bold("Past"), rows(lists.past))))
    }

    private func search(_ text: String) -> ScreenContent {
        let hits = text.oneLine.count < 2 ? [] : plan.search(text)
        let rows = hits.prefix(Self.maxSearchResults).map { ListRow($0.task, in: plan, showsPlace: true) }
        let count = (hits.count > rows.count ? "\(rows.count) of " : "") + hits.count.counting("task")
        return ScreenContent(
            title: .bold("Search") + " " + .plain(text), status: .dim(count),
            rows: orElse(
                text.oneLine.count < 2 ? "Type words of a title, a note or a subtask." : "No task has that.", rows))
    }

    private func triage(_ kind: Triage.Kind) -> ScreenContent {
        let triage = plan.triage(kind)
        let rows = triage.items.map { item in
            var row = ListRow(item.task, in: plan)
            row.note = .dim(triage.text(of: item.reason))
            return row
        }
        let next = kind == .week ? "" : " P proposes a day from the schedule."
        return ScreenContent(
            title: lines { $0.drawHeading(of: triage) }.joined(by: " "),
            status: kind == .week ? "" : plan.loadText(of: triage.day),
            rows: orElse("Nothing is left to decide.\(next)", rows))
    }

    private func proposal(for day: Day) -> ScreenContent {
        let proposal = plan.proposal(for: day)
        let rows = proposal.items.isEmpty ? [] : ListRow.lines(lines { $0.draw(proposal, in: plan) }, key: "proposal")
        return ScreenContent(
            title: .bold("A day from the schedule"), status: plan.loadText(of: day),
            rows: orElse("The schedule has nothing to add to \(plan.name(of: day)).", rows),
            proposal: rows.isEmpty ? nil : proposal)
    }

    private func task(withID id: String) -> ScreenContent {
        guard let task = plan.tasks[id] else { return gone("Task") }
        let subtasks = task.subtasks.enumerated().map { index, subtask in
            ListRow(subject: .subtask(index + 1, of: task), key: "subtask \(index) \(subtask.title)") {
                "  " + subtask.checkbox.styledText + .spaces(1 + 2 * subtask.depth)
                    + .styled(subtask.title, subtask.checkbox.isClosed ? .finished : .plain)
            }
        }
        let pane = DetailPane(plan: plan, schedule: schedule ?? plan.schedule(), colors: colors)
        let details = lines { canvas in
            canvas.line(.bold(task.title))
            pane.draw(task, withSubtasks: false, on: &canvas)
        }
        return ScreenContent(
            title: .bold("Task"),
            rows: [ListRow(task, in: plan)] + section(.bold("Subtasks"), subtasks) + [.blank]
                + ListRow.lines(details, key: "details"))
    }

    private func gone(_ title: String) -> ScreenContent {
        ScreenContent(title: .bold(title), rows: orElse("This is no longer in the plan. Esc goes back.", []))
    }

    private var keys: ScreenContent {
        let groups: KeyValuePairs<String, KeyValuePairs<String, String>> = [
            "Getting around": [
                "j k ↓ ↑": "Next or previous row", "g G": "First or last row", "1-6 Tab": "Go to a tab",
                "← →": "Another day, week or kind of triage", "Enter Esc": "Open a row, and go back", "/": "Search",
                "q": "Quit",
            ],
            "Tasks": [
                "n": "Add a task; so does pasting", "x": "Tick or reopen", "m": "Move", "d": "Drop", "r": "Rename",
                "a": "Add a subtask", "e": "Open its line in your editor", "Space": "Select several, for x, m and d",
                "u U": "Undo, and redo",
            ],
            "Time": [
                "t": "Start or stop its timer", "f": "Focus for 25 minutes", "p": "Pause or resume the timer",
                "T": "Triage", "P X": "In the week: pin a day, unpin a block",
            ],
            "Habits": ["x": "Log what is left for today", "+": "Add a step", "l": "Log an amount"],
        ]
        let rows = groups.flatMap { title, keys in
            section(
                .bold(title),
                ListRow.lines(keys.map { StyledText.styled($0, .accent).padded(to: 12) + .plain($1) }, key: title))
        }
        return ScreenContent(title: .bold("Keys"), rows: rows)
    }
}
