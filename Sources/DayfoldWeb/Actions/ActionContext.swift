import DayfoldKit
import DayfoldModel
import Synchronization

/// The request that an action handles, and the plan that it acts on.
struct ActionContext {
    private static let maxRetries = 3

    let router: Router
    let values: FormValues
    let upload: [UInt8]
    /// Whether the page sent the request, so that a person can answer a question. Otherwise a program did.
    var canAsk = false
    /// This is set if the page repeats the request until it gets an answer.
    var repeatableRequest: RepeatableRequest?

    /// The service for a request that does not depend on what the plan holds now.
    var service: PlanService {
        let service = repeatableRequest.map(router.livePlan.service.answering) ?? router.livePlan.service
        return canAsk ? service.askingAboutForgottenTimers : service
    }

    /// Runs an action that works out its request from the current plan, as the comparison of a form's fields does.
    /// If the files change before the request is written, `body` runs again with the new plan.
    func withCurrentPlan(_ body: (PlanSnapshot, PlanService) throws -> ActionResponse) throws -> ActionResponse {
        var retriesLeft = Self.maxRetries
        // Finishing an interrupted change makes an attempt fail, and the user must still hear about it.
        var warnings: [PlanWarning] = []
        while true {
            router.livePlan.refresh()
            let plan = router.livePlan.plan
            do {
                var response = try body(plan, service.ifUnchanged(since: plan))
                response.append(warnings)
                return response
            } catch {
                let (cause, notices) = ErrorWithWarnings.unwrap(error)
                guard (cause as? StaleEditError)?.isRetryable == true, retriesLeft > 0 else { throw error }
                warnings += notices
                retriesLeft -= 1
            }
        }
    }

    /// Returns the response to a change, which shows `message` and the change's warnings, and offers to undo it.
    func reply<Value>(to result: ChangeResult<Value>, saying message: String) -> ActionResponse {
        let summary = result.didChange ? message : ActionResponse.nothingChanged.message
        var response = ActionResponse(message: summary, undoNumber: result.undoNumber)
        response.append(result.warnings)
        return response
    }

    /// Returns the response to progress on a task or a habit, which may play a sound and earn an achievement.
    func reply<Value>(toProgress result: ChangeResult<Value>, saying message: String, isDone: Bool) -> ActionResponse {
        router.planBeforeUnannouncedRewards.withLock { $0 = $0 ?? result.previousPlan }
        var response = reply(to: result, saying: message)
        response.mayCelebrate = true
        if result.plan.settings.playsSounds, result.didChange { response.cue = isDone ? .done : .step }
        return response
    }
}
