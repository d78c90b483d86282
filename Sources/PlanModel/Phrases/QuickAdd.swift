/// A line of typed English, parted into a title and fields.
package struct QuickAdd: Sendable {
    /// Named like the options that give the same.
    package enum Part: String, CaseIterable, Sendable {
        case day, region, bucket, time, due, priority, estimate, tag, `repeat`, until, count
        case project, wait, after, remind, at, carry, spent
    }

    package private(set) var fields: TaskFields
    package private(set) var day: Day?
    package private(set) var region: Region?
    package private(set) var bucket: Bucket?
    package private(set) var recurrence: Recurrence?
    package private(set) var until: Day?
    package private(set) var count: Int?
    /// Values that were typed after a key, such as `project:garden`.
    package private(set) var keyed: [Part: String] = [:]
    /// The words that became fields, in their order. A category has the keyword that chose it, which stays.
    package private(set) var understood: [(words: String, part: Part)] = []

    /// Words of a title that tell which 7 is meant.
    private static let halves: [String: SpokenTime.Half] = [
        "breakfast": .am, "lunch": .midday, "dinner": .pm, "supper": .pm, "drinks": .pm,
    ]

    package init(literal title: String) { fields = TaskFields(title: title.oneLine) }

    /// Words for a part that is `given` already stay in the title.
    package init(_ text: String, _ context: PhraseContext, given: Set<Part> = [], isEvent: Bool = false) throws(Refusal)
    {
        self.init(literal: text)
        guard text.utf8.count <= PhraseContext.longestText else { return }
        let sentence = try Sentence(fields.title, context, given: given, isEvent: isEvent)
        fields.title = sentence.title
        take(sentence.clauses.flatMap(\.clause.values), context)
        understood = sentence.clauses.compactMap { words, clause in clause.values.last.map { (words, $0.part) } }
        if let (tag, keyword) = context.settings.category(of: fields) {
            fields.addTags([tag])
            understood.append((keyword, .tag))
        }
    }

    private mutating func take(_ values: [Clause.Value], _ context: PhraseContext) {
        var half = fields.title.folded.words.lazy.compactMap { Self.halves[$0] }.first
        var (window, deadline): (SpokenWindow?, Clause.Value?)
        for value in values {
            switch value {
            case .day(let named): day = named
            case .region(let named, let itsHalf): (region, half) = (named, itsHalf)
            case .bucket(let named): bucket = named
            case .time(let spoken): window = spoken
            case .due: deadline = value
            case .exactDue(let moment): fields.due = moment
            case .priority(let priority): fields.priority = priority
            case .estimate(let minutes): fields.estimate = minutes
            case .tag(let tag): fields.addTags([tag])
            case .recurrence(let rule): recurrence = rule
            case .until(let last): until = last
            case .count(let times): count = times
            case .keyed(let part, let text): keyed[part] = text
            }
        }
        if case .due(let dueDay, let time, let dueHalf) = deadline {
            fields.due = context.moment(time, during: dueHalf ?? half, on: dueDay ?? day ?? context.today)
        }
        let isToday = recurrence == nil && day ?? context.today == context.today
        guard let (times, offset) = window?.resolved(during: half, past: isToday ? context.now.time : nil) else {
            return
        }
        fields.window = times
        // The time decides the region, and "tonight" only told which 7 was meant.
        if region != .anytime { region = nil }
        if recurrence == nil, offset >= 86400 { day = context.planDay(ofOffset: offset, after: day ?? context.today) }
    }
}

extension Settings {
    /// The first category that has a keyword in the title, unless the task has a category.
    fileprivate func category(of fields: TaskFields) -> (tag: String, keyword: String)? {
        guard !fields.tags.contains(where: { categories[$0.folded] != nil }) else { return nil }
        func spaced(_ text: String) -> String {
            " " + text.folded.split { !$0.isLetter && !$0.isNumber }.joined(separator: " ") + " "
        }
        let title = spaced(fields.title)
        for category in categories.values.sorted(by: { $0.rank < $1.rank }) {
            let keyword = category.keywords.first { keyword in
                !keyword.bare.isEmpty && (title.holds(spaced(keyword)) || title.holds(spaced(keyword + "s")))
            }
            if let keyword { return (category.tag, keyword) }
        }
        return nil
    }
}
