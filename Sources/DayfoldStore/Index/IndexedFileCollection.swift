import DayfoldModel
import DayfoldSystem

/// All of a plan's indexed Markdown files. No file is parsed again until it is asked for.
package struct IndexedFileCollection: Sendable {
    /// A contiguous range of one table in one segment.
    private struct Run {
        let segment: IndexSegment
        let range: Range<Int>
    }

    /// The files, ordered by `PlanFile.rank` and then by path.
    package let all: [IndexedFile]
    package let timeLog: TimeLogIndex
    /// The entries of habit `n` are at `starts[n]..<starts[n + 1]`.
    private let entriesByHabit: Lazy<(entries: [HabitEntrySummary], starts: [Int])>
    /// All entries of the files that have a running timer or a freeze.
    private let timersAndFreezes: Lazy<[HabitEntrySummary]>

    /// The files may be in any order, but sorting is fastest if they are nearly in order already.
    package init(_ files: [IndexedFile], habitCount: Int) {
        // Sorting plain keys avoids reference counting, and decodes a path only to break a tie.
        var order = files.indices.map { (key: files[$0].rank, index: $0) }
        order.sort { $0.key != $1.key ? $0.key < $1.key : files[$0.index].path < files[$1.index].path }
        let sorted = order.map { files[$0.index] }
        all = sorted
        timeLog = TimeLogIndex(sorted)
        timersAndFreezes = Lazy { Array(Self.entryRuns(in: sorted.filter(\.row.hasTimerOrFreeze)).joined()) }
        entriesByHabit = Lazy { Self.groupedByHabit(Self.entryRuns(in: sorted), habitCount: habitCount) }
    }

    package subscript(file: PlanFile) -> IndexedFile? {
        let index = all.partitioningIndex {
            $0.rank != file.sortOrder ? $0.rank > file.sortOrder : $0.path >= file.path
        }
        return index < all.count && all[index].path == file.path ? all[index] : nil
    }

    /// Returns the files of a day. There can be several, in different folders.
    package func files(on day: Day) -> ArraySlice<IndexedFile> {
        all[all.partitioningIndex { $0.rank >= day.daysSinceEpoch }...].prefix { $0.rank == day.daysSinceEpoch }
    }

    package var projects: ArraySlice<IndexedFile> { all[all.partitioningIndex { $0.file.project != nil }...] }

    /// Returns the entries of the habit at an index in the plan's habits, in the order of their files and lines.
    package func entries(ofHabit habit: Int) -> ArraySlice<HabitEntrySummary> {
        let (entries, starts) = entriesByHabit.value
        return entries[starts[habit]..<starts[habit + 1]]
    }

    /// The running timers of all habits, in the order of their files and lines.
    package var runningTimers: [HabitEntrySummary] { timersAndFreezes.value.filter(\.value.isRunning) }

    /// Returns the entries of all habits from a day on, in the order of their files and lines.
    package func habitEntries(since day: Day) -> [HabitEntrySummary] {
        Array(Self.entryRuns(in: Array(all[all.partitioningIndex { $0.rank >= day.daysSinceEpoch }...])).joined())
    }

    package var freezes: [HabitEntrySummary] { timersAndFreezes.value.filter { $0.value == .freeze } }

    package var tasks: SummarizedLines { lines(of: .task) }

    package var events: SummarizedLines { lines(of: .event) }

    /// Joins the tasks or events of all files into one list.
    private func lines(of kind: IndexTables.LineKind) -> SummarizedLines {
        let ranges = all.map { $0.positions(of: kind) }
        var starts: [Int] = []
        var count = 0
        for range in ranges {
            starts.append(count)
            count += range.count
        }
        var summaries: [LineSummary] = []
        summaries.reserveCapacity(count)
        for run in Self.runs(of: ranges, in: all) {
            summaries += (kind == .event ? run.segment.tables.events : run.segment.tables.tasks).summaries[run.range]
        }
        // This maps an index in the joined list to a file, and to a position in that file's segment.
        let locate: @Sendable (Int) -> (file: IndexedFile, position: Int) = { [all, starts] index in
            let fileIndex = starts.partitioningIndex { $0 > index } - 1
            return (all[fileIndex], ranges[fileIndex].lowerBound + index - starts[fileIndex])
        }
        return SummarizedLines(
            summaries: summaries,
            line: { index in
                let (file, position) = locate(index)
                return file.line(kind, at: position)
            },
            labels: { index, id in
                let (file, position) = locate(index)
                return file.labels(at: position, id: id)
            },
            positionsThatMayContain: { [all, starts] words, candidates in
                let words = words.map { Array($0.utf8) }
                return candidates.parallelMapChunks { chunk in
                    var fileIndex = 0
                    return chunk.filter { index in
                        while index >= starts[fileIndex] + ranges[fileIndex].count { fileIndex += 1 }
                        let position = ranges[fileIndex].lowerBound + index - starts[fileIndex]
                        return all[fileIndex].line(kind, at: position, mayContain: words)
                    }
                }
            })
    }

    /// Takes each file's range of a table, and joins the ranges that are adjacent in one segment, as most are.
    private static func runs(of ranges: [Range<Int>], in files: [IndexedFile]) -> [Run] {
        var runs: [(firstFile: Int, range: Range<Int>)] = []
        for (index, range) in ranges.enumerated() {
            if let last = runs.last, last.range.upperBound == range.lowerBound,
                files[last.firstFile].segment === files[index].segment
            {
                runs[runs.count - 1].range = last.range.lowerBound..<range.upperBound
            } else if !range.isEmpty {
                runs.append((index, range))
            }
        }
        return runs.map { Run(segment: files[$0.firstFile].segment, range: $0.range) }
    }

    private static func entryRuns(in files: [IndexedFile]) -> [ArraySlice<HabitEntrySummary>] {
        runs(of: files.map { $0.row.habitEntries.range }, in: files).map { $0.segment.tables.habitEntries[$0.range] }
    }

    /// Groups entries by habit with a counting sort, which keeps each habit's entries in order.
    private static func groupedByHabit(_ runs: [ArraySlice<HabitEntrySummary>], habitCount: Int)
        -> (entries: [HabitEntrySummary], starts: [Int])
    {
        var starts = [Int](repeating: 0, count: habitCount + 1)
        for run in runs { for entry in run { starts[entry.habitIndex + 1] += 1 } }
        for habit in 0..<habitCount { starts[habit + 1] += starts[habit] }
        let entries = [HabitEntrySummary](unsafeUninitializedCapacity: starts[habitCount]) { buffer, count in
            var nextIndex = starts
            for run in runs {
                for entry in run {
                    buffer.initializeElement(at: nextIndex[entry.habitIndex], to: entry)
                    nextIndex[entry.habitIndex] += 1
                }
            }
            count = starts[habitCount]
        }
        return (entries, starts)
    }
}
