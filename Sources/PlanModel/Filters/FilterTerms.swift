/// Reads one word of a filter: text, a sign, or a key with its values.
package struct FilterTerms {
    package static let keys = [
        "status", "priority", "tag", "project", "region", "bucket", "day", "due", "done", "added", "at", "is",
    ]

    let context: PhraseContext
    let fold: (String) -> String

    /// The usual values of a key, for completion.
    package static func values(of key: String) -> [String] {
        switch key {
        case "status": Status.allCases.map(\.rawValue)
        case "priority": Priority.allCases.map(\.rawValue) + ["none"]
        case "region": Region.allCases.map(\.rawValue) + ["backlog"]
        case "bucket": Bucket.allCases.map(\.rawValue)
        case "is": Filter.State.allCases.map(\.rawValue)
        case "day", "due": ["today", "tomorrow", "this-week", "next-week", "this-month", "any", "none"]
        case "done", "added": ["today", "yesterday", "this-week", "last-week", "this-month"]
        default: []
        }
    }

    func read(_ word: String) throws(Refusal) -> Filter {
        var cursor = Cursor(word)
        if cursor.take("#"), Names.isTag(cursor.bytes[1...]) { return .tag(fold(cursor.text(1..<cursor.end))) }
        if word.first == "!", let priority = Priority(rawValue: String(word.dropFirst()).folded) {
            return .priority(priority)
        }
        cursor.index = 0
        let key = cursor.takeLetters()
        // As Taskwarrior has them.
        let modifier = cursor.take(".before:") ? "<" : cursor.take(".after:") ? ">" : nil
        let hasColon = modifier != nil || cursor.take(":")
        let comparison = modifier ?? cursor.text(cursor.take { $0.isOne(of: "<>=") })
        let value = cursor.text(cursor.index..<cursor.end)
        guard !key.isEmpty, hasColon || !comparison.isEmpty, !value.hasPrefix("//") else { return .text(fold(word)) }
        guard let key = ["deadline": "due", "tags": "tag"][key] ?? (Self.keys.contains(key) ? key : nil) else {
            throw Refusal(
                "\(key.quoted) is not a key to filter by",
                help: key.suggestion(from: Self.keys, else: "use \(Self.keys.listed()); put quotes around text"))
        }
        guard !value.isEmpty else {
            throw Refusal(
                "\(key): needs a value",
                help: "write it with no space, like \(key):\(Self.values(of: key).first ?? "name")")
        }
        guard
            ["", "="].contains(comparison)
                || (Filter.DateKey(rawValue: key) != nil && ["<", "<=", ">", ">="].contains(comparison))
        else {
            throw Refusal(
                "\(key) cannot be compared with \(comparison)",
                help: "days take <, <=, > and >=; part other values with commas")
        }
        var choices: [Filter] = []
        for choice in value.split(separator: ",") { choices.append(try read(key, comparison, String(choice).oneLine)) }
        return choices.count == 1 ? choices[0] : .any(choices)
    }

    private func read(_ key: String, _ comparison: String, _ value: String) throws(Refusal) -> Filter {
        if value.folded == "any", !["status", "is"].contains(key) { return .not(try read(key, "", "none")) }
        let isNone = value.folded == "none"
        if let key = Filter.DateKey(rawValue: key) {
            return .date(key, isNone ? nil : try days(value, comparison, looksBack: key == .done || key == .added))
        }
        switch key {
        case "status": return .status(try Status.read(value))
        case "priority": return .priority(isNone ? nil : try Priority.read(value))
        case "tag": return .tag(isNone ? nil : fold(try Names.tag(value)))
        case "project": return .project(isNone ? nil : fold(value))
        case "at": return .at(isNone ? nil : fold(value))
        case "region": return .region(isNone || value.folded == "backlog" ? nil : try Region.read(value))
        case "bucket": return .bucket(isNone ? nil : try Bucket.read(value))
        default:
            if let status = Status(word: value) { return .status(status) }
            return .state(try Filter.State.read(value))
        }
    }

    /// `friday`, `this-week`, `today..friday`, `..friday`.
    private func days(_ value: String, _ comparison: String, looksBack: Bool) throws(Refusal) -> ClosedRange<Day> {
        var context = context
        context.looksBack = looksBack
        let days = try context.range(value)
        let (first, last) = (days.lowerBound, days.upperBound)
        switch comparison {
        case "<": return Day.all.lowerBound - 1...first - 1
        case "<=": return Day.all.lowerBound...last
        case ">": return last + 1...max(last + 1, Day.all.upperBound)
        case ">=": return first...Day.all.upperBound
        default: return first...last
        }
    }
}
