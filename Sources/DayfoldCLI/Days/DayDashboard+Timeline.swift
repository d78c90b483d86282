import DayfoldKit
import DayfoldModel

extension DayDashboard {
    /// Draws the current task, the running timers, the timeline and the free time or the days away.
    func drawTimeline(on canvas: inout TerminalCanvas) {
        drawCurrentTask(on: &canvas)
        for timer in day.isToday ? plan.habitTimers : [] {
            let start = StyledText.dim(" since " + timer.startText(in: plan))
            let running = StyledText.styled(" ▶ " + Amount(timer.seconds / 60).formattedDuration, .warning)
            canvas.line(.bold(timer.name) + running + start, after: label("Timer"))
        }
        canvas.flow(day.timeline.map(text(for:)), after: label("Timeline"))
        if let away = day.away {
            return canvas.line(.plain(plan.phrase(for: away).sentenceCased), after: label("Away"))
        }
        drawFreeTime(on: &canvas)
        let risks = day.tasksAtRisk
        guard let first = risks.first, let due = plan.deadline(of: first) else { return }
        let others = risks.count > 1 ? " and \(risks.count - 1) more" : ""
        canvas.line(
            .plain("\(first.title), due \(plan.name(of: due))\(others)") + .dim(" · dayfold schedule"),
            after: StyledText.styled("At risk", .error).padded(to: label("").width))
    }

    /// The whole day is shown only if it needs time that no region shows, as for the tasks of Anytime.
    private func drawFreeTime(on canvas: inout TerminalCanvas) {
        // A region that the hours leave out is not worth naming, unless it has tasks.
        let workloads = day.workloads.filter { plan.settings.hours.isEmpty || $0.freeMinutes + $0.plannedMinutes > 0 }
        let load = day.load
        var items = workloads.map { text(named: $0.region.name, free: $0.freeMinutes, planned: $0.plannedMinutes) }
        if load.plannedMinutes > workloads.reduce(0, { $0 + $1.plannedMinutes }) {
            items.append(text(named: "Day", free: load.freeMinutes, planned: load.plannedMinutes))
        }
        if load.plannedMinutes > 0 || day.events.contains(where: { $0.span != nil }) {
            canvas.flow(items, after: label("Free"))
        }
    }

    private func drawCurrentTask(on canvas: inout TerminalCanvas) {
        guard let suggestion = day.suggestion, let task = suggestion.task else { return }
        let start = suggestion.availableFrom.time?.formattedWithoutSeconds ?? ""
        let parts: [StyledText] = [
            .styled(task.fields.timeRange?.description ?? "", .accent), .bold(task.title),
            .dim("^" + plan.shortID(of: task)), plan.timer(of: task).map(StyledText.timer) ?? "",
        ]
        canvas.line(parts.joined(by: " "), after: label(suggestion.blockingEvents.isEmpty ? "Now" : "At \(start)"))
    }

    private func text(named name: String, free: Int, planned: Int) -> StyledText {
        let over = planned > free ? ", \(Amount(planned - free).formattedDuration) over" : ""
        let note = planned == 0 ? "" : " (\(Amount(planned).formattedDuration) planned\(over))"
        return "\(name) \(Amount(free).formattedDuration)" + .styled(note, planned > free ? .bad : .dim)
    }

    private func text(for entry: TimelineEntry) -> StyledText {
        switch entry {
        case .event(let event, let overlaps):
            let until = event.line.fields.until.flatMap { $0 > day.date ? " until \(plan.name(of: $0))" : nil } ?? ""
            let time = StyledText.styled(event.timeText(on: day.date), .accent)
            return [time, .plain(event.title) + .dim(until), .overlaps(overlaps)].joined(by: " ")
        case .task(let row, let timeRange, let overlaps):
            let time = StyledText.styled(timeRange.description, .accent)
            return [time, row.checkbox.styledText, .plain(row.task.title), .overlaps(overlaps)].joined(by: " ")
        case .block(let block, let overlaps):
            return [.styled(block.timeRange.description, .accent), .plain(block.title), .overlaps(overlaps)].joined(
                by: " ")
        case .now(let time):
            return .styled("▸ \(time.formattedWithoutSeconds) now", .warning)
        }
    }
}
