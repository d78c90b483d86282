import DayfoldFormat
import DayfoldModel
import DayfoldStore

/// What a change did or, in a dry run, what it would do.
public struct ChangeResult<Value> {
    /// The value that the use case returned.
    public let value: Value
    /// The plan before the change.
    public internal(set) var previousPlan: PlanSnapshot
    /// The plan after the change.
    public internal(set) var plan: PlanSnapshot
    /// What the user should know about the change, such as that it merged a conflict copy.
    public internal(set) var warnings: [PlanWarning]
    /// The number by which the change can be undone. It is nil in a dry run, and if no file changed.
    public internal(set) var undoNumber: Int?
    let changes: [FileChange]

    init(of transaction: PlanTransaction, value: Value) {
        self.value = value
        previousPlan = transaction.original
        plan = transaction.plan
        warnings = transaction.warnings
        changes = transaction.changes.filter { $0.old != $0.new }
    }

    private init<Other>(_ other: ChangeResult<Other>, value: Value) {
        self.value = value
        previousPlan = other.previousPlan
        plan = other.plan
        warnings = other.warnings
        undoNumber = other.undoNumber
        changes = other.changes
    }

    /// Returns the same result with another value.
    package func map<Other>(_ transform: (Value) -> Other) -> ChangeResult<Other> {
        ChangeResult<Other>(self, value: transform(value))
    }

    /// The paths of the files that changed, relative to the plan folder.
    public var changedFiles: [String] { changes.map(\.path) }

    /// Whether any file changed. This is false if the plan already was as the request asked.
    public var didChange: Bool { !changes.isEmpty }

    /// The task to offer next, which may be one for later today.
    public var nextTask: PlanTask? {
        let suggestion = plan.nextTaskReport.suggestion
        return suggestion.task ?? suggestion.upcoming.first
    }

    /// The achievements and the streak that the change earned. Reading this property goes through the whole history.
    public var rewards: Rewards { Rewards(from: previousPlan, to: plan) }

    /// The lines that `diff -u` would print for the change. An attachment is only mentioned.
    public var diff: [String] {
        changes.flatMap { change in
            guard change.path.hasPrefix(MarkdownLinks.attachmentsFolder + "/") else {
                return UnifiedDiff.lines(path: change.path, old: change.old, new: change.new)
            }
            return ["Attachment \(change.path) is \(change.new == nil ? "removed" : "added")"]
        }
    }
}

extension ChangeResult: Sendable where Value: Sendable {}

/// The error of a failed change, with warnings that the user must still see, such as what recovery did beforehand.
public struct ErrorWithWarnings: Error {
    /// The reason why the change failed.
    public let underlyingError: any Error
    /// What happened before the change failed.
    public let warnings: [PlanWarning]

    /// Returns the reason and the warnings of any error, whether or not it is wrapped in this type.
    public static func unwrap(_ error: any Error) -> (error: any Error, warnings: [PlanWarning]) {
        (error as? ErrorWithWarnings).map { ($0.underlyingError, $0.warnings) } ?? (error, [])
    }
}
