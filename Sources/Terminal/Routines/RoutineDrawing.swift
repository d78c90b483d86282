import PlanModel
import Planning

extension RoutineView {
    func sentence(in plan: Plan) -> Styled {
        let place = slot.map { $0 == .anytime ? "" : ", in \($0.name)" } ?? ""
        let days = coming.isEmpty ? "It has ended." : "Next: \(coming.map(plan.name(of:)).joined(separator: ", "))."
        return .bold(routine.title.quoted) + " repeats \(schedule)\(place). \(days)"
    }
}

extension Screen {
    mutating func drawDetails(of view: RoutineView, in plan: Plan) {
        let (routine, blueprint) = (view.routine, view.routine.blueprint)
        let except = routine.except.map { $0.count == 1 ? "\($0.lowerBound)" : "\($0.lowerBound)..\($0.upperBound)" }
        line(.bold(routine.title))
        drawFacts(
            [
                "Id": routine.id, "Type": routine.kind.rawValue, "Repeats": view.schedule,
                "Since": routine.terms.since?.description,
                "Until": routine.terms.until?.description, "Count": routine.count?.description,
                "Except": except.joined(separator: ", "),
                "Next": view.coming.map(plan.name(of:)).joined(separator: ", "), "Streak": plan.streakWords(of: view),
                "Place": view.slot?.name,
                "Missed": routine.kind == .task ? routine.missed.rawValue : nil,
                "Priority": blueprint.fields.priority?.rawValue,
                "Due": blueprint.dueTime?.description, "Estimate": blueprint.fields.estimate?.asMinutes,
                "Tags": blueprint.fields.tags.map { "#" + $0 }.joined(separator: " "),
                "Remind": blueprint.fields.remind?.description,
                "At": blueprint.fields.at, "Subtasks": blueprint.subtasks.map(\.title).joined(separator: " · "),
                "File": "\(routine.source.path):\(routine.source.line + 1)",
            ], notes: blueprint.notes)
    }
}
