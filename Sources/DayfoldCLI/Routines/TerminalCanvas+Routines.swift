import DayfoldKit
import DayfoldModel

extension RoutineStatus {
    func sentence(in plan: PlanSnapshot) -> StyledText {
        let place = slot.map { $0 == .anytime ? "" : ", in \($0.name)" } ?? ""
        let days = upcomingDays.isEmpty ? "It has ended." : "Next: \(upcomingDaysText(in: plan))."
        return .bold(routine.title.quoted) + " repeats \(scheduleText)\(place). \(days)"
    }
}

extension TerminalCanvas {
    mutating func draw(_ routines: [RoutineStatus], in plan: PlanSnapshot) {
        if routines.isEmpty { line(.dim("No routines yet. Add one: dayfold add Pay rent every month on the 1st")) }
        let rows = routines.map { view -> [StyledText] in
            let streak = plan.streakText(of: view).map { " · 🔥 " + $0 } ?? ""
            return [
                .plain(view.routine.title), .dim(view.routine.kind == .event ? "event" : ""),
                .plain(view.scheduleText) + .dim(" · " + view.nextDayText(in: plan) + streak),
            ]
        }
        guard isNarrowTerminal else { return table(rows, flexible: 0, indent: 0) }
        for row in rows {
            line(row.prefix(2).joined(by: "  "))
            line(row[2], after: "  ")
        }
    }

    mutating func drawDetails(of view: RoutineStatus, in plan: PlanSnapshot) {
        let routine = view.routine
        let prototype = routine.prototype
        let excluded = routine.excludedDays.map {
            $0.count == 1 ? "\($0.lowerBound)" : "\($0.lowerBound)..\($0.upperBound)"
        }
        let details: [Detail] = [
            ("Id", routine.id),
            ("Type", routine.kind.rawValue),
            ("Repeats", view.scheduleText),
            ("Since", routine.timing.since?.description),
            ("Until", routine.timing.until?.description),
            ("Count", routine.maxOccurrences?.description),
            ("Except", excluded.joined(separator: ", ")),
            ("Next", view.upcomingDaysText(in: plan)),
            ("Streak", plan.streakText(of: view)),
            ("Place", view.slot?.name),
            ("Missed", routine.kind == .task ? routine.missedPolicy.rawValue : nil),
            TaskField.priority.detail(in: prototype.fields),
            ("Due", prototype.deadline?.description),
            TaskField.estimate.detail(in: prototype.fields),
            ("Tags", prototype.fields.tags.map { "#" + $0 }.joined(separator: " ")),
            TaskField.remind.detail(in: prototype.fields),
            TaskField.at.detail(in: prototype.fields),
            TaskField.energy.detail(in: prototype.fields),
            ("Subtasks", prototype.subtasks.map(\.title).joined(separator: " · ")),
            ("File", "\(routine.source.path):\(routine.source.line + 1)"),
        ]
        line(.bold(routine.title))
        drawDetails(details, notes: prototype.notes)
    }
}
