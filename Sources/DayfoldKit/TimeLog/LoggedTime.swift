import DayfoldFormat
import DayfoldModel
import DayfoldSupport

/// A line of the time log, with the task that it belongs to.
public struct LoggedTime: Sendable {
    let line: TimeLogLine
    /// The labels of `task`, which cost much less to find than the task.
    let taskLabels: TaskLabels?
    private let log: TimeLog
    /// The minutes that were spent. In a timesheet, they are rounded as it was asked.
    public internal(set) var minutes: Amount

    init(_ line: TimeLogLine, task: TaskLabels?, in log: TimeLog) {
        self.line = line
        self.log = log
        taskLabels = task
        minutes = line.entry.minutes
    }

    /// The task that the line names by its id or its title. Not every line has one.
    public var task: PlanTask? { taskLabels.flatMap { log.tasks[$0.id] } }

    /// The id of the routine that `task` is an occurrence of.
    var routineID: String? { taskLabels.flatMap { log.tasks.routineID(ofTaskWithID: $0.id) } }

    /// The day on which the time was spent.
    public var day: Day { line.day }
    /// The line's position in its day's log, counted from 1.
    public var number: Int { line.number }
    /// The values as the line has them.
    public var entry: TimeEntry { line.entry }
    /// The day and the number, as in `2026-12-25/2`. It changes when an earlier line of that day is removed.
    public var id: String { "\(day)/\(number)" }
    /// A value that changes whenever the line does, for a `Reference`. It is valid only within one process.
    public var revision: String { String(entry.hashValue, radix: 36) }

    /// The line's own title, or else its task's.
    public var title: String { entry.title.isEmpty ? taskLabels?.title ?? "" : entry.title }
    /// The line's own project, or else its task's.
    public var project: String? { entry.project ?? taskLabels?.project }

    /// The task's tags, and then the line's own.
    public var tags: [String] {
        let inherited = taskLabels?.tags ?? []
        return entry.tags.isEmpty ? inherited : (inherited + entry.tags).removingDuplicates(by: \.folded)
    }

    /// The line's title and fields, in the form that `TimeEntryChanges.subject` takes.
    package var subjectText: String {
        var details = TimeEntry(title: title)
        details.tags = entry.tags
        details.project = entry.project
        details.taskID = entry.taskID == nil ? nil : taskLabels?.id
        return TimeEntrySyntax.detailsText(of: details, escaping: .none).oneLine
    }

    /// The start and the end, such as `09:00-10:30`. It is empty for a line that has only a length.
    package var timeText: String {
        guard let start = entry.timeRange?.start, let end = entry.end else { return "" }
        return TimeRange(start: start, end: end).description
    }
}

extension LoggedTime: JSONValue {
    package var json: JSON {
        JSON([
            "date": day, "start": entry.timeRange?.start, "end": entry.end, "minutes": minutes, "task": taskLabels?.id,
            "title": title, "project": project, "tags": tags, "id": id,
        ])
    }
}
