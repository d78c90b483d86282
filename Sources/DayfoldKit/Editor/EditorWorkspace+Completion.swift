import DayfoldFormat
import DayfoldLanguage
import DayfoldModel
import DayfoldStore

/// One way to complete the word that is being typed in an editor.
package struct EditorCompletion: Sendable {
    /// The text that the user types to choose it, such as `due:friday`. The edit may insert something else.
    package let label: String
    /// The part of the label that corresponds to the text which the edit replaces, such as `friday`.
    package let filterText: String
    package let detail: String
    package let edit: TextEdit
}

extension EditorWorkspace {
    /// A completion that has not been matched against the typed text yet.
    private struct Choice {
        let label: String
        let text: String
        let detail: String
    }

    private static let keyEndings = ":,#!~"
    private static let yamlDateKeys = ["date:", "since:", "until:", "backlog_since:"]
    /// The fields that are written with a key, the most useful ones first.
    private static let taskFields = TaskField.editable(
        startingWith: .due, .wait, .after, .remind, .at, .project, .carry
    )
    .filter { $0.definition.prefix == nil }
    private static let eventFields = taskFields.filter(TaskField.ofEvents.contains) + [.until]

    package func completions(at position: TextPosition, in path: String) -> [EditorCompletion] {
        guard let lineStart = document(at: path)?.text.linePrefix(before: position) else { return [] }
        let (typed, choices) = choices(after: lineStart, on: position.line, in: path)
        let end = TextPosition(line: position.line, utf16Offset: lineStart.utf16.count)
        // Some editors ignore an edit's range, and replace only the word after the last punctuation. So a key or a sign
        // that is already typed stays out of the edit.
        let typedKey = typed.lastIndex(where: Self.keyEndings.contains).map { String(typed[...$0]) } ?? ""
        return choices.filter { $0.label.folded.hasPrefix(typed.folded) }.removingDuplicates(by: \.label.folded).map {
            let key = $0.text.hasPrefix(typedKey) ? typedKey : ""
            let start = TextPosition(line: end.line, utf16Offset: end.utf16Offset - typed.utf16.count + key.utf16.count)
            return EditorCompletion(
                label: $0.label, filterText: String($0.label.dropFirst(key.count)), detail: $0.detail,
                edit: TextEdit(start..<end, text: String($0.text.dropFirst(key.count))))
        }
    }

    /// Returns the choices that suit this place in the file, and the end of `lineStart` that they would replace.
    private func choices(after lineStart: String, on line: Int, in path: String) -> (typed: String, choices: [Choice]) {
        let word = String(lineStart.reversed().prefix { !$0.isWhitespace }.reversed())
        guard let markdown = plan.markdownFile(at: path) else {
            let key = String(lineStart.dropLast(word.count)).words.last ?? ""
            return (word, Self.yamlDateKeys.contains(key) ? dateChoices(after: "") : [])
        }
        let heading = lineStart.drop { $0 == "#" }
        if lineStart.hasPrefix("#"), heading.first == " " {
            let names = markdown.file.day == nil ? [] : MarkdownFile.dayHeadingNames
            return (String(heading.dropFirst()), Self.choices(names, detail: "a part of the day"))
        }
        guard let item = MarkdownFile.parseListItem(startingWith: lineStart),
            lineStart.last?.isWhitespace == true || !item.text.isEmpty
        else { return (word, []) }
        if markdown.isInHabitLog(line: line) {
            let choices = habitChoices(on: markdown.file.day ?? plan.today, hasCheckbox: item.hasCheckbox)
            return (Self.removingLeadingTime(from: item.text), choices)
        }
        if markdown.isInTimeLog(line: line), !item.hasCheckbox { return (word, timeLogChoices(for: word)) }
        let isEvent = markdown.events.contains { $0.index == line }
        return (word, item.hasCheckbox || isEvent ? fieldChoices(for: word, isEvent: isEvent) : [])
    }

    private static func removingLeadingTime(from text: String) -> String {
        let firstWord = String(text.prefix { !$0.isWhitespace })
        return (try? ClockTime.parse(firstWord)) == nil ? text : String(text.dropFirst(firstWord.count + 1))
    }

