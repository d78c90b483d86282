import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

/// Parses the fields of one task from Obsidian Tasks or Logseq.
struct OutlineTask {
    /// Maps the emoji of Obsidian Tasks to the names that Dataview uses for the same fields.
    private static let fieldEmoji: [Unicode.Scalar: String] = [
        "🆔": "id", "⛔": "dependson", "🔁": "repeat", "➕": "created", "🛫": "start", "⏳": "scheduled", "⌛": "scheduled",
        "📅": "due", "📆": "due", "🗓": "due", "✅": "completion", "❌": "cancelled", "🏁": "oncompletion",
    ]
    private static let priorityEmoji: [Unicode.Scalar: String] = [
        "🔺": "high", "⏫": "high", "🔼": "medium", "🔽": "low", "⏬": "low",
    ]
    /// The most fields and tags that are taken from one line.
    private static let maxFields = 40

    var item: ExchangeItem
    let context: ImportContext
    private var rule: String?
    /// The dates and the logbook of a task from Logseq.
    private var metadata: OrgMetadata?
    private var warnings: [String] = []

    init(at location: ImportLocation, in context: ImportContext) {
        item = ExchangeItem(at: location)
        self.context = context
    }

    /// Whether the task has a date, a repeat rule or a dependency.
    var isScheduled: Bool {
        rule != nil || item.day != nil || item.fields.due != nil || item.fields.wait != nil
            || !item.prerequisiteKeys.isEmpty || metadata?.scheduled != nil || metadata?.deadline != nil
    }

    func add(to result: inout ParsedImport) {
        for warning in warnings { result.warn(warning, at: item.location) }
        if let metadata { return metadata.add(item, to: &result, in: context) }
        let repeats = rule.map { ImportedRepeat(english: $0, in: context) }
        if !item.fields.checkbox.isClosed, repeats?.rule?.monthDays.contains(where: \.isMissingInSomeMonths) == true {
            result.warn(
                "\(item.fields.title.quoted) falls on the last day of a shorter month, which Obsidian skips",
                at: item.location)
        }
        result.add(item, repeating: repeats, in: context)
    }

    /// Takes fields, tags and block ids off the end of the line, until only the title is left.
    mutating func parseObsidian(_ text: String) {
        var rest = text.oneLine
        var tags: [String] = []
        for _ in 0..<Self.maxFields {
            // Dataview's fields may each be followed by a comma.
            if rest.hasSuffix("],") || rest.hasSuffix("),"), Self.lastField(of: String(rest.dropLast())) != nil {
                rest.removeLast()
            }
            let last = String(rest.reversed().prefix { $0 != " " }.reversed())
            if last.count < rest.count, Self.isTag(last) || last.hasPrefix("^") {
                if last.hasPrefix("#") { tags.insert(last, at: 0) } else { item.addNote("Block: \(last)") }
                rest = String(rest.dropLast(last.count)).trimmed
            } else if let (start, name, value) = Self.lastField(of: rest), set(name, to: value) {
                rest = String(rest.unicodeScalars[..<start]).trimmed
            } else {
                break
            }
        }
        setTitle(rest.words + tags)
    }

    private static func isTag(_ word: String) -> Bool { word.hasPrefix("#") && (try? NameRules.validTag(word)) != nil }

    /// Finds a trailing field in either syntax: Dataview's `[due:: 2026-12-25]`, or an emoji and its value.
    private static func lastField(of text: String) -> (start: String.Index, name: String, value: String)? {
        let scalars = text.unicodeScalars
        if let close = scalars.last, close == "]" || close == ")",
            let open = scalars.lastIndex(of: close == "]" ? "[" : "("),
            case let inner = String(scalars[open...].dropFirst().dropLast()), inner.containsSubstring("::")
        {
            let name = inner.prefix { $0 != ":" }
            return (open, String(name).lookupKey, String(inner.dropFirst(name.count + 2)).trimmed)
        }
        guard let start = scalars.lastIndex(where: { fieldEmoji[$0] != nil || priorityEmoji[$0] != nil }) else {
            return nil
        }
        let value = String(String.UnicodeScalarView(scalars[start...].dropFirst().filter { $0 != "\u{FE0F}" })).trimmed
        if let level = priorityEmoji[scalars[start]] { return value.isEmpty ? (start, "priority", level) : nil }
        return fieldEmoji[scalars[start]].map { (start, $0, value) }
    }

