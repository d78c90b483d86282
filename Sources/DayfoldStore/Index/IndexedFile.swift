import DayfoldFormat
import DayfoldModel
import Synchronization

/// A Markdown file in the index: its bytes, and a small summary of each task, event and log entry.
///
/// A single task, or the whole file, is parsed again only when it is asked for.
package struct IndexedFile: Sendable {
    let segment: IndexSegment
    private let rowIndex: Int

    init(segment: IndexSegment, rowIndex: Int) {
        self.segment = segment
        self.rowIndex = rowIndex
    }

    /// Indexes one file in a segment of its own. With `keepingParsed`, the file never needs to be parsed again.
    package init(_ markdown: MarkdownFile, keepingParsed: Bool = false) {
        var tables = IndexTables()
        tables.add(markdown)
        self.init(segment: IndexSegment(tables, options: markdown.options), rowIndex: 0)
        if keepingParsed { segment.parseCache.withLock { $0.files[0] = markdown } }
    }

    var row: IndexTables.Row { segment.tables.rows[rowIndex] }

    package var path: String { name(at: row.path) }
    /// The same as `file.rank`, but with no need to decode the path.
    package var rank: Int { row.rank }
    package var file: PlanFile {
        PlanFile(path: path, kind: PlanFile.Kind(sortOrder: rank, project: name(at: row.project)))
    }
    package var bytes: ArraySlice<UInt8> { segment.tables.bytes[row.bytes.range] }
    /// The options with which the file was parsed.
    package var options: ParseOptions { segment.options }
    package var diagnosticCount: Int { Int(row.diagnosticCount) }
    package var hasError: Bool { row.hasError }
    package var mayHideTasks: Bool { row.mayHideTasks }
    package var isWritable: Bool { row.isWritable }
    package var hasTimeBlocks: Bool { row.hasTimeBlocks }

    /// Whether both are the same file with the same bytes.
    package func isSame(as other: IndexedFile) -> Bool {
        (segment === other.segment && rowIndex == other.rowIndex) || (file == other.file && bytes == other.bytes)
    }

    /// Returns false only if the file's text lacks a word in any letter case. The word must be in lower case.
    package func mayContain(_ word: String) -> Bool { text(in: row.text.range, mayContain: [Array(word.utf8)]) }

    /// The whole file, which is parsed on first use and then cached.
    package var parsed: MarkdownFile {
        if let cached = segment.parseCache.withLock({ $0.files[rowIndex] }) { return cached }
        let markdown = parse(with: segment.options)
        segment.parseCache.withLock { $0.files[rowIndex] = markdown }
        return markdown
    }

    /// Parses the whole file without using the cache.
    package func parse(with options: ParseOptions) -> MarkdownFile {
        MarkdownFile(file: file, text: TextFile(bytes: Array(bytes)), options: options)
    }

    /// Returns the positions of this file's tasks or events in the segment's table of them.
    func positions(of kind: IndexTables.LineKind) -> Range<Int> { (kind == .event ? row.events : row.tasks).range }

    /// Returns the task or event at one of `positions(of:)`, and parses no more than its own lines.
    func line(_ kind: IndexTables.LineKind, at position: Int) -> TaskLine {
        if let cached = cachedLine(kind, at: position) { return cached }
        let location = location(of: kind, at: position)
        let parsed = MarkdownFile.parseBlock(
            Array(segment.tables.bytes[blockRange(at: location)]), in: file, at: Int(location.lineIndex),
            slot: location.slot, isEvent: kind == .event, options: segment.options)
        if kind == .task { segment.parseCache.withLock { $0.tasks[position] = parsed } }
        return parsed
    }

    /// Returns the labels of the task at one of `positions(of:)`, without parsing it.
    func labels(at position: Int, id: String) -> TaskLabels {
        let start = row.labels.range.lowerBound
        let range = location(of: .task, at: position).labels.range
        return segment.tables.bytes.withUnsafeBufferPointer {
            let bytes = $0[start + range.lowerBound..<start + range.upperBound]
            return TaskLabels(id: id, decoding: UnsafeBufferPointer(rebasing: bytes))
        }
    }

    /// Returns false only if a task or an event, with its body, lacks one of the lower-case words.
    func line(_ kind: IndexTables.LineKind, at position: Int, mayContain words: [[UInt8]]) -> Bool {
        text(in: blockRange(at: location(of: kind, at: position)), mayContain: words)
    }

    private func name(at slice: TableSlice) -> String {
        String(decoding: segment.tables.names[slice.range], as: UTF8.self)
    }

    private func cachedLine(_ kind: IndexTables.LineKind, at position: Int) -> TaskLine? {
        segment.parseCache.withLock { cache in
            guard let markdown = cache.files[rowIndex] else { return kind == .task ? cache.tasks[position] : nil }
            return (kind == .event ? markdown.events : markdown.tasks)[position - positions(of: kind).lowerBound]
        }
    }

    private func location(of kind: IndexTables.LineKind, at position: Int) -> IndexTables.Location {
        kind == .event ? segment.tables.events.locations[position] : segment.tables.tasks.locations[position]
    }

    /// Returns where a task's or an event's text is in the segment's bytes.
    private func blockRange(at location: IndexTables.Location) -> Range<Int> {
        let textStart = row.text.range.lowerBound
        return textStart + location.block.range.lowerBound..<textStart + location.block.range.upperBound
    }

    /// Bytes alone can rule a word out only in ASCII text, so any other text may contain every word.
    private func text(in range: Range<Int>, mayContain words: [[UInt8]]) -> Bool {
        segment.tables.bytes.withUnsafeBufferPointer { buffer in
            let text = UnsafeBufferPointer(rebasing: buffer[range])
            let isASCII = text.reduce(0, |) < 0x80
            return !isASCII || words.allSatisfy { Self.ascii(text, containsIgnoringCase: $0) }
        }
    }

    private static func ascii(_ text: UnsafeBufferPointer<UInt8>, containsIgnoringCase word: [UInt8]) -> Bool {
        guard let first = word.first, let last = word.last else { return true }
        // Comparing the first and last bytes with the case bit set rejects most offsets cheaply.
        let caseBit: UInt8 = 0x20
        for start in 0..<max(0, text.count - word.count + 1)
        where text[start] | caseBit == first | caseBit && text[start + word.count - 1] | caseBit == last | caseBit {
            if word.indices.allSatisfy({ text[start + $0].lowercased == word[$0] }) { return true }
        }
        return false
    }
}
