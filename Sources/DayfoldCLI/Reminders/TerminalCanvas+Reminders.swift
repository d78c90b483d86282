import DayfoldKit
import DayfoldModel

extension TerminalCanvas {
    /// A snooze of more reminders than this counts them instead of naming them.
    private static let maxSnoozedTitles = 3

    mutating func draw(_ notification: ReminderNotification) {
        line(.bold(notification.title))
        for text in notification.body.split(separator: "\n") { line(.dim(String(text)), after: "  ") }
    }

    mutating func drawNoReminders(hold: ReminderDelivery.Hold?, in plan: PlanSnapshot) {
        switch hold {
        case .switchedOff: line(.dim("Reminders are off. To turn them on: dayfold config reminders on"))
        case .quietHours:
            let end = plan.settings.reminders.quietHours?.end?.description ?? ""
            line(.dim("These are quiet hours. What is due waits until \(end)."))
        case nil: line(.dim("No reminder is due."))
        }
    }

    mutating func draw(unitFiles: [BackgroundService.UnitFile]) {
        for file in unitFiles {
            blankLine()
            unwrappedLine(.bold("# " + file.path))
            for text in file.lines { unwrappedLine(.plain(text)) }
        }
    }

    mutating func draw(_ snooze: Snooze, in plan: PlanSnapshot, isDryRun: Bool) {
        let titles = snooze.titles.map(\.quoted)
        let isTooMany = titles.count > Self.maxSnoozedTitles
        let subject = isTooMany ? titles.count.counting("reminder") : titles.joinedAsList(conjunction: "and")
        line("\(isDryRun ? "Would snooze" : "Snoozed") \(subject) until \(plan.timeText(for: snooze.until)).")
    }

    mutating func draw(_ reminder: PlaceReminder, at place: String, in plan: PlanSnapshot) {
        line(reminder.tasks.isEmpty ? .dim("Nothing to do at \(place).") : .bold("At \(place)"))
        let rows = TaskRows(reminder.tasks, in: plan)
        for task in reminder.tasks { rows.draw(task, on: &self, mark: task.mark) }
    }
}
