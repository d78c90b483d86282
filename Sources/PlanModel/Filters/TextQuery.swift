/// Words, and phrases in double quotes, all of which a task must have somewhere in its text.
package struct TextQuery {
    private let terms: [String]
    private let fold: (String) -> String

    /// `fold` gives the form in which text is compared.
    package init(_ text: String, fold: @escaping (String) -> String) {
        let parts = text.oneLine.split(separator: "\"", omittingEmptySubsequences: false).map(String.init)
        // A quote that is never closed is looked for like any other character.
        let terms = parts.count % 2 == 0 ? text.words : parts.enumerated().flatMap { $0 % 2 == 0 ? $1.words : [$1] }
        self.terms = terms.filter { !$0.isEmpty }.map(fold)
        self.fold = fold
    }

    /// A task that matches has each of these.
    package var words: [String] { terms.flatMap(\.words) }

    /// Nil if the task does not match. Else the lines of its notes and subtasks that have what its own line lacks.
    package func excerpts(of task: TaskLine) -> [String]? {
        let head = fold(([task.fields.title] + task.fields.tags.map { "#" + $0 }).joined(separator: " "))
        var missing = terms.filter { !head.holds($0) }
        var found: [String] = []
        for line in task.notes + task.subtasks.flatMap({ [$0.title] + $0.notes }) where !missing.isEmpty {
            let (folded, count) = (fold(line), missing.count)
            missing.removeAll(where: folded.holds)
            if missing.count < count { found.append(line.oneLine) }
        }
        return missing.isEmpty ? found : nil
    }
}
