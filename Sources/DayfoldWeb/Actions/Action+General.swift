import DayfoldKit
import DayfoldModel
import Synchronization

extension Action {
    static let general = [
        Action("undo") { context in
            let number = Int(context.values["number"]) ?? 0
            do {
                return try context.undo(number)
            } catch let error as PlanError
                where error == .notUndoable(change: number) && context.values.has("ifInForce")
            {
                // The undo key goes through the page's own list of changes, and skips those that are undone already.
                return ActionResponse()
            }
        },
        Action("fix") { context in
            let result = try context.service.applyFixes()
            return context.reply(to: result, saying: "Mended \(result.value.count.counting("problem"))")
        },
        Action("tidy") { context in
            let result = try context.service.tidy()
            return context.reply(to: result, saying: result.value.text?.sentenceCased ?? "Tidied the Backlog")
        },
        Action("merge") { context in
            let result = try context.service.mergeConflicts()
            return context.reply(to: result, saying: "Merged \(result.value.count.counting("file"))")
        },
        Action("welcome") { context in
            try context.service.completeWelcome(hours: context.values[nonEmpty: "hours"])
            context.router.livePlan.refresh()
            return ActionResponse(pagePath: context.values.has("setup") ? "/setup" : "/")
        },
        // Finding achievements takes the whole history, so the page asks for them after it has shown the change.
        Action("celebrate") { context in
            guard let earlier = context.router.planBeforeUnannouncedRewards.withLock({ $0.take() }) else {
                return ActionResponse()
            }
            let rewards = Rewards(from: earlier, to: context.router.livePlan.plan)
            let streak = rewards.extendedTaskStreak.map { ["🔥 \($0) days in a row"] } ?? []
            let achievements = rewards.newAchievements.map { "🏆 Achievement: \($0.name)" }
            return ActionResponse(message: (streak + achievements).joined(separator: " · "))
        },
        Action("template/use") { context in
            let day = context.values[nonEmpty: "day"].map(DayInput.phrase)
            let result = try context.service.applyTemplate(named: context.values["name"], on: day)
            let applied = result.value
            return context.reply(
                to: result, saying: "Added \(applied.tasks.count.counting("task")) of \(applied.name.quoted)")
        },
        Action("context") { context in
            let chosen = try context.service.setContext(context.values[nonEmpty: "name"])
            return ActionResponse(message: chosen.map { "The context is \($0.name.quoted)" } ?? "All tasks are shown")
        },
        Action("search/record") { context in
            context.service.recordSearch(.search, context.values["q"])
            context.service.recordSearch(.list, context.values["filter"])
            return ActionResponse()
        },
        Action("search/forget") { context in
            try context.service.clearSearchHistory()
            return ActionResponse(message: "The search history is empty")
        },
    ]
}

extension ActionContext {
    fileprivate func undo(_ number: Int) throws -> ActionResponse {
        let result = try service.undo(number: number)
        let original = result.value.first?.originalChange
        let isRedo = original?.isReverted == true
        var response = reply(to: result, saying: "\(isRedo ? "Redone" : "Undone"): \(original?.label ?? "")")
        response.undoneNumber = number
        response.isRedo = isRedo
        return response
    }
}
