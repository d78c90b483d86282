extension TaskBook {
    /// The tasks that `reference` may mean: an id, a prefix of one, or words of a title.
    ///
    /// Titles are looked for among the tasks that `suits` the command, and only then among those that `mayDo`.
    package func matches(_ reference: String, suits: (PlanTask) -> Bool, mayDo: (PlanTask) -> Bool) -> [PlanTask] {
        let text = reference.oneLine
        if text.first == "^", case let marked = tasks(withID: String(text.dropFirst())), !marked.isEmpty {
            return marked
        }
        if let task = self[text] { return [task] }
        let byID = tasks(withID: text)
        let byTitle = Self.titled(text, among: tasks.filter(suits), \.title)
        guard !byTitle.isEmpty else {
            return byID.isEmpty ? Self.titled(text, among: tasks.filter(mayDo), \.title) : byID
        }
        // A word may happen to start the id of a task that was closed long ago, which is no reason to refuse it.
        let rivals = byID.filter { task in
            (task.isOpen || task.place.day == today) && !byTitle.contains { $0.id == task.id }
        }
        return byTitle + (byID.count == 1 ? rivals : [])
    }

    /// The items with exactly this title, or else with a word that starts with each of its words, in any letter case.
    package static func titled<Item>(_ text: String, among items: [Item], _ title: (Item) -> String) -> [Item] {
        let words = text.folded.words
        guard !words.isEmpty else { return [] }
        let found = items.filter { item in
            let title = title(item).folded
            return words.allSatisfy(title.hasWord(startingWith:))
        }
        let exact = found.filter { title($0).folded.words == words }
        return exact.isEmpty ? found : exact
    }
}

extension String {
    /// Scripts without spaces between words are matched anywhere.
    fileprivate func hasWord(startingWith start: String) -> Bool {
        guard start.first?.isCased == true || start.first?.isNumber == true else { return holds(start) }
        return indices.contains { index in
            self[index...].starts(with: start) && self[..<index].last.map { $0.isCased || $0.isNumber } != true
        }
    }
}
