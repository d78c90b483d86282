import DayfoldModel

extension Checkbox {
    private static let marks: KeyValuePairs<Character, Checkbox> = [
        "x": .done, "X": .done, "-": .dropped, "/": .started,
    ]
    private static let statusWords: KeyValuePairs<Checkbox, [String]> = [
        .done: [
            "done", "completed", "complete", "finished", "closed", "yes", "y", "true", "x", "1", "✓", "✔", "✅", "☑",
        ],
        .dropped: ["dropped", "cancelled", "canceled", "deleted", "skipped", "wontdo"],
        .started: ["started", "doing", "inprogress", "inprocess"],
        .open: ["open", "todo", "pending", "notstarted", "needsaction", "incomplete", "new", "no", "n", "false", "0"],
    ]
    private static let byStatusWord = Dictionary(
        uniqueKeysWithValues: statusWords.flatMap { checkbox, words in words.map { ($0, checkbox) } })

    /// The character between the brackets of a Markdown checkbox.
    var markdownMark: Character { Self.marks.first { $0.value == self }?.key ?? " " }

    /// An unknown mark counts as open.
    init(markdownMark mark: Character) { self = Self.marks.first { $0.key == mark }?.value ?? .open }

    /// Parses any of the words and symbols that other programs use for a status.
    init(statusWord text: String) throws(PlanError) {
        let key = text.first?.isNumber == true ? text.wholeNumber?.description ?? text : text.lookupKey
        let word = key.isEmpty ? String(text.trimmed.unicodeScalars.prefix(1)) : key
        guard let checkbox = Self.byStatusWord[word] else {
            throw PlanError("\(text.quoted) is not a status", help: "use open, started, done or dropped")
        }
        self = checkbox
    }
}
