import DayfoldModel

/// A full-text search. A task matches if its text contains every word and every double-quoted phrase of the query.
package struct TextQuery {
    private let terms: [String]
    private let normalize: (String) -> String

    /// `normalize` prepares text for comparison.
    package init(_ text: String, normalize: @escaping (String) -> String) {
        // Segments alternate between unquoted and quoted text.
        let segments = text.oneLine.split(separator: "\"", omittingEmptySubsequences: false).map(String.init)
        // If a quote is never closed, quotes are searched for like any other character.
        let terms =
            segments.count.isMultiple(of: 2)
            ? text.words : segments.enumerated().flatMap { $0.isMultiple(of: 2) ? $1.words : [$1] }
        self.terms = terms.filter { !$0.isEmpty }.map(normalize)
        self.normalize = normalize
    }

    /// The normalised words that every matching task contains.
    package var words: [String] { terms.flatMap(\.words) }

    /// Returns the lines of the task's notes and subtasks that supply the terms that its title and tags lack, or nil
    /// if the task does not match.
    package func matchingLines(in task: TaskLine) -> [String]? {
        let titleAndTags = normalize(task.fields.tags.reduce(into: task.fields.title) { $0 += " #" + $1 })
        var missing = terms.filter { !titleAndTags.containsSubstring($0) }
        var found: [String] = []
        for line in task.notes + task.subtasks.flatMap({ [$0.title] + $0.notes }) where !missing.isEmpty {
            let countBefore = missing.count
            missing.removeAll(where: normalize(line).containsSubstring)
            if missing.count < countBefore { found.append(line.oneLine) }
        }
        return missing.isEmpty ? found : nil
    }
}
