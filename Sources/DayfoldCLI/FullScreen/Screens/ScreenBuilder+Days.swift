import DayfoldKit
import DayfoldModel

/// The screens of a day and of the week.
extension ScreenBuilder {
    private static let maxFromElsewhere = 10

    func day(_ date: Day) -> ScreenContent {
        let day = DayOverview(plan, on: date)
        let currentID = day.suggestion?.task?.id
        func elsewhere(_ title: StyledText, _ tasks: [PlanTask]) -> [ListRow] {
            let shown =
                tasks.prefix(Self.maxFromElsewhere)
                + tasks.dropFirst(Self.maxFromElsewhere).filter { $0.id == currentID }
            let note = shown.count < tasks.count ? "\(shown.count) of \(tasks.count)" : ""
            return section(title, note: .dim(note), shown.map { ListRow($0, in: plan) })
        }
        let regions = Region.allCases.flatMap { region in
            let progress = day.progress(in: region)
            return section(
                .bold(region.name) + .styled(region == day.currentRegion ? " · now" : "", .accent),
                note: .dim("\(progress.done) of \(progress.total)"),
                day.rows(in: region).map { ListRow($0.task, in: plan, checkbox: $0.checkbox) })
        }
        var tasks =
            regions + elsewhere(.styled("Overdue", .error), day.dueElsewhere.filter(plan.isOverdue))
            + elsewhere(.bold("Due"), day.dueElsewhere.filter { !plan.isOverdue($0) })
            + elsewhere(.styled("Needs time today", .warning), day.pressingTasks)
            + elsewhere(.bold("Unfinished"), day.leftovers)
        if let current = day.suggestion?.task, !tasks.contains(where: { $0.task?.id == current.id }) {
            tasks = elsewhere(.bold("Now"), [current]) + tasks
        }
        let rows =
            section(.bold("Events"), day.events.map { ListRow($0, on: date, in: plan) })
            + orElse(day.isPast ? "Nothing was planned." : "Nothing is planned yet. Press n to add a task.", tasks)
            + section(
                .bold("Habits"), note: day.score.verdict(isToday: day.isToday),
                date > plan.today ? [] : day.habits.map(row(for:)))
        let progress = day.progress()
        let isAdjacent = abs(plan.today.distance(to: date)) == 1
        return ScreenContent(
            title: .bold(date.longDescription) + .dim(isAdjacent ? " · " + plan.name(of: date) : "")
                + .styled(day.away == nil ? "" : " · Away", .accent),
            status: TerminalCanvas.progress(done: progress.done, total: progress.total, withBar: width > 60),
            rows: rows,
            currentTaskID: currentID ?? rows.first { $0.task?.isOpen == true }?.task?.id)
    }

    func week(from first: Day) -> ScreenContent {
        let days = plan.week(from: first)
        let title = StyledText.bold("\(plan.dateText(for: first)) to \(plan.dateText(for: days.upperBound))")
        guard let schedule = plan.schedule(showing: days) else {
            return ScreenContent(title: title, rows: orElse("The schedule looks only a year ahead.", []))
        }
        let view = ScheduleView(schedule, in: plan)
        let rows = TimeGrid(of: days, in: plan, schedule: schedule).columns.flatMap { column -> [ListRow] in
            let day = column.day
            let heading = ListRow(
                subject: .text, key: day.description, text: { .bold(plan.dateText(for: day)) },
                note: column.load.map { view.text(for: $0, withBar: true) } ?? "")
            let items =
                column.allDayEvents.map { ListRow($0, on: day, in: plan) } + column.items.map { row(for: $0, on: day) }
            return [.blank]
                + ([heading] + items).map { row in
                    var row = row
                    row.day = day
                    return row
                }
        }
        let outcome = lines { canvas in
            view.drawDeadlines(on: &canvas)
            view.drawVerdict(on: &canvas)
        }
        let status: StyledText =
            schedule.verdict == .fits ? .styled("It fits", .good) : .styled("It does not fit", .error)
        return ScreenContent(
            title: title, status: status, rows: rows + [.blank] + ListRow.lines(outcome, key: "outcome"))
    }

    private func row(for item: TimeGrid.Item, on day: Day) -> ListRow {
        func block(for task: PlanTask?, pin: PinnedBlock?) -> ListRow {
            let time = StyledText.styled(TimeRange(minutes: item.minutes).description, pin == nil ? .dim : .bold)
            let lead = "  " + (task?.status.checkbox.styledText ?? "   ") + " "
            return ListRow(
                subject: task.map(ListRow.Subject.task) ?? .text,
                key: "\(task?.id ?? item.title) \(day) \(item.minutes)",
                text: { lead + time + " " + .plain(item.title) }, note: .dim(pin == nil ? "" : "pinned"), pin: pin)
        }
        return switch item.subject {
        case .event(let event): ListRow(event, on: day, in: plan)
        case .task(let task): ListRow(task, in: plan)
        case .pin(let pin): block(for: pin.task, pin: pin)
        case .suggestion(let suggested): block(for: suggested.task, pin: nil)
        }
    }
}
