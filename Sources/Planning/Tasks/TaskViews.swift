import PlanModel
import PlanText

package struct BacklogView: Sendable, JSONValue {
    package let counts: [BacklogGroup: Int]
    /// How many tasks `wait:` and `after:` keep out of it.
    package let waiting: Int
    private let plan: Plan
    private let rows: Lazy<[(group: BacklogGroup, task: PlanTask)]>

    package init(_ plan: Plan, withWaiting: Bool = false) {
        self.plan = plan
        counts = plan.book.backlogCounts(withWaiting: withWaiting)
        waiting = withWaiting ? 0 : plan.book.awake.count { $0.place == .backlog && $0.isOpen && plan.book.isHeld($0) }
        rows = Lazy { [book = plan.book] in book.backlog(withWaiting: withWaiting) }
    }

    package var count: Int { counts.values.reduce(0, +) }

    /// Only those that have tasks.
    package var groups: [(group: BacklogGroup, tasks: [PlanTask])] {
        BacklogGroup.allCases.map { group in (group, rows.value.filter { $0.group == group }.map(\.task)) }.filter {
            !$0.1.isEmpty
        }
    }

    /// `2 due tomorrow`: in the Backlog, nothing else on today's screen would show them.
    package var dueWords: String? {
        let count = plan.book.awake.count { task in
            plan.book.roomTaken(by: task) == .backlog
                && plan.deadline(of: task)?.day(startingAt: plan.settings.dayStarts) == plan.today + 1
        }
        return count == 0 ? nil : "\(count) due tomorrow"
    }

    package var json: JSON {
        groups.flatMap { group, tasks in tasks.map { plan.json(of: $0).adding(["group": group.rawValue]) } }.json
    }
}

extension Plan {
    package func isOverdue(_ task: PlanTask) -> Bool { timetable.isOverdue(task) }

    package func json(of task: PlanTask) -> JSON {
        let fields = task.fields
        let subtasks = task.settled.subtasks.map { subtask in
            JSON([
                "title": subtask.title, "done": subtask.box == .done, "depth": subtask.depth,
                "notes": Self.text(of: subtask.notes),
            ])
        }

        return JSON([
            "id": task.id, "title": task.title, "status": task.status.rawValue, "day": book.day(of: task),
            "region": task.place.slot?.region.rawValue ?? "backlog", "bucket": task.place.slot?.bucket?.rawValue,
            "priority": fields.priority?.rawValue, "start": fields.window?.start, "end": fields.window?.end,
            "due": deadline(of: task), "estimate": fields.estimate?.rounded, "tags": fields.tags,
            "notes": Self.text(of: task.settled.notes), "subtasks": subtasks, "carried": task.carried,
            "repeat": task.occurrence?.routine.terms.recurrence.description,
            "file": task.line.file.path, "line": lineNumber(of: task.line), "project": task.project,
            "spent": spent(on: task)?.rounded,
            "wait": fields.wait?.description, "after": fields.after, "remind": fields.remind?.description,
            "at": fields.at,
            "carry": fields.carry?.rawValue, "added": fields.added,
            "completed": task.status == .done ? fields.done : nil,
            "overdue": isOverdue(task), "waiting": book.isHeld(task), "running": task.isRunning,
            "routine": task.occurrence?.routine.id,
        ])
    }

    /// From 1, in the file as it is on disk. While that is shown merged, a line that only a copy has keeps its place in the merge.
    package func lineNumber(of line: TaskLine) -> Int {
        guard let written = conflictsByFile[line.file.path]?.written as? Page, let merged = page(at: line.file.path)
        else { return line.index + 1 }
        func namesakes(in page: Page) -> [TaskLine] {
            (page.tasks + page.events).filter {
                line.fields.id == nil ? $0.fields.title == line.fields.title : $0.fields.id == line.fields.id
            }
        }
        let (own, rank) = (namesakes(in: written), namesakes(in: merged).firstIndex { $0.index == line.index })
        return (rank.flatMap { own.dropFirst($0).first } ?? line).index + 1
    }

    static func text(of notes: [String]) -> String? { notes.isEmpty ? nil : notes.joined(separator: "\n") }
}
