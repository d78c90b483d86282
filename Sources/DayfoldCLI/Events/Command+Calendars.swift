import DayfoldKit
import DayfoldModel
import DayfoldSupport

extension Command {
    static let calendarCommands = [listCalendars, addCalendar, refreshCalendars, removeCalendar]

    private static let calendarName = Option(
        "name", "NAME", help: "What to call it. Default: the name that the feed gives")

    private static let listCalendars = Command(
        name: "calendar", area: .repeats, summary: "List the calendars that this device subscribes to",
        examples: ["calendar"]
    ) { invocation in
        let subscriptions = try invocation.service().subscriptions()
        return CommandOutput(json: { subscriptions.json }, draw: { $0.draw(subscriptions) })
    }

    private static let addCalendar = Command(
        name: "calendar add", area: .repeats, operands: ["URL"],
        summary: "Subscribe to a calendar's https or webcal address",
        details: "Its events show in the plan and block time, and cannot be changed. The address stays on this device.",
        options: [calendarName], examples: ["calendar add webcal://calendar.example/team.ics --name Team"]
    ) { invocation in
        let (added, warnings) = try invocation.service().subscribe(
            to: invocation.arguments.text(), named: invocation.arguments[calendarName])
        return CommandOutput(
            json: { added.json },
            draw: { canvas in
                let verb = invocation.isDryRun ? "Would subscribe" : "Subscribed"
                canvas.line("\(verb) to \(added.name.quoted), which has \(added.eventCount.counting("event")).")
                canvas.line(.dim("\"dayfold serve\" keeps it fresh, and so does \"dayfold calendar refresh\"."))
            }, warnings: warnings)
    }

    private static let refreshCalendars = Command(
        name: "calendar refresh", area: .repeats, operands: ["[CALENDAR...]"],
        summary: "Fetch the subscribed calendars, or one of them",
        details: "One that cannot be fetched keeps its last good copy, and the exit code is then 1.",
        examples: ["calendar refresh"]
    ) { invocation in
        let name = invocation.arguments.operands.isEmpty ? nil : invocation.arguments.text()
        let subscriptions = try invocation.service().refreshCalendars(named: name)
        var output = CommandOutput(json: { subscriptions.json }, draw: { $0.draw(subscriptions) })
        if subscriptions.contains(where: { $0.failure != nil }) { output.exitCode = 1 }
        return output
    }

    private static let removeCalendar = Command(
        name: "calendar rm", area: .repeats, operands: ["CALENDAR..."], summary: "End a subscription",
        examples: ["calendar rm Team"]
    ) { invocation in
        let removed = try invocation.service().unsubscribe(from: invocation.arguments.text())
        return CommandOutput(json: { removed.json }) { canvas in
            canvas.line("\(invocation.isDryRun ? "Would unsubscribe" : "Unsubscribed") from \(removed.name.quoted).")
        }
    }
}

extension TerminalCanvas {
    fileprivate mutating func draw(_ subscriptions: [CalendarSubscription]) {
        if subscriptions.isEmpty { line("No subscriptions. \"dayfold calendar add URL\" adds one.") }
        let rows = subscriptions.map { subscription -> [StyledText] in
            [
                .bold(subscription.name), .dim(subscription.host), .plain(subscription.eventCount.counting("event")),
                .styled("fetched " + subscription.ageText, subscription.failure == nil ? .dim : .warning),
            ]
        }
        table(rows, indent: 0)
        for text in subscriptions.compactMap(\.failureText) {
            line(.plain(text.sentenceCased + "."), after: .styled("! ", .warning))
        }
    }
}
