import DayfoldModel

/// The settings at the top of an org file that change what its headlines mean.
struct OrgSettings {
    /// Keywords are often set in Emacs and not in the file, so the usual ones are always known.
    private static let usualKeywords: [Checkbox: [String]] = [
        .open: ["TODO", "NEXT", "LATER", "WAIT", "WAITING", "HOLD", "SOMEDAY", "MAYBE"],
        .started: ["STARTED", "DOING", "NOW", "IN-PROGRESS", "INPROGRESS", "STRT"],
        .done: ["DONE"],
        .dropped: ["CANCELED", "CANCELLED", "KILL", "WONTDO"],
    ]

    private(set) var keywords = Dictionary(
        uniqueKeysWithValues: usualKeywords.flatMap { checkbox, words in words.map { ($0, checkbox) } })
    private(set) var tags: [String] = []
    private(set) var category: String?
    private var highestPriority = "A"
    private var defaultPriority = "B"

    var doneKeywords: Set<String> { Set(keywords.filter { $0.value == .done }.keys) }

    /// Takes a line such as `#+TODO: TODO WAIT | DONE`. Returns false if it is no setting.
    mutating func read(_ line: String) -> Bool {
        guard line.hasPrefix("#+"), let colon = line.firstIndex(of: ":") else { return false }
        let value = String(line[colon...].dropFirst()).trimmed
        switch String(line[..<colon]).lookupKey {
        case "todo", "seqtodo", "typtodo": addKeywords(value.words.map { String($0.prefix { $0 != "(" }) })
        case "filetags": tags += value.split { $0 == ":" || $0 == " " }.map(String.init)
        case "category": category = value
        case "priorities" where value.words.count == 3:
            highestPriority = value.words[0]
            defaultPriority = value.words[2]
        // The following settings only configure the editor, so there is nothing to import from them.
        case "startup", "options", "tags", "columns", "archive": break
        default: return false
        }
        return true
    }

    /// The words after the bar mean "finished". Without a bar, only the last word does.
    private mutating func addKeywords(_ words: [String]) {
        let firstFinished = words.firstIndex(of: "|") ?? words.count - 1
        for (index, word) in words.enumerated() where word != "|" {
            let isFinished = index >= firstFinished
            if keywords[word]?.isClosed != isFinished { keywords[word] = isFinished ? .done : .open }
        }
    }

    /// Parses a cookie such as `[#A]`. The default priority is medium, and those on either side of it are high and low.
    func priority(of cookie: String) -> Priority? {
        guard cookie.hasPrefix("[#"), cookie.hasSuffix("]"), (4...5).contains(cookie.count) else { return nil }
        func rank(_ level: String) -> Int { Int(level) ?? Int(level.utf8.first ?? 0) }
        let level = String(cookie.dropFirst(2).dropLast())
        if level == highestPriority || rank(level) < rank(defaultPriority) { return .high }
        return rank(level) == rank(defaultPriority) ? .medium : .low
    }
}

/// A line such as `** TODO [#A] Paint the fence [1/3] :garden:`.
struct OrgHeadline {
    let level: Int
    private(set) var keyword: String?
    private(set) var priority: Priority?
    private(set) var isComment = false
    private(set) var tags: [String] = []
    let title: String

    /// Returns the number of stars if the line is a headline.
    static func level(of line: String) -> Int? {
        let stars = line.utf8.prefix { $0 == UInt8(ascii: "*") }.count
        return stars > 0 && [" ", "\u{A0}"].contains(line.unicodeScalars.dropFirst(stars).first) ? stars : nil
    }

    init?(_ line: String, settings: OrgSettings) {
        guard let level = Self.level(of: line) else { return nil }
        self.level = level
        var words = line.words.dropFirst()
        if let first = words.first, settings.keywords[first] != nil { keyword = words.removeFirst() }
        priority = words.first.flatMap(settings.priority(of:))
        if priority != nil { words.removeFirst() }
        isComment = words.first == "COMMENT"
        if let last = words.last, last.count > 2, last.hasPrefix(":"), last.hasSuffix(":") {
            tags = words.removeLast().split(separator: ":").map(String.init)
        }
        if words.first.map(Self.isProgressCookie) == true { words.removeFirst() }
        if words.last.map(Self.isProgressCookie) == true { words.removeLast() }
        title = words.joined(separator: " ")
    }

    /// Org computes `[1/3]` and `[33%]` from the children.
    private static func isProgressCookie(_ word: String) -> Bool {
        ["[/]", "[%]"].contains(word.filter { !$0.isNumber })
    }
}
