import DayfoldKit
import DayfoldModel

extension Action {
    static let habits = habitDefinitionActions + habitLogActions

    private static let habitDefinitionActions: [Action] = [
        Action("habit/add") { context in
            let fields = FieldChanges(habitForm: context.values.entries(in: FormField.all(of: Habit(name: ""))))
            let result = try context.service.addHabit(context.values["name"], fields)
            return context.reply(to: result, saying: "Added \(result.value.habit.name.quoted)")
        },
        Action("habit/template") { context in
            let result = try context.service.addHabits(fromTemplate: context.values["name"])
            let names = result.value.map(\.habit.name).joinedAsList(conjunction: "and")
            return context.reply(to: result, saying: "Added \(names)")
        },
        Action("habit/set") { context in
            try context.withCurrentPlan { plan, service in
                let habit = try plan.habit(.id(context.values["habit"]))
                let changes = FieldChanges(habitForm: try context.values.edits(to: FormField.all(of: habit)))
                let result = try service.updateHabit(.id(habit.name), changes)
                return context.reply(to: result, saying: "Saved \(result.value.habit.name.quoted)")
            }
        },
        habitAction("habit/move", verb: "Moved") { try $0.moveHabit($1.habit, to: ListPosition($1["position"])) },
        habitAction("habit/pause", verb: "Paused") { try $0.pauseHabit($1.habit) },
        habitAction("habit/resume", verb: "Resumed") { try $0.resumeHabit($1.habit) },
        habitAction("habit/archive", verb: "Archived") { try $0.archiveHabit($1.habit) },
        habitAction("habit/reset", verb: "Reset") { try $0.resetHabit($1.habit) },
        habitAction("habit/remove", verb: "Deleted", destination: "/habits") { try $0.removeHabit($1.habit) },
        Action("habits/reset") { context in
            let result = try context.service.resetAllHabits()
            return context.reply(to: result, saying: "Reset \(result.value.count.counting("habit"))")
        },
    ]

    /// A log request without a day is for the plan's today, whatever the browser's clock says.
    private static let habitLogActions: [Action] = [
        Action("habit/log") { context in
            let values = context.values
            let day = values[nonEmpty: "day"].map(DayInput.phrase)
            var request = HabitLogRequest(values.habit, amount: values[nonEmpty: "amount"], on: day)
            request.completesDay = values.has("complete")
            let result = try context.service.logHabit(request)
            return context.reply(toLogging: result, status: result.value)
        },
        Action("habit/entry") { context in
            try context.withCurrentPlan { plan, service in
                guard let request = try context.values.habitEntryRequest(in: plan) else {
                    return ActionResponse(message: ActionResponse.nothingChanged.message, mayCelebrate: true)
                }
                let result = try service.logHabit(request)
                return context.reply(toLogging: result, status: result.value)
            }
        },
        habitAction("timer/start", verb: "Timing") { try $0.startHabitTimer($1.habit) },
        Action("timer/stop") { context in
            let result = try context.service.stopHabitTimer(of: context.values.habit)
            guard let stopped = result.value.stopped.last else { return ActionResponse() }
            return context.reply(toLogging: result, status: stopped.status)
        },
        habitAction("habit/skip", verb: "Skipped") { try $0.skipHabit($1.habit, on: .phrase($1["day"])) },
        habitAction("habit/unskip", verb: "Cleared the skip of") {
            try $0.clearHabitSkip($1.habit, on: .phrase($1["day"]))
        },
        habitAction("habit/freeze", verb: "Froze") { try $0.freezeHabit($1.habit, on: .phrase($1["day"])) },
        habitAction("habit/unfreeze", verb: "Cleared the freeze of") {
            try $0.clearHabitFreeze($1.habit, on: .phrase($1["day"]))
        },
    ]

    /// Makes an action whose message is a verb and the habit's name. `destination` is a path to go to afterwards.
    private static func habitAction<Value>(
        _ name: String, verb: String, destination: String? = nil,
        _ useCase: @escaping @Sendable (PlanService, FormValues) throws -> ChangeResult<Value>
    ) -> Action {
        Action(name) { context in
            let result = try useCase(context.service, context.values)
            let habit = try result.previousPlan.habit(context.values.habit)
            var response = context.reply(to: result, saying: "\(verb) \(habit.name.quoted)")
            response.pagePath = destination
            return response
        }
    }
}

extension FormValues {
    /// The habit that the parameter `name` names exactly.
    var habit: Reference<Habit> { .id(self["name"]) }

    /// Returns what the entry editor asks for, or nil if it has neither a new total nor a note.
    fileprivate func habitEntryRequest(in plan: PlanSnapshot) throws -> HabitLogRequest? {
        let status = try plan.status(
            of: plan.habit(habit), on: plan.pastDay(self[nonEmpty: "day"].map(DayInput.phrase)))
        let field = FormField.total(of: status)
        let newTotal = try edits(to: [field])[field.name]
        guard newTotal != nil || self[nonEmpty: "note"] != nil else { return nil }
        let total = newTotal ?? field.value
        // An empty field is a total of zero, but it is not a reading of zero.
        let ifEmpty = status.habit.type == .measurement ? nil : "0"
        var request = HabitLogRequest(habit, amount: total.isEmpty ? ifEmpty : total, on: .day(status.date))
        request.isTotal = true
        request.note = self["note"]
        return request
    }
}

extension FieldChanges<HabitField> {
    /// The form hides some fields for a yes-no habit or a measurement, so what they hold then is ignored.
    fileprivate init(habitForm values: [String: String]) {
        self.init(texts: values.keyed())
        if self[.type] == HabitType.measurement.rawValue { self[.per] = nil }
        guard self[.type] == HabitType.yesNo.rawValue else { return }
        for field in HabitField.unusedByYesNo { self[field] = nil }
    }
}

extension ActionContext {
    fileprivate func reply<Value>(toLogging result: ChangeResult<Value>, status: HabitStatus) -> ActionResponse {
        var progress = status.progressText
        if progress.isEmpty { progress = status.isDone ? "done" : "not done" }
        let message = [status.habit.name, progress, status.streakText].filter { !$0.isEmpty }.joined(separator: " · ")
        return reply(toProgress: result, saying: message, isDone: result.didComplete(status))
    }
}
