import DayfoldKit
import DayfoldModel

extension Action {
    static let triage = [
        Action("task/decide") { context in
            let answers: [String: Triage.Answer] = [
                "day": .day(.phrase(context.values["day"])), "later": .later, "someday": .someday, "done": .done,
                "drop": .drop,
            ]
            guard let answer = answers[context.values["answer"]] else { throw PlanError.noSuchPage }
            return try context.decide(answer, about: context.values.shownTasks)
        },
        Action("triage/accept") { context in
            try context.withCurrentPlan { plan, service in
                let proposal = plan.proposal(for: try plan.day(.phrase(context.values["day"])))
                guard proposal.revision == context.values["seen"] else { throw StaleEditError(changed: "the proposal") }
                let result = try service.accept(proposal)
                return context.reply(
                    to: result,
                    saying: "Planned \(result.value.count.counting("task")) for \(plan.name(of: proposal.day))")
            }
        },
    ]
}

extension ActionContext {
    func decide(_ answer: Triage.Answer, about selection: TaskSelection) throws -> ActionResponse {
        let result = try service.triage(all: selection, answer: answer)
        let message = result.plan.sentence(for: answer, about: result.value)
        return answer == .done
            ? reply(toProgress: result, saying: message, isDone: true) : reply(to: result, saying: message)
    }
}
