import DayfoldModel
import DayfoldSupport
import DayfoldSystem

extension PlanError {
    /// The error for a file of this device's state or configuration.
    init(deviceFile error: SystemError) {
        self.init(
            "cannot use \(error.path): \(error.reason)",
            help: "check its permissions and the disk, or point the XDG variables elsewhere")
    }

    init(_ error: LibraryError) {
        switch error {
        case .notInstalled(let name, let package):
            self.init("this needs \(name), which is not installed", help: "install it; Debian calls it \(package)")
        case .failed(let reason): self.init(reason, help: "try again")
        }
    }

    /// Reduces any error of a use case to its message and its remedies.
    package init(reducing error: any Error) {
        switch ErrorWithWarnings.unwrap(error).error {
        case let error as PlanError: self = error
        case let error as StaleEditError: self = error.reason
        case let error as FilterSyntaxError: self = error.reason
        case let error as SystemError: self.init(deviceFile: error)
        case let error as LibraryError: self.init(error)
        case let error as Diagnostic:
            self.init("\(error.file), line \(error.line): \(error.reason.message)", help: error.reason.remedies)
        default: self.init("\(error)", help: "this is a fault in Dayfold; please report it")
        }
    }

    init(_ error: ProgramError, help: Remedy...) {
        switch error {
        case .cannotStart(let program, let cause): self.init("cannot run \(program): \(cause.reason)", help: help)
        case .failed(let program, let exitCode): self.init("\(program) ended with exit code \(exitCode)", help: help)
        }
    }
}
