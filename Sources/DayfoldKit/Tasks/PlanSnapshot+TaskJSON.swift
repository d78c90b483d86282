import DayfoldFormat
import DayfoldModel
import DayfoldSupport

extension PlanSnapshot {
    /// The fields whose JSON is simply their value under their name.
    private static let plainFields = TaskField.editable(
        except: .time, .priority, .estimate, .spent, .tag, .project, .due)

    package func json(of task: PlanTask) -> JSON {
        let fields = task.fields
        let subtasks = task.subtasks.map { subtask in
            JSON([
                "title": subtask.title, "done": subtask.checkbox == .done, "depth": subtask.depth,
                "notes": Self.text(of: subtask.notes),
            ])
        }
        return JSON([
            "id": task.id, "title": task.title, "status": task.status.rawValue, "day": tasks.day(of: task),
            "region": task.place.slot?.region.rawValue ?? "backlog", "bucket": task.place.slot?.bucket?.rawValue,
            "priority": fields.priority?.rawValue, "start": fields.timeRange?.start, "end": fields.timeRange?.end,
            "due": deadline(of: task), "estimate": fields.estimate?.rounded, "tags": fields.tags,
            "notes": Self.text(of: task.notes), "subtasks": subtasks, "carried": task.carryCount,
            "repeat": task.occurrence?.routine.timing.recurrence.description, "file": task.line.file.path,
            "line": lineNumber(of: task.line), "project": task.project, "spent": timeSpent(on: task)?.rounded,
        ]).adding(members: Self.plainFields.map { ($0.rawValue, $0.json(in: fields)) }).adding([
            "added": fields.addedAt, "completed": task.status == .done ? fields.doneAt : nil,
            "overdue": isOverdue(task), "waiting": tasks.isHeld(task), "running": task.isTimerRunning,
            "routine": task.occurrence?.routine.id, "paused": task.isTimerPaused,
            "prerequisites": fields.prerequisiteIDs,
        ])
    }

    /// Returns a line's number in the file on disk, counted from 1.
    /// If only a conflict copy has the line, this is its number in the merged text.
    public func lineNumber(of line: TaskLine) -> Int {
        guard let onDisk = conflictsByFile[line.file.path]?.onDisk as? MarkdownFile,
            let merged = markdownFile(at: line.file.path)
        else { return line.index + 1 }
        func similarLines(in file: MarkdownFile) -> [TaskLine] {
            (file.tasks + file.events).filter {
                line.fields.id == nil ? $0.fields.title == line.fields.title : $0.fields.id == line.fields.id
            }
        }
        let rank = similarLines(in: merged).firstIndex { $0.index == line.index }
        let lineOnDisk = rank.flatMap { similarLines(in: onDisk).dropFirst($0).first }
        return (lineOnDisk ?? line).index + 1
    }

    static func text(of notes: [String]) -> String? { notes.isEmpty ? nil : notes.joined(separator: "\n") }
}

extension TaskField {
    /// A duration is a number of minutes, `after` is the first prerequisite, and any other value is text.
    fileprivate func json(in fields: TaskFields) -> JSON {
        if case .duration(let property) = storage { return fields[property]?.rounded.json ?? .null }
        return (self == .after ? fields.predecessorID : text(in: fields))?.json ?? .null
    }
}
