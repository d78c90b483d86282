import DayfoldLanguage
import DayfoldModel

private typealias Syntax = TodoTxtSyntax

/// Imports todo.txt, which has one task on each line.
struct TodoTxtImporter: TextImporter {
    let name = "todo.txt"
    let aliases = ["todo"]
    let title = "todo.txt"
    let exampleTitle: String? = "todo.txt"
    let fileExtensions = ["txt"]

    func recognizes(_ file: SourceText, by clue: ImportClue) -> Bool {
        guard !file.hasTableExtension else { return false }
        return switch clue {
        // This comes before tables and outlines, because a single line of a list may look like a header or a checkbox.
        case .mostLines: !file.isMarkdown && Self.isLikely(file)
        case .lastResort: !file.start.hasPrefix("<") && Self.isPossible(file)
        default: false
        }
    }

    func parse(_ file: SourceText, into result: inout ParsedImport, in context: ImportContext) throws -> String? {
        let dates = ImportDateParser(context)
        let lines = file.lines
        for (location, text) in lines {
            file.progress.report(location.line, of: lines.count)
            let words = text.words
            guard !words.isEmpty else { continue }
            TodoTxtLine(words, at: location, dates: dates).add(to: &result)
            try result.checkItemCount(at: location)
        }
        return title
    }

    /// Returns whether the file's name or most of its lines suggest todo.txt, and it is no outline or table.
    private static func isLikely(_ file: SourceText) -> Bool {
        let lines = nonBlankLines(of: file)
        guard let first = lines.first, lines.count(where: OutlineLine.isTask) * 2 <= lines.count else { return false }
        let isTable = lines.count > 1 && ",;\t|".contains { separator in lines.allSatisfy { $0.contains(separator) } }
        if isTable, !hasMarkup(first) { return false }
        return hasUsualName(file)
            || lines.count { hasMarkup($0) && !$0.contains("\t") && !OutlineLine.isTask($0) } * 2 > lines.count
    }

    /// Any list of lines is valid todo.txt, so a file needs either a fitting name or markup on a third of its lines.
    private static func isPossible(_ file: SourceText) -> Bool {
        if hasUsualName(file) || (file.isAlone && file.fileName.hasSuffix(".txt")) { return true }
        let lines = nonBlankLines(of: file)
        return lines.count(where: hasMarkup) * 3 > lines.count
    }

    private static func nonBlankLines(of file: SourceText) -> [String] {
        file.text.lines.filter { !$0.trimmed.isEmpty }
    }

    private static func hasUsualName(_ file: SourceText) -> Bool {
        file.fileName.hasSuffix(".txt")
            && (file.fileName.containsSubstring("todo") || file.fileName.containsSubstring("done"))
    }

    private static func hasMarkup(_ line: String) -> Bool {
        let words = line.words
        let prefixes = ["due:", "rec:", Syntax.idPrefix]
        return words.first.flatMap(Syntax.parsePriority) != nil
            || words.prefix(2).contains { Syntax.parseDate($0) != nil }
            || words.contains { Syntax.isProjectOrContext($0) || prefixes.contains(where: $0.hasPrefix) }
    }
}

/// Parses one line of todo.txt.
private struct TodoTxtLine {
    private static let fieldsByKey: [String: ItemField] = [
        "due": .field(.due), "deadline": .field(.due), "t": .field(.wait), "created": .field(.added), "status": .status,
        "dayfold": .field(.id), "at": .field(.at),
    ].merging(Syntax.extraFields.map { ($0.name, $0) }) { _, extra in extra }
    /// Other programs write these fields too. The keys of the rest count only in a line that Dayfold wrote.
    private static let commonFields: [ItemField] = [.field(.due), .field(.wait), .field(.added)]

    private let dates: ImportDateParser
    /// The words that are still to be parsed.
    private var words: ArraySlice<String>
    private var task: ExchangeItem
    private var title: [String] = []
    /// The value of `rec:`.
    private var rule: String?
    private var isFromDayfold = false
    private var warnings: [String] = []

