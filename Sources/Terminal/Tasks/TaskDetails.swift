import PlanModel
import Planning

extension Screen {
    mutating func drawSubtasks(of task: PlanTask) {
        let subtasks = task.settled.subtasks
        for (index, subtask) in subtasks.enumerated() {
            let number = String(index + 1)
            let lead =
                .spaces(2 + String(subtasks.count).count - number.count) + .dim(number) + .spaces(1 + 2 * subtask.depth)
                + subtask.box.drawn + " "
            line(.styled(subtask.title, subtask.box.isClosed ? .finished : .plain), after: lead)
            for note in subtask.notes { line(.dim(note), after: .spaces(lead.width)) }
        }
    }

    /// Those that have a value, and then the notes.
    mutating func drawFacts(_ rows: KeyValuePairs<String, String?>, notes: [String]) {
        table(
            rows.compactMap { name, value in value.flatMap { $0.isEmpty ? nil : [.dim(name), .plain($0)] } }, indent: 4)
        guard !notes.isEmpty else { return }
        gap()
        line(.bold("Notes"))
        for note in notes { line(.plain(note), after: note.isEmpty ? "" : "  ") }
    }

    mutating func drawDetails(of task: PlanTask, in plan: Plan) {
        let fields = task.fields
        line(.bold(task.title), after: task.status.box.drawn + " ")
        let place =
            plan.name(of: task.place)
            + (task.place == .backlog ? task.plannedDay.map { ", planned for \(plan.name(of: $0))" } ?? "" : "")
        let tags = fields.tags.map {
            [plan.settings.categories[$0.folded]?.icon, "#" + $0].compactMap(\.self).joined(separator: " ")
        }
        let rows: KeyValuePairs<String, String?> = [
            "Id": task.id,
            "Status": task.status.rawValue
                + (plan.book.lock(on: task) == nil ? "" : ", locked until the Must-Do is done"),
            "Place": place, "Time": fields.window?.description,
            "Repeats": task.occurrence.map {
                "\($0.routine.terms.recurrence); this is the one of \(plan.name(of: $0.day))"
            },
            "Priority": fields.priority?.rawValue,
            "Due": plan.deadline(of: task).map { plan.name(of: $0) + (plan.isOverdue(task) ? " (overdue)" : "") },
            "Estimate": fields.estimate?.asMinutes,
            "Spent": task.isRunning
                ? (plan.spent(on: task) ?? .zero).asMinutes + ", and running" : fields.spent?.asMinutes,
            "Tags": tags.isEmpty ? nil : tags.joined(separator: " "),
            "Project": task.project, "Wait": fields.wait.map(plan.words),
            "After": plan.book.predecessor(of: task).map { "\($0.title) (\($0.status.rawValue))" } ?? fields.after,
            "Remind": fields.remind?.description, "At": fields.at, "Carry": fields.carry?.rawValue,
            "Carried": task.carried > 0 ? task.carried.counting("time") : nil,
            "Added": fields.added.map(plan.name(of:)),
            "Done": task.status == .done ? fields.done.map(plan.name(of:)) : nil,
            "Unread": fields.unread.isEmpty ? nil : fields.unread.joined(separator: " "),
            "File": "\(task.line.file.path):\(plan.lineNumber(of: task.line))",
        ]
        drawFacts(rows, notes: task.settled.notes)
        if !task.settled.subtasks.isEmpty {
            gap()
            line(.bold("Subtasks") + "  \(task.progress.done)/\(task.progress.total)")
            drawSubtasks(of: task)
        }
    }
}
