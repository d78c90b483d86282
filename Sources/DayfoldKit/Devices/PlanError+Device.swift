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

    init(_ error: ProgramError, help: Remedy...) {
        switch error {
        case .cannotStart(let program, let cause): self.init("cannot run \(program): \(cause.reason)", help: help)
        case .failed(let program, let exitCode): self.init("\(program) ended with exit code \(exitCode)", help: help)
        }
    }
}
