import DayfoldModel

extension Review {
    /// The review as a document to read, print or save.
    public var report: Report {
        Report(
            title: (period.unit == .week ? "Review of the week, " : "Review of ") + period.name, sections: sections,
            emptyText: "Nothing was planned, done or logged."
        ) { csv }
    }

    /// The sections that are not empty.
    private var sections: [ReportSection] {
        [
            overview, mustDoSection, doneSection, categorySection, timeSection, carriedSection, habitSection,
            comparisonSection, achievementSection,
        ].filter { !$0.summary.isEmpty || !$0.rows.isEmpty }.map(\.withoutEmptyColumns)
    }

    private static let minDaysToCompare = 3

    private var isOneDay: Bool { period.days.count == 1 }

    /// The label is empty in the review of a single day, which removes the column.
    private func label(for day: Day) -> String {
        guard !isOneDay else { return "" }
        return day.formatted(period.unit == .year ? "%e %b" : "%a %e")
    }

    /// Returns text such as `3 of 4 done (75%, ↑ from 50%)`, or nil if nothing was due.
    private func describe(_ trend: Trend, as noun: String) -> String? {
        guard let percent = trend.rate.percent else { return nil }
        let details = ["\(percent)%", trend.displayText].filter { !$0.isEmpty }.joined(separator: ", ")
        return "\(trend.rate.displayText) \(noun) (\(details))"
    }

    private var overview: ReportSection {
        let score = days.first?.score.map { "Day Score \($0.percent)%" + ($0.isNonZero ? ", a Non-Zero day" : "") }
        let leavesOutToday = !isOneDay && days.contains { $0.day == today && $0.tasks.total > 0 }
        let parts = [
            describe(tasks, as: "planned tasks done" + (leavesOutToday ? " before today" : "")),
            isOneDay ? score : describe(nonZeroDays, as: "days Non-Zero"),
        ]
        let rows = days.filter { !isOneDay && ($0.tasks.total > 0 || $0.score != nil) }.map { line in
            let score = line.score.map { "\($0.percent)%" + ($0.isNonZero ? " Non-Zero" : "") }
            return [label(for: line.day), line.tasks.total > 0 ? line.tasks.displayText : "", score ?? ""]
        }
        return ReportSection(
            title: "Overview", summary: parts.compactMap(\.self),
            columns: ["Day", "Tasks", "Day Score"], rows: rows)
    }

    private var mustDoSection: ReportSection {
        ReportSection(
            title: "Must-Dos", summary: mustDos.isEmpty ? [] : ["\(mustDosKept.displayText) kept"],
            columns: ["Day", "Must-Do", "Outcome"],
            rows: mustDos.map {
                [label(for: $0.day), $0.task.title, $0.status == .late ? "done later" : $0.status.rawValue]
            },
            textColumn: 1, tasks: mustDos.map(\.task))
    }

    private var doneSection: ReportSection {
        let parts = doneByRegion.filter { $0.done > 0 }.map { region, done in
            "\(done) " + (region.map { "in the \($0.rawValue)" } ?? "with no time")
        }
        return ReportSection(
            title: "Done",
            summary: finished.isEmpty ? [] : ["\(finished.count.counting("task")): \(parts.joined(separator: ", "))"],
            columns: ["Day", "Time", "Task"],
            rows: finished.map { [label(for: $0.day), $0.time?.formattedWithoutSeconds ?? "", $0.task.title] },
            tasks: finishedTasks)
    }

    private var categorySection: ReportSection {
        let lines = categories
        let rows = lines.map {
            [$0.name ?? "(none)", String($0.done), $0.minutes > .zero ? $0.minutes.formattedDuration : ""]
        }
        return ReportSection(
            title: "By category", columns: ["Category", "Done", "Time"],
            rows: lines.contains { $0.name != nil } ? rows : [], textColumn: 0)
    }

    private var timeSection: ReportSection {
        let parts = [(taskMinutes, "tasks"), (habitMinutes, "habits")].filter { $0.0 > .zero }
        let rows =
            timeSpent.map {
                [$0.title, $0.minutes.formattedDuration, $0.task?.fields.estimate?.formattedDuration ?? ""]
            }
            + habits.filter { $0.minutes > .zero }.map { [$0.habit.name, $0.minutes.formattedDuration, ""] }
        return ReportSection(
            title: "Time spent", summary: parts.map { "\($0.formattedDuration) on \($1)" },
            columns: ["On", "Spent", "Estimate"], rows: rows, textColumn: 0, tasks: timeSpent.map(\.task))
    }

    private var carriedSection: ReportSection {
        ReportSection(
            title: "Keeps being carried", summary: carried.isEmpty ? [] : ["Do it, split it or drop it"],
            columns: ["Task", "Carried"], rows: carried.map { [$0.title, "\($0.carryCount) times"] }, textColumn: 0,
            tasks: carried)
    }

    /// Compares the completion rate on Non-Zero days with that on other days, once there are enough of both.
    private var comparisonSection: ReportSection {
        let kinds: KeyValuePairs = [true: "Non-Zero days", false: "Other days"]
        let rows = kinds.compactMap { isNonZero, name -> [String]? in
            let lines = days.filter { $0.day < today && $0.tasks.total > 0 && $0.score?.isNonZero == isNonZero }
            let rate = CompletionRate(
                done: lines.map(\.tasks.done).reduce(0, +), total: lines.map(\.tasks.total).reduce(0, +))
            guard lines.count >= Self.minDaysToCompare else { return nil }
            return [name, String(lines.count), "\(rate.displayText) (\(rate.percent ?? 0)%)"]
        }
        return ReportSection(
            title: "Habits and tasks", columns: ["On", "Days", "Planned tasks done"], rows: rows.count == 2 ? rows : [])
    }

    private var habitSection: ReportSection {
        let rows = habits.map { line in
            var total = line.habit.type == .yesNo ? "" : line.habit.formatWithUnit(line.total)
            if line.sum == nil { total = line.total == .zero ? "" : "last " + total }
            guard !isOneDay else { return [line.habit.name, "", "", line.doneDays > 0 ? "yes" : "no", total] }
            let rate = line.trend.rate.percent.map { "\($0)%" } ?? ""
            return [line.habit.name, rate, line.trend.displayText, line.doneDays.counting("day"), total]
        }
        return ReportSection(
            title: "Habits", columns: ["Habit", "Rate", "Trend", "Done", "Total"], rows: rows, textColumn: 0)
    }

    private var achievementSection: ReportSection {
        ReportSection(
            title: "Achievements", columns: ["Day", "Earned"],
            rows: achievements.map { [label(for: $0.day), $0.achievement.name] })
    }
}
