import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// These methods change a day's time log. Each throws unless its result parses as intended, and a `position` is an
/// index in `timeEntries`.
extension MarkdownFile {
    /// Adds entries at the end of the log, and parses the file only once for all of them.
    package func addingTimeEntries(_ entries: [TimeEntry]) throws -> MarkdownFile {
        guard !entries.isEmpty else { return self }
        try requireWritable()
        let point = endOfTimeLog
        let newLines = try zip(entries, point.styles).map { entry, style in
            style.prefix + style.marker + [.space] + (try TimeEntrySyntax.format(entry))
        }
        let edited = applying([point.edit(insertingLines: newLines)])
        return try verifying(edited, timeEntries: timeEntries.map(\.entry) + entries)
    }

    /// Changes any of the entries. The notes below each, and the parts of its line that do not change, stay as typed.
    package func updatingTimeEntries(_ update: (_ position: Int, inout TimeEntry) throws -> Void) throws -> MarkdownFile
    {
        var expected = timeEntries.map(\.entry)
        var splices: [TextFile.Splice] = []
        for (position, (index, old)) in timeEntries.enumerated() {
            try update(position, &expected[position])
            guard expected[position] != old, let itemText = line(at: index).listItem?.text else { continue }
            let bytes = try TimeEntrySyntax.format(expected[position], replacing: itemText)
            splices.append(TextFile.Splice(range: itemText.remainingRange, bytes: bytes))
        }
        guard !splices.isEmpty else { return self }
        try requireWritable()
        return try verifying(
            MarkdownFile(file: file, text: text.applying(splices), options: options), timeEntries: expected)
    }

    /// Removes an entry with its notes.
    package func removingTimeEntry(at position: Int) throws -> MarkdownFile {
        try requireWritable()
        var expected = timeEntries.map(\.entry)
        expected.remove(at: position)
        return try verifying(
            applying([TextFile.LineEdit(range: linesOfEntry(onLine: timeEntries[position].index))]),
            timeEntries: expected)
    }

    /// Adds a copy of another file's entry at the end of the log, exactly as it was typed and with its notes.
    package func addingTimeEntry(at position: Int, of source: MarkdownFile) throws -> MarkdownFile {
        try requireWritable()
        let lines = source.linesOfEntry(onLine: source.timeEntries[position].index)
        var block = TaskBlock(lines: lines.map { source.text[$0] }, fields: TaskFields(title: ""), in: source)
        block.rebaseLinks(to: path)
        let edited = applying([endOfTimeLog.edit(inserting: [block])])
        let added = edited.timeEntries.dropFirst(timeEntries.count).map(\.entry)
        guard added.map(\.minutes) == [source.timeEntries[position].entry.minutes] else { throw unsafeEditError }
        return try verifying(edited, timeEntries: timeEntries.map(\.entry) + added)
    }

    private var endOfTimeLog: InsertionPoint {
        timeEntries.last.map { insertionPoint(afterItemAt: $0.index) } ?? insertionPoint(inSection: .timeLog)
    }

    /// Returns an entry's line with those that are indented below it, unless they include a task or another entry.
    func linesOfEntry(onLine index: Int) -> Range<Int> {
        let lines = lineRange(ofItemAt: index)
        let otherItems = tasks.map(\.index) + (timeEntries + timeBlocks).map(\.index)
        let hasOtherItems = otherItems.contains(where: lines.dropFirst().contains)
        return hasOtherItems ? lines.prefix(1) : lines
    }

    // MARK: Checking

    /// Warnings about the entries that overlap an earlier one, or that seem to end before they start.
    var timeLogDiagnostics: [RawDiagnostic] {
        let timed = timeEntries.compactMap { index, entry in
            entry.interval(dayStarts: options.dayStarts).map { (index: index, entry: entry, interval: $0) }
        }
        var found: [RawDiagnostic] = []
        var latest: (entry: TimeEntry, end: Int)?
        for (index, entry, interval) in timed.sorted(by: { $0.interval.lowerBound < $1.interval.lowerBound }) {
            var reason: PlanError?
            if entry.seemsReversed(dayStarts: options.dayStarts) {
                reason = PlanError(
                    "this entry ends before it starts, so it counts as \(entry.minutes.formattedDuration) overnight",
                    help: "correct the times, or write 1-2pm for the afternoon")
            } else if let latest, interval.lowerBound < latest.end, !interval.isEmpty {
                reason = PlanError(
                    "this entry overlaps the one that starts at \(latest.entry.timeRange?.start ?? .midnight), "
                        + "so some time counts twice", help: "correct or delete one of them")
            }
            if let reason, let span = line(at: index).listItem?.text.remainingRange {
                found.append(.timeLog(span, reason))
            }
            if interval.upperBound > latest?.end ?? 0 { latest = (entry, interval.upperBound) }
        }
        return found
    }

    // MARK: Caching

    /// Returns the range of the decoded text that an entry's line has after its list marker.
    package func textSpan(ofTimeEntryAt position: Int) -> Range<Int> {
        line(at: timeEntries[position].index).listItem?.text.remainingRange ?? 0..<0
    }

    /// Parses an entry from the text at its `textSpan(ofTimeEntryAt:)`.
    package static func parseTimeEntry(_ utf8: [UInt8]) -> TimeEntry {
        (try? TimeEntrySyntax.parse(ByteScanner(utf8)))?.entry ?? TimeEntry()
    }
}
