import DayfoldLanguage
import DayfoldModel

/// The habits that are defined in `habits.yaml`.
package struct HabitsFile: Sendable {
    package private(set) var document: YAMLDocument
    /// The habits in display order, each with the index of its item in the YAML list.
    package private(set) var entries: [(item: Int, habit: Habit)] = []
    private let dateOrder: DateOrder?

    package var habits: [Habit] { entries.map(\.habit) }

    package init(_ document: YAMLDocument, settings: Settings) {
        self.document = document
        dateOrder = settings.dateOrder
        var reader = YAMLReader(document, dateOrder: settings.dateOrder)
        var names: Set<String> = []
        for (index, item) in reader.items(of: document.root, example: "- name: Meditate", limit: SizeLimits.habits)
            .enumerated()
        where !item.isEmpty {
            guard var habit = reader.parseHabit(item) else { continue }
            habit.awayDays = settings.awayDays(forNames: habit.allNames)
            guard names.insert(habit.name.folded).inserted else {
                let reason = PlanError(
                    "there is already a habit named \(habit.name.quoted), so this one is not read",
                    help: "rename one, or make them one")
                reader.report(item, reason)
                continue
            }
            entries.append((index, habit))
        }
        self.document.diagnostics += reader.diagnostics
    }

    /// Returns the document with a habit written as a map. A bare `- Name` must become one before it can get keys.
    package func expandingToMap(_ entry: (item: Int, habit: Habit)) throws -> YAMLDocument {
        try document.expandingScalar(at: [.item(entry.item)], toKey: "name")
    }

    /// Returns the document with a habit's pause ending on `lastDay`, or removed if it starts after that day.
    package func endingPause(_ pause: ClosedRange<Day>, ofItem item: Int, on lastDay: Day) throws -> YAMLDocument {
        var reader = YAMLReader(document, dateOrder: dateOrder)
        let node = reader.keys(of: document.root?.items?[item], known: [])?["pauses"]
        let pauses = YAMLReader.listItems(of: node)
        guard
            let index = pauses.firstIndex(where: {
                reader.parseDayRange($0, openEnd: Habit.indefinitePauseEnd) == pause
            })
        else {
            throw document.unsafeEditError
        }
        let listPath: [YAMLDocument.Step] = [.item(item), .key("pauses")]
        // A single pause may be written without a list around it.
        let path = node?.items == nil ? listPath : listPath + [.item(index)]
        guard pause.lowerBound <= lastDay else { return try document.setting(path, to: nil) }
        return try document.setting(path + [.key("until")], to: .text(lastDay.description))
    }
}

extension YAMLReader {
    private static let termKeys = ["minimum", "maximum", "goal", "per", "repeat"]
    private static let habitKeys =
        [
            "name", "type", "unit", "icon", "color", "category", "since", "until", "aliases", "earlier", "pauses",
            "remind", "health",
        ] + termKeys

    fileprivate mutating func parseHabit(_ item: YAMLNode) -> Habit? {
        if item.scalar != nil { return parseTitle(item, of: item, key: "name").map(Habit.init) }
        guard let keys = keys(of: item, known: Self.habitKeys),
            let name = parseTitle(keys["name"], of: item, key: "name")
        else { return nil }
        var habit = Habit(name: name)
        habit.unit = parse(keys["unit"]) { $0 }
        habit.type =
            parse(keys["type"], with: HabitType.parse)
            ?? HabitType(
                inferredFrom: ["minimum", "maximum", "goal"].compactMap { keys[$0]?.scalar }, unit: habit.unit)
        habit.aliases = parseList(keys["aliases"]) { $0 }
        habit.icon = parse(keys["icon"]) { Icon.emoji(for: $0) ?? Icon.star }
        habit.color = parse(keys["color"], with: Color.parse)
        habit.category = parse(keys["category"]) { $0 }
        habit.reminder = parse(keys["remind"], with: HabitReminder.parse)
        habit.healthMetric = parse(keys["health"]) { $0 }
        habit.since = parseDay(keys["since"])
        habit.until = parseDay(keys["until"])
        habit.terms = parseTerms(keys, of: habit, inheriting: Habit.Terms(), parseAmount: habit.parseAmount)
        do { try habit.terms.validate() } catch {
            report(keys["goal"] ?? keys["per"] ?? item, error, severity: .warning)
        }
        habit.earlierTerms = parseEarlierTerms(keys["earlier"], of: habit)
        habit.pauses = Self.listItems(of: keys["pauses"]).compactMap {
            parseDayRange($0, openEnd: Habit.indefinitePauseEnd)
        }
        return habit
    }

    /// Returns a habit's earlier terms, oldest first. Each period inherits the keys that it omits from the next one.
    private mutating func parseEarlierTerms(_ node: YAMLNode?, of habit: Habit) -> [Habit.EarlierTerms] {
        // A yes-no habit may have been a time or a count before, and keeps the amounts that it had then.
        var timed = habit
        timed.type = .time
        func parseAmount(_ text: String) throws -> Amount {
            if habit.type == .yesNo, let amount = try? timed.parseAmount(text) { return amount }
            return try habit.parseAmount(text)
        }
        var terms = habit.terms
        return parseEarlierPeriods(node, known: Self.termKeys).map { until, keys in
            terms = parseTerms(keys, of: habit, inheriting: terms, parseAmount: parseAmount)
            return Habit.EarlierTerms(until: until, terms: terms)
        }.reversed()
    }

    /// A missing key keeps its value from `base`, and `none` removes an amount.
    private mutating func parseTerms(
        _ keys: Keys, of habit: Habit, inheriting base: Habit.Terms, parseAmount: @escaping (String) throws -> Amount
    ) -> Habit.Terms {
        func amount(_ text: String) throws -> Amount? { text.folded == "none" ? nil : try parseAmount(text) }
        var terms = base
        terms.minimum = parse(keys["minimum"], with: amount) ?? base.minimum
        terms.maximum = parse(keys["maximum"], with: amount) ?? base.maximum
        terms.goal = parse(keys["goal"], with: amount) ?? base.goal
        terms.per = parse(keys["per"], with: habit.parsePer) ?? base.per
        terms.schedule = parse(keys["repeat"], with: Schedule.parse) ?? base.schedule
        return terms
    }
}
