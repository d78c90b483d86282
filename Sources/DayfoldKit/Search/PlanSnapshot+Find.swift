import DayfoldFormat
import DayfoldModel
import DayfoldStore
import DayfoldSupport

/// Words to look for, which may be cut short or have a typo.
package struct LooseQuery {
    /// How well a text matches. Better matches sort first.
    package enum Match: Comparable {
        /// Each word starts a word of the text.
        case startsWords
        case insideWords
        case withTypo
    }

    /// A shorter word is one typo away from too many others.
    private static let shortestWithTypo = 4

    private let words: [String]

    package init(_ text: String) {
        words = Array(String(text.prefix(200)).foldedForSearch.words.prefix(8))
    }

    package var isEmpty: Bool { words.isEmpty }

    /// Returns nil unless the text has every word.
    package func match(_ text: String) -> Match? {
        let folded = text.foldedForSearch
        let candidates = folded.words
        var worst = Match.startsWords
        for word in words where !candidates.contains(where: { $0.hasPrefix(word) }) {
            if folded.containsSubstring(word) {
                worst = max(worst, .insideWords)
                continue
            }
            guard word.count >= Self.shortestWithTypo else { return nil }
            let starts = candidates.filter { $0.count > word.count }.map { String($0.prefix(word.count)) }
            guard word.closestMatch(in: candidates + starts) != nil else { return nil }
            worst = .withTypo
        }
        return worst
    }
}

/// Something in the plan that can be found by its words.
package enum FoundItem {
    case task(PlanTask)
    /// A line of a task's notes or subtasks.
    case taskNote(String, of: PlanTask)
    case event(Event)
    case routine(Routine)
    case habit(Habit)
    case project(String)
    case projectNote(String, of: String)
    case countdown(SavedCountdown)
}

extension PlanSnapshot {
    private static let maxCandidates = 2000
    private static let daysOfFoundEvents = 366

    /// Returns what matches some words, with what is open or to come before what is over. A closed task is found only
    /// without a typo, because that search does not have to parse every line.
    package func find(_ text: String) -> [(item: FoundItem, match: LooseQuery.Match)] {
        let query = LooseQuery(text)
        guard !query.isEmpty else { return [] }
        var found: [(item: FoundItem, match: LooseQuery.Match)] = []
        func consider(_ item: FoundItem, by text: String) {
            if let match = query.match(text) { found.append((item, match)) }
        }
        func consider(lines: [String], as item: (String) -> FoundItem) {
            let matches = lines.prefix(100).compactMap { line in
                query.match(line).map { (item: item(line.oneLine), match: max($0, .insideWords)) }
            }
            found += matches.min { $0.match < $1.match }.map { [$0] } ?? []
        }
        for name in activeProjectNames { consider(.project(name), by: name) }
        for habit in habitsFile.habits { consider(.habit(habit), by: habit.allNames.joined(separator: " ")) }
        let open = listTasks().prefix(Self.maxCandidates)
        for task in open { consider(.task(task), by: task.title) }
        let nearby = (today - Self.daysOfFoundEvents...today + Self.daysOfFoundEvents).clamped(to: Day.all)
        let singles = events.events(in: nearby).filter { $0.occurrence == nil || $0.isReadOnly }
        let ordered =
            singles.filter { $0.days.upperBound >= today } + singles.filter { $0.days.upperBound < today }.reversed()
        for event in ordered.removingDuplicates(by: \.title).prefix(Self.maxCandidates) {
            consider(.event(event), by: event.title)
        }
        for routine in routinesFile.routines { consider(.routine(routine), by: routine.title) }
        for saved in savedCountdowns { consider(.countdown(saved), by: saved.countdown.title) }
        for task in open where query.match(task.title) == nil {
            consider(lines: task.notes + task.subtasks.map(\.title)) { .taskNote($0, of: task) }
        }
        for file in indexedFiles.projects {
            consider(lines: file.parsed.sections.flatMap(\.notes)) { .projectNote($0, of: file.file.project ?? "") }
        }
        for hit in text.oneLine.count < 3 ? [] : search(text) where !hit.task.isOpen {
            found.append((hit.excerpts.first.map { .taskNote($0, of: hit.task) } ?? .task(hit.task), .insideWords))
        }
        return found
    }

    /// Returns the ways to finish the last word of a quick-add line, if that starts a tag or a project.
    package func completions(ofLastWordIn text: String) -> [(name: String, line: String)] {
        let word = String(text.reversed().prefix { !$0.isWhitespace }.reversed())
        guard let prefix = ["#", "project:"].first(where: word.hasPrefix) else { return [] }
        let typed = String(word.dropFirst(prefix.count).drop { $0 == "\"" }).foldedForSearch
        let names = prefix == "#" ? tags.map(\.name) : activeProjectNames
        return names.filter { $0.foldedForSearch.hasPrefix(typed) && $0.foldedForSearch != typed }.map { name in
            let written = prefix + (name.contains(" ") ? "\"\(name)\"" : name)
            return (written, text.dropLast(word.count) + written + " ")
        }
    }
}
