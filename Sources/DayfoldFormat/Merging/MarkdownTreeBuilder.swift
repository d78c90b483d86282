import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// Splits a parsed Markdown file into a tree of nodes.
struct MarkdownTreeBuilder {
    private let file: MarkdownFile
    /// The kind of node that starts on each line that the parser has recognised.
    private var kindsByLine: [Int: MarkdownNode.Kind] = [:]

    /// A merge passes `taskRowsByLine` to give the versions of one task the same row number.
    init(_ file: MarkdownFile, taskRowsByLine: [Int: Int] = [:]) {
        self.file = file
        for heading in file.headings { kindsByLine[heading.lines.lowerBound] = .heading(heading) }
        // A title has no children, so that a version with a title can be compared with a version without one.
        let maxTitles = file.file.day == nil ? 1 : Int.max
        let titles = file.headings.prefix { $0.level == 1 && $0.role == .other }.prefix(maxTitles)
        for title in titles where title.lines.count == 1 { kindsByLine[title.lines.lowerBound] = .title }
        for task in file.tasks { kindsByLine[task.index] = .task(task, row: taskRowsByLine[task.index] ?? 0) }
        for event in file.events { kindsByLine[event.index] = .event(event.fields) }
        for (index, entry) in file.habitEntries { kindsByLine[index] = .habitEntry(entry) }
        for (index, entry) in file.timeEntries + file.timeBlocks { kindsByLine[index] = .timeEntry(entry) }
    }

    /// The top-level nodes, which cover every line except the blank lines at the end of the file.
    var nodes: [MarkdownNode] {
        let body = Self.nestingUnderHeadings(siblings(in: file.bodyStart..<file.text.lines.count, depth: 0))
        guard file.bodyStart > 0 else { return body }
        let frontMatter = (0..<file.bodyStart).map { file.text[$0] }
        return [MarkdownNode(kind: .frontMatter, lines: frontMatter, matchKeys: [["front matter"]])] + body
    }

    func node(for task: TaskLine, row: Int = 0) -> MarkdownNode {
        let children = siblings(in: file.lineRange(of: task).dropFirst(), depth: 1, isInTask: true)
        return MarkdownNode(
            kind: .task(task, row: row), lines: [file.text[task.index]], children: children,
            matchKeys: [["task \(row)"]])
    }

    /// Makes each heading the parent of the nodes that follow it, up to the next heading of its level or higher.
    private static func nestingUnderHeadings(_ flat: [MarkdownNode]) -> [MarkdownNode] {
        let levels = flat.map { $0.heading?.level ?? .max }
        var nested: [MarkdownNode] = []
        var index = 0
        while index < flat.count {
            let end = levels[(index + 1)...].firstIndex { $0 <= levels[index] } ?? flat.count
            var node = flat[index]
            if node.heading != nil { node.children = nestingUnderHeadings(Array(flat[index + 1..<end])) }
            nested.append(node)
            index = end
        }
        return nested
    }

    /// Returns the nodes in a range of lines. List items get their children, but headings do not yet.
    private func siblings(in range: Range<Int>, depth: Int, isInTask: Bool = false) -> [MarkdownNode] {
        var result: [MarkdownNode] = []
        var blankLines: [[UInt8]] = []
        var tableHeader: String?
        var ignoredBlocks = IgnoredBlockScanner(in: file.text, before: range.upperBound)
        var rest = range
        while let index = rest.first {
            let line = file.line(at: index)
            guard !line.isBlank else {
                blankLines.append(file.text[index])
                tableHeader = nil
                rest.removeFirst()
                continue
            }
            var node: MarkdownNode
            if let recognised = recognisedNode(startingWith: line, in: rest, depth: depth, isInTask: isInTask) {
                node = recognised
                tableHeader = nil
            } else {
                node = textNode(startingWith: line, in: rest, ignoredBlocks: &ignoredBlocks, tableHeader: &tableHeader)
            }
            if node.matchKeys.isEmpty { node.matchKeys = Self.matchKeys(for: node) }
            node.blankLinesAbove = blankLines
            blankLines = []
            rest = rest.dropFirst(node.allLines.count)
            result.append(node)
        }
        return result
    }

