import PlanModel

package enum ReviewFormat: String, Keyword, Sendable {
    case markdown, csv

    package static let noun = "format of a review"
    package static let synonyms: [String: ReviewFormat] = ["md": .markdown]
}

extension Review: JSONValue {
    package var json: JSON {
        let days = days.map {
            $0.tasks.json.adding([
                "date": $0.day, "day_score": $0.score?.percent, "non_zero": $0.score?.isNonZero ?? false,
            ])
        }
        let mustDos = mustDos.map { $0.task.brief.adding(["date": $0.day, "outcome": $0.fate.rawValue]) }
        let done = finished.map {
            $0.task.brief.adding(["date": $0.day, "time": $0.time, "region": $0.region?.rawValue])
        }
        let habits = habits.map {
            JSON(["name": $0.habit.name, "done_days": $0.doneDays, "total": $0.total, "trend": $0.trend])
        }
        return JSON([
            "period": span.unit?.rawValue, "from": span.days.lowerBound, "to": span.days.upperBound, "tasks": tasks,
            "non_zero_days": nonZero, "days": days, "must_dos": mustDosKept.json.adding(["tasks": mustDos]),
            "done": done, "by_region": JSON.object(byRegion.map { ($0.region?.rawValue ?? "unknown", $0.done.json) }),
            "categories": categories.map { JSON(["name": $0.name, "done": $0.done, "minutes": $0.minutes]) },
            "spent": JSON(["tasks": taskMinutes, "habits": habitMinutes]),
            "carried": carried.map { $0.brief.adding(["carried": $0.carried]) }, "habits": habits,
            "achievements": achievements.map { JSON(["name": $0.achievement.name, "date": $0.day]) },
        ])
    }

    /// Without a final newline.
    package func text(as format: ReviewFormat) -> String { format == .csv ? csv : markdown }

    /// It has tables and no boxes, so that nothing in it can be read as a task.
    private var markdown: String {
        func row(_ cells: [String]) -> String { "| " + cells.map(\.markdownEscaped).joined(separator: " | ") + " |" }
        let blocks = sections.flatMap { section in
            let table = ([section.columns, section.columns.map { _ in "---" }] + section.rows).map(row)
            return ["## " + section.title] + section.summary + [
                section.rows.isEmpty ? "" : table.joined(separator: "\n")
            ]
        }
        return (["# " + title] + (blocks.isEmpty ? [Self.nothing] : blocks)).filter { !$0.isEmpty }.joined(
            separator: "\n\n")
    }

    /// One table, whose first column says what a row is.
    private var csv: String {
        var lines = ["section,date,time,name,outcome,done,total,rate,previous_rate,amount,minutes"]
        func add(
            _ section: String, date: Day? = nil, time: ClockTime? = nil, name: String? = nil, outcome: String? = nil,
            done: Int? = nil, rate: Rate? = nil, previous: Rate? = nil, amount: Amount? = nil, minutes: Amount? = nil
        ) {
            func fraction(_ rate: Rate?) -> Amount? {
                rate?.fraction.map { Amount(thousandths: Int(($0 * 1000).rounded())) }
            }
            let cells: [(any CustomStringConvertible)?] = [
                section, date, time?.withoutSeconds, name?.csvCell, outcome, done ?? rate?.done, rate?.total,
                fraction(rate), fraction(previous), amount, minutes,
            ]
            lines.append(cells.map { $0?.description ?? "" }.joined(separator: ","))
        }
        add("tasks", rate: tasks.rate, previous: tasks.previous, minutes: taskMinutes)
        add("non_zero_days", rate: nonZero.rate, previous: nonZero.previous)
        for line in days { add("day_tasks", date: line.day, rate: line.tasks) }
        for line in days {
            guard let score = line.score else { continue }
            let rate = Rate(done: score.done, total: score.expected)
            add("day_score", date: line.day, outcome: score.isNonZero ? "non-zero" : nil, rate: rate)
        }
        for item in mustDos { add("must_do", date: item.day, name: item.task.title, outcome: item.fate.rawValue) }
        for item in finished { add("done", date: item.day, time: item.time, name: item.task.title) }
        for (region, done) in byRegion { add("region", name: region?.rawValue, done: done) }
        for line in categories { add("category", name: line.name, done: line.done, minutes: line.minutes) }
        for (task, minutes) in timed { add("spent", name: task.title, minutes: minutes) }
        for task in carried { add("carried", name: task.title, amount: Amount(task.carried)) }
        for line in habits {
            let isTime = line.habit.type == .time
            add(
                "habit", name: line.habit.name, rate: line.trend.rate, previous: line.trend.previous,
                amount: isTime ? nil : line.total, minutes: isTime ? line.total : nil)
        }
        for (day, achievement) in achievements { add("achievement", date: day, name: achievement.name) }
        return lines.joined(separator: "\n")
    }
}

extension PlanTask {
    fileprivate var brief: JSON { JSON(["id": id, "title": title]) }
}
