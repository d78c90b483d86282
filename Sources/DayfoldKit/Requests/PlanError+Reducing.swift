import DayfoldModel
import DayfoldSupport

extension PlanError {
    /// Reduces any error of a use case to its message and its remedies.
    package init(reducing error: any Error) {
        switch ErrorWithWarnings.unwrap(error).error {
        case let error as PlanError: self = error
        case let error as StaleEditError: self = error.reason
        case let error as AmbiguousMatchError: self = error.reason
        case let error as ForgottenTimerError: self = error.reason
        case let error as FilterSyntaxError: self = error.reason
        case let error as SystemError: self.init(deviceFile: error)
        case let error as LibraryError: self.init(error)
        case let error as Diagnostic:
            self.init("\(error.file), line \(error.line): \(error.reason.message)", help: error.reason.remedies)
        default: self.init("\(error)", help: "this is a fault in Dayfold; please report it")
        }
    }
}
