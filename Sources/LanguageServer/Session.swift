import Platform

package enum Session {
    /// Answers an editor until it leaves, and returns the exit code. `options` are those of the command, by name.
    package static func run(host: Host, options: [String: String]) throws -> Int { 1 }
}
