import DayfoldModel

/// Something that the user should know about a change, although it did not stop the change.
public struct PlanWarning: Equatable, Sendable {
    /// The reasons for a warning.
    @nonexhaustive public enum Kind: Equatable, Sendable {
        /// Dayfold did or noticed something beside the request, such as merging a conflict copy.
        case sideEffect
        /// A timer of a task or a habit was stopped after so long that it had probably been forgotten.
        case forgottenTimer
        /// The change makes the days ahead worse, for example by putting a deadline at risk.
        case schedule
    }

    /// The reason for the warning.
    public let kind: Kind
    /// What happened.
    public let message: String
    /// What the user can do about it.
    public let remedies: [Remedy]

    init(_ message: String, kind: Kind = .sideEffect, help remedies: Remedy...) {
        self.init(message, kind: kind, help: remedies)
    }

    init(_ message: String, kind: Kind, help remedies: [Remedy]) {
        self.kind = kind
        self.message = message
        self.remedies = remedies
    }
}
