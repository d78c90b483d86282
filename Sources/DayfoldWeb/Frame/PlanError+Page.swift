import DayfoldKit
import DayfoldModel

extension PlanError {
    static let noSuchPage = PlanError("there is no such page", help: "check its address, or start from Today")

    var pageHelp: String { remedies.pageText }

    /// Reduces any error to the message and the remedies that the page shows.
    init(explaining error: any Error) {
        switch error {
        case let error as AmbiguousMatchError:
            let choices = error.choices.prefix(5).map { "\($0.key): \($0.text)" }.joined(separator: "; ")
            self.init(error.reason.message, help: "\(error.reason.pageHelp). \(choices)")
        case let error as ErrorWithWarnings:
            let reason = PlanError(explaining: error.underlyingError)
            self.init(reason.message, help: reason.remedies + error.warnings.map { .text($0.pageText) })
        default: self.init(reducing: error)
        }
    }
}
