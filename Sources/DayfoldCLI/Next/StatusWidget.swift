import DayfoldKit
import DayfoldModel
import DayfoldSupport

/// Formats today's status for prompts and status bars.
struct StatusWidget {
    enum Size: String, Keyword {
        case small, medium, large

        static let noun = "size"
    }

    private static let titleWidth = 40

    let summary: StatusSummary
    private let plan: PlanSnapshot

    init(_ plan: PlanSnapshot) {
        self.plan = plan
        summary = plan.statusSummary
    }

    func lines(_ size: Size) -> [StyledText] {
        switch size {
        case .small: [counts(withTitles: false)]
        case .medium: [counts(withTitles: true)] + summary.nextTasks.map(line(for:))
        case .large: dayLines
        }
    }

    /// Returns one line without colours. The large size does not fit on a line, so it gives the same as medium.
    func singleLine(_ size: Size) -> String {
        lines(size == .small ? .small : .medium).joined(by: " | ").rendered(colors: .none)
    }

    /// Returns the JSON of a Waybar module, which must be on one line.
    func waybarLine(_ size: Size) -> String {
        let tooltip = dayLines.map { $0.rendered(colors: .none) }.joined(separator: "\n")
        let json = JSON([
            "text": singleLine(size).markupEscaped, "tooltip": tooltip.markupEscaped, "class": waybarClass,
            "percentage": summary.progress.percent,
        ])
        return json.text.split(separator: "\n").map { line in line.drop { $0 == " " } }.joined()
    }

    private var waybarClass: String {
        if !summary.timers.isEmpty { return "running" }
        if summary.overdueCount > 0 { return "overdue" }
        return summary.progress.remaining > 0 ? "open" : "done"
    }

    private func counts(withTitles: Bool) -> StyledText {
        let progress = summary.progress
        var parts: [StyledText] = [
            progress.total == 0 ? "No tasks" : "\(progress.remaining) open · \(progress.done)/\(progress.total) done"
        ]
        if summary.overdueCount > 0 { parts.append(.styled("\(summary.overdueCount) overdue", .bad)) }
        if let count = summary.openHabitCount, count > 0 { parts.append(.plain(count.counting("habit"))) }
        parts += summary.timers.map {
            [.timer($0), withTitles ? title($0.title) : ""].joined(by: " ")
        }
        return parts.joined(by: " · ")
    }

    private var dayLines: [StyledText] {
        let day = DayOverview(plan, on: plan.today)
        var lines = [.bold(day.date.longDescription), counts(withTitles: true)]
        lines += day.events.map { .styled($0.timeText(on: day.date), .accent) + " " + title($0.title) }
        for region in Region.allCases where !day.rows(in: region).isEmpty {
            lines.append(.bold(region.name))
            lines += day.rows(in: region).map { [$0.checkbox.styledText, line(for: $0.task)].joined(by: " ") }
        }
        if !day.habits.isEmpty { lines += [.bold("Habits")] + day.habits.map(\.brief) }
        return lines
    }

    private func line(for task: PlanTask) -> StyledText {
        let time = StyledText.styled(task.fields.timeRange?.start.formattedWithoutSeconds ?? "", .accent)
        let id = StyledText.dim(task.isOpen ? "^" + plan.shortID(of: task) : "")
        return [time, title(task.title), id].joined(by: " ")
    }

    private func title(_ text: String) -> StyledText { StyledText.plain(text).truncated(to: Self.titleWidth) }
}
