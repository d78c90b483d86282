import DayfoldModel

/// A command line that has been parsed and checked against the command table. Options may appear anywhere in it.
struct Arguments {
    private(set) var command = Command.today
    private(set) var operands: [String] = []
    /// The values of each option that was given, by its name. A flag has an empty array.
    private var values: [String: [String]] = [:]
    /// The last argument, if it is an option that still needs its value.
    private(set) var optionAwaitingValue: Option?
    /// Whether there was a `--`, after which every argument is an operand.
    private(set) var hasEndedOptions = false

    private static let shortOptions = [
        "-h": "--help", "-n": "--dry-run", "-y": "--yes", "-a": "--all", "-V": "--version",
    ]
    private static let optionAliases = ["colour": "color", "tags": "tag", "min": "minimum", "max": "maximum"]

    init(_ arguments: [String]) throws(UsageError) {
        try separateOptions(in: arguments)
        if let option = optionAwaitingValue {
            throw UsageError("--\(option.name) needs a value", help: "write it as \(option.usage)")
        }
        if values.removeValue(forKey: "version") != nil { operands = [Command.version.name] }
        if has(.help) { rewriteAsHelpCommand() }
        command = try Command.takeCommand(from: &operands)
        try checkOptions()
        try checkOperandCount()
    }

    /// Parses a line that is still being typed. Nothing is checked, and the command's name stays among the operands.
    init(unfinished arguments: [String]) {
        try? separateOptions(in: arguments)
    }

    func has(_ option: Option) -> Bool { values[option.name] != nil }

    /// The option's value. If the option was repeated, the last value counts.
    subscript(option: Option) -> String? { values[option.name]?.last }

    /// The value of each option that was given, by its name. A flag has an empty value.
    var options: [String: String] {
        var options = values.mapValues { $0.last ?? "" }
        for option in command.options where option.isList {
            options[option.name] = values[option.name]?.joined(separator: ",")
        }
        return options
    }

    /// Returns every value of an option that may be repeated.
    func all(_ option: Option) -> [String] { values[option.name] ?? [] }

    /// Returns the values of the options whose names are raw values of `Key`.
    func values<Key: RawRepresentable<String> & CaseIterable & Hashable>(of keys: Key.Type) -> [Key: String] {
        keys.allCases.reduce(into: [:]) { result, key in result[key] = values[key.rawValue]?.last }
    }

    /// Returns the operands from `index` on, joined by spaces.
    func text(from index: Int = 0) -> String { operands.dropFirst(index).joined(separator: " ") }

    func operand(_ index: Int) -> String? { operands.dropFirst(index).first }

    /// Sorts the arguments into options and operands. The command may come last, so every command's options count.
    private mutating func separateOptions(in arguments: [String]) throws(UsageError) {
        lazy var allOptions = Command.all.flatMap(\.options)
        var rest = arguments[...]
        while let argument = rest.popFirst() {
            if argument == "--" {
                operands += rest
                hasEndedOptions = true
                return
            }
            guard let (name, attachedValue) = Self.parseOption(argument) else {
                operands.append(argument)
                continue
            }
            // An option such as `--why` is a flag of one command, and takes a value with another.
            let ownOptions = operands.first.flatMap(Command.named)?.options ?? []
            let option =
                (ownOptions + Option.global).first { $0.name == name }
                ?? allOptions.first { $0.name == name }
            if option?.placeholder == nil {
                if option != nil, attachedValue != nil {
                    throw UsageError("--\(name) takes no value", help: "write --\(name) alone")
                }
                values[name] = []
            } else if let value = attachedValue ?? rest.popFirst() {
                values[name, default: []].append(value)
            } else {
                optionAwaitingValue = option
            }
        }
    }

    /// Parses `--name`, `--name=value` or `-x`. Nothing else is an option, so `-5` and `"- call back"` need no `--`.
    private static func parseOption(_ argument: String) -> (name: String, attachedValue: String?)? {
        let bytes = (shortOptions[argument] ?? argument).utf8
        let parts = bytes.split(separator: UInt8(ascii: "="), maxSplits: 1, omittingEmptySubsequences: false)
        let nameBytes = parts[0].drop { $0.isOne(of: "-") }
        let dashCount = parts[0].count - nameBytes.count
        let hasOptionPrefix = dashCount == 2 || (dashCount == 1 && nameBytes.count == 1)
        let isName = nameBytes.first?.isLetter == true && nameBytes.allSatisfy { $0.isLetter || $0.isOne(of: "-_") }
        guard hasOptionPrefix, isName else { return nil }
        let name = String(Substring(nameBytes))
        return (optionAliases[name] ?? name, parts.dropFirst().first.map { String(decoding: $0, as: UTF8.self) })
    }

    /// Turns `habit add X --help` into `help habit add`.
    private mutating func rewriteAsHelpCommand() {
        let namesSubcommand = Command.named(operands.prefix(2).joined(separator: " ")) != nil
        operands = [Command.help.name] + operands.prefix(namesSubcommand ? 2 : 1)
        values = values.filter { $0.key == Option.json.name || $0.key == Option.allCommands.name }
    }

    private func checkOptions() throws(UsageError) {
        let allowed = (command.options + Option.global).map(\.name)
        guard let unknown = values.keys.sorted().first(where: { !allowed.contains($0) }) else { return }
        let isForMove = command.name == "set" && ["day", "region", "bucket", "backlog"].contains(unknown)
        let fallback =
            isForMove
            ? "to change a task's day or place, use \"dayfold move\""
            : "\"dayfold help \(command.name)\" lists its options; put -- before text that starts with a dash"
        throw UsageError(
            "\(command.name) has no option \(unknown.count == 1 ? "-" : "--")\(unknown)",
            help: unknown.closestMatch(in: isForMove ? [] : allowed).map { "did you mean \"--\($0)\"?" } ?? fallback)
    }

    private func checkOperandCount() throws(UsageError) {
        let required = command.operands.filter { $0.first != "[" }
        if let missing = required.dropFirst(operands.count).first {
            throw UsageError("\(command.name) needs \(missing.filter { $0 != "." })", in: command)
        }
        if command.variadicOperandIndex == nil, let extra = operand(command.operands.count) {
            let advice = command.operands.isEmpty ? "" : "; put quotes around words that go together"
            throw UsageError("\(extra.quoted) is one word too many\(advice)", in: command)
        }
    }
}
