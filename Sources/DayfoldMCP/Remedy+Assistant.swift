import DayfoldKit
import DayfoldModel

/// Returns what went wrong and what to do about it, in words that name tools and their parameters.
func assistantText(of error: any Error) -> String {
    let maxCharacters = 2000
    let (cause, warnings) = ErrorWithWarnings.unwrap(error)
    let ambiguity = cause as? AmbiguousMatchError
    let reason = PlanError(reducing: cause)
    let advice = cause is StaleEditError ? "look it up again with search, show or today" : reason.remedies.assistantText
    let choices = ambiguity?.choices.prefix(10).map { "\($0.key): \($0.text)" } ?? []
    let parts = [reason.message, advice, choices.joined(separator: "; ")] + warnings.map(\.assistantText)
    let text = parts.filter { !$0.isEmpty }.map { $0.sentenceCased + ($0.hasSuffix("?") ? "" : ".") }.joined(
        separator: " ")
    return String(text.unicodeScalars.prefix(maxCharacters))
}

extension PlanWarning {
    var assistantText: String { ([.text(message)] + remedies).assistantText }
}

extension [Remedy] {
    fileprivate var assistantText: String {
        compactMap { remedy in
            switch remedy {
            case .list(.listTasks), .list(.listAllTasks): "search lists them"
            case .list(.listHabits): "today lists them"
            case .list(.listProjects): "projects lists them"
            case .list(.listChanges), .perform(.undoOneChange, _): nil
            case .perform(.listChanges, _): "give the number that a change has returned"
            case .perform(.showSchedule, let text): "\(text) with schedule"
            case .perform(.logHabit, let text), .perform(.logHabitNamed, let text): "\(text) with log_habit"
            case .perform(.createPlan, _): "ask the user to run \"dayfold init\""
            case .perform(_, let text): "\(text), which only the user can do"
            case .supply(.day, let text): "\(text) with \"day\""
            case .supply(.isLiteral, let text): "\(text) with \"literal\""
            case .supply(.isTotal, let text): "\(text) with \"is_total\""
            case .supply(.planFolder, _): "the user can add --dir to the server's command"
            case .supply: nil
            default: remedy.advice
            }
        }.joinedAsAdvice
    }
}
