import PlanModel

/// Changes to a task's notes and subtasks.
extension TaskBlock {
    package var subtasks: [Subtask] { body.subtasks }
    package var notes: [String] { body.notes }

    /// Replaces the notes. Subtasks stay, and so do links to attachments, each on a line of its own.
    package mutating func setNotes(_ markdown: String) {
        let (before, prefix) = (body, childPrefix)
        let links = before.notes.flatMap(Links.toAttachments).filter { !markdown.holds($0) }
        let new = Self.lines(of: markdown) + links.map { Array("- \($0)".utf8) }
        var inPlace = self
        inPlace.replaceChangedNotes(with: new, prefix: prefix)
        let stale = Set(before.noteLines)
        lines = lines.indices.filter { !stale.contains($0) }.map { lines[$0] }
        lines.insert(contentsOf: Self.indent(new, by: prefix), at: 1)
        // Below a subtask, a deeper line or a fence would read otherwise. Then all of them go above the subtasks.
        if inPlace.notes == notes, inPlace.subtasks == subtasks { self = inPlace }
    }

    /// A line that says what it said keeps its place and its bytes.
    private mutating func replaceChangedNotes(with new: [[UInt8]], prefix: [UInt8]) {
        let old = body
        let places = Array(old.noteLines.suffix(old.notes.count))
        var (removed, inserted) = (Set<Int>(), [Int: [[UInt8]]]())
        for hunk in LineDiff(from: old.notes.map { Array($0.utf8) }, to: new).hunks {
            removed.formUnion(places[hunk.old])
            let place =
                places[hunk.old].first
                ?? (hunk.old.lowerBound > 0 ? places[hunk.old.lowerBound - 1] + 1 : places.first ?? 1)
            inserted[place] = Self.indent(Array(new[hunk.new]), by: prefix)
        }
        if new.isEmpty { removed.formUnion(old.noteLines) }
        lines = lines.indices.flatMap { (removed.contains($0) ? [] : [lines[$0]]) + inserted[$0 + 1, default: []] }
    }

    package mutating func appendNotes(_ markdown: String) {
        appendNotes(lines: Self.lines(of: markdown))
    }

    private mutating func appendNotes(lines new: [[UInt8]]) {
        lines.insert(contentsOf: Self.indent(new, by: childPrefix), at: (body.noteLines.last ?? 0) + 1)
    }

    /// Adds notes and subtasks that were written in another page.
    package mutating func adopt(notes: ArraySlice<String>, subtasks: ArraySlice<Subtask>) {
        func anchored(_ line: String) -> [UInt8] { Links.anchorAttachments(in: Array(line.utf8), at: path) }
        let prefix = childPrefix
        appendNotes(lines: notes.map(anchored))
        for subtask in subtasks {
            let lead = prefix + repeatElement(.space, count: 2 * subtask.depth)
            lines.append(lead + "- [".utf8 + subtask.box.mark + "] ".utf8 + anchored(subtask.title))
            lines += Self.indent(subtask.notes.map(anchored), by: lead + "  ".utf8)
        }
    }

    package mutating func addSubtask(_ title: String) {
        let body = body
        let sibling = body.subtasks.lastIndex { $0.depth == 0 }.map { body.subtaskLines[$0] }
        var style = ItemStyle(prefix: childPrefix)
        if let line = sibling.map({ child($0.lowerBound) }), let marker = line.listItem?.marker {
            style =
                ItemStyle(
                    prefix: Array(line.content.bytes[..<marker.lowerBound]), marker: Array(line.content.bytes[marker])
                ).next
        } else if let marker = head.listItem?.marker, marker.count == 1 {
            style.marker = Array(lines[0][marker])
        }
        let line = style.prefix + style.marker + " [ ] \(title)".utf8
        lines.insert(line, at: sibling?.upperBound ?? lines.count)
    }

    /// `subtasks` are positions in `self.subtasks`.
    package mutating func setBox(_ box: Box, ofSubtasks subtasks: [Int]) {
        let ranges = body.subtaskLines
        for index in subtasks.map({ ranges[$0].lowerBound }) {
            if let old = child(index).listItem?.box, old.value != box {
                lines[index].replaceSubrange(old.mark, with: box.mark)
            }
        }
    }

    package mutating func removeSubtask(_ subtask: Int) {
        lines.removeSubrange(body.subtaskLines[subtask])
        while lines.count > 1, child(lines.count - 1).isBlank { lines.removeLast() }
    }

    /// Puts a subtask where another one is, which must have the same parent.
    package mutating func moveSubtask(_ subtask: Int, to other: Int) throws(Refusal) {
        let before = body
        let (from, to) = (before.subtaskLines[subtask], before.subtaskLines[other])
        let moved = Array(lines[from])
        lines.removeSubrange(from)
        lines.insert(contentsOf: moved, at: other <= subtask ? to.lowerBound : max(to.upperBound - from.count, 1))
        let depth = before.subtasks[subtask].depth
        let between = before.subtasks[min(subtask, other)...max(subtask, other)]
        guard before.subtasks[other].depth == depth, between.allSatisfy({ $0.depth >= depth }),
            Tally(subtasks) == Tally(before.subtasks)
        else {
            throw Refusal(
                "a subtask moves only among those at its own indent",
                help: "choose one of their places, or use an editor")
        }
    }

    private func child(_ index: Int) -> MarkdownLine { MarkdownLine(Cursor(lines[index]), maxQuotes: head.quotes) }

    /// That of its least indented child, or else enough to stand under its box.
    private var childPrefix: [UInt8] {
        if let child = lines.indices.dropFirst().map(child).filter({ !$0.isBlank }).min(by: { $0.indent < $1.indent }) {
            return Array(child.content.bytes[..<child.content.index])
        }
        return Array(lines[0][..<head.content.index])
            + repeatElement(.space, count: (head.listItem?.marker.count ?? 1) + 1)
    }

    private static func lines(of markdown: String) -> [[UInt8]] {
        let text = TextFile(lines: [Array(markdown.utf8)])
        let filled = text.lines.indices.filter { !MarkdownLine(text.cursor(on: $0), maxQuotes: 0).isBlank }
        guard let first = filled.first, let last = filled.last else { return [] }
        return (first...last).map { text[$0] }
    }

    private static func indent(_ lines: [[UInt8]], by prefix: [UInt8]) -> [[UInt8]] {
        var blank = Cursor(prefix)
        blank.trimEnd()
        return lines.map { $0.isEmpty ? Array(prefix[..<blank.end]) : prefix + $0 }
    }
}
