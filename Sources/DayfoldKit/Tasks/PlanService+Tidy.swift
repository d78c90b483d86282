import DayfoldFormat
import DayfoldModel
import DayfoldStore
import DayfoldSupport

/// What tidying the Backlog's files did.
public struct TidySummary: Equatable, Sendable {
    /// The number of closed tasks whose lines went to a day's Backlog history, or were cleared because they are there.
    public let filedCount: Int
    /// The number of open lines that lost a timestamp.
    public let shortenedCount: Int
    /// The number of closed tasks that stay, because their lines do not say under which day they belong.
    public let undatedCount: Int
    /// The size of the Backlog's files before the change.
    public let bytesBefore: Int
    /// The size of the Backlog's files after the change.
    public let bytesAfter: Int
}

extension PlanService {
    /// Files the Backlog's closed tasks under the days on which they closed, and shortens its old open lines.
    ///
    /// No id, list or statistic changes. Devices that tidy the same files on the same day write the same bytes.
    @discardableResult
    public func tidy() throws -> ChangeResult<TidySummary> {
        try change { try $0.tidy() }
    }
}

extension PlanTransaction {
    /// A line is shortened once its timestamps are this many days old. Any change to the task makes it long again.
    private static let daysUntilOld = 7

    mutating func tidy() throws -> TidySummary {
        try requireReliableTasks()
        try repairFiledTasks()
        try deleteLinesThatAreFiledAlready()
        let repairedCount = original.closedLineCount - plan.closedLineCount
        let closed = closedTasksToFile
        let filedCount = try closed.count { try file($0) }
        try applyEdits()
        let shortenedCount = try tidiableTasks.count { try moveTimestamps(of: $0) }
        try applyEdits()
        label = "tidy"
        return TidySummary(
            filedCount: filedCount + max(0, repairedCount), shortenedCount: shortenedCount,
            undatedCount: closed.count { plan.tasks.filingDay(of: $0) == nil }, bytesBefore: original.backlogByteCount,
            bytesAfter: plan.backlogByteCount)
    }

    private var tidiableTasks: [PlanTask] {
        plan.tasks.allTasks.filter {
            $0.line.day == nil && !$0.isComputed && !$0.hasDuplicateID && !$0.isOrphan && plan.areFilesWritable(of: $0)
        }
    }

    /// A task under a heading of a project stays, because the project's view shows it there. So does one whose
    /// `project:` disagrees with its file, because a filed line can name only one project.
    private var closedTasksToFile: [PlanTask] {
        let underHeadings = plan.indexedFiles.projects.map { file in
            (file.path, Set(file.parsed.sections.filter { $0.heading != nil }.flatMap(\.tasks).map(\.index)))
        }
        let linesToKeep = Dictionary(underHeadings) { first, _ in first }
        return tidiableTasks.filter { task in
            !task.isOpen && task.line.file.day == nil
                && linesToKeep[task.line.file.path]?.contains(task.line.index) != true
                && (task.fields.project ?? task.project)?.folded == task.project?.folded
        }
    }

    /// A merge can bring back the line of a filed task as it was before it got an id. Its title and `done:` identify it.
    private mutating func deleteLinesThatAreFiledAlready() throws {
        for task in closedTasksToFile where task.line.fields.id == nil && task.fields.doneAt != nil {
            let isFiled = plan.tasks.tasks(titled: task.title).contains { other in
                var fields = other.fields
                for field in [TaskField.id, .moved, .project] { field.copy(from: task.fields, to: &fields) }
                return other.line.isFiled && fields == task.fields && other.project == task.project
                    && other.notes == task.notes && other.subtasks == task.subtasks
            }
            if isFiled { delete(task.line) }
        }
        try applyEdits()
    }

    /// Clears the lines of filed tasks that a merge has brought back, and returns reopened tasks to the Backlog's files.
    private mutating func repairFiledTasks() throws {
        for task in tidiableTasks where task.line.isFiled {
            if task.isOpen {
                var destination = destination(.backlog, project: task.project)
                destination.movedAt = task.timestampOfTidying
                try revise(task, to: destination)
            } else if plan.hasFixableIdentity(task) {
                try revise(task, evenIfUnchanged: true)
            }
        }
        try applyEdits()
    }

