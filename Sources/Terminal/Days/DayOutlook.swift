import PlanModel
import Planning

/// The top of the dashboard: the current task, the timeline, and free time against estimates.
struct DayOutlook {
    let view: DayView
    let plan: Plan

    func draw(on screen: inout Screen) {
        if let suggestion = view.suggestion, let task = suggestion.task {
            let label = suggestion.blocking.isEmpty ? "Now" : "At \(suggestion.from.time?.withoutSeconds ?? "")"
            let time = Styled.styled(task.fields.window?.description ?? "", .accent)
            let timer = plan.runningMinutes(of: task).map { Styled.styled("▶ " + Amount($0).asMinutes, .warning) } ?? ""
            screen.line(
                [time, .bold(task.title), .dim("^" + plan.book.shortID(of: task.id)), timer].joined(by: " "),
                after: .label(label))
        }
        screen.flow(timeline, after: .label("Timeline"))
        let loads = view.loads
        guard loads.contains(where: { $0.planned > 0 }) || view.events.contains(where: { $0.span != nil }) else {
            return
        }
        screen.flow(
            loads.map { region, free, planned in
                let words =
                    planned == 0
                    ? ""
                    : " (\(Amount(planned).asMinutes) planned\(planned > free ? ", \(Amount(planned - free).asMinutes) over" : ""))"
                return "\(region.name) \(Amount(free).asMinutes)" + .styled(words, planned > free ? .bad : .dim)
            }, after: .label("Free"))
    }

    /// Events and timed tasks in order, with a mark where now is among them.
    private var timeline: [Styled] {
        var entries: [(start: Int, text: Styled)] = view.events.map { event in
            let until = event.line.fields.until.flatMap { $0 > view.date ? " until \(plan.name(of: $0))" : nil } ?? ""
            let overlaps = Styled.overlaps(view.events.overlapping(event.span, except: event.id))
            return (
                event.span?.lowerBound ?? .min,
                [.styled(event.timeWords(on: view.date), .accent), .plain(event.title) + .dim(until), overlaps].joined(
                    by: " ")
            )
        }
        for row in view.rows where row.box != .dropped && row.box != .movedOn {
            guard let span = plan.timetable.span(of: row.task), let window = row.task.fields.window else { continue }
            let overlaps = Styled.overlaps(row.task.isOpen ? view.events.overlapping(span) : [])
            entries.append(
                (
                    span.lowerBound,
                    [.styled(window.description, .accent), row.box.drawn, .plain(row.task.title), overlaps].joined(
                        by: " ")
                ))
        }
        if view.date == plan.today, entries.contains(where: { $0.start > .min }), case let now = plan.timetable.now {
            entries.append((now.wall, .styled("▸ \(now.time?.withoutSeconds ?? "") now", .warning)))
        }
        return entries.sorted { $0.start < $1.start }.map(\.text)
    }
}

extension Styled {
    /// The name of a row of the dashboard.
    static func label(_ text: String) -> Styled { Styled.bold(text).padded(to: 12) }
}

extension Screen {
    /// For a day with no tasks.
    mutating func inviteToPlan(_ day: Day, in plan: Plan) {
        let option = day == plan.today ? "" : " --day \(day)"
        line(
            .dim(
                "A fresh start. Name the one thing that matters: dayfold add … must-do\(day == plan.today ? "" : " morning")\(option)"
            ))
        line(.dim("Or begin with \(plan.settings.allTemplates.map(\.name).listed()): dayfold template NAME\(option)"))
    }
}