    /// Returns false if the name and value are no valid field, and so belong to the title.
    private mutating func set(_ name: String, to value: String) -> Bool {
        let isWord = !value.isEmpty && !value.contains(" ")
        switch name {
        case "priority":
            return (try? ItemField.field(.priority).parse(value, into: &item, dates: ImportDateParser(context))) != nil
        case "repeat" where value.folded.hasPrefix("every"): rule = value
        case "id" where isWord: item.key = "obsidian " + value
        case "oncompletion" where isWord: item.addNote("On completion: \(value)")
        case "dependson" where isWord || value.contains(","): setDependencies(value)
        case "created", "start", "scheduled", "due", "completion", "cancelled":
            guard value.first?.isNumber == true, (8...24).contains(value.count) else { return false }
            do { setDate(name, to: try ImportDateParser(context).parseLocal(value)) } catch {
                item.addNote("\(name): \(value)")
                warnings.append("\(error.message), so it is a note")
            }
        default: return false
        }
        return true
    }

    private mutating func setDependencies(_ list: String) {
        item.prerequisiteKeys = list.split(separator: ",").map { "obsidian " + String($0).trimmed }
    }

    private mutating func setDate(_ name: String, to date: PlanDateTime) {
        switch name {
        case "created": item.fields.addedAt = date
        case "due": item.fields.due = date
        case "start", "scheduled":
            // A task with both dates waits for the later one.
            if case .until(let other) = item.fields.wait, other != date.date, !item.fields.checkbox.isClosed {
                warnings.append(
                    "this waits until \(max(other, date.date)), and its date \(min(other, date.date)) is left out")
            }
            if item.fields.wait?.isOver(on: date.date) != false { item.fields.wait = .until(date.date) }
        default:
            if item.fields.checkbox.isClosed { item.fields.doneAt = date } else { item.addNote("\(name): \(date)") }
        }
    }

    /// Tags at either end are removed from the title. A tag in the middle stays as a word, without its `#`.
    private mutating func setTitle(_ words: [String]) {
        for word in words where Self.isTag(word) { item.addTag(word) }
        let sentence = words.drop(while: Self.isTag).reversed().drop(while: Self.isTag).reversed()
        let titleWords = sentence.isEmpty ? words : Array(sentence)
        item.fields.title = titleWords.map { Self.isTag($0) ? String($0.dropFirst()) : $0 }.joined(separator: " ")
    }

    mutating func parseLogseq(_ text: String) {
        var words = Self.joiningPageTags(in: text).words
        let levels: [String: Priority] = ["[#A]": .high, "[#B]": .medium, "[#C]": .low]
        if let index = words.firstIndex(where: { levels[$0] != nil }) {
            item.fields.priority = levels[words.remove(at: index)]
        }
        setTitle(words)
        metadata = OrgMetadata()
    }

    /// Rewrites each `#[[deep work]]` as `#deep-work`.
    private static func joiningPageTags(in text: String) -> String {
        var scanner = ByteScanner(text)
        var result = ""
        while !scanner.isAtEnd {
            let start = scanner.index
            let name = scanner.attempt { scanner -> String? in
                guard scanner.take("#[[") else { return nil }
                let name = scanner.text(scanner.take { !$0.isOne(of: "[]") })
                return scanner.take("]]") ? name : nil
            }
            if name == nil { scanner.skipWord() }
            result += (name.map { "#" + $0.words.joined(separator: "-") } ?? scanner.text(start..<scanner.index))
            if scanner.skipSpaces() { result += " " }
        }
        return result
    }

    /// Returns false if the line is no property, and so is a note.
    mutating func readLogseq(property line: String) -> Bool {
        let words = line.words
        if words.first == "id::" { item.key = words.last }
        if ["id::", "collapsed::"].contains(words.first) { return true }
        metadata = metadata ?? OrgMetadata()
        return metadata?.read(line) == true
    }
}

extension MonthDay {
    fileprivate var isMissingInSomeMonths: Bool { if case .date(29...) = self { true } else { false } }
}
