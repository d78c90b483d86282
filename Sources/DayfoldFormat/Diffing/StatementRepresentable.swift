import DayfoldModel

/// A document whose meaning can be listed as small, unordered statements, so that two versions can be compared.
package protocol StatementRepresentable {
    var statements: [String] { get }
}

extension MarkdownFile: StatementRepresentable {
    package var statements: [String] {
        let taskStatements = tasks.flatMap { task in
            let name = task.fields.id ?? task.fields.title
            let body =
                task.notes.filter { !$0.isEmpty }.map(\.oneLine)
                + task.subtasks.map { "\($0.checkbox.mark) \($0.title)" }
            // The change being compared may be the one that wrote the id, so notes and subtasks are keyed by the title.
            return ["\(task.slot.name) \(task.fields.checkbox.mark) \(name)"]
                + body.map { "\(task.fields.title): \($0)" }
        }
        return taskStatements + events.map { "event \($0.fields.title)" }
            + habitEntries.map { "entry \($0.entry.habitName) \($0.entry.value)" }
            + timeEntries.map { "time \($0.entry.minutes) \($0.entry.title)" }
            + timeBlocks.map { "block \($0.entry.timeRange?.description ?? "") \($0.entry.title)" }
    }
}

extension YAMLDocument: StatementRepresentable {
    /// Each scalar gives a statement `path=text`. A path names an item by its first value, since indices can shift.
    package var statements: [String] {
        func statements(_ node: YAMLNode, under path: String) -> [String] {
            switch node.content {
            case .scalar(let text): ["\(path)=\(text)"]
            case .map(let entries): entries.flatMap { statements($0.value, under: "\(path).\($0.name)") }
            case .list(let items):
                items.flatMap { statements($0, under: "\(path)[\($0.entries?.first?.value.scalar ?? "")]") }
            }
        }
        return (root.map { statements($0, under: "") } ?? []) + repeatElement("unreadable", count: invalidPartCount)
    }
}
