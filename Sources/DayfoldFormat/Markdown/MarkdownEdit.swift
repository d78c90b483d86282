import DayfoldModel

/// A batch of changes to the tasks of one Markdown file. A task is identified by the index of its line before the edit.
package struct MarkdownEdit: Sendable {
    /// Where a task is inserted.
    package enum Position: Sendable {
        case before(TaskLine)
        case after(TaskLine)
        case end(of: Slot)
        /// After the last text of some lines of a project's file, which have no task.
        case endOfLines(Range<Int>)

        package var slot: Slot {
            switch self {
            case .before(let task), .after(let task): task.slot
            case .end(let slot): slot
            case .endOfLines: .anytime
            }
        }
    }

    package var replaced: [Int: TaskBlock] = [:]
    package var removed: Set<Int> = []
    package var inserted: [(block: TaskBlock, position: Position)] = []

    package init() {}
}

extension MarkdownFile {
    /// Returns the edited file. Throws unless the result parses as intended, with everything else unchanged.
    package func applying(_ edit: MarkdownEdit) throws -> MarkdownFile {
        try requireWritable()
        var edits = lineEditsToExistingTasks(in: edit)
        var appended: [Slot: [TaskBlock]] = [:]
        for (block, position) in edit.inserted {
            switch position {
            case .before(let task): edits.append(insertionPoint(beforeItemAt: task.index).edit(inserting: [block]))
            case .after(let task): edits.append(insertionPoint(afterItemAt: task.index).edit(inserting: [block]))
            case .endOfLines(let lines): edits.append(insertionPoint(atEndOfLines: lines).edit(inserting: [block]))
            case .end(let slot): appended[slot, default: []].append(block)
            }
        }
        var edited = edits.isEmpty ? self : applying(edits)
        // Slots are filled one at a time, because each may add headings that affect where the next one goes.
        for slot in Slot.all + [.backlogHistory] {
            guard let blocks = appended[slot], edited.text.isWithinLineLimit else { continue }
            edited = edited.applying([edited.insertionPoint(atEndOf: slot).edit(inserting: blocks)])
        }
        return try verifying(edited, tasks: expectedTasks(after: edit), inserted: edit.inserted.map(\.block))
    }

    /// Returns the file with a heading for each region and bucket. A slot that already has tasks is left as it is.
    package func addingSlotHeadings() throws -> MarkdownFile {
        try requireWritable()
        var edited = self
        for slot in Slot.all where slot.bucket != nil && edited.headingIndex(of: slot) == nil {
            guard !edited.tasks.contains(where: { $0.slot == slot }) else { continue }
            edited = edited.applying([edited.insertionPoint(atEndOf: slot).edit(insertingLines: [])])
        }
        return try verifying(edited)
    }

    /// Returns edits that replace a range of lines, and touch only the lines that differ.
    func lineEdits(replacing range: Range<Int>, with lines: [[UInt8]]) -> [TextFile.LineEdit] {
        LineDiff(from: range.map { text[$0] }, to: lines).hunks.map { hunk in
            TextFile.LineEdit(
                range: range.lowerBound + hunk.old.lowerBound..<range.lowerBound + hunk.old.upperBound,
                lines: Array(lines[hunk.new]))
        }
    }

    private func lineEditsToExistingTasks(in edit: MarkdownEdit) -> [TextFile.LineEdit] {
        var edits: [TextFile.LineEdit] = []
        for task in tasks {
            if edit.removed.contains(task.index) {
                edits.append(TextFile.LineEdit(range: lineRange(of: task)))
            } else if let block = edit.replaced[task.index] {
                edits += lineEdits(replacing: lineRange(of: task), with: block.lines)
            }
        }
        return edits
    }

    private func expectedTasks(after edit: MarkdownEdit) -> [TaskContent] {
        var expected: [TaskContent] = []
        for task in tasks where !edit.removed.contains(task.index) {
            expected.append(
                edit.replaced[task.index].map { TaskContent($0, slot: task.slot, in: file) } ?? TaskContent(task))
        }
        expected += edit.inserted.map { TaskContent($0.block, slot: $0.position.slot, in: file) }
        return expected
    }
}
