/// An option of a command, such as `--day DAY`, or a flag, such as `--json`.
struct Option: Equatable, Sendable {
    let name: String
    /// The name of the option's value in usage lines, such as `DAY`. It is nil for a flag.
    let placeholder: String?
    let help: String
    /// Whether repeating the option is the same as giving its values with commas between them.
    let isList: Bool

    init(_ name: String, _ placeholder: String? = nil, help: String, isList: Bool = false) {
        self.name = name
        self.placeholder = placeholder
        self.help = help
        self.isList = isList
    }

    var usage: String { "--" + name + (placeholder.map { " " + $0 } ?? "") }

    static let dir = Option(
        "dir", "PATH",
        help: "The plan folder. Default: DAYFOLD_DIR, the nearest folder upward with dayfold.yaml, or ~/plan")
    static let json = Option("json", help: "Print the result as JSON")
    static let dryRun = Option("dry-run", help: "Show the change as a diff, and write nothing")
    static let yes = Option("yes", help: "Do not ask before a change that asks")
    static let help = Option("help", help: "Show help for the command")

    /// The options that every command accepts.
    static let global = [dir, json, dryRun, yes, help]
}
