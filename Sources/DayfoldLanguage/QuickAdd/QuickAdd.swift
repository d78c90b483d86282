import DayfoldModel

/// A line of English, parsed into a title and the fields of a task, a routine or an event.
package struct QuickAdd: Sendable {
    /// A value that a line can give.
    package enum Part: Hashable, Sendable {
        case day, region, bucket, `repeat`, count, leadIn
        case field(TaskField)

        /// The name of the option that gives the same value.
        package var name: String {
            switch self {
            case .day: "day"
            case .region: "region"
            case .bucket: "bucket"
            case .repeat: "repeat"
            case .count: "count"
            case .leadIn: "lead-in"
            case .field(let field): field.rawValue
            }
        }
    }

    package private(set) var fields: TaskFields
    package private(set) var day: Day?
    package private(set) var region: Region?
    package private(set) var bucket: Bucket?
    package private(set) var recurrence: Recurrence?
    /// The last day of a routine or an event.
    package private(set) var until: Day?
    /// The number of times that a routine occurs.
    package private(set) var count: Int?
    /// The zone of a routine's time. The time of a single task is converted instead.
    package private(set) var zone: String?
    /// Whether the deadline has a day of its own, unlike "by 5pm".
    package private(set) var deadlineNamesDay = true
    /// Words that stay in the title, although they look like a day, a time or a repeat rule.
    package private(set) var dateInTitle: String?
    /// The unparsed values that were typed after a key, such as `project:garden`.
    package private(set) var keyedValues: [TaskField: String] = [:]
    /// The words that became fields, in order. A category is listed with its keyword, which also stays in the title.
    package private(set) var understood: [(words: String, part: Part)] = []

    /// A meal in the title decides whether "at 7" is before or after noon.
    private static let mealDayParts: [String: DayPart] = [
        "breakfast": .am, "lunch": .midday, "dinner": .pm, "supper": .pm, "drinks": .pm,
    ]

    /// Uses the whole line as the title.
    package init(literal title: String) { fields = TaskFields(title: title.oneLine) }

    /// Parses a line. Words that would set a part that is already `given` stay in the title.
    package init(parsing text: String, context: PhraseContext, given: Set<Part> = [], isEvent: Bool = false)
        throws(PlanError)
    {
        self.init(literal: text)
        guard text.utf8.count <= PhraseContext.maximumLength else { return }
        let line = QuickAddLine(fields.title, context)
        let matches = try QuickAddParser(line: line, context: context, isEvent: isEvent).parse(given: given)
        let removed = Set(matches.flatMap(\.words))
        fields.title = line.title(removing: removed, context)
        if !given.contains(.day) { dateInTitle = Self.dateLikeWords(in: line, outside: removed, context) }
        apply(matches.flatMap(\.clause.values), context)
        understood = matches.compactMap { match in
            match.clause.values.last.map { (line.clauseText(match.words), $0.part) }
        }
        if let (tag, keyword) = context.settings.categoryByKeyword(for: fields) {
            fields.addTags([tag])
            understood.append((keyword, .field(.tag)))
        }
    }

    /// Parses a text that has only fields, such as another program's "every monday at 9". Fails if it has other words.
    package init?(fieldsOnly text: String, context: PhraseContext) {
        guard let clause = try? Clause.parseAll(text.oneLine, context) else { return nil }
        self.init(literal: "")
        apply(clause.values, context)
        understood = clause.values.map { (text, $0.part) }
    }

    private mutating func apply(_ values: [Clause.Value], _ context: PhraseContext) {
        var dayPart = fields.title.folded.words.lazy.compactMap { Self.mealDayParts[$0] }.first
        // The times, the deadline and the length depend on the other values, so they are resolved last.
        var times: ParsedTimeRange?
        var deadline: ParsedDateTime?
        var length: (count: Int, unit: TimeUnit)?
        var listedDayCount: Int?
        var asksForReminder = false
        for value in values {
            switch value {
            case .day(let value): day = value
            case .region(let value, let regionDayPart):
                region = value
                dayPart = regionDayPart
            case .bucket(let value): bucket = value
            case .time(let value): times = value
            case .due(let value): deadline = value
            case .exactDue(let value): fields.due = value
            case .priority(let value): fields.priority = value
            case .estimate(let value): fields.estimate = value
            case .tag(let value): fields.addTags([value])
            case .recurrence(let value): recurrence = value
            case .listedDays(let value):
                recurrence = value
                listedDayCount = value.weekdays.count
            case .length(let count, let unit): length = (count, unit)
            case .leadIn(let value): asksForReminder = asksForReminder || value
            case .until(let value): until = value
            case .count(let value): count = value
            case .keyed(let field, let value): keyedValues[field] = value
            }
        }
        if let deadline {
            let dueDay = deadline.day ?? day ?? context.today
            fields.due = context.dateTime(deadline.time, during: deadline.dayPart ?? dayPart, on: dueDay)
            deadlineNamesDay = deadline.day != nil
        }
        if let times { apply(times, during: dayPart, context) }
        if let length, let end = length.unit.adding(length.count, to: day ?? context.today) { until = end - 1 }
        if until == nil { count = count ?? listedDayCount }
        if asksForReminder, fields.timeRange != nil, keyedValues[.remind] == nil { fields.reminder = .before(.zero) }
    }

    private mutating func apply(_ times: ParsedTimeRange, during dayPart: DayPart?, _ context: PhraseContext) {
        let plannedDay = day ?? context.today
        let isToday = recurrence == nil && plannedDay == context.today
        let timeZone = times.end?.zone ?? times.start.zone
        var (range, startOffset) = times.resolved(
            during: dayPart, now: isToday && timeZone == nil ? context.now.time : nil)
        if recurrence != nil, case .named(let name) = timeZone {
            zone = name
        } else if let timeZone, let local = context.localize(PlanDateTime(plannedDay, range.start, zone: timeZone)),
            let start = local.time
        {
            range = TimeRange(
                start: start, end: range.end.map { ClockTime(seconds: start.seconds + $0.seconds(after: range.start)) })
            startOffset = 0
            if case let localDay = local.planDay(dayStarts: context.settings.dayStarts), localDay != plannedDay {
                day = localDay
            }
        } else if day == nil, startOffset < SecondsPer.hour, context.now.time.map({ $0.seconds > startOffset }) == true,
            times.start.dayPart == .am
        {
            // With no day, "12am" is the coming midnight.
            startOffset += SecondsPer.day
        }
        fields.timeRange = range
        // The time decides the region. A word such as "tonight" only served to resolve the hour.
        if region != .anytime { region = nil }
        if recurrence == nil, startOffset >= SecondsPer.day {
            day = context.planDay(atOffset: startOffset, from: plannedDay)
        }
    }
}

extension Settings {
    /// Returns the first category that has a keyword in the title, or nil if the task already has a category.
    fileprivate func categoryByKeyword(for fields: TaskFields) -> (tag: String, keyword: String)? {
        guard !fields.tags.contains(where: { categories[$0.folded] != nil }) else { return nil }
        // With a space around every word, a substring search matches only whole words.
        func spaced(_ text: String) -> String {
            " " + text.folded.split { !$0.isLetter && !$0.isNumber }.joined(separator: " ") + " "
        }
        let title = spaced(fields.title)
        for category in categories.values.sorted(by: { $0.sortOrder < $1.sortOrder }) {
            let keyword = category.keywords.first { keyword in
                !keyword.lookupKey.isEmpty
                    && (title.containsSubstring(spaced(keyword)) || title.containsSubstring(spaced(keyword + "s")))
            }
            if let keyword { return (category.tag, keyword) }
        }
        return nil
    }
}