    /// Moves a closed task to a day's Backlog history. Returns false if it has to stay.
    private mutating func file(_ task: PlanTask) throws -> Bool {
        guard let file = plan.tasks.filingDay(of: task).flatMap(writableFile(of:)) else { return false }
        let destination = Destination(file: file, position: .end(of: .backlogHistory), movedAt: task.timestampOfTidying)
        try revise(task, to: destination) { block in try block.update { $0.project = task.project } }
        return true
    }

    /// Takes `added:` and `from:` off an old open line that has another timestamp. Returns whether there were any.
    ///
    /// Views still need them, so they go to the task's last `[>]`, or to a new one in a day's Backlog history. `moved:`
    /// and `reopened:` stay, because a device can be offline for any length of time, and a merge reads them on the line.
    private mutating func moveTimestamps(of task: PlanTask) throws -> Bool {
        let fields = task.line.fields
        let dayStarts = plan.settings.dayStarts
        let added = (fields.movedAt ?? fields.reopenedAt ?? fields.movedFrom) == nil ? nil : fields.addedAt
        let from = fields.movedAt == nil ? nil : fields.movedFrom
        guard task.isOpen, task.line.file.day == nil, fields.id != nil, added != nil || from != nil,
            let latest = task.line.latestTimestamp?.planDay(dayStarts: dayStarts),
            latest + Self.daysUntilOld <= plan.today, !plan.hasFixableIdentity(task)
        else { return false }
        func keepTimestamps(in holder: inout TaskFields) {
            holder.addedAt = added ?? holder.addedAt
            holder.movedFrom = from ?? holder.movedFrom
        }
        let traces = task.relatedLines.filter { $0.relation == .trace && $0.line.file.day != nil }.map(\.line)
        if let trace = traces.last {
            try edit(trace) { try $0.update(keepTimestamps) }
        } else {
            guard let file = writableFile(of: added?.planDay(dayStarts: dayStarts) ?? latest) else { return false }
            var record = TaskFields(title: task.title)
            keepTimestamps(in: &record)
            var block = try TaskBlock(record, for: markdownFile(for: file))
            try block.setCheckbox(.movedOn, id: task.id)
            pendingEdits[file, default: MarkdownEdit()].inserted.append((block, .end(of: .backlogHistory)))
        }
        try edit(task.line) { block in
            try block.update { fields in
                if added != nil { fields.addedAt = nil }
                if from != nil { fields.movedFrom = nil }
            }
        }
        return true
    }

    /// Returns a day's file, or nil if the day has not come yet or its file cannot be written.
    private func writableFile(of day: Day) -> PlanFile? {
        guard Day.all.contains(day), day <= plan.today else { return nil }
        let file = plan.file(of: day)
        return plan.readErrors[file.path] == nil && markdownFile(for: file).isWritable ? file : nil
    }
}

extension PlanTask {
    /// The `moved:` of a line that `tidy` moves, which is second 30 of the minute of the line's latest timestamp.
    ///
    /// It depends only on the line, so every device writes the same one, and any move that a person has made since wins
    /// over it. Other commands write whole minutes, so they never write an equal one.
    fileprivate var timestampOfTidying: PlanDateTime? {
        mergedLine.latestTimestamp.map { latest in
            let startOfMinute = PlanDateTime(latest.date, latest.time?.roundedDownToMinute)
            return PlanDateTime(wallSeconds: startOfMinute.wallSeconds + 30).madeLater(than: latest)
        }
    }
}

extension PlanSnapshot {
    private var backlogFiles: [MarkdownFile] { indexedFiles.all.filter { $0.file.day == nil }.map(\.parsed) }

    fileprivate var backlogByteCount: Int { backlogFiles.reduce(0) { $0 + $1.text.bytes.count } }

    fileprivate var closedLineCount: Int { backlogFiles.flatMap(\.tasks).count(where: \.fields.checkbox.isClosed) }
}

extension TidySummary {
    /// Says what was done, as a phrase without a capital or a full stop. It is nil if there is nothing to say.
    package var text: String? {
        let parts = [
            filedCount > 0 ? "filed \(filedCount.counting("closed task"))" : nil,
            shortenedCount > 0 ? "shortened \(shortenedCount.counting("line"))" : nil,
        ].compactMap(\.self)
        return parts.isEmpty ? nil : parts.joinedAsList(conjunction: "and")
    }
}

extension TidySummary: JSONValue {
    package var json: JSON {
        JSON([
            "filed": filedCount, "shortened": shortenedCount, "undated": undatedCount, "bytes_before": bytesBefore,
            "bytes_after": bytesAfter,
        ])
    }
}
