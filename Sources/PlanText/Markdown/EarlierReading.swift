import PlanModel

/// A page as it was before an edit. What a task's lines say depends on nothing but their bytes, so in a long file only
/// the tasks that the edit touched are parsed again.
struct EarlierReading {
    private let page: Page
    /// By how many lines the edit made the file longer.
    private let growth: Int
    /// The lines that have findings.
    private let flawed: Set<Int>

    init(_ page: Page, before text: TextFile) {
        self.page = page
        flawed = Set(page.findings.map { page.text.line(at: $0.span.lowerBound) })
        growth = text.lines.count - page.text.lines.count
    }

    /// The task that these lines of the new text are, if the page had the same ones and no findings in them.
    func task(at lines: Range<Int>, of text: TextFile, slot: Slot) -> TaskLine? {
        for index in [lines.lowerBound, lines.lowerBound - growth] {
            let position = page.tasks.rank { $0.index >= index }
            guard position < page.tasks.count, case let task = page.tasks[position], task.index == index,
                lines.count == (task.hasBody ? page.extent(of: task).count : 1),
                !(index..<index + lines.count).contains(where: flawed.contains),
                page.text.hasBytes(of: lines, in: text, at: index)
            else { continue }
            guard index != lines.lowerBound || task.slot != slot else { return task }
            return TaskLine(
                file: task.file, index: lines.lowerBound, slot: slot, fields: task.fields, notes: task.notes,
                subtasks: task.subtasks)
        }
        return nil
    }
}

extension TextFile {
    /// Whether its lines from `start` on are those of another text.
    fileprivate func hasBytes(of range: Range<Int>, in other: TextFile, at start: Int) -> Bool {
        text[lines[start].lowerBound..<lines[start + range.count - 1].upperBound]
            == other.text[other.lines[range.lowerBound].lowerBound..<other.lines[range.upperBound - 1].upperBound]
    }
}