    private func habitChoices(on day: Day, hasCheckbox: Bool) -> [Choice] {
        plan.habitsFile.habits.filter { !$0.isArchived(on: day) }.map {
            Choice(label: $0.name, text: $0.name + (hasCheckbox ? "" : ": "), detail: $0.type.rawValue)
        }
    }

    private func timeLogChoices(for word: String) -> [Choice] {
        if word.hasPrefix("#") || word.folded.hasPrefix("project:") { return fieldChoices(for: word, isEvent: false) }
        guard word.folded.hasPrefix("for:") else {
            return Self.choices(["for:"], detail: "the task that the time was spent on")
                + Self.choices(["project:"], detail: "its project")
        }
        return taskChoices(after: "for:") { $0.isOpen || plan.tasks.belongsToToday($0) }
    }

    /// Only written ids are offered, because a derived id changes with the task's title.
    private func taskChoices(after key: String, where isWanted: (PlanTask) -> Bool) -> [Choice] {
        plan.tasks.allTasks.reversed().filter { isWanted($0) && $0.line.fields.id == $0.id }.map {
            Choice(label: key + $0.title, text: key + $0.id, detail: "^" + $0.id)
        }
    }

    private func fieldChoices(for word: String, isEvent: Bool) -> [Choice] {
        if word.hasPrefix("#") {
            let categories = plan.settings.categories.values.sorted { $0.sortOrder < $1.sortOrder }.map(\.tag)
            // The plan includes the unsaved text, so it has the half-typed tag too.
            let used = plan.tasks.allTasks.reversed().flatMap(\.fields.tags).filter { "#" + $0 != word }
            return Self.choices((categories + used).map { "#" + $0 }, detail: "tag")
        }
        if word.hasPrefix("!") { return Self.choices(Priority.allCases.map { "!" + $0.rawValue }, detail: "priority") }
        if word.hasPrefix("~") { return Self.choices(["~15m", "~30m", "~45m", "~1h", "~2h"], detail: "estimate") }
        if let values = valueChoices(for: word) { return values }
        return (isEvent ? Self.eventFields : Self.taskFields).map {
            Choice(label: $0.rawValue + ":", text: $0.rawValue + ":", detail: $0.definition.summary)
        }
    }

    /// Returns nil unless `word` starts with the key of a field whose values can be suggested.
    private func valueChoices(for word: String) -> [Choice]? {
        guard word.contains(":"), let field = TaskField(rawValue: word.prefix { $0 != ":" }.lowercased()),
            Self.taskFields.contains(field) || Self.eventFields.contains(field)
        else { return nil }
        let key = field.rawValue + ":"
        let tasks = plan.tasks.allTasks.reversed()
        func values(_ names: [String]) -> [Choice] {
            Self.choices(names.map { key + $0.quotedIfSpaced }.filter { $0 != word }, detail: "")
        }
        switch field.storage {
        case .deadline, .day: return dateChoices(after: key)
        case .wait: return dateChoices(after: key) + values(["someday"])
        case .projectName:
            return values(plan.indexedFiles.projects.compactMap(\.file.project) + tasks.compactMap(\.project))
        case .text: return values(tasks.compactMap { field.text(in: $0.fields) })
        case .keyword(_, let type, _): return values(type.words)
        case .reminder: return values(["-5m", "-15m", "-1h"])
        case .prerequisites:
            let lead = word.lastIndex(of: ",").map { String(word[...$0]) } ?? key
            let listed = lead.dropFirst(key.count).split(separator: ",").map(String.init)
            return taskChoices(after: lead) { $0.isOpen && !listed.contains($0.id) }
        default: return nil
        }
    }

    /// Offers each upcoming day twice: by its name, and by its date for a user who starts with a digit.
    private func dateChoices(after key: String) -> [Choice] {
        let weekdays = (2...8).map { (plan.today + $0).weekday.name.folded }
        let phrases = ["today", "tomorrow"] + weekdays + ["next week", "next month"]
        let byName = phrases.compactMap { phrase in
            (try? plan.parseDay(phrase)).map {
                Choice(label: key + phrase, text: "\(key)\($0)", detail: $0.longDescription)
            }
        }
        return byName + byName.map { Choice(label: $0.text, text: $0.text, detail: $0.detail) }
    }

    private static func choices(_ texts: [String], detail: String) -> [Choice] {
        texts.map { Choice(label: $0, text: $0, detail: detail) }
    }
}
