import DayfoldKit
import DayfoldModel

extension Command {
    static let countdownCommands: [Command] = [countdowns, addCountdown, setCountdown, removeCountdown]

    private static let upcoming = Option("upcoming", help: "Only today's and future dates")
    private static let past = Option("past", help: "Only past dates")

    /// Each option's name is the raw value of a `CountdownField`.
    private static let countdownOptions = [
        Option("icon", "ICON", help: "An emoji, or a common SF Symbol name such as airplane. Default: a star"),
        Option("color", "COLOR", help: "A name such as orange, or hex. Default: blue"),
        Option("repeat", "RULE", help: "yearly, or none"),
    ]

    private static let countdowns = Command(
        name: "countdown", area: .countdowns, summary: "Show the days until, and since, your special dates",
        details: "Both lists start with the nearest date. Dates are written as your locale has them.",
        options: [upcoming, past], examples: ["countdown", "countdown --past"]
    ) { invocation in
        let asksForUpcoming = invocation.arguments.has(upcoming)
        let asksForPast = invocation.arguments.has(past)
        return try invocation.view(\.countdowns, json: { lists, _ in lists }) { canvas, lists, _ in
            canvas.draw(
                lists, showsUpcoming: asksForUpcoming || !asksForPast,
                showsPast: asksForPast || (!asksForUpcoming && !lists.past.isEmpty),
                dates: DateStyle(environment: invocation.environment))
        }
    }

    private static let addCountdown = Command(
        name: "countdown add", area: .countdowns, operands: ["TITLE...", "DAY"], summary: "Add a date to count down to",
        options: countdownOptions,
        examples: [
            "countdown add Tokyo 2027-10-02 --icon ✈️ --color orange",
            "countdown add \"Mum's birthday\" '14 Mar' --repeat yearly",
        ], writes: true
    ) { invocation in
        let arguments = invocation.arguments
        var fields = arguments.values(of: CountdownField.self)
        var words = arguments.operands
        for ending in [["every", "year"], ["yearly"], ["annually"]]
        where words.count > ending.count + 1 && words.suffix(ending.count).map(\.folded) == ending {
            words.removeLast(ending.count)
            fields[.repeat] = fields[.repeat] ?? "yearly"
        }
        // The day may be several words without quotes, as in "2 Apr 2027".
        let dayIndex =
            words.indices.dropFirst().first { words[$0...].joined(separator: " ").looksLikeDay } ?? words.count - 1
        let result = try invocation.service().addCountdown(
            titled: words[..<dayIndex].joined(separator: " "), on: .phrase(words[dayIndex...].joined(separator: " ")),
            details: FieldChanges(texts: fields))
        return invocation.reply(toCountdownChange: result, verb: "Added")
    }

    private static let setCountdown = Command(
        name: "countdown set", area: .countdowns, operands: ["TITLE..."], summary: "Change a countdown",
        details: "TITLE is words of its title, or its number in the file.",
        options: [Option("title", "TEXT", help: "Its new title"), Option("date", "DAY", help: "Its new date")]
            + countdownOptions,
        examples: ["countdown set lisbon --date 2027-04-09 --color teal"], writes: true
    ) { invocation in
        let arguments = invocation.arguments
        let changes = FieldChanges(texts: arguments.values(of: CountdownField.self))
        guard !changes.isEmpty else {
            throw UsageError("countdown set needs something to change", in: arguments.command)
        }
        let result = try invocation.service().updateCountdown(.matching(arguments.text()), changes)
        return invocation.reply(toCountdownChange: result, verb: "Changed")
    }

    private static let removeCountdown = Command(
        name: "countdown rm", area: .countdowns, operands: ["TITLE..."], summary: "Delete a countdown",
        examples: ["countdown rm lisbon"], writes: true
    ) { invocation in
        invocation.reply(
            to: try invocation.service().removeCountdown(.matching(invocation.arguments.text())),
            json: { removed, _ in removed }, draw: { canvas, result in canvas.announceDeletion(of: result.value.title) }
        )
    }
}

extension Invocation {
    fileprivate func reply(toCountdownChange result: ChangeResult<CountdownRow>, verb: String) -> CommandOutput {
        let row = result.value
        let date = DateStyle(environment: environment).format(row.date)
        let title = StyledText.bold(row.countdown.title.quoted)
        return reply(
            to: result, json: { row, _ in row },
            draw: { canvas, _ in
                canvas.line("\(verb) \(row.countdown.icon) " + title + ": \(date), \(row.distanceText).")
            })
    }
}
