import DayfoldKit
import DayfoldModel
import DayfoldSupport

extension Command {
    static let reminderCommands = [
        remind, answerReminder, chooseNotifier, testNotifier, installTimer, uninstallTimer, snooze, arrive,
    ]

    private static let onlyCountdowns = Option("countdown", help: "Deliver only the end of a timer's countdown")

    private static let remind = Command(
        name: "remind", area: .reminders, summary: "Deliver the reminders that are due, each once",
        details: "It covers timed tasks and events, pinned blocks, deadlines at risk, overdue high priority, "
            + "habits and their timers, "
            + "the morning summary and the evening review, and catches up after sleep. "
            + "The settings under reminders say when; --dry-run only lists what is due.",
        options: [onlyCountdowns], examples: ["remind", "remind --dry-run"]
    ) { invocation in
        // Under a timer or cron, a run that delivers nothing prints nothing.
        let isInteractive = invocation.environment.standardOutput.columns != nil || invocation.isDryRun
        return try invocation.view(
            {
                try invocation.service().deliverReminders(
                    for: $0, onlyCountdowns: invocation.arguments.has(onlyCountdowns))
            }, json: { delivery, _ in delivery.notifications }
        ) { canvas, delivery, plan in
            for notification in delivery.notifications { canvas.draw(notification) }
            if delivery.notifications.isEmpty, isInteractive { canvas.drawNoReminders(hold: delivery.hold, in: plan) }
        }
    }

    private static let answerReminder = Command(
        name: "remind answer", area: .reminders, operands: ["ANSWER", "TOPIC..."],
        summary: "Do what a button on a notification does",
        details: "ANSWER is open, done, 5m, 1h or tomorrow, and TOPIC is as \"remind --json\" prints it. "
            + "open shows the page if it is being served, and otherwise the file.",
        examples: ["remind answer 1h task k3x9qa2", "remind answer open review --dry-run"], writes: true
    ) { invocation in
        let action = try ReminderAction.parse(invocation.arguments.operands[0])
        let message = try invocation.service().answerReminder(about: invocation.arguments.text(from: 1), with: action)
        return CommandOutput(json: { JSON(["answer": action.rawValue, "message": message]) }) { canvas in
            canvas.line(.plain(message), after: .dim(invocation.isDryRun ? "Dry run: " : ""))
        }
    }

    private static let chooseNotifier = Command(
        name: "remind via", area: .reminders, operands: ["[PROGRAM...]"],
        summary: "Show or set the program that shows reminders on this device",
        details: "It is run with its own arguments, then a title and a text, and no shell. "
            + "Put -- before it if it has options. \"desktop\" goes back to notify-send or osascript. "
            + "The address of an ntfy topic sends reminders to a phone, with buttons for Done and Snooze. "
            + "The choice is never stored in the plan.",
        examples: [
            "remind via", "remind via https://ntfy.sh/a-long-secret-name", "remind via -- logger -t dayfold",
            "remind via desktop",
        ]
    ) { invocation in
        let notifier = ReminderNotifier(invocation.environment, isDryRun: invocation.isDryRun)
        let operands = invocation.arguments.operands
        let requested = operands == ["desktop"] ? [] : operands
        if !operands.isEmpty { try notifier.setCommand(requested) }
        let command = operands.isEmpty ? try notifier.command() : requested
        return CommandOutput(json: { JSON(["command": command.isEmpty ? nil : command]) }) { canvas in
            let would = invocation.isDryRun && !operands.isEmpty ? "would " : ""
            var route = command.isEmpty ? "go to the desktop" : "run: \(command.joined(separator: " ")) TITLE TEXT"
            if notifier.namesTopic(command) { route = "go to the ntfy topic \(command[0].prefix { $0 != "?" })" }
            canvas.line("On this device, reminders \(would)\(route)")
        }
    }

    private static let testNotifier = Command(
        name: "remind test", area: .reminders, summary: "Show a notification, to try the set-up",
        examples: ["remind test"]
    ) { invocation in
        try ReminderNotifier(invocation.environment, isDryRun: invocation.isDryRun).showTestNotification()
        return CommandOutput(json: { JSON(["sent": !invocation.isDryRun]) }) { canvas in
            canvas.line(invocation.isDryRun ? "Dry run: nothing was sent." : "Sent a notification.")
        }
    }

    private static let installTimer = Command(
        name: "remind install", area: .reminders, summary: "Install a systemd user timer that runs remind every minute",
        details: "It serves this plan. --dry-run shows its files.", examples: ["remind install --dry-run"]
    ) { invocation in
        let timer = BackgroundService(.reminders, in: invocation.environment, isDryRun: invocation.isDryRun)
        let files = try timer.install(for: invocation.service())
        return CommandOutput(json: { JSON(["files": files.map(\.path)]) }) { canvas in
            guard !invocation.isDryRun else { return canvas.draw(unitFiles: files) }
            canvas.line("Installed the timer dayfold-remind. \"dayfold remind test\" tries a notification.")
        }
    }

    private static let uninstallTimer = uninstalling(
        .reminders, name: "remind uninstall", area: .reminders, noun: "timer")

    private static let snooze = Command(
        name: "snooze", area: .reminders, operands: ["[TASK...]", "[LENGTH]"], summary: "Be reminded again later",
        details: "LENGTH is 5m (the default), 1h or any other, or tomorrow for the next morning. "
            + "TASK may be an event or a habit too; with none, it is what was delivered last. "
            + "The plan does not change.",
        examples: ["snooze call john", "snooze call john 1h", "snooze proposal tomorrow"]
    ) { invocation in
        try invocation.view(
            { try invocation.service().snooze(invocation.arguments.operands, in: $0) }, json: { snooze, _ in snooze },
            draw: { canvas, snooze, plan in canvas.draw(snooze, in: plan, isDryRun: invocation.isDryRun) })
    }

    private static let arrive = Command(
        name: "arrive", area: .reminders, operands: ["PLACE..."],
        summary: "Be reminded of the open tasks that have at:PLACE",
        details: "Call it from whatever knows where you are, such as a network hook.", examples: ["arrive office"]
    ) { invocation in
        let service = try invocation.service()
        let plan = try service.read()
        let place = invocation.arguments.text()
        let reminder = service.arrive(at: place, in: plan)
        var warnings = Invocation.warnings(about: plan)
        if let failure = reminder.failure { warnings.append("no notification was shown: \(failure.message)") }
        return CommandOutput(
            json: { reminder.tasks.map(plan.json(of:)).json }, draw: { $0.draw(reminder, at: place, in: plan) },
            warnings: warnings)
    }
}
