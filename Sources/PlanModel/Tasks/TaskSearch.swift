extension TaskBook {
    /// The tasks that `reference` may mean: an id, a prefix of one, or words of a title.
    ///
    /// Titles are looked for among the tasks that `suits` the command, then among those that `mayDo`, and then among
    /// the routines' coming occurrences.
    package func matches(_ reference: String, suits: (PlanTask) -> Bool, mayDo: (PlanTask) -> Bool) -> [PlanTask] {
        let text = reference.oneLine
        if text.first == "^", case let marked = tasks(withID: String(text.dropFirst())), !marked.isEmpty {
            return marked
        }
        if let task = self[text] ?? task(withShortID: text) { return [task] }
        let shown = tasks(thatMayHold: text.folded.words).filter { !$0.isDormant }
        // The occurrences of a routine share the start of their ids, and its id alone means the one that suits.
        let byID = narrowed(tasks(withID: text).filter { $0.occurrence?.id != $0.id || (suits($0) && !$0.isDormant) })
        let byTitle = narrowed(Self.titled(text, among: shown.filter(suits), \.title))
        guard !byTitle.isEmpty else {
            let others = byID.isEmpty ? Self.titled(text, among: shown.filter(mayDo), \.title) : byID
            let ahead = series.compactMap(current(of:)).filter(suits)
            let named = ahead.filter { $0.occurrence?.routine.id.folded == text.folded }
            let coming = named.isEmpty ? Self.titled(text, among: ahead, \.title) : named
            // A second `done` must find the one that was just done, and not tick the next.
            return coming.isEmpty || others.contains(where: isTodays) || !byID.isEmpty ? others : coming
        }
        // A word may happen to start the id of a task that was closed long ago, which is no reason to refuse it.
        let rivals = byID.filter { task in
            (task.isOpen || task.place.day == today) && !byTitle.contains { $0.id == task.id }
        }
        return byTitle + (byID.count == 1 ? rivals : [])
    }

    /// Whether it is planned for today, or was finished today.
    package func isTodays(_ task: PlanTask) -> Bool {
        task.place.day == today || task.fields.done?.day(startingAt: settings.dayStarts) == today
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
