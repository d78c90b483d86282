import PlanModel

/// A plan's Markdown files, in the order of `PlanFile.rank`. None is parsed again until it is asked for.
package struct Pages: Sendable {
    package let all: [DigestedPage]
    private let marksByHabit: Lazy<(marks: [HabitMark], starts: [Int])>

    /// It is quickest if they are nearly in order.
    package init(_ pages: [DigestedPage], habitCount: Int) {
        // Sorting the ranks moves no reference, and looks at a path only where two are equal.
        var order = pages.indices.map { (rank: pages[$0].rank, index: $0) }
        order.sort { $0.rank != $1.rank ? $0.rank < $1.rank : pages[$0.index].path < pages[$1.index].path }
        let all = order.map { pages[$0.index] }
        self.all = all
        marksByHabit = Lazy { Self.sortedByHabit(Self.marks(in: all), habitCount: habitCount) }
    }

    /// The one with this file's path.
    package subscript(file: PlanFile) -> DigestedPage? {
        let start = all.rank { $0.rank != file.rank ? $0.rank > file.rank : $0.path >= file.path }
        return start < all.count && all[start].path == file.path ? all[start] : nil
    }

    /// Several files can be of one day.
    package func of(_ day: Day) -> ArraySlice<DigestedPage> {
        all[all.rank { $0.rank >= day.number }...].prefix { $0.rank == day.number }
    }

    package var projects: ArraySlice<DigestedPage> { all[all.rank { $0.file.project != nil }...] }

    /// Those of the habit at this place in the plan's, in order.
    package func marks(ofHabit position: Int) -> ArraySlice<HabitMark> {
        let (marks, starts) = marksByHabit.value
        return marks[starts[position]..<starts[position + 1]]
    }

    /// Of every habit, in order.
    package var timers: [HabitMark] { Self.marks(in: all).flatMap { $0.filter { $0.value.isRunning } } }

    package var freezes: [HabitMark] {
        Self.marks(in: all).flatMap { $0.filter { if case .freeze = $0.value { true } else { false } } }
    }

    package var tasks: DigestedLines { lines(ofEvents: false) }

    package var events: DigestedLines { lines(ofEvents: true) }

    private func lines(ofEvents isEvent: Bool) -> DigestedLines {
        var (starts, count) = ([Int](), 0)
        let runs = Self.runs(in: all) { page in
            let lines = page.lines(ofEvents: isEvent)
            starts.append(count)
            count += lines.count
            return lines
        }
        var digests: [LineDigest] = []
        digests.reserveCapacity(count)
        for (volume, range) in runs { digests += (isEvent ? volume.tables.events : volume.tables.tasks).digests[range] }
        let find: @Sendable (Int) -> (page: DigestedPage, position: Int) = { [all, starts] position in
            let index = starts.rank { $0 > position } - 1
            return (all[index], all[index].lines(ofEvents: isEvent).lowerBound + position - starts[index])
        }
        return DigestedLines(
            digests: digests,
            line: { position in
                let (page, position) = find(position)
                return page.line(at: position, isEvent: isEvent)
            },
            mayHold: { position, words in
                let (page, position) = find(position)
                return page.line(at: position, isEvent: isEvent, mayHold: words)
            })
    }

    /// Each page's part of a table, with parts that lie side by side joined, as most do.
    private static func runs(in pages: [DigestedPage], part: (DigestedPage) -> Range<Int>) -> [(
        volume: Volume, range: Range<Int>
    )] {
        var runs: [(volume: Volume, range: Range<Int>)] = []
        var open: (page: Int, range: Range<Int>)?
        for index in pages.indices {
            let range = part(pages[index])
            if let run = open, run.range.upperBound == range.lowerBound, pages[run.page].volume === pages[index].volume
            {
                open = (run.page, run.range.lowerBound..<range.upperBound)
            } else if !range.isEmpty {
                if let open { runs.append((pages[open.page].volume, open.range)) }
                open = (index, range)
            }
        }
        return runs + (open.map { [(pages[$0.page].volume, $0.range)] } ?? [])
    }

    private static func marks(in pages: [DigestedPage]) -> [ArraySlice<HabitMark>] {
        runs(in: pages) { $0.row.marks.range }.map { $0.tables.marks[$1] }
    }

    private static func sortedByHabit(_ runs: [ArraySlice<HabitMark>], habitCount: Int) -> ([HabitMark], starts: [Int])
    {
        var starts = [Int](repeating: 0, count: habitCount + 1)
        for run in runs { for mark in run { starts[mark.habit + 1] += 1 } }
        for habit in 0..<habitCount { starts[habit + 1] += starts[habit] }
        let marks = [HabitMark](unsafeUninitializedCapacity: starts[habitCount]) { buffer, count in
            var next = starts
            for run in runs {
                for mark in run {
                    buffer.initializeElement(at: next[mark.habit], to: mark)
                    next[mark.habit] += 1
                }
            }
            count = starts[habitCount]
        }
        return (marks, starts)
    }
}
