import DayfoldFormat
import DayfoldModel

extension EditorWorkspace {
    /// Describes the task, time entry, habit, countdown or routine on a line, in lines of plain text.
    package func hoverLines(at line: Int, in path: String) -> [String] {
        if let task = task(around: line, in: path) { return describe(task) }
        guard let markdown = plan.markdownFile(at: path) else { return describeYAMLItem(at: line, in: path) }
        if let position = markdown.timeEntries.firstIndex(where: { $0.index == line }), let day = markdown.file.day {
            return describe(markdown.timeEntries[position].entry, on: day)
        }
        if let entry = markdown.timeBlocks.first(where: { $0.index == line })?.entry, let day = markdown.file.day {
            let task = plan.pinnedBlocks(in: day...day).first { $0.entry == entry }?.task
            return ["\(entry.minutes.formattedDuration), pinned"] + (task.map(describe) ?? ["It belongs to no task"])
        }
        guard let name = markdown.habitEntries.first(where: { $0.index == line })?.entry.habitName,
            let habit = plan.habitDefinition(named: name)?.habit
        else { return [] }
        return describe(habit, on: markdown.file.day ?? plan.today)
    }

    private func describeYAMLItem(at line: Int, in path: String) -> [String] {
        let item = outline(of: path).firstIndex { ($0.range.lowerBound.line...$0.range.upperBound.line).contains(line) }
        switch path {
        case plan.habitsFile.document.path:
            guard let habit = plan.habitsFile.entries.first(where: { $0.item == item })?.habit else { return [] }
            return describe(habit, on: plan.today)
        case plan.countdownsFile.document.path:
            guard let countdown = plan.countdownsFile.entries.first(where: { $0.item == item })?.countdown else {
                return []
            }
            let row = CountdownRow(countdown, on: plan.now.date)
            return [countdown.title, "\(row.date.longDescription): \(Self.describe(daysLeft: row.daysRemaining))"]
        case plan.routinesFile.document.path:
            guard let routine = plan.routinesFile.entries.first(where: { $0.item == item })?.routine else { return [] }
            return [routine.title, "Repeats \(routine.timing.recurrence)"]
        default: return []
        }
    }

    private func describe(_ task: PlanTask) -> [String] {
        let due = plan.deadline(of: task).map { due in
            let daysLeft = Self.describe(daysLeft: plan.now.date.distance(to: due.date))
            return "Due \(due.date.longDescription)" + (task.isOpen ? ": " + daysLeft : "")
        }
        let lines: [String?] = [
            "\(task.title) ^\(plan.shortID(of: task))",
            "In \(plan.name(of: task.place)), \(task.status.rawValue)", due,
            task.carryCount > 0 ? "Carried over \(task.carryCount.counting("time"))" : nil,
            task.subtaskProgress.total > 0
                ? "\(task.subtaskProgress.done) of \(task.subtaskProgress.total.counting("subtask")) done" : nil,
            plan.timeSpent(on: task).map { "\($0.formattedDuration) spent" },
            task.occurrence.map { "Repeats \($0.routine.timing.recurrence)" },
        ]
        return lines.compactMap(\.self) + plan.openPrerequisites(of: task).map { "Waits for \($0.title.quoted)" }
    }

    private func describe(_ entry: TimeEntry, on day: Day) -> [String] {
        let timesheet = plan.timesheet(for: day...day)
        let total =
            "\(entry.minutes.formattedDuration), of \(timesheet.total.formattedDuration) \(plan.phrase(on: day))"
        guard let task = timesheet.entries.first(where: { $0.entry == entry })?.task else {
            return [
                total, entry.taskID.map { "No task has the id \($0)" } ?? "It belongs to no task",
            ]
        }
        return [total] + describe(task)
    }

    private func describe(_ habit: Habit, on day: Day) -> [String] {
        let view = HabitStatus(plan.trackedHabit(habit), on: day, in: plan)
        var amount = habit.type == .yesNo ? "" : habit.formatWithUnit(view.log.total)
        if view.terms.per != nil || habit.type == .measurement { amount = view.progressText }
        if !amount.isEmpty { amount += ", " }
        return [
            habit.name, "\(amount)\(view.isDone ? "done" : "not done") \(plan.phrase(on: day))",
            "Streak: \(view.streak.counting(view.streakUnit))", "Strength: \(view.strength.percentText)",
        ] + [view.hint, view.freezeOfferText(in: plan)].compactMap(\.self)
    }

    private static func describe(daysLeft days: Int) -> String {
        guard days != 0 else { return "today" }
        return abs(days).counting("day") + (days > 0 ? " left" : " ago")
    }
}
