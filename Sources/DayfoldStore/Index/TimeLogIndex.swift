import DayfoldFormat
import DayfoldModel
import DayfoldSystem

/// Where a line of the time log is, and a hash of what it names. The cache stores summaries as their raw bytes.
package struct TimeEntrySummary: BitwiseCopyable, Sendable {
    /// The entry's text, as offsets in its file's decoded text.
    let text: TableSlice
    /// The hash of the entry's `for:` or, if it has none, of its title.
    let subjectHash: UInt32

    init(_ entry: TimeEntry, text: Range<Int>) {
        self.text = TableSlice(text)
        subjectHash = LineSummary.hash(ofTitle: entry.taskID ?? entry.title)
    }
}

/// The time log of all days. It parses only the lines that a question needs.
package struct TimeLogIndex: Sendable {
    /// One line, by its file's index in `files`, its position in that file's segment, and its number in its day.
    private struct Location: BitwiseCopyable, Sendable {
        let subjectHash: UInt32
        let fileIndex, position, number: Int32
    }

    private let files: [IndexedFile]
    /// Every line, in the order of days and lines.
    private let locations: Lazy<[Location]>
    /// The indices in `locations`, by what each line names.
    private let bySubject: Lazy<PositionsByHash>

    /// The files must be in the plan's order.
    init(_ files: [IndexedFile]) {
        let locations = Lazy { Self.locations(in: files) }
        self.files = files
        self.locations = locations
        bySubject = Lazy { PositionsByHash(locations.value.map(\.subjectHash)) }
    }

    private static func locations(in files: [IndexedFile]) -> [Location] {
        var locations: [Location] = []
        // A day can have several files, and its lines are numbered through all of them.
        var previous: (rank: Int, number: Int32) = (.min, 0)
        for fileIndex in files.indices {
            let row = files[fileIndex].row
            for position in row.timeEntries.range {
                previous = (row.rank, row.rank == previous.rank ? previous.number + 1 : 1)
                locations.append(
                    Location(
                        subjectHash: files[fileIndex].segment.tables.timeEntries[position].subjectHash,
                        fileIndex: Int32(fileIndex), position: Int32(position), number: previous.number))
            }
        }
        return locations
    }

    /// Returns the lines of some days, in the order of days and lines.
    package func lines(in days: ClosedRange<Day>) -> [TimeLogLine] {
        let all = locations.value
        let start = all.partitioningIndex { day(of: $0) >= days.lowerBound }
        let end = all.partitioningIndex { day(of: $0) > days.upperBound }
        return Array(all[start..<end]).parallelMap(line(at:))
    }

    /// Returns the lines whose `for:` is this text in any letter case, or that have no `for:` and this title.
    /// The result is in the order of days and lines, and may include other lines.
    package func lines(naming subject: String) -> [TimeLogLine] {
        bySubject.value.positions(of: LineSummary.hash(ofTitle: subject)).map { line(at: locations.value[$0]) }
    }

    package var isEmpty: Bool { locations.value.isEmpty }

    private func day(of location: Location) -> Day { Day(daysSinceEpoch: files[Int(location.fileIndex)].rank) }

    private func line(at location: Location) -> TimeLogLine {
        let file = files[Int(location.fileIndex)]
        let span = file.segment.tables.timeEntries[Int(location.position)].text.range
        let textStart = file.row.text.range.lowerBound
        let bytes = file.segment.tables.bytes[textStart + span.lowerBound..<textStart + span.upperBound]
        return TimeLogLine(
            day: day(of: location), number: Int(location.number), entry: MarkdownFile.parseTimeEntry(Array(bytes)))
    }
}
