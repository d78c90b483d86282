import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// These members change a task's notes and subtasks. A subtask is identified by its index in `subtasks`.
extension TaskBlock {
    package var subtasks: [Subtask] { body.subtasks }
    package var notes: [String] { body.notes }

    /// Replaces the notes. Subtasks stay, and so do links to attachments, each on a line of its own.
    package mutating func setNotes(_ markdown: String) {
        let oldBody = body
        let prefix = childPrefix
        let keptLinks = oldBody.notes.flatMap(MarkdownLinks.attachmentLinks).filter { !markdown.containsSubstring($0) }
        let newNotes = Self.noteLines(from: markdown) + keptLinks.map { Array("- \($0)".utf8) }

        var editedInPlace = self
        editedInPlace.replaceChangedNotes(with: newNotes, prefix: prefix)

        let oldNoteLines = Set(oldBody.noteLines)
        lines = lines.indices.filter { !oldNoteLines.contains($0) }.map { lines[$0] }
        lines.insert(contentsOf: Self.indent(newNotes, by: prefix), at: 1)

        // A deeper line or a fence parses differently below a subtask. If that spoils the edit in place, all the notes
        // stay above the subtasks.
        if editedInPlace.notes == notes, editedInPlace.subtasks == subtasks { self = editedInPlace }
    }

    package mutating func appendNotes(_ markdown: String) {
        appendNotes(lines: Self.noteLines(from: markdown))
    }

    /// Appends notes and subtasks that come from another file, and corrects their links to attachments.
    package mutating func append(notes newNotes: ArraySlice<String>, subtasks newSubtasks: ArraySlice<Subtask>) {
        func relinked(_ line: String) -> [UInt8] { MarkdownLinks.relinkAttachments(in: Array(line.utf8), from: path) }
        let prefix = childPrefix
        appendNotes(lines: newNotes.map(relinked))
        for subtask in newSubtasks {
            let subtaskPrefix = prefix + repeatElement(.space, count: 2 * subtask.depth)
            lines.append(subtaskPrefix + "- [".utf8 + subtask.checkbox.mark + "] ".utf8 + relinked(subtask.title))
            lines += Self.indent(subtask.notes.map(relinked), by: subtaskPrefix + "  ".utf8)
        }
    }

    /// Adds a subtask after the last top-level one, in the same style.
    package mutating func addSubtask(_ title: String) {
        let body = body
        let sibling = body.subtasks.lastIndex { $0.depth == 0 }.map { body.subtaskLines[$0] }
        var style = ListItemStyle(prefix: childPrefix)
        if let index = sibling?.lowerBound, let marker = childLine(at: index).listItem?.marker {
            let bytes = lines[index]
            style = ListItemStyle(prefix: Array(bytes[..<marker.lowerBound]), marker: Array(bytes[marker])).next
        } else if let marker = head.listItem?.marker, marker.count == 1 {
            style.marker = Array(lines[0][marker])
        }
        let line = style.prefix + style.marker + " [ ] \(title)".utf8
        lines.insert(line, at: sibling?.upperBound ?? lines.count)
    }

    package mutating func setCheckbox(_ checkbox: Checkbox, ofSubtasks indices: [Int]) {
        let ranges = body.subtaskLines
        for index in indices.map({ ranges[$0].lowerBound }) {
            if let old = childLine(at: index).listItem?.checkbox, old.value != checkbox {
                lines[index].replaceSubrange(old.mark, with: checkbox.mark)
            }
        }
    }

    package mutating func retitleSubtask(at subtask: Int, to title: String) {
        let index = body.subtaskLines[subtask].lowerBound
        guard let end = childLine(at: index).listItem?.checkbox?.mark.upperBound else { return }
        lines[index].replaceSubrange(end..., with: "] \(title)".utf8)
    }

    /// Lets `edit` change the notes and the subtasks of one subtask, as if that were a task.
    package mutating func editSubtask(at subtask: Int, _ edit: (inout TaskBlock) throws -> Void) rethrows {
        let range = body.subtaskLines[subtask]
        var inner = self
        inner.lines = Array(lines[range])
        try edit(&inner)
        lines.replaceSubrange(range, with: inner.lines)
    }

