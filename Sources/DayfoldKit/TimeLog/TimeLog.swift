import DayfoldModel
import DayfoldStore
import DayfoldSystem
import Synchronization

/// Joins the lines of the time log with the tasks of one snapshot.
final class TimeLog: Sendable {
    private let index: TimeLogIndex
    let tasks: TaskCollection
    /// Caches the lines that name a task by its title, by the folded title and then by the task's id.
    private let linesByTitle = Mutex<[String: [String?: [TimeLogLine]]]>([:])

    init(_ index: TimeLogIndex, tasks: TaskCollection) {
        self.index = index
        self.tasks = tasks
    }

    /// Returns the time that was logged on some days, in the order of days and lines.
    func entries(in days: ClosedRange<Day>) -> [LoggedTime] {
        let lines = index.lines(in: days)
        let matcher = TimeEntryMatcher(for: lines, among: tasks)
        return lines.parallelMap { LoggedTime($0, task: matcher.task(of: $0), in: self) }
    }

    /// Returns the lines that belong to a task, in the order of days and lines.
    func lines(of task: PlanTask) -> [TimeLogLine] {
        guard !index.isEmpty else { return [] }
        return (linesWithID(of: task) + linesWithTitle(of: task)).sorted { ($0.day, $0.number) < ($1.day, $1.number) }
    }

    private func linesWithID(of task: PlanTask) -> [TimeLogLine] {
        let lengths = min(TaskID.minPrefixLength, task.id.count)...task.id.count
        let lines = lengths.map { String(task.id.prefix($0)) }.flatMap { prefix in
            index.lines(naming: prefix).filter { $0.entry.taskID?.folded == prefix.folded }
        }
        guard !lines.isEmpty else { return [] }
        let matcher = TimeEntryMatcher(for: lines, among: tasks)
        return lines.filter { $0.entry.taskID == task.id || matcher.task(of: $0)?.id == task.id }
    }

    private func linesWithTitle(of task: PlanTask) -> [TimeLogLine] {
        let title = task.title.folded
        if task.occurrence != nil {
            // An occurrence matches only on its own days, so the lines of all its routine's other days are not parsed.
            let days = Set(([task.line] + task.relatedLines.map(\.line)).map(\.day) + [task.plannedDay])
            let lines = days.compactMap(\.self).flatMap { index.lines(in: $0...$0) }
            return linesByTaskID(among: lines, titled: title)[task.id] ?? []
        }
        if let cached = linesByTitle.withLock({ $0[title] }) { return cached[task.id] ?? [] }
        let byTaskID = linesByTaskID(among: index.lines(naming: task.title), titled: title)
        linesByTitle.withLock { $0[title] = byTaskID }
        return byTaskID[task.id] ?? []
    }

    private func linesByTaskID(among candidates: [TimeLogLine], titled title: String) -> [String?: [TimeLogLine]] {
        let lines = candidates.filter { $0.entry.taskID == nil && $0.entry.title.folded == title }
        guard !lines.isEmpty else { return [:] }
        let matcher = TimeEntryMatcher(for: lines, among: tasks)
        return Dictionary(grouping: lines) { matcher.task(of: $0)?.id }
    }
}
