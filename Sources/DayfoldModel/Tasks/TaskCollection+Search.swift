/// Finding tasks by their text, and by the references that users type in commands.
extension TaskCollection {
    /// Returns all tasks that have each of the lower-case words in their title, tags, notes or subtasks.
    /// The result also includes other tasks, so the caller must filter it.
    package func searchCandidates(for words: [String]) -> [PlanTask] {
        tasks(addingIndependent: .containing(words: words))
    }

    /// Returns the tasks with this title in any letter case.
    package func tasks(titled title: String) -> [PlanTask] { tasks(withFoldedTitles: [title.folded]) }

    /// Returns the tasks with some titles, with or without the independent occurrences that are on schedule.
    func tasks(withFoldedTitles titles: Set<String>, includingOnSchedule: Bool = true) -> [PlanTask] {
        guard !titles.isEmpty else { return [] }
        let indices = titles.flatMap { activeIndicesByTitle.value[$0] ?? [] }.sorted()
        let lines = source.lines(matching: .titled(Array(titles), includingOnSchedule: includingOnSchedule))
        return active.merging(tasksAt: indices, with: lines, makeTask: independentTask)
            .filter { titles.contains($0.title.folded) }
    }

    /// Returns the tasks that `reference` may mean. A reference is an id, a prefix of an id, or words of a title.
    ///
    /// Titles are matched first among the tasks that are preferred for the command. If none matches, they are matched
    /// among the routines' upcoming occurrences and the fallback tasks.
    package func tasks(
        matching reference: String, preferring isPreferred: (PlanTask) -> Bool,
        fallingBackTo isFallback: (PlanTask) -> Bool
    ) -> [PlanTask] {
        let text = reference.oneLine
        if text.first == "^" {
            let byID = tasks(withID: String(text.dropFirst()))
            if !byID.isEmpty { return byID }
        }
        if let task = task(withFullOrShortID: text) { return [task] }

        let candidates = searchCandidates(for: text.folded.words).filter { !$0.isDormant }
        let byID = prefixMatches(text, isPreferred: isPreferred)
        let byTitle = keepingCurrentOccurrences(
            Self.titleMatches(for: text, among: candidates.filter(isPreferred), title: \.title))
        if !byTitle.isEmpty {
            // Words that are also a unique id prefix are ambiguous, unless that task is closed and not today's.
            guard byID.count == 1, let other = byID.first, other.isOpen || other.place.day == today,
                !byTitle.contains(where: { $0.id == other.id })
            else { return byTitle }
            return byTitle + [other]
        }
        if !byID.isEmpty { return byID }

        let fallback = Self.titleMatches(for: text, among: candidates.filter(isFallback), title: \.title)
        let upcoming = currentOccurrences(matching: text, isPreferred: isPreferred)
        // Running `done` twice must find the occurrence that was just done, and not tick the next one.
        return upcoming.isEmpty || fallback.contains(where: belongsToToday) ? fallback : upcoming
    }

    /// Returns the tasks whose ids start with `text`.
    /// A routine's id is a prefix of all its occurrences' ids, so only preferred occurrences count.
    private func prefixMatches(_ text: String, isPreferred: (PlanTask) -> Bool) -> [PlanTask] {
        let found = tasks(withID: text).filter { task in
            let hasOccurrenceID = task.occurrence?.id == task.id
            return !hasOccurrenceID || (isPreferred(task) && !task.isDormant)
        }
        return keepingCurrentOccurrences(found)
    }

    /// Returns the current task of the routine whose id is `text`, or else of those whose titles match it.
    private func currentOccurrences(matching text: String, isPreferred: (PlanTask) -> Bool) -> [PlanTask] {
        let candidates = series.compactMap(currentTask(of:)).filter(isPreferred)
        let byRoutineID = candidates.filter { $0.occurrence?.routine.id.folded == text.folded }
        return byRoutineID.isEmpty ? Self.titleMatches(for: text, among: candidates, title: \.title) : byRoutineID
    }

    /// Returns whether a task is planned for today or was finished today.
    package func belongsToToday(_ task: PlanTask) -> Bool {
        task.place.day == today || task.fields.doneAt?.planDay(dayStarts: settings.dayStarts) == today
    }

    /// Returns the items whose title is `text`. If there are none, returns the items in whose title each word of `text`
    /// starts some word. Letter case is ignored.
    package static func titleMatches<Item>(for text: String, among items: [Item], title: (Item) -> String) -> [Item] {
        let words = text.folded.words
        guard !words.isEmpty else { return [] }
        let partial = items.filter { item in words.allSatisfy(title(item).folded.hasWord(startingWith:)) }
        let exact = partial.filter { title($0).folded.words == words }
        return exact.isEmpty ? partial : exact
    }
}

extension String {
    /// Returns whether a word starts with `prefix`.
    /// A prefix that starts with an uncased character matches anywhere, since such scripts may not separate words.
    fileprivate func hasWord(startingWith prefix: String) -> Bool {
        guard let first = prefix.first, first.isCased || first.isNumber else { return containsSubstring(prefix) }
        return indices.contains { index in
            guard self[index...].starts(with: prefix) else { return false }
            guard let previous = self[..<index].last else { return true }
            return !previous.isCased && !previous.isNumber
        }
    }
}
