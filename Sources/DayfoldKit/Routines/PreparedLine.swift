import DayfoldFormat
import DayfoldModel
import DayfoldStore

/// An open line that stands for a routine's occurrence on its own day, like those that `prepare` writes.
struct PreparedLine {
    /// Everything that a line says, apart from which day it is for.
    struct Content: Hashable {
        let fields: TaskFields
        let deadline: RelativeDeadline?
        let slot: Slot?
        let notes: [String]
        let subtasks: [Subtask]
    }

    let line: TaskLine
    let day: Day
    let routineID: String
    let isEvent: Bool

    var content: Content { content(of: line) }

    /// Returns the content that another line would have in this line's place.
    func content(of line: TaskLine) -> Content {
        var fields = line.fields
        fields.id = nil
        let deadline = fields.due.flatMap { RelativeDeadline($0, after: day, dayStarts: .midnight) }
        if deadline != nil { fields.due = nil }
        return Content(
            fields: fields, deadline: deadline, slot: isEvent ? nil : line.slot, notes: line.notes,
            subtasks: line.subtasks)
    }
}

extension MarkdownFile {
    /// The lines that are open, have the id of an occurrence of this day, and were not moved here.
    var preparedLines: [PreparedLine] {
        guard let day = file.day else { return [] }
        // The date in the id of a routine in another zone may be a day or two off.
        let suffixes = (day - 2...day + 2).map { $0.formatted("-%Y%m%d") }
        func prepared(_ line: TaskLine, isEvent: Bool) -> PreparedLine? {
            guard line.fields.checkbox == .open, line.fields.movedAt == nil, let id = line.fields.id,
                let suffix = suffixes.first(where: { id.hasSuffix($0) })
            else { return nil }
            return PreparedLine(line: line, day: day, routineID: String(id.dropLast(suffix.count)), isEvent: isEvent)
        }
        return tasks.compactMap { prepared($0, isEvent: false) } + events.compactMap { prepared($0, isEvent: true) }
    }

    /// Returns the file with a line for an event that has so far only been computed from its routine.
    func addingLine(for occurrence: Event) throws -> MarkdownFile {
        try addingEvent(TaskBlock(materializing: occurrence.line, for: self, isEvent: true))
    }
}

extension PlanSnapshot {
    /// Returns whether a line says just what its routine says, whether or not the rule still has its day.
    func isUntouched(_ prepared: PreparedLine) -> Bool {
        let id = prepared.line.fields.id ?? ""
        let occurrence =
            prepared.isEvent
            ? events[id]?.occurrence : tasks[id].flatMap { $0.relatedLines.isEmpty ? $0.occurrence : nil }
        guard let occurrence, occurrence.day == prepared.day else { return false }
        return prepared.line.fields.due == occurrence.line.fields.due
            && prepared.content == prepared.content(of: occurrence.line)
    }

    /// Returns whether a line's routine exists, and has an occurrence on the line's day.
    func isScheduled(_ prepared: PreparedLine) -> Bool {
        let allSeries = prepared.isEvent ? events.series : tasks.series
        guard let series = allSeries.first(where: { $0.routine.id == prepared.routineID }) else { return false }
        return series.routine.timing.recurrence.isAfterDone
            || series.occurrences(in: prepared.day...prepared.day).contains { $0.id == prepared.line.fields.id }
    }

    /// The prepared lines of today and later that nobody has changed.
    var untouchedLines: [PreparedLine] {
        let files = indexedFiles.all.filter { $0.file.day != nil && !isPast($0.file) }
        return files.flatMap(\.parsed.preparedLines).filter(isUntouched)
    }

    /// Returns the occurrences of events that start on a day and have no line.
    func unwrittenEvents(on day: Day) -> [Event] {
        events.events(in: day...day).filter { $0.isComputed && $0.days.lowerBound == day }
    }
}
