import PlanModel

/// What one notification says. Its title starts with Dayfold's own words, so no program takes it for an option.
package struct Notice: Sendable, JSONValue {
    /// More than this at once become one.
    static let mostApart = 5

    package let title: String
    package let body: String
    let alerts: [Alert]

    init(_ title: String, _ lines: [String?], alerts: [Alert] = []) {
        func plain(_ text: String) -> String {
            String(String.UnicodeScalarView(text.unicodeScalars.prefix(300).map { $0.isControl ? " " : $0 }))
        }
        self.title = plain(title)
        body = lines.compactMap { $0.map(plain) }.joined(separator: "\n")
        self.alerts = alerts
    }

    /// The first few of many lines, and how many more there are.
    static func listing(_ lines: [String]) -> [String?] {
        lines.prefix(10).map { "• " + $0 } + [lines.count > 10 ? "and \(lines.count - 10) more" : nil]
    }

    /// What it is about. Several things at once are about the day, as its summary is.
    package var topic: String {
        Set(alerts.map(\.topic)).count == 1 ? alerts[0].topic : Alert.topic(.summary, "")
    }

    package var json: JSON {
        JSON([
            "title": title, "body": body, "kind": alerts.count == 1 ? alerts[0].kind.rawValue : "group",
            "tasks": alerts.compactMap(\.task?.id), "topic": topic,
        ])
    }
}

extension Plan {
    /// One for each topic, or one for all if they are many.
    func notices(for alerts: [Alert]) -> [Notice] {
        var seen: Set<String> = []
        let byTopic = Dictionary(grouping: alerts, by: \.topic)
        let notices = alerts.filter { seen.insert($0.topic).inserted }.map { first in
            let all = byTopic[first.topic, default: []]
            let (title, lines) = words(for: all.first { $0.kind == .overdue } ?? first)
            return Notice(title, lines, alerts: all)
        }
        guard notices.count > Notice.mostApart else { return notices }
        return [Notice("\(notices.count) reminders", Notice.listing(notices.map(\.title)), alerts: alerts)]
    }

    private func words(for alert: Alert) -> (title: String, lines: [String?]) {
        func lead(_ window: Window?, on day: Day?) -> String {
            guard let window, let day else { return "Reminder:" }
            return day == today ? window.start.withoutSeconds : "\(day.formatted("%a")) \(window.start.withoutSeconds)"
        }
        if let task = alert.task {
            let facts = [
                task.place == .backlog ? "In the Backlog" : name(of: task.place),
                task.fields.priority.map { "\($0.rawValue) priority" },
                deadline(of: task).map { "due \(name(of: $0))" }, task.fields.at.map { "at \($0)" },
                "^" + book.shortID(of: task.id),
            ]
            let lead = alert.kind == .overdue ? "Overdue:" : lead(task.fields.window, on: book.day(of: task))
            return ("\(lead) \(task.title)", [facts.compactMap(\.self).joined(separator: " · ")])
        }
        if let event = alert.event {
            let facts = [
                "Event", event.window?.end.map { "until \($0.withoutSeconds)" },
                event.line.fields.at.map { "at \($0)" },
            ]
            return (
                "\(lead(event.window, on: event.days.lowerBound)) \(event.title)",
                [facts.compactMap(\.self).joined(separator: " · ")]
            )
        }
        switch alert.kind {
        case .habit: return ("Time for \(alert.subject)", ["Just a little keeps today Non-Zero."])
        case .timer:
            let amount = habitTimers.filter { $0.name == alert.subject }.compactMap(amountReached).max() ?? .zero
            return ("Timer: \(alert.subject) has reached \(amount.asMinutes)", ["It runs on until you stop it."])
        case .region:
            let tasks = Region(rawValue: alert.subject).map(timetable.openTasks(in:)) ?? []
            return ("\(alert.subject.sentence): \(tasks.count.counting("task"))", Notice.listing(tasks.map(\.title)))
        case .review:
            let (done, total) = progress
            let rest = done == total ? "Nothing is left." : "What stays open goes to the Backlog."
            return ("Time to review?", ["\(done) of \(total) done today. \(rest)"])
        default: return summaryWords
        }
    }

    private var summaryWords: (title: String, lines: [String?]) {
        let status = StatusView(self)
        let counts = [
            (status.open, "task"), (events.events(in: today...today).count, "event"), (status.openHabits ?? 0, "habit"),
        ]
        return (
            "Today: " + ([counts[0]] + counts.dropFirst().filter { $0.0 > 0 }).map { $0.counting($1) }.listed("and"),
            [status.next.first.map { "First: \($0.title)" }, status.overdue > 0 ? "\(status.overdue) overdue" : nil]
        )
    }
}
