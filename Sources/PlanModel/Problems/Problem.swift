/// Something wrong in a file of the plan.
package struct Problem: Error, Equatable, Sendable {
    package enum Severity: String, Sendable {
        /// Something that was written could not be read.
        case error
        /// It was read, but perhaps not as it was meant.
        case warning
    }

    /// The line, cut around the part that is wrong.
    package struct Excerpt: Equatable, Sendable {
        package let before: String
        package let marked: String
        package let after: String

        package init(before: String, marked: String, after: String) {
            self.before = before
            self.marked = marked
            self.after = after
        }
    }

    package let file: String
    /// From 1.
    package let line: Int
    /// From 1, in Unicode scalars.
    package let column: Int
    package let severity: Severity
    package let reason: Refusal
    package let excerpt: Excerpt?
    /// Whether `check --fix` mends it.
    package let isFixable: Bool

    package init(
        file: String, line: Int = 1, column: Int = 1, severity: Severity, reason: Refusal, excerpt: Excerpt? = nil,
        isFixable: Bool = false
    ) {
        self.file = file
        self.line = line
        self.column = column
        self.severity = severity
        self.reason = reason
        self.excerpt = excerpt
        self.isFixable = isFixable
    }
}
