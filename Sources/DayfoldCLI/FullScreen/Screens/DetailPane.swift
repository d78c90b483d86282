import DayfoldKit
import DayfoldModel

/// Draws more about the selected row. What matters most comes first, as the pane may have only a few lines.
struct DetailPane {
    private static let maxNoteLines = 200

    let plan: PlanSnapshot
    /// Without a schedule, a task's place in it is left out.
    let schedule: WorkSchedule?
    let colors: ColorDepth

    func lines(for subject: ListRow.Subject, width: Int, isTall: Bool) -> [StyledText] {
        TerminalCanvas.lines(width: width, colors: colors) { canvas in
            switch subject {
            case .task(let task):
                if isTall { canvas.line(.bold(task.title)) }
                draw(task, withSubtasks: true, on: &canvas)
            case .event(let event): canvas.drawDetails(of: event, in: plan)
            case .habit(let status):
                canvas.line(status.summaryLine)
                guard let heatmap = try? plan.detailedStatistics(of: .id(status.habit.name)).heatmap else { break }
                guard isTall else {
                    let levels = heatmap.cells.suffix(width).map(\.level)
                    canvas.unwrappedLine(TerminalCanvas.strip(levels, of: status.habit))
                    return canvas.drawLegend(for: levels, isDayScore: false, color: status.habit.color)
                }
                canvas.drawHeatmap(heatmap, of: status.habit, in: plan)
            case .project(let name): if let project = plan.project(named: name) { canvas.draw(project, in: plan) }
            case .subtask, .countdown, .text: break
            }
        }
    }

    func draw(_ task: PlanTask, withSubtasks: Bool, on canvas: inout TerminalCanvas) {
        for note in task.notes.prefix(Self.maxNoteLines) { canvas.line(.plain(note)) }
        if task.notes.count > Self.maxNoteLines { canvas.line(.dim("… e shows the rest in your editor")) }
        if withSubtasks { canvas.drawSubtasks(of: task) }
        let report = plan.nextTaskReport
        let reasons =
            (report.suggestion.task?.id == task.id ? report.reasons : [])
            + (task.isOpen ? schedule?.explanation(of: task) ?? [] : [])
        if !reasons.isEmpty {
            if !task.notes.isEmpty || (withSubtasks && !task.subtasks.isEmpty) { canvas.blankLine() }
            canvas.line(.dim(reasons.joined(separator: " ")))
        }
        canvas.blankLine()
        canvas.drawDetails(plan.details(of: task), notes: [], indent: 0)
    }
}
