import DayfoldModel

/// A row of the command table, which drives parsing, help, completion, the man page and the reference.
struct Command: Sendable {
    /// The heading under which help lists a command.
    enum Area: String, CaseIterable {
        case see = "See"
        case tasks = "Tasks"
        case schedule = "Planning ahead"
        case time = "Time"
        case repeats = "Routines and events"
        case habits = "Habits"
        case countdowns = "Countdowns"
        case reminders = "Reminders"
        case days = "Days"
        case sync = "Sync and editors"
        case phone = "Phones and apps"
        case importExport = "Moving in and out"
        case plan = "The plan"

        var commands: [Command] { all.filter { $0.area == self } }
    }

    /// The name is one word, or two for a subcommand.
    let name: String
    let area: Area
    /// The placeholders of the operands. `[X]` is optional, and `X...` is variadic: it takes any number of words.
    let operands: [String]
    let summary: String
    /// Command lines without the program's name. A test runs each on the example plan.
    let examples: [String]
    /// Whether the command can change files, so that `--dry-run` applies to it.
    let writes: Bool
    let run: @Sendable (Invocation) throws -> CommandOutput
    /// Every run builds the whole table, so the parts that take time are computed only when they are needed.
    private let makeDetails: @Sendable () -> String
    private let makeOptions: @Sendable () -> [Option]

    init(
        name: String, area: Area, operands: [String] = [], summary: String,
        details: @autoclosure @escaping @Sendable () -> String = "",
        options: @autoclosure @escaping @Sendable () -> [Option] = [], examples: [String], writes: Bool = false,
        run: @escaping @Sendable (Invocation) throws -> CommandOutput
    ) {
        self.name = name
        self.area = area
        self.operands = operands
        self.summary = summary
        makeDetails = details
        makeOptions = options
        self.examples = examples
        self.writes = writes
        self.run = run
    }

    var details: String { makeDetails() }
    var options: [Option] { makeOptions() }

    static let all: [Command] =
        [
            [
                .today, .tomorrow, .next, .agenda, .week, .backlog, .list, .overdue, .search, .show, .status,
                .fullScreen,
            ],
            filterCommands, [.add], taskCommands,
            subtaskCommands, projectCommands, tagCommands, phraseCommands,
            scheduleCommands, timerCommands, timeLogCommands,
            routineCommands, eventCommands, calendarCommands, [.skip], templateCommands, habitCommands,
            countdownCommands,
            reminderCommands,
            awayCommands,
            [.edit, .rollover, .tidy, .prepare, .initialize, .config, .check, .undo, .history], syncCommands,
            importExportCommands,
            deviceCommands, serveCommands, [.completions, .help, .version],
        ].flatMap(\.self)

    var usage: String {
        (["dayfold", name] + operands + (options.isEmpty ? [] : ["[OPTIONS]"])).joined(separator: " ")
    }

    var explanation: String { [summary + ".", details].joined(separator: " ").oneLine }

    var variadicOperandIndex: Int? { operands.firstIndex { $0.containsSubstring("...") } }
}

extension String {
    /// A placeholder without its punctuation, such as `TASK` for `[TASK...]`.
    var placeholderName: String { filter(\.isUppercase) }
}