    package mutating func removeSubtask(at subtask: Int) {
        lines.removeSubrange(body.subtaskLines[subtask])
        while lines.count > 1, childLine(at: lines.count - 1).isBlank { lines.removeLast() }
    }

    /// Moves a subtask to the position of another one. Throws unless the two have the same parent.
    package mutating func moveSubtask(at subtask: Int, to other: Int) throws(PlanError) {
        let oldBody = body
        let source = oldBody.subtaskLines[subtask]
        let target = oldBody.subtaskLines[other]
        let moved = Array(lines[source])
        lines.removeSubrange(source)
        let newIndex = other <= subtask ? target.lowerBound : max(target.upperBound - source.count, 1)
        lines.insert(contentsOf: moved, at: newIndex)

        let depth = oldBody.subtasks[subtask].depth
        let between = oldBody.subtasks[min(subtask, other)...max(subtask, other)]
        let areSiblings = oldBody.subtasks[other].depth == depth && between.allSatisfy { $0.depth >= depth }
        guard areSiblings, Multiset(subtasks) == Multiset(oldBody.subtasks) else {
            throw PlanError(
                "a subtask moves only among those at its own indent",
                help: "choose one of their places, or use an editor")
        }
    }

    /// Replaces only the notes that differ, so that the others keep their positions and their bytes.
    private mutating func replaceChangedNotes(with newNotes: [[UInt8]], prefix: [UInt8]) {
        let oldBody = body
        let lineOfNote = Array(oldBody.noteLines.suffix(oldBody.notes.count))
        func insertionLine(replacing notes: Range<Int>) -> Int {
            if let first = notes.first { return lineOfNote[first] }
            if notes.lowerBound > 0 { return lineOfNote[notes.lowerBound - 1] + 1 }
            return lineOfNote.first ?? 1
        }
        var removed: Set<Int> = []
        var inserted: [Int: [[UInt8]]] = [:]
        for hunk in LineDiff(from: oldBody.notes.map { Array($0.utf8) }, to: newNotes).hunks {
            removed.formUnion(lineOfNote[hunk.old])
            inserted[insertionLine(replacing: hunk.old)] = Self.indent(Array(newNotes[hunk.new]), by: prefix)
        }
        if newNotes.isEmpty { removed.formUnion(oldBody.noteLines) }
        lines = lines.indices.flatMap { (removed.contains($0) ? [] : [lines[$0]]) + inserted[$0 + 1, default: []] }
    }

    private mutating func appendNotes(lines newNotes: [[UInt8]]) {
        lines.insert(contentsOf: Self.indent(newNotes, by: childPrefix), at: (body.noteLines.last ?? 0) + 1)
    }

    private func childLine(at index: Int) -> MarkdownLine {
        MarkdownLine(ByteScanner(lines[index]), maxQuoteDepth: head.quoteDepth)
    }

    /// The quote markers and indent for a new line of the body. They match the least indented line that the body has,
    /// or else line up with the task's checkbox.
    private var childPrefix: [UInt8] {
        let children = lines.indices.dropFirst().map(childLine).filter { !$0.isBlank }
        if let child = children.min(by: { $0.indent < $1.indent }) {
            return Array(child.content.bytes[..<child.content.index])
        }
        let markerWidth = head.listItem?.marker.count ?? 1
        return Array(lines[0][..<head.content.index]) + repeatElement(.space, count: markerWidth + 1)
    }

    /// Splits text into lines, and drops the blank ones at either end.
    private static func noteLines(from markdown: String) -> [[UInt8]] {
        let text = TextFile(lines: [Array(markdown.utf8)])
        let nonBlank = text.lines.indices.filter { !MarkdownLine(text.scanner(onLine: $0), maxQuoteDepth: 0).isBlank }
        guard let first = nonBlank.first, let last = nonBlank.last else { return [] }
        return (first...last).map { text[$0] }
    }

    private static func indent(_ lines: [[UInt8]], by prefix: [UInt8]) -> [[UInt8]] {
        let blank = blankLine(withPrefix: prefix)
        return lines.map { $0.isEmpty ? blank : prefix + $0 }
    }
}
