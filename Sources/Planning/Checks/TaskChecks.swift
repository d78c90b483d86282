import PlanModel
import PlanText

extension Plan {
    /// What is wrong with tasks, and shows only in the plan as a whole.
    var taskProblems: [Problem] {
        var problems: [Problem] = []
        func report(
            _ reason: Refusal, at line: TaskLine, _ field: Field? = nil, _ severity: Problem.Severity = .warning,
            isFixable: Bool = false
        ) {
            if let page = page(at: line.file.path) {
                problems.append(page.problem(severity, reason, at: line, field: field, isFixable: isFixable))
            } else {
                problems.append(Problem(file: line.file.path, line: line.index + 1, severity: severity, reason: reason))
            }
        }
        var taken: [Place: Int] = [:]
        let (tasks, looping) = (settings.backlogLimit == nil ? book.awake : book.live, book.tasksInLoops)
        // In a bucket that is too full, a task that was carried over is the one too many.
        for task in tasks.filter({ !$0.isCarriedOver }) + tasks.filter(\.isCarriedOver) {
            if task.repeatsAnID, let first = task.line.fields.id.flatMap({ book[$0] })?.line {
                let reason = Refusal(
                    "this id is also that of a task at \(first.file.path):\(first.index + 1)",
                    help: "give one a new id, or delete the copy")
                report(reason, at: task.line, .id, isFixable: isMendable(task))
            }
            for (line, kinship) in task.kin where kinship == .superseded {
                let reason = Refusal(
                    "this task has moved to \(task.line.file.path):\(task.line.index + 1), and this line is folded into it",
                    help: "write that down, and clear this line")
                report(reason, at: line, isFixable: isMendable(task))
            }
            guard book.isPending(task) else { continue }
            if task.title.utf8.count > Names.longestTitle, (try? Names.title(task.title)) == nil {
                report(
                    Refusal(
                        "this title is longer than \(Names.longestTitle) characters",
                        help: "move some of it to an indented note"), at: task.line)
            }
            if let original = task.copiedFrom, original.fields.due != nil, task.fields.due == nil {
                let reason = Refusal(
                    "this line was copied forward to \(task.line.file.path) without its deadline",
                    help: "put the deadline on the copy, or mark this line [>]")
                report(reason, at: original, .due)
            }
            if let due = task.fields.due, !knowsZone(of: due) {
                report(.unknownZone(due.description), at: task.line, .due, .error)
            }
            if let after = task.fields.after, book.predecessor(of: task) == nil {
                report(
                    Refusal(
                        "no one task has the id \(after), so this one does not wait",
                        help: "remove the field, or correct the id"), at: task.line, .after)
            } else if looping.contains(task.id) {
                report(
                    Refusal("this task waits, in the end, for itself", help: "remove one after: of the loop"),
                    at: task.line, .after)
            }
            guard let place = book.roomTaken(by: task), let limit = book.limit(of: place) else { continue }
            taken[place, default: 0] += 1
            if taken[place] == limit + 1 {
                let message =
                    "\(book.fullMessage(for: place)): \(place.slot?.bucket?.name ?? "it") has too many open tasks"
                report(Refusal(message, help: "move this one elsewhere, or finish one"), at: task.line)
            }
        }
        return problems
    }

    /// Whether it has a repeated id or a superseded line, and all its files can be written.
    func isMendable(_ task: PlanTask) -> Bool {
        (task.repeatsAnID || task.kin.contains { $0.kinship == .superseded })
            && ([task.line] + task.kin.map(\.line)).allSatisfy { page(at: $0.file.path)?.isWritable == true }
    }
}
