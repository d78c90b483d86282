import DayfoldKit
import DayfoldModel

extension Command {
    private static let skippedDay = Option(
        "day", "DAY", help: "The day to skip. Default: today, or else the next that it has")

    static let skip = Command(
        name: "skip", area: .repeats, operands: ["TASK..."],
        summary: "Skip one occurrence of a task, an event or a habit",
        details: "The series goes on. \"dayfold reopen\" or \"dayfold undo\" takes it back.", options: [skippedDay],
        examples: ["skip recycling", "skip recycling --day 'next thursday'", "skip standup"], writes: true
    ) { invocation in
        let text = invocation.arguments.text()
        let day = invocation.arguments[skippedDay].map(DayInput.phrase)
        let service = try invocation.service()
        if try service.read().namesHabitToSkip(text, on: day) {
            return try invocation.skipHabit(text, day: invocation.arguments[skippedDay])
        }
        let result = try service.skipOccurrence(matching: text, on: day)
        return invocation.reply(to: result, json: { $1.json(of: $0) }) { canvas, result in
            switch result.value {
            case .task(let task):
                canvas.announceSkip(
                    task.title, on: task.occurrence?.day ?? task.plannedDay, of: task.occurrence, in: result)
            case .event(let event):
                canvas.announceSkip(event.title, on: event.days.lowerBound, of: event.occurrence, in: result)
            }
        }
    }
}

extension TerminalCanvas {
    fileprivate mutating func announceSkip(
        _ title: String, on day: Day?, of occurrence: Occurrence?, in result: ChangeResult<PlanItem>
    ) {
        let plan = result.plan
        let routine = plan.routines.first { $0.routine.id == occurrence?.routine.id }
        let nextDay = routine?.upcomingDays.first { $0 > (day ?? plan.today) }
        let when = day.map { " " + plan.phrase(on: $0) } ?? ""
        let next = nextDay.map { " The next is \(plan.phrase(on: $0))." } ?? ""
        line((result.didChange ? "Skipped " : "Already skipped ") + .bold(title.quoted) + "\(when).\(next)")
    }
}
