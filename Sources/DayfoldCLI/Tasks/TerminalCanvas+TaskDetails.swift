import DayfoldKit
import DayfoldModel

/// A row of a table of details. A row whose value is nil or empty is left out.
typealias Detail = (name: String, value: String?)

extension TaskField {
    /// Returns the row that shows this field's value just as a file has it.
    func detail(in fields: TaskFields) -> Detail { (rawValue.sentenceCased, text(in: fields)) }
}

extension TerminalCanvas {
    mutating func drawDetails(of task: PlanTask, in plan: PlanSnapshot) {
        line(.bold(task.title), after: task.status.checkbox.styledText + " ")
        drawDetails(plan.details(of: task), notes: task.notes)
        guard !task.subtasks.isEmpty else { return }
        blankLine()
        line(.bold("Subtasks") + "  \(task.subtaskProgress.done)/\(task.subtaskProgress.total)")
        drawSubtasks(of: task)
    }

    mutating func drawDetails(_ details: [Detail], notes: [String], indent: Int = 4) {
        let rows = details.compactMap { name, value -> [StyledText]? in
            guard let value, !value.isEmpty else { return nil }
            return [.dim(name), .plain(value)]
        }
        table(rows, indent: indent)
        guard !notes.isEmpty else { return }
        blankLine()
        line(.bold("Notes"))
        for note in notes { line(.plain(note), after: note.isEmpty ? "" : "  ") }
    }

    mutating func drawSubtasks(of task: PlanTask) {
        let subtasks = task.subtasks
        let numberWidth = String(subtasks.count).count
        for (index, subtask) in subtasks.enumerated() {
            let number = String(index + 1)
            let margin = StyledText.spaces(2 + numberWidth - number.count) + .dim(number)
            let prefix = margin + .spaces(1 + 2 * subtask.depth) + subtask.checkbox.styledText + " "
            line(.styled(subtask.title, subtask.checkbox.isClosed ? .finished : .plain), after: prefix)
            for note in subtask.notes { line(.dim(note), after: .spaces(prefix.width)) }
        }
    }
}

extension PlanSnapshot {
    func details(of task: PlanTask) -> [Detail] {
        let fields = task.fields
        let lock = isLocked(task) ? ", locked until the Must-Do is done" : ""
        let formerDay = task.place == .backlog ? task.plannedDay : nil
        let tags = fields.tags.map { tag in (settings.categories[tag.folded]?.icon.map { $0 + " " } ?? "") + "#" + tag }
        let runningTotal = (timeSpent(on: task) ?? .zero).formattedDuration + ", and running"
        let worded: [Detail] = [
            ("Id", task.id),
            ("Status", task.status.rawValue + lock),
            ("Place", name(of: task.place) + (formerDay.map { ", planned for \(name(of: $0))" } ?? "")),
            TaskField.time.detail(in: fields),
            (
                "Repeats",
                task.occurrence.map { "\($0.routine.timing.recurrence); this is the one of \(name(of: $0.day))" }
            ),
            TaskField.priority.detail(in: fields),
            ("Due", deadline(of: task).map { name(of: $0) + (isOverdue(task) ? " (overdue)" : "") }),
            TaskField.estimate.detail(in: fields),
            ("Spent", task.isTimerRunning ? runningTotal : timeSpent(on: task)?.formattedDuration),
            ("Tags", tags.joined(separator: " ")),
            ("Project", task.project),
            ("Wait", fields.wait.map(waitText)),
            ("After", prerequisiteDescriptions(in: fields).joined(separator: ", ")),
            ("Needed by", tasks.dependents(of: task).map(\.title).joined(separator: ", ")),
        ]
        let plain = TaskField.editable(except: .time, .priority, .due, .estimate, .spent, .tag, .project, .wait, .after)
        let history: [Detail] = [
            ("Carried", task.carryCount > 0 ? task.carryCount.counting("time") : nil),
            ("Added", fields.addedAt.map(name(of:))),
            ("Done", task.status == .done ? fields.doneAt.map(name(of:)) : nil),
            ("Unread", fields.unparsedFields.joined(separator: " ")),
            ("File", "\(task.line.file.path):\(lineNumber(of: task.line))"),
        ]
        return worded + plain.map { $0.detail(in: fields) } + history
    }
}
