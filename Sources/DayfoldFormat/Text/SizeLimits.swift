/// Limits on the size of a plan's files, each far above real use. Input past a limit is kept and reported, but is not
/// parsed.
package enum SizeLimits {
    package static let markdownBytes = 16 << 20
    package static let yamlBytes = 1 << 20
    package static let lines = 250_000
    /// The lines of each version of a Markdown file that is merged. A merge needs far more memory than reading does.
    package static let mergedLines = 50_000
    package static let lineBytes = 64 << 10
    /// The diagnostics of one file that are listed.
    package static let listedDiagnostics = 10_000
    /// The depth of subtasks, and of YAML lists and maps.
    package static let nesting = 32
    /// The number of values in a YAML file, with its aliases expanded.
    package static let yamlValues = 200_000
    /// The number of top-level entries of a YAML file that may fail to parse.
    package static let yamlSyntaxErrors = 1000
    /// The bytes of text in a YAML file, with its aliases expanded.
    package static let yamlExpandedBytes = 8 << 20
}
