import DayfoldFormat
import DayfoldModel
import DayfoldSupport

/// A range of indices in a table, stored in 32 bits each to keep the cache small.
struct TableSlice: BitwiseCopyable, Sendable {
    private let start, end: Int32

    init(_ range: Range<Int>) {
        start = Int32(range.lowerBound)
        end = Int32(range.upperBound)
    }

    var range: Range<Int> { Int(start)..<Int(end) }
}

/// The bytes and summaries of some Markdown files, as flat arrays that the cache file stores without conversion.
package struct IndexTables: Sendable {
    /// One file, with the slices of the other tables that belong to it.
    package struct Row: BitwiseCopyable, Sendable {
        /// The file's `PlanFile.rank`.
        let rank: Int
        /// Slices of `names`.
        let path, project: TableSlice
        /// Slices of `bytes`: the file's contents and its decoded text. They are equal for plain UTF-8.
        let bytes, text: TableSlice
        /// The slice of `bytes` that has the encoded `TaskLabels` of the file's tasks.
        let labels: TableSlice
        let tasks, events, habitEntries, timeEntries: TableSlice
        let diagnosticCount: Int32
        let hasError, mayHideTasks, isWritable, hasTimeBlocks: Bool
        /// Whether a habit entry is a running timer or a freeze, which few are.
        let hasTimerOrFreeze: Bool
    }

    /// Where a task or an event is in its file.
    package struct Location: BitwiseCopyable, Sendable {
        /// The bytes of its lines, as offsets in the file's decoded text.
        let block: TableSlice
        /// The bytes of a task's labels, as offsets in those of its file. The slice is empty for an event.
        let labels: TableSlice
        let lineIndex: Int32
        let slot: Slot
    }

    /// Tasks or events, as two parallel arrays.
    package struct Lines: Sendable {
        package var summaries: [LineSummary] = []
        package var locations: [Location] = []

        fileprivate mutating func append(_ slice: TableSlice, of other: Lines) -> TableSlice {
            locations += other.locations[slice.range]
            return summaries.appendSlice(other.summaries[slice.range])
        }

        fileprivate mutating func append(
            _ lines: [TaskLine], summaries new: [LineSummary], in markdown: MarkdownFile,
            addLabels: (TaskLine) -> Range<Int> = { _ in 0..<0 }
        ) -> TableSlice {
            for line in lines {
                locations.append(
                    Location(
                        block: TableSlice(markdown.blockSpan(of: line)), labels: TableSlice(addLabels(line)),
                        lineIndex: Int32(line.index), slot: line.slot))
            }
            return summaries.appendSlice(new)
        }
    }

    /// Selects one of the two tables of lines.
    enum LineKind {
        case task, event
    }

    package var rows: [Row] = []
    /// The paths and project names, in UTF-8.
    package var names: [UInt8] = []
    package var bytes: [UInt8] = []
    package var tasks = Lines()
    package var events = Lines()
    package var habitEntries: [HabitEntrySummary] = []
    package var timeEntries: [TimeEntrySummary] = []

    package init() {}

    /// Summarizes a parsed file, and adds it as a new row.
    package mutating func add(_ markdown: MarkdownFile) {
        let contents = markdown.text.bytes
        let pathKey = markdown.path.nfcNormalized
        let taskSummaries = LineSummary.summaries(
            ofTasks: markdown.tasks, pathKey: pathKey, dayStarts: markdown.options.dayStarts)
        let eventSummaries = LineSummary.summaries(ofEvents: markdown.events, pathKey: pathKey)
        var labels: [UInt8] = []
        let taskSlice = tasks.append(markdown.tasks, summaries: taskSummaries, in: markdown) { line in
            let start = labels.count
            TaskLabels.encode(line, into: &labels)
            return start..<labels.count
        }
        let stored = bytes.appendSlice(contents)
        let row = Row(
            rank: markdown.file.sortOrder,
            path: names.appendSlice(markdown.path.utf8),
            project: names.appendSlice((markdown.file.project ?? "").utf8),
            bytes: stored,
            text: contents == markdown.text.utf8 ? stored : bytes.appendSlice(markdown.text.utf8),
            labels: bytes.appendSlice(labels),
            tasks: taskSlice,
            events: events.append(markdown.events, summaries: eventSummaries, in: markdown),
            habitEntries: habitEntries.appendSlice(Self.habitSummaries(in: markdown)),
            timeEntries: timeEntries.appendSlice(Self.timeSummaries(in: markdown)),
            diagnosticCount: Int32(clamping: markdown.diagnostics.count),
            hasError: markdown.diagnostics.contains { $0.severity == .error },
            mayHideTasks: markdown.diagnostics.contains(where: \.mayHideTasks),
            isWritable: markdown.isWritable,
            hasTimeBlocks: !markdown.timeBlocks.isEmpty,
            hasTimerOrFreeze: markdown.habitEntries.contains { $1.value.isRunning || $1.value == .freeze })
        rows.append(row)
    }

    /// Copies a file from other tables, without parsing it.
    package mutating func add(_ file: IndexedFile) {
        let old = file.row
        let source = file.segment.tables
        let stored = bytes.appendSlice(source.bytes[old.bytes.range])
        let row = Row(
            rank: old.rank,
            path: names.appendSlice(source.names[old.path.range]),
            project: names.appendSlice(source.names[old.project.range]),
            bytes: stored,
            text: old.text.range == old.bytes.range ? stored : bytes.appendSlice(source.bytes[old.text.range]),
            labels: bytes.appendSlice(source.bytes[old.labels.range]),
            tasks: tasks.append(old.tasks, of: source.tasks),
            events: events.append(old.events, of: source.events),
            habitEntries: habitEntries.appendSlice(source.habitEntries[old.habitEntries.range]),
            timeEntries: timeEntries.appendSlice(source.timeEntries[old.timeEntries.range]),
            diagnosticCount: old.diagnosticCount,
            hasError: old.hasError,
            mayHideTasks: old.mayHideTasks,
            isWritable: old.isWritable,
            hasTimeBlocks: old.hasTimeBlocks,
            hasTimerOrFreeze: old.hasTimerOrFreeze)
        rows.append(row)
    }

    private static func timeSummaries(in markdown: MarkdownFile) -> [TimeEntrySummary] {
        markdown.timeEntries.indices.map {
            TimeEntrySummary(markdown.timeEntries[$0].entry, text: markdown.textSpan(ofTimeEntryAt: $0))
        }
    }

    private static func habitSummaries(in markdown: MarkdownFile) -> [HabitEntrySummary] {
        guard let day = markdown.file.day else { return [] }
        return markdown.habitEntries.compactMap { _, entry in
            markdown.options.index(ofHabit: entry.habitName).map { HabitEntrySummary(entry, habitIndex: $0, on: day) }
        }
    }
}

extension Array {
    /// Appends elements, and returns the slice that they occupy.
    mutating func appendSlice(_ elements: some Sequence<Element>) -> TableSlice {
        let start = count
        append(contentsOf: elements)
        return TableSlice(start..<count)
    }
}
