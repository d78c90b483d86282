/// The changes to files that are written together, and that the journal records as one entry.
package struct ChangeSet: Sendable, Equatable {
    /// Recovery puts this before the label of a change if it could write only some of the files.
    static let partialPrefix = "part of "
    private static let pullPrefix = "pull "

    /// The description that the history shows.
    package let label: String
    /// When the change was made, in seconds since 1970.
    package let instant: Int
    /// The journal numbers of the changes that this one undoes.
    package let undoes: [Int]
    /// The letters and digits by which the sender of the request can ask whether it was applied.
    package var requestKey: String?
    /// The files in the order of writing. A move's destination comes before its source.
    package var files: [FileChange]

    package init(label: String, instant: Int, undoes: [Int] = [], files: [FileChange]) {
        self.label = label
        self.instant = instant
        self.undoes = undoes
        self.files = files
    }

    /// Returns a label that marks a change as a pull.
    package static func pullLabel(of description: String) -> String { pullPrefix + description }

    /// Whether this is another device's work that `sync` wrote, in whole or in part.
    package var isPull: Bool {
        label.hasPrefix(Self.pullPrefix) || label.hasPrefix(Self.partialPrefix + Self.pullPrefix)
    }
}
