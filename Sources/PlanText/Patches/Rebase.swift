import PlanModel

/// A document whose meaning can be listed as small statements, so that two versions can be compared.
package protocol Stating {
    var statements: [String] { get }
}

/// Makes a change on a file that has been edited since, for `undo` and for recovery after a crash.
package enum Rebase {
    /// `current` with the change from `old` to `new` made in it.
    ///
    /// Nil unless every line that the change touches is still as it was, and the result means what `current` means
    /// apart from that change. `read` gives a version's meaning.
    package static func apply(
        from old: [UInt8], to new: [UInt8], onto current: [UInt8], read: (TextFile) -> any Stating
    ) -> [UInt8]? {
        let (old, new, current) = (TextFile(bytes: old), TextFile(bytes: new), TextFile(bytes: current))
        guard current.findings.isEmpty else { return nil }
        var expected = Tally(read(current).statements)
        expected.add(read(old).statements, times: -1)
        expected.add(read(new).statements)
        // Someone may have written under a heading that the change would take away. Then the heading stays.
        for keepsHeadings in [false, true] {
            guard let edits = edits(from: old, to: new, onto: current, keepsHeadings: keepsHeadings) else { continue }
            let result = current.applying(edits)
            if Tally(read(result).statements) == expected { return result.bytes }
        }
        return nil
    }

    private static func edits(from old: TextFile, to new: TextFile, onto current: TextFile, keepsHeadings: Bool)
        -> [TextFile.LineEdit]?
    {
        let positions = LineDiff(from: old.allLines, to: current.allLines).positions(ofLines: old.lines.count)
        var edits: [TextFile.LineEdit] = []
        for hunk in LineDiff(from: old.allLines, to: new.allLines).hunks {
            let taken = hunk.old.filter { index in
                let line = MarkdownLine(old.cursor(on: index))
                return !keepsHeadings || !(line.isBlank || line.heading != nil)
            }
            let found = taken.compactMap { positions[$0] }
            guard found.count == taken.count else { return nil }
            edits += found.map { .init(range: $0..<$0 + 1) }
            guard !hunk.new.isEmpty else { continue }
            let above = hunk.old.lowerBound == 0 ? 0 : positions[hunk.old.lowerBound - 1].map { $0 + 1 }
            let below = hunk.old.upperBound == positions.count ? current.lines.count : positions[hunk.old.upperBound]
            guard let index = found.first ?? (keepsHeadings ? below ?? above : above ?? below) else { return nil }
            edits.append(.init(range: index..<index, lines: hunk.new.map { new[$0] }))
        }
        return edits
    }
}

extension Page: Stating {
    package var statements: [String] {
        let tasks = tasks.flatMap { task in
            let name = task.fields.id ?? task.fields.title
            let body =
                task.notes.filter { !$0.isEmpty }.map(\.oneLine) + task.subtasks.map { "\($0.box.mark) \($0.title)" }
            // A change may be the one that wrote the id, so what hangs below a task goes by its title.
            return ["\(task.slot.name) \(task.fields.box.mark) \(name)"] + body.map { "\(task.fields.title): \($0)" }
        }
        return tasks + events.map { "event \($0.fields.title)" }
            + entries.map { "entry \($0.entry.habit) \($0.entry.value)" }
    }
}

extension YAMLDocument: Stating {
    package var statements: [String] {
        func statements(_ node: YAMLNode, under path: String) -> [String] {
            switch node.content {
            case .scalar(let text): ["\(path)=\(text)"]
            case .map(let entries): entries.flatMap { statements($0.value, under: "\(path).\($0.name)") }
            case .list(let items):
                items.flatMap { statements($0, under: "\(path)[\($0.entries?.first?.value.scalar ?? "")]") }
            }
        }
        return (root.map { statements($0, under: "") } ?? []) + repeatElement("unreadable", count: unreadParts)
    }
}
