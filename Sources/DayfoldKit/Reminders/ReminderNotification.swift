import DayfoldModel
import DayfoldSupport

/// The text of one notification. Its title starts with Dayfold's own words, so no program takes it for an option.
public struct ReminderNotification: Sendable, JSONValue {
    /// If more notifications than this are due at once, they are combined into one.
    fileprivate static let maxSeparate = 5
    private static let maxListItems = 10
    private static let maxScalarsPerLine = 300

    /// The first line of the notification.
    public let title: String
    /// The other lines, which may be none.
    public let body: String
    let alerts: [Alert]

    /// Nil lines are left out of the body.
    init(_ title: String, _ lines: [String?], alerts: [Alert] = []) {
        self.title = Self.sanitized(title)
        body = lines.compactMap { $0.map(Self.sanitized) }.joined(separator: "\n")
        self.alerts = alerts
    }

    private static func sanitized(_ text: String) -> String {
        String(String.UnicodeScalarView(text.unicodeScalars.prefix(maxScalarsPerLine).map { $0.isControl ? " " : $0 }))
    }

    /// Returns the first few items with bullets, and a line that counts the rest.
    static func bulletList(_ items: [String]) -> [String?] {
        let omitted = items.count - maxListItems
        return items.prefix(maxListItems).map { "• " + $0 } + [omitted > 0 ? "and \(omitted) more" : nil]
    }

    /// Identifies what the notification is about, for a snooze. A notification about several things has the topic of
    /// the day's summary.
    public var topic: String {
        Set(alerts.map(\.topic)).count == 1 ? alerts[0].topic : Alert.topic(kind: .summary, subject: "")
    }

    package var json: JSON {
        JSON([
            "title": title, "body": body, "kind": alerts.count == 1 ? alerts[0].kind.rawValue : "group",
            "tasks": alerts.compactMap(\.task?.id), "topic": topic,
        ])
    }
}

extension PlanSnapshot {
    private typealias NotificationText = (title: String, lines: [String?])

    /// Returns a notification for each topic, or a single one if there are many topics.
    func notifications(for alerts: [Alert]) -> [ReminderNotification] {
        let byTopic = Dictionary(grouping: alerts, by: \.topic)
        let separate = alerts.removingDuplicates(by: \.topic).map { first in
            let group = byTopic[first.topic, default: []]
            let (title, lines) = notificationText(for: group.first { $0.kind == .overdue } ?? first)
            return ReminderNotification(title, lines, alerts: group)
        }
        guard separate.count > ReminderNotification.maxSeparate else { return separate }
        return [
            ReminderNotification(
                "\(separate.count) reminders", ReminderNotification.bulletList(separate.map(\.title)), alerts: alerts)
        ]
    }

    private func notificationText(for alert: Alert) -> NotificationText {
        if alert.kind == .countdown, let task = alert.task {
            return ("Time is up: \(task.title)", ["Take a break, or carry on. The timer runs until you stop it."])
        }
        if alert.kind == .block, let block = timetable.pinnedBlock(forAlert: alert.subject) {
            return (
                "\(titlePrefix(for: block.timeRange, on: block.day)) \(block.title)", ["Pinned for \(block.timeRange)"]
            )
        }
        if alert.kind == .risk, let task = alert.task {
            let proof = outlook.shortfalls.first { $0.tasks.contains { $0.id == task.id } }.map {
                text(of: $0, namingTasks: false)
            }
            let fallback = "no way was found to finish it by \(deadline(of: task).map(name(of:)) ?? "then")"
            return ("At risk: \(task.title)", [(proof ?? fallback).sentenceCased + "."])
        }
        if let task = alert.task { return notificationText(for: task, isOverdue: alert.kind == .overdue) }
        if let event = alert.event { return notificationText(for: event) }
        switch alert.kind {
        case .habit: return ("Time for \(alert.subject)", ["Just a little keeps today Non-Zero."])
        case .timer:
            let amount = habitTimers.filter { $0.name == alert.subject }.compactMap(amountReached).max() ?? .zero
            return (
                "Timer: \(alert.subject) has reached \(amount.formattedDuration)", ["It runs on until you stop it."]
            )
        case .region:
            let titles = Region(rawValue: alert.subject).map(timetable.openTasks(in:))?.map(\.title) ?? []
            return (
                "\(alert.subject.sentenceCased): \(titles.count.counting("task"))",
                ReminderNotification.bulletList(titles)
            )
        case .review:
            let done = todaysProgress.done
            let total = todaysProgress.total
            let rest = done == total ? "Nothing is left." : "What stays open goes to the Backlog."
            return ("Time to review?", ["\(done) of \(total) done today. \(rest)"])
        default: return morningSummaryText
        }
    }

    private func notificationText(for task: PlanTask, isOverdue: Bool) -> NotificationText {
        let details = [
            task.place == .backlog ? "In the Backlog" : name(of: task.place),
            task.fields.priority.map { "\($0.rawValue) priority" },
            deadline(of: task).map { "due \(name(of: $0))" }, task.fields.location.map { "at \($0)" },
            "^" + tasks.shortID(of: task.id),
        ]
        let prefix = isOverdue ? "Overdue:" : titlePrefix(for: task.fields.timeRange, on: tasks.day(of: task))
        return ("\(prefix) \(task.title)", [details.compactMap(\.self).joined(separator: " · ")])
    }

    private func notificationText(for event: Event) -> NotificationText {
        let details = [
            "Event", event.timeRange?.end.map { "until \($0.formattedWithoutSeconds)" },
            event.line.fields.location.map { "at \($0)" },
        ]
        let prefix = titlePrefix(for: event.timeRange, on: event.days.lowerBound)
        return ("\(prefix) \(event.title)", [details.compactMap(\.self).joined(separator: " · ")])
    }

    private func titlePrefix(for timeRange: TimeRange?, on day: Day?) -> String {
        guard let start = timeRange?.start.formattedWithoutSeconds, let day else { return "Reminder:" }
        return day == today ? start : "\(day.formatted("%a")) \(start)"
    }

    private var morningSummaryText: NotificationText {
        let status = statusSummary
        let eventCount = events.events(in: today...today).count
        var counts = [status.progress.remaining.counting("task")]
        if eventCount > 0 { counts.append(eventCount.counting("event")) }
        if let habitCount = status.openHabitCount, habitCount > 0 { counts.append(habitCount.counting("habit")) }
        return (
            "Today: " + counts.joinedAsList(conjunction: "and"),
            [
                status.nextTasks.first.map { "First: \($0.title)" },
                status.overdueCount > 0 ? "\(status.overdueCount) overdue" : nil,
            ]
        )
    }
}