    init(_ words: [String], at location: ImportLocation, dates: ImportDateParser) {
        self.words = words[...]
        self.dates = dates
        task = ExchangeItem(at: location)
        parseLeadingMarks()
        parseDayfoldTitle()
        parseRemainingWords()
        task.fields.title = title.joined(separator: " ")
    }

    func add(to result: inout ParsedImport) {
        for warning in warnings { result.warn(warning, at: task.location) }
        var task = task
        var repeats = rule.map { ImportedRepeat("rec:" + $0, rule: Recurrence(todoTxt: $0)) }
        repeats?.until = task.fields.until.take()
        result.add(task, repeating: repeats, in: dates.context)
    }

    /// Consumes the next word if `parse` accepts it.
    private mutating func take<Value>(_ parse: (String) -> Value?) -> Value? {
        guard let value = words.first.flatMap(parse) else { return nil }
        words.removeFirst()
        return value
    }

    /// Parses the `x`, the priority, and the dates of completion and creation.
    private mutating func parseLeadingMarks() {
        if words.count > 1, words.first == "x" {
            words.removeFirst()
            task.fields.checkbox = .done
            task.fields.priority = take(Syntax.parsePriority)
            task.fields.doneAt = take(Syntax.parseDate).map { PlanDateTime($0) }
        }
        task.fields.priority = task.fields.priority ?? take(Syntax.parsePriority)
        task.fields.addedAt = take(Syntax.parseDate).map { PlanDateTime($0) }
    }

    /// In a line that Dayfold wrote, everything before the id is the title.
    private mutating func parseDayfoldTitle() {
        guard let index = words.lastIndex(where: { $0.hasPrefix(Syntax.idPrefix) }) else { return }
        isFromDayfold = true
        title = Array(words[..<index].drop { [id = words[index]] in $0 == id })
        words = words[index...]
    }

    /// A project, a context or an unknown pair also stays in the title if it is between the title's plain words.
    private mutating func parseRemainingWords() {
        let plain = words.indices.filter { !Syntax.isProjectOrContext(words[$0]) && Syntax.parsePair(words[$0]) == nil }
        let hasTitle = !title.isEmpty
        for (index, word) in zip(words.indices, words) {
            let isInTitle = plain.isEmpty ? !hasTitle : index >= plain[0] && index <= plain[plain.count - 1]
            if Syntax.isProjectOrContext(word) {
                addProjectOrContext(word)
                if isInTitle { title.append(word) }
            } else if let (key, value) = Syntax.parsePair(word) {
                guard !set(key, to: value, word: word) else { continue }
                if isInTitle { title.append(word) } else { task.addNote(word) }
            } else {
                title.append(word)
            }
        }
    }

    /// The first `+project` is the project. Further projects and all `@contexts` become tags.
    private mutating func addProjectOrContext(_ word: String) {
        let name = String(word.dropFirst())
        if word.hasPrefix("+"), task.fields.project == nil { task.fields.project = name } else { task.addTag(name) }
    }

    /// Returns false if the pair has no meaning to Dayfold.
    private mutating func set(_ key: String, to value: String, word: String) -> Bool {
        if key == "rec" {
            rule = value
        } else if key == "pri", let priority = Syntax.parsePriority("(\(value))") {
            task.fields.priority = priority
        } else if key == "until", rule != nil, let day = Syntax.parseDate(value) {
            task.fields.until = day
        } else if key == "h", value == "1" {
            task.fields.wait = .someday
        } else if let field = Self.fieldsByKey[key], isFromDayfold || Self.commonFields.contains(field) {
            do { try field.parse(value, into: &task, dates: dates) } catch {
                task.addNote(word)
                warnings.append("\(error.message), so \(word.quoted) is a note")
            }
        } else {
            return false
        }
        return true
    }
}
