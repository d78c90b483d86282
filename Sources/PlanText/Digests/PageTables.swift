import PlanModel
import UnicodeText

/// Where something lies in a table.
struct Extent: BitwiseCopyable, Sendable {
    private let start, end: Int32

    init(_ range: Range<Int>) { (start, end) = (Int32(range.lowerBound), Int32(range.upperBound)) }

    var range: Range<Int> { Int(start)..<Int(end) }
}

/// The bytes and digests of some pages, as arrays of plain values that a cache can hold as they are.
package struct PageTables: Sendable {
    /// Where one page is in the other tables.
    package struct Row: BitwiseCopyable, Sendable {
        /// `PlanFile.rank`.
        let rank: Int
        /// In `names`.
        let path, project: Extent
        /// In `bytes`. The text is the file's bytes, unless they had to be decoded.
        let bytes, text: Extent
        let tasks, events, marks: Extent
        let findings: Int32
        let hasError, isWritable: Bool
    }

    /// Where a task or an event is in its page.
    package struct Place: BitwiseCopyable, Sendable {
        /// Of the page's text.
        let block: Extent
        let index: Int32
        let slot: Slot
    }

    package struct Lines: Sendable {
        package var digests: [LineDigest] = []
        package var places: [Place] = []

        fileprivate mutating func add(_ range: Extent, of other: Lines) -> Extent {
            places += other.places[range.range]
            return digests.add(other.digests[range.range])
        }

        fileprivate mutating func add(_ lines: [TaskLine], _ more: [LineDigest], of page: Page) -> Extent {
            places += lines.lazy.map { line in
                let end = line.hasBody ? page.extent(of: line).upperBound : line.index + 1
                let block = Extent(page.text.start(of: line.index)..<page.text.start(of: end))
                return Place(block: block, index: Int32(line.index), slot: line.slot)
            }
            return digests.add(more)
        }
    }

    package var rows: [Row] = []
    package var names: [UInt8] = []
    package var bytes: [UInt8] = []
    package var tasks = Lines()
    package var events = Lines()
    package var marks: [HabitMark] = []

    package init() {}

    package mutating func add(_ page: Page) {
        let (written, pathKey, dialect) = (page.text.bytes, page.path.composed, page.dialect)
        let (path, project) = (names.add(page.path.utf8), names.add((page.file.project ?? "").utf8))
        let stored = bytes.add(written)
        let found = page.entries.compactMap { _, entry in
            page.file.day.flatMap { day in
                dialect.position(ofHabit: entry.habit).map { HabitMark(entry, ofHabit: $0, on: day) }
            }
        }
        rows.append(
            Row(
                rank: page.file.rank, path: path, project: project, bytes: stored,
                text: written == page.text.text ? stored : bytes.add(page.text.text),
                tasks: tasks.add(
                    page.tasks, LineDigest.of(tasks: page.tasks, pathKey: pathKey, dayStarts: dialect.dayStarts),
                    of: page),
                events: events.add(page.events, LineDigest.of(events: page.events, pathKey: pathKey), of: page),
                marks: marks.add(found), findings: Int32(clamping: page.findings.count),
                hasError: page.findings.contains { $0.severity == .error }, isWritable: page.isWritable))
    }

    package mutating func add(_ page: DigestedPage) {
        let (row, other) = (page.row, page.volume.tables)
        let (path, project) = (names.add(other.names[row.path.range]), names.add(other.names[row.project.range]))
        let stored = bytes.add(other.bytes[row.bytes.range])
        rows.append(
            Row(
                rank: row.rank, path: path, project: project, bytes: stored,
                text: row.text.range == row.bytes.range ? stored : bytes.add(other.bytes[row.text.range]),
                tasks: tasks.add(row.tasks, of: other.tasks), events: events.add(row.events, of: other.events),
                marks: marks.add(other.marks[row.marks.range]), findings: row.findings, hasError: row.hasError,
                isWritable: row.isWritable))
    }

}

extension Array {
    fileprivate mutating func add(_ more: some Sequence<Element>) -> Extent {
        let start = count
        append(contentsOf: more)
        return Extent(start..<count)
    }
}