    /// Returns the node that starts on `line`, the first of `range`, or nil if that line is ordinary text.
    private func recognisedNode(startingWith line: MarkdownLine, in range: Range<Int>, depth: Int, isInTask: Bool)
        -> MarkdownNode?
    {
        let index = range.lowerBound
        let canNest = depth <= SizeLimits.nesting
        var kind = kindsByLine[index]
        if isInTask, canNest, let checkbox = line.listItem?.checkbox { kind = .subtask(checkbox.value) }
        guard let kind else { return nil }
        var result = MarkdownNode(kind: kind, lines: [file.text[index]])
        switch kind {
        case .task(let task, let row): return node(for: task, row: row)
        case .heading(let heading): result.lines = heading.lines.map { file.text[$0] }
        case .subtask, .event, .habitEntry, .timeEntry:
            guard canNest else { break }
            var end = min(TaskBody.end(below: index, line, in: file.text), range.upperBound)
            if case .habitEntry = kind { end = (index + 1..<end).first { kindsByLine[$0] != nil } ?? end }
            result.children = siblings(in: index + 1..<end, depth: depth + 1, isInTask: isInTask)
        case .text, .title, .frontMatter, .tableRow: break
        }
        return result
    }

    /// Returns the text that starts on `line`, the first of `range`: a whole code block or HTML comment, a table's
    /// header or row, or a single line. `tableHeader` tracks the header of the table that the previous line is in.
    private func textNode(
        startingWith line: MarkdownLine, in range: Range<Int>, ignoredBlocks: inout IgnoredBlockScanner,
        tableHeader: inout String?
    ) -> MarkdownNode {
        let index = range.lowerBound
        let bytes = file.text[index]
        if !bytes.contains(UInt8(ascii: "|")) { tableHeader = nil }
        var discarded: [RawDiagnostic] = []
        if let end = ignoredBlocks.skipBlock(startingWith: line, at: index, diagnostics: &discarded) {
            return MarkdownNode(kind: .text, lines: (index..<end).map { file.text[$0] })
        }
        if let tableHeader {
            return MarkdownNode(
                kind: .tableRow, lines: [bytes],
                matchKeys: [[tableHeader + "\n" + bytes.normalizedText], [bytes.normalizedText]])
        }
        guard range.count > 1, isTableHeader(index) else { return MarkdownNode(kind: .text, lines: [bytes]) }
        tableHeader = bytes.normalizedText
        return MarkdownNode(
            kind: .text, lines: [bytes, file.text[index + 1]], matchKeys: [[bytes.normalizedText + "\n|"]])
    }

    /// Whether a line has a `|`, and is followed by a table's delimiter row, such as `|---|---|`.
    private func isTableHeader(_ index: Int) -> Bool {
        let below = file.line(at: index + 1).content
        let delimiter = below.bytes[below.index..<below.end]
        return delimiter.allSatisfy { $0.isOne(of: "|-: \t") } && "|-".utf8.allSatisfy(delimiter.contains)
            && file.text[index].contains(UInt8(ascii: "|")) && kindsByLine[index + 1] == nil
    }

    private static func matchKeys(for node: MarkdownNode) -> [[String]] {
        let fullText = node.normalizedLines.joined(separator: "\n")
        switch node.kind {
        case .heading(let heading):
            let writtenName = node.firstLine.heading?.name ?? node.lines[0].normalizedText
            let name = heading.rankInDay == nil ? writtenName : heading.role.name
            return [["heading " + name.folded]]
        case .subtask: return [[fullText], ["subtask " + (node.listItemText ?? "")]]
        case .event(let fields): return [[fullText], fields.id.map { ["id " + $0] } ?? [], ["event " + fields.title]]
        case .habitEntry(let entry):
            let habitAndTime = entry.time.map { "\(entry.habitName) at \($0.seconds)" }
            let isCheckbox = entry.value == .checked || entry.value == .unchecked
            // The index of the last level must equal `MarkdownNode.habitCheckboxLevel`.
            return [
                ["\(habitAndTime ?? entry.habitName) \(entry.value) \(entry.note)"],
                habitAndTime.map { [$0] } ?? [],
                isCheckbox ? ["box " + entry.habitName] : [],
            ]
        case .timeEntry(let entry):
            // Entries with different times are never matched, so that the time of two devices adds up.
            let time = "\(entry.timeRange?.description ?? "") \(entry.minutes)"
            return [[fullText], [node.lines[0].normalizedText], ["time \(time) \(entry.title)"]]
        case .text, .tableRow, .title, .frontMatter, .task: return [[fullText]]
        }
    }
}
