import PlanModel
import Planning

extension Refusal {
    static let noSuchPage = Refusal("there is no such page", help: "check its address, or start from Today")

    /// Advice that names an option of the command line is of no use here, and is left out.
    var pageHelp: String {
        plainHelp
            ?? help.split(separator: ";").map(String.init).filter { !$0.holds(" --") }.joined(separator: ";").oneLine
    }

    init(explaining error: any Error) {
        switch error {
        case let refusal as Refusal: self = refusal
        case let stale as Stale: self.init(stale.reason.message, help: stale.reason.help, plainly: stale.reason.help)
        case let mistake as TextMistake: self = mistake.reason
        case let ambiguity as Ambiguity:
            let choices = ambiguity.choices.prefix(5).map { "\($0.key): \($0.text)" }.joined(separator: "; ")
            self.init(ambiguity.reason.message, help: "", plainly: "\(ambiguity.reason.pageHelp). \(choices)")
        case let problem as Problem:
            self.init("\(problem.file), line \(problem.line): \(problem.reason.message)", help: problem.reason.pageHelp)
        case let noticed as FailureWithNotices:
            let reason = Refusal(explaining: noticed.failure)
            self.init(reason.message, help: ([reason.pageHelp] + noticed.notices).joined(separator: "; "))
        default: self.init("\(error)", help: "this is a fault in Dayfold; please report it")
        }
    }
}
