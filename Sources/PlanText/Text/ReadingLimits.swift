/// How much is read. Each is far above real use, and past it the input is kept, reported and not read.
package enum ReadingLimits {
    package static let markdownBytes = 16 << 20
    package static let yamlBytes = 1 << 20
    package static let lines = 1_000_000
    package static let lineBytes = 64 << 10
    /// Of subtasks, and of YAML lists and maps.
    package static let nesting = 32
    /// Values in a YAML file, counting each alias as all that it stands for.
    package static let yamlValues = 200_000
    /// Top-level entries of a YAML file that cannot be parsed.
    package static let yamlMistakes = 1000
    /// Bytes of text in a YAML file, counted likewise.
    package static let yamlExpandedBytes = 8 << 20
}
