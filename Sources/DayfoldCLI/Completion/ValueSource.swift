import DayfoldKit
import DayfoldModel

/// A source of completions for an operand, or for the value of an option.
enum ValueSource: Sendable {
    case words([String])
    case plan(CompletionVocabulary)
    /// The values of the setting that the first operand names.
    case settingValues
    case files, folders
    /// Names from the state of this device, which are not in the plan.
    case devices, calendars

    /// Returns the sources for a placeholder such as `[TASK...]`, which is an operand or else the value of `option`.
    static func all(for placeholder: String, of option: Option? = nil, in command: Command) -> [ValueSource] {
        let keys = (option.map { ["--" + $0.name] } ?? []) + [placeholder.placeholderName]
        if let field = option.flatMap({ TaskField(rawValue: $0.name) }), case .keyword(_, let type, _) = field.storage {
            return [.words(type.words)]
        }
        return keys.lazy.compactMap { table["\(command.name) \($0)"] ?? table[$0] }.first ?? []
    }

    /// Returns whether this is a fixed list of words, one of which is among the operands.
    func hasFixedWord(among operands: [String]) -> Bool {
        guard case .words(let words) = self else { return false }
        return operands.contains { words.contains($0.folded) }
    }

    /// Each key is an option or a placeholder. A key that starts with a command's name applies only to that command,
    /// and takes precedence. Anything that has no key is free text.
    static let table: [String: [ValueSource]] = [
        "TASK": [.plan(.tasks)], "reopen TASK": [.plan(.reopenable)], "SUBTASK": [.plan(.subtasks)],
        "skip TASK": [.plan(.tasks), .plan(.events), .plan(.habits)], "show TASK": [.plan(.tasks), .plan(.events)],
        "EVENT": [.plan(.events)], "ROUTINE": [.plan(.routines)],
        "HABIT": [.plan(.habits)], "timer stop HABIT": [.plan(.timers)], "timer cancel HABIT": [.plan(.timers)],
        "countdown set TITLE": [.plan(.countdowns)], "countdown rm TITLE": [.plan(.countdowns)],
        "TAG": [.plan(.tags)], "--category": [.plan(.tags)], "add TEXT": [.plan(.hashtags)],
        "--project": [.plan(.projects)], "PLACE": [.plan(.places)], "FILTER": [.plan(.filterTerms)],
        "PROJECT": [.plan(.projects)],
        "context NAME": [.plan(.filters), .words(["none"])], "--sort": [cases(of: ListOrder.SortKey.self)],
        "--group": [cases(of: ListOrder.Grouping.self)], "week DAY": [.words(["next", "last"]), days],
        "filter rm NAME": [.plan(.filters)], "phrase rm WORDS": [.plan(.phrases)],
        "habit template NAME": [.words(HabitTemplate.all.map(\.name))], "ANSWER": [cases(of: ReminderAction.self)],
        "template NAME": [.plan(.templates)], "template rm NAME": [.plan(.ownTemplates)],

        "DAY": [days], "FROM": [days], "TO": [days], "--wait": [days, .words(["someday"])],
        "edit DAY": [days, .plan(.fileNames), .plan(.projects)], "history FILE": [.plan(.filePaths), days],
        "REGION": [cases(of: Region.self)], "move REGION": [.words(Region.words + ["backlog"])],
        "BUCKET": [cases(of: Bucket.self)], "--missed": [cases(of: Routine.MissedPolicy.self)],
        "--type": [cases(of: HabitType.self)], "routine add --type": [cases(of: Routine.Kind.self)],
        "time --by": [cases(of: Timesheet.Grouping.self)], "--rounding": [cases(of: Timesheet.Rounding.Direction.self)],
        "time add TEXT": [.plan(.tasks)], "ENTRY": [.words(["last"])],
        "BLOCK": [.plan(.tasks)], "RITUAL": [.words(Triage.Kind.words)],
        "--per": [.words(["day"] + Schedule.Period.words)],
        "POSITION": [positions], "habit move PLACE": [positions],
        "PERIOD": [cases(of: TimeUnit.self)], "--period": [.words(["week", "month", "year"])],
        "SIZE": [.words(["small", "medium", "large"])], "BAR": [.words(["tmux", "waybar"])],
        "review --format": [reports], "today --format": [reports], "time --format": [reports],
        "--health": [.words(["exercise", "steps", "workouts"])],
        "countdown add --repeat": [.words(["yearly"])], "countdown set --repeat": [.words(["yearly", "none"])],
        "COLOR": [
            .words("red orange yellow green mint teal cyan blue indigo purple pink brown gray black white".words)
        ],
        "--from": [cases(of: ImportFormat.self)], "export KIND": [cases(of: ExportFormat.self)],
        "KEY": [.words(CompletionCandidate.settingNames)], "config VALUE": [.settingValues],
        "away --except": [.plan(.habits), .plan(.routines)],
        "DEVICE": [.devices], "CALENDAR": [.calendars], "SHELL": [cases(of: Shell.self)],

        "FILE": [.files], "PATH": [.files], "BASE": [.files], "OURS": [.files], "THEIRS": [.files], "PROGRAM": [.files],
        "--recipient": [.files], "--dir": [.folders], "init PATH": [.folders],
    ]

    private static let days = words(["today", "tomorrow", "yesterday"] + Weekday.allCases.map(\.name.folded))
    /// A PDF is left out, because it also needs `--save`, whose file name can choose it.
    private static let reports = words(["markdown", "csv"])
    private static let positions = words(["up", "down", "top", "bottom"])

    private static func cases(of keyword: (some Keyword).Type) -> ValueSource { .words(keyword.words) }
}
