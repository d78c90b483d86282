import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// These methods change a day's pinned blocks. Each throws unless its result parses as intended, and a `position` is an
/// index in `timeBlocks`.
extension MarkdownFile {
    /// Adds a block after those that start no later.
    package func addingTimeBlock(_ entry: TimeEntry) throws -> MarkdownFile {
        try requireWritable()
        let (position, point) = placeOfTimeBlock(entry)
        let text = try TimeEntrySyntax.format(entry)
        let edited = applying([
            point.edit(insertingLines: point.styles.prefix(1).map { $0.prefix + $0.marker + [.space] + text })
        ])
        return try verifying(edited, inserting: entry, at: position)
    }

    /// Adds a copy of another file's block, as it was typed and with its notes.
    package func addingTimeBlock(at sourcePosition: Int, of source: MarkdownFile) throws -> MarkdownFile {
        try requireWritable()
        let (index, entry) = source.timeBlocks[sourcePosition]
        let (position, point) = placeOfTimeBlock(entry)
        let lines = source.linesOfEntry(onLine: index).map { source.text[$0] }
        var block = TaskBlock(lines: lines, fields: TaskFields(title: ""), in: source)
        block.rebaseLinks(to: path)
        return try verifying(applying([point.edit(inserting: [block])]), inserting: entry, at: position)
    }

    /// Changes a block. Its notes, and the parts of its line that do not change, stay as they were typed.
    package func updatingTimeBlock(at position: Int, _ update: (inout TimeEntry) -> Void) throws -> MarkdownFile {
        try requireWritable()
        var expected = timeBlocks.map(\.entry)
        update(&expected[position])
        guard let itemText = line(at: timeBlocks[position].index).listItem?.text else { throw unsafeEditError }
        let splice = TextFile.Splice(
            range: itemText.remainingRange, bytes: try TimeEntrySyntax.format(expected[position], replacing: itemText))
        return try verifying(
            MarkdownFile(file: file, text: text.applying([splice]), options: options), timeBlocks: expected)
    }

    /// Removes blocks with their notes.
    package func removingTimeBlocks(at positions: Set<Int>) throws -> MarkdownFile {
        try requireWritable()
        let edits = positions.sorted().map { TextFile.LineEdit(range: linesOfEntry(onLine: timeBlocks[$0].index)) }
        let expected = timeBlocks.indices.filter { !positions.contains($0) }.map { timeBlocks[$0].entry }
        return try verifying(applying(edits), timeBlocks: expected)
    }

    /// Returns whether anything is written below a block.
    package func hasNotes(underBlockAt position: Int) -> Bool {
        lineRange(ofItemAt: timeBlocks[position].index).count > 1
    }

    private func placeOfTimeBlock(_ entry: TimeEntry) -> (position: Int, point: InsertionPoint) {
        func start(of entry: TimeEntry) -> Int { entry.interval(dayStarts: options.dayStarts)?.lowerBound ?? 0 }
        if let previous = timeBlocks.lastIndex(where: { start(of: $0.entry) <= start(of: entry) }) {
            return (previous + 1, insertionPoint(afterItemAt: timeBlocks[previous].index))
        }
        return (
            0, timeBlocks.first.map { insertionPoint(beforeItemAt: $0.index) } ?? insertionPoint(inSection: .timeBlocks)
        )
    }

    private func verifying(_ edited: MarkdownFile, inserting entry: TimeEntry, at position: Int) throws -> MarkdownFile
    {
        var expected = timeBlocks.map(\.entry)
        expected.insert(entry, at: position)
        return try verifying(edited, timeBlocks: expected)
    }
}
