import PlanModel
import Planning

/// The top of the dashboard: the current task, running timers, the timeline, and free time against estimates.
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
        for timer in view.date == plan.today ? plan.habitTimers : [] {
            let running = Styled.styled(" ▶ " + Amount(timer.seconds / 60).asMinutes, .warning)
            screen.line(
                .bold(timer.name) + running + .dim(" since " + timer.startWords(in: plan)), after: .label("Timer"))
        }
        screen.flow(plan.timeline(of: view).map(drawn), after: .label("Timeline"))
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

    private func drawn(_ entry: TimelineEntry) -> Styled {
        switch entry {
        case .event(let event, let overlaps):
            let until = event.line.fields.until.flatMap { $0 > view.date ? " until \(plan.name(of: $0))" : nil } ?? ""
            let time = Styled.styled(event.timeWords(on: view.date), .accent)
            return [time, .plain(event.title) + .dim(until), .overlaps(overlaps)].joined(by: " ")
        case .task(let row, let window, let overlaps):
            return [.styled(window.description, .accent), row.box.drawn, .plain(row.task.title), .overlaps(overlaps)]
                .joined(by: " ")
        case .now(let time): return .styled("▸ \(time.withoutSeconds) now", .warning)
        }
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
