import DayfoldLanguage
import DayfoldModel

/// Parses the keys that a routine and a template's task have in common.
extension YAMLReader {
    static let prototypeKeys = [
        "title", "time", "region", "bucket", "priority", "estimate", "tags", "due", "remind", "at", "energy", "notes",
        "subtasks",
    ]

    /// Splits one item of `tags` into its tags, each with the word as written. Throws if any word is not a valid tag.
    static func parseTags(_ item: String) throws -> [(word: String, tag: String)] {
        try item.split { $0 == "," || $0 == " " }.map { (String($0), try NameRules.validTag(String($0))) }
    }

    /// Returns nil if there is no title.
    mutating func parsePrototype(_ keys: Keys) -> TaskPrototype? {
        guard let title = parseTitle(keys["title"], of: keys.node, key: "title") else { return nil }
        var fields = TaskFields(title: title)
        fields.timeRange = parse(keys["time"], with: TimeRange.parse)
        fields.priority = parse(keys["priority"], with: Priority.parse)
        fields.estimate = parse(keys["estimate"]) { try Amount.parseMinutes(String($0.drop { $0 == "~" })) }
        fields.addTags(parseList(keys["tags"], with: Self.parseTags).flatMap { $0.map(\.tag) })
        fields.reminder = parse(keys["remind"]) { try Reminder.parse($0).requiringNoDate() }
        fields.location = parse(keys["at"]) { try NameRules.validTitle($0, noun: "place") }
        fields.energy = parse(keys["energy"], with: Energy.parse)
        var prototype = TaskPrototype(fields)
        prototype.region = parse(keys["region"], with: Region.parse)
        prototype.bucket = parse(keys["bucket"], with: Bucket.parse)
        prototype.deadline = parse(keys["due"], with: RelativeDeadline.parse)
        parseBody(keys, into: &prototype)
        return prototype
    }

    /// The notes and subtasks pass through a scratch Markdown task, so that they are the same before and after an
    /// occurrence is written to a file.
    private mutating func parseBody(_ keys: Keys, into prototype: inout TaskPrototype) {
        let scratchFile = MarkdownFile(new: PlanFile(path: "", kind: .backlog), options: ParseOptions())
        guard var block = try? TaskBlock(TaskFields(title: "-"), for: scratchFile) else { return }
        let notes = keys["notes"]
        block.setNotes(notes?.scalar ?? parseList(notes) { "- " + $0 }.joined(separator: "\n"))
        for subtask in parseList(keys["subtasks"], with: { $0 }) where !subtask.isEmpty { block.addSubtask(subtask) }
        prototype.notes = block.notes
        prototype.subtasks = block.subtasks
    }
}

extension TaskPrototype {
    /// The keys that have a value, in the order in which they are written.
    package var yamlPairs: [YAMLValue.Pair] {
        let scalars = YAMLValue([
            "title": fields.title, "time": fields.timeRange?.description, "region": region?.rawValue,
            "bucket": bucket?.rawValue, "priority": fields.priority?.rawValue,
            "estimate": fields.estimate?.formattedDuration,
            "due": deadline?.description, "remind": fields.reminder?.description, "at": fields.location,
            "energy": fields.energy?.rawValue, "notes": notes.isEmpty ? nil : notes.joined(separator: "\n"),
        ])
        var result = scalars.pairs ?? []
        for (key, items) in [("tags", fields.tags), ("subtasks", subtasks.map(\.title))] where !items.isEmpty {
            result.append(.init(key, .list(items.map(YAMLValue.text))))
        }
        return result
    }
}
