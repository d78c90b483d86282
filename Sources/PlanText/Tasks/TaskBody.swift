import PlanModel

/// Whatever is indented below a task: its notes and its subtasks.
struct TaskBody {
    /// The line after its last one.
    let end: Int
    private(set) var notes: [String] = []
    /// The lines of `notes`, with any blank ones around them.
    private(set) var noteLines: [Int] = []
    private(set) var subtasks: [Subtask] = []
    /// Each subtask with all that is indented below it.
    private(set) var subtaskLines: [Range<Int>] = []
    private(set) var findings: [Finding] = []

    static func end(below index: Int, _ item: MarkdownLine, in text: TextFile) -> Int {
        var end = index + 1
        for next in index + 1..<text.lines.count {
            let line = MarkdownLine(text.cursor(on: next), maxQuotes: item.quotes)
            if line.quotes < item.quotes || (!line.isBlank && line.indent <= item.indent) { break }
            if !line.isBlank { end = next + 1 }
        }
        return end
    }

    init(below index: Int, _ item: MarkdownLine, in text: TextFile) {
        end = Self.end(below: index, item, in: text)
        guard end > index + 1 else { return }
        var verbatim = Verbatim(in: text, before: end)
        var verbatimEnd = 0
        var open: [(subtask: Int, indent: Int)] = []
        var subtaskNotes: [Int: [Int]] = [:]
        var blanks: [Int] = []
        for index in index + 1..<end {
            let line = MarkdownLine(text.cursor(on: index), maxQuotes: item.quotes)
            guard !line.isBlank else {
                blanks.append(index)
                continue
            }
            var subtask: Subtask?
            if index >= verbatimEnd {
                open.removeAll { $0.indent >= line.indent }
                if let finding = text.overlong(index) {
                    findings.append(finding)
                } else if let end = verbatim.skip(line, at: index, findings: &findings) {
                    verbatimEnd = end
                } else {
                    subtask = self.subtask(line, depth: open.count)
                }
            }
            if let subtask {
                open.append((subtasks.count, line.indent))
                subtasks.append(subtask)
                subtaskLines.append(index..<index)
            } else if let owner = open.last?.subtask {
                subtaskNotes[owner, default: []] += blanks + [index]
            } else {
                noteLines += blanks + [index]
            }
            blanks = []
            for (subtask, _) in open { subtaskLines[subtask] = subtaskLines[subtask].lowerBound..<index + 1 }
        }
        notes = Self.dedent(noteLines, quotes: item.quotes, in: text)
        for (owner, lines) in subtaskNotes { subtasks[owner].notes = Self.dedent(lines, quotes: item.quotes, in: text) }
    }

    private mutating func subtask(_ line: MarkdownLine, depth: Int) -> Subtask? {
        guard let item = line.listItem, let box = item.box, !item.text.isAtEnd else { return nil }
        guard depth < ReadingLimits.nesting else {
            let reason = Refusal(
                "subtasks nest \(ReadingLimits.nesting) deep at most, so this is read as a note", help: "indent it less"
            )
            findings.append(.error(item.text.index..<item.text.end, reason))
            return nil
        }
        return Subtask(title: item.text.plainRest, box: box.value, depth: depth)
    }

    private static func dedent(_ indices: [Int], quotes: Int, in text: TextFile) -> [String] {
        let lines = indices.map { MarkdownLine(text.cursor(on: $0), maxQuotes: quotes) }.drop(while: \.isBlank)
        let common = lines.filter { !$0.isBlank }.map(\.indent).min() ?? 0
        return lines.map { $0.isBlank ? "" : String(repeating: " ", count: $0.indent - common) + $0.content.plainRest }
    }
}
