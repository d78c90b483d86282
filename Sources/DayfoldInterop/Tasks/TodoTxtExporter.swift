import DayfoldModel

/// Exports tasks as todo.txt, without their notes and subtasks.
struct TodoTxtExporter: Exporter {
    private static let priorityLetters: [Priority?: String] = [.high: "A", .medium: "B", .low: "C"]

    let name = "todo.txt"
    let aliases = ["todo"]
    let summary = "todo.txt"
    let fileExtension = "txt"
    let mediaType = "text/plain"

    func baseName(for plan: any ExportSource) -> String { "todo" }

    func export(_ plan: any ExportSource) -> ExportedFile {
        let tasks = plan.tasks
        var lines = tasks.map { line(for: $0) }
        var remarks: [String] = []
        for series in plan.taskSeries {
            guard let day = plan.nextDay(of: series) else { continue }
            let routine = series.routine
            if let rule = format(routine.timing.recurrence, startingOn: day) {
                lines.append(line(for: routine, rule: rule, from: day, until: plan.lastDay(of: series)))
                remarks += routine.remarks(asRowOf: "todo.txt", startingOn: day)
            } else {
                var occurrence = ExchangeItem(routine, on: day, dayStarts: plan.context.settings.dayStarts)
                occurrence.fields.id = routine.id + day.formatted("-%Y%m%d")
                lines.append(line(for: occurrence))
                remarks.append("todo.txt has no rule for \(routine.title.quoted), so it is there once")
            }
        }
        if case let count = tasks.count(where: { !$0.body.isEmpty }), count > 0 {
            remarks.append("todo.txt has no place for the notes and subtasks of \(count.counting("task"))")
        }
        return ExportedFile(content: .text(lines.map { $0 + "\n" }.joined()), remarks: remarks)
    }

    /// Returns the value for `rec:`, or nil if no value gives the same days.
    private func format(_ rule: Recurrence, startingOn day: Day) -> String? {
        if rule.weekdays == Weekday.workdays, rule.interval == 1 { return "+1b" }
        guard rule.weekdays.count <= 1, rule.monthDays.isEmpty || rule.monthDays == [.date(day.components.day)] else {
            return nil
        }
        return "\(rule.isAfterDone ? "" : "+")\(rule.interval)\(rule.unit.rawValue.prefix(1))"
    }

    private func line(for routine: Routine, rule: String, from day: Day, until: Day?) -> String {
        var task = routine.exchangeItem
        task.fields.id = routine.id
        task.fields.due = routine.prototype.deadline?.resolved(for: day, dayStarts: .midnight) ?? PlanDateTime(day)
        if task.fields.due?.date != day { task.fields.wait = .until(day) }
        task.fields.until = until
        return line(for: task, rule: rule)
    }

    private func line(for task: ExchangeItem, rule: String? = nil) -> String {
        let fields = task.fields
        let completed = fields.doneAt?.date ?? task.day
        let letter = Self.priorityLetters[fields.priority]
        var marks = fields.checkbox.isClosed ? ["x", completed?.description] : [letter.map { "(\($0))" }]
        // A single date after the `x` would be parsed as the day of completion.
        let leadsWithAdded = !fields.checkbox.isClosed || completed != nil
        if leadsWithAdded { marks.append(fields.addedAt?.date.description) }
        // The id marks the end of the title. It also marks the start, if the first word would be parsed as a mark.
        let id = fields.id.map { TodoTxtSyntax.idPrefix + $0 }
        let title = [isMark(fields.title.words.first ?? "") ? id : nil, fields.title, id]
        let names = [fields.project.map { "+" + hyphenated($0) }] + fields.tags.map { "@" + $0 }
        let pairs = pairs(for: task, rule: rule, includesAdded: !leadsWithAdded)
        return ((marks + title + names).compactMap(\.self) + pairs).joined(separator: " ").printable
    }

    private func pairs(for task: ExchangeItem, rule: String?, includesAdded: Bool) -> [String] {
        let fields = task.fields
        var pairs: [(key: String, value: String?)] = [
            ("due", fields.due?.date.description),
            ("deadline", fields.due?.time == nil ? nil : fields.due?.description),
            fields.wait == .someday ? ("h", "1") : ("t", fields.wait?.description),
            ("rec", rule),
            ("until", rule == nil ? nil : fields.until?.description),
            ("pri", fields.checkbox.isClosed ? Self.priorityLetters[fields.priority] : nil),
            ("created", includesAdded ? fields.addedAt?.date.description : nil),
            ("status", [.started, .dropped].contains(fields.checkbox) ? ItemField.status.text(of: task) : nil),
            ("at", fields.location.map(hyphenated)),
        ]
        pairs += TodoTxtSyntax.extraFields.map { ($0.name, $0.text(of: task).map(hyphenated)) }
        return pairs.compactMap { key, value in value.map { "\(key):\($0)" } }
    }

    private func isMark(_ word: String) -> Bool {
        word == "x" || TodoTxtSyntax.parsePriority(word) != nil || TodoTxtSyntax.parseDate(word) != nil
    }

    private func hyphenated(_ text: String) -> String { text.words.joined(separator: "-") }
}
