import PlanModel

package struct BacklogView: Sendable, JSONValue {
    /// Only those that have tasks.
    package let groups: [(group: BacklogGroup, tasks: [PlanTask])]
    /// How many tasks `wait:` and `after:` keep out of it.
    package let waiting: Int
    private let plan: Plan

    package init(_ plan: Plan, withWaiting: Bool = false) {
        self.plan = plan
        let rows = plan.book.backlog(withWaiting: withWaiting)
        groups = BacklogGroup.allCases.map { group in (group, rows.filter { $0.group == group }.map(\.task)) }.filter {
            !$0.1.isEmpty
        }
        waiting = plan.book.tasks.count { $0.place == .backlog && $0.isOpen } - rows.count
    }

    package var count: Int { groups.reduce(0) { $0 + $1.tasks.count } }

    package var json: JSON {
        groups.flatMap { group, tasks in tasks.map { plan.json(of: $0).adding(["group": group.rawValue]) } }.json
    }
}

extension Plan {
    /// The open tasks, or all, that have each of these words in their title, or as a tag if it starts with `#`.
    package func list(_ filter: [String] = [], all: Bool = false) -> [PlanTask] {
        let words = filter.flatMap(\.folded.words)
        return book.ordered.filter { task in
            (all || book.isPending(task))
                && words.allSatisfy {
                    task.title.folded.holds($0) || ($0.first == "#" && task.fields.hasTag(String($0.dropFirst())))
                }
        }
    }

    package func isOverdue(_ task: PlanTask) -> Bool {
        guard book.isPending(task), let deadline = deadline(of: task) else { return false }
        return deadline.time == nil ? deadline.date < today : deadline < Moment(now.date, now.time?.wholeMinute)
    }

    package func json(of task: PlanTask) -> JSON {
        let fields = task.fields
        let subtasks = task.settled.subtasks.map { subtask in
            JSON([
                "title": subtask.title, "done": subtask.box == .done, "depth": subtask.depth,
                "notes": Self.text(of: subtask.notes),
            ])
        }
        // A leftover keeps the day that it was planned for, whether or not `rollover` has moved its line.
        let day = task.place.day ?? task.plannedDay.flatMap { $0 < today ? $0 : nil }
        return JSON([
            "id": task.id, "title": task.title, "status": task.status.rawValue, "day": day,
            "region": task.place.slot?.region.rawValue ?? "backlog", "bucket": task.place.slot?.bucket?.rawValue,
            "priority": fields.priority?.rawValue, "start": fields.window?.start, "end": fields.window?.end,
            "due": deadline(of: task), "estimate": fields.estimate?.rounded, "tags": fields.tags,
            "notes": Self.text(of: task.settled.notes), "subtasks": subtasks, "carried": task.carried, "repeat": nil,
            "file": task.line.file.path, "line": task.line.index + 1, "project": task.project,
            "spent": fields.spent?.rounded,
            "wait": fields.wait?.description, "after": fields.after, "remind": fields.remind?.description,
            "at": fields.at,
            "carry": fields.carry?.rawValue, "added": fields.added,
            "completed": task.status == .done ? fields.done : nil,
            "overdue": isOverdue(task), "waiting": book.isHeld(task),
        ])
    }

    private static func text(of notes: [String]) -> String? { notes.isEmpty ? nil : notes.joined(separator: "\n") }
}
