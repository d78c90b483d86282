import DayfoldKit
import DayfoldModel

extension TerminalCanvas {
    /// Suggests how to begin a day that has no tasks, unless it is a day away.
    mutating func inviteToPlan(_ day: Day, in plan: PlanSnapshot) {
        guard !plan.isAway(on: day) else { return }
        if day == plan.today, plan.settings.capture == .auto, let task = plan.taskWithNextDeadline,
            let due = plan.deadline(of: task)
        {
            line(.dim("The next deadline is \(task.title.quoted), due \(plan.name(of: due))."))
            return line(.dim("See the week with \"dayfold schedule\", and plan today with \"dayfold triage\"."))
        }
        let dayOption = day == plan.today ? "" : " --day \(day)"
        let place = day == plan.today ? "must-do" : "must-do morning"
        let templates = plan.settings.allTemplates.map(\.name).joinedAsList()
        line(.dim("A fresh start. Name the one thing that matters: dayfold add … \(place)\(dayOption)"))
        line(.dim("Or begin with \(templates): dayfold template NAME\(dayOption)"))
    }

    mutating func announceRefreshedLines(count: Int) {
        if count > 0 { line("Brought \(count.counting("prepared line")) in line with the routines.") }
    }
}
