import PlanModel

/// habits.yaml.
package struct HabitsFile: Sendable {
    package private(set) var document: YAMLDocument
    /// In display order, with each one's place in the list.
    package private(set) var entries: [(item: Int, habit: Habit)] = []
    private let dateOrder: DateOrder?

    package var habits: [Habit] { entries.map(\.habit) }

    package init(_ document: YAMLDocument, settings: Settings) {
        self.document = document
        dateOrder = settings.dateOrder
        var reader = HabitReader(yaml: YAMLReader(document), dateOrder: settings.dateOrder)
        var names: Set<String> = []
        for (index, item) in reader.yaml.items(of: document.root, example: "- name: Meditate").enumerated()
        where !item.isEmpty {
            guard let habit = reader.habit(item) else { continue }
            guard names.insert(habit.name.folded).inserted else {
                reader.yaml.report(
                    item,
                    Refusal(
                        "there is already a habit named \(habit.name.quoted), so this one is not read",
                        help: "rename one, or make them one"))
                continue
            }
            entries.append((index, habit))
        }
        self.document.findings += reader.yaml.findings
    }

    /// The document with this entry as keys and values, which a bare `- Name` is not.
    package func expanding(_ entry: (item: Int, habit: Habit)) throws -> YAMLDocument {
        guard document.root?.items?[entry.item].scalar != nil else { return document }
        return try document.setting([.item(entry.item)], to: YAMLValue(["name": entry.habit.name]))
    }

    /// The document with one of this entry's pauses ended on `last`, or removed if it starts after that.
    package func ending(_ pause: ClosedRange<Day>, ofItem item: Int, on last: Day) throws -> YAMLDocument {
        var reader = HabitReader(yaml: YAMLReader(document), dateOrder: dateOrder)
        let node = reader.yaml.keys(of: document.root?.items?[item], known: [])?["pauses"]
        guard let index = reader.list(node).firstIndex(where: { reader.pause($0) == pause }) else {
            throw document.unsafeEdit
        }
        let list: [YAMLDocument.Step] = [.item(item), .key("pauses")]
        guard pause.lowerBound <= last else {
            return try document.setting(reader.list(node).count > 1 ? list + [.item(index)] : list, to: nil)
        }
        let path = node?.items == nil ? list : list + [.item(index)]
        return try document.setting(path + [.key("until")], to: .text(last.description))
    }
}

private struct HabitReader {
    var yaml: YAMLReader
    let dateOrder: DateOrder?

    private static let termKeys = ["minimum", "maximum", "goal", "repeat"]
    private static let keys =
        [
            "name", "type", "unit", "icon", "color", "category", "since", "until", "aliases", "earlier", "pauses",
            "remind", "health",
        ] + termKeys

    mutating func habit(_ item: YAMLNode) -> Habit? {
        if item.scalar != nil { return yaml.title(item, of: item, key: "name").map(Habit.init) }
        guard let keys = yaml.keys(of: item, known: Self.keys),
            let name = yaml.title(keys["name"], of: item, key: "name")
        else { return nil }
        var habit = Habit(name: name)
        habit.unit = yaml.read(keys["unit"]) { $0 }
        habit.type =
            yaml.read(keys["type"], HabitType.read)
            ?? HabitType(amounts: ["minimum", "maximum", "goal"].compactMap { keys[$0]?.scalar }, unit: habit.unit)
        habit.aliases = yaml.readList(keys["aliases"]) { $0 }
        habit.icon = yaml.read(keys["icon"]) { Icon.emoji(for: $0) ?? Icon.star }
        habit.color = yaml.read(keys["color"], Color.read)
        habit.category = yaml.read(keys["category"]) { $0 }
        habit.remind = yaml.read(keys["remind"], HabitReminder.read)
        habit.health = yaml.read(keys["health"]) { $0 }
        habit.since = day(keys["since"])
        habit.until = day(keys["until"])
        habit.terms = terms(keys, of: habit, over: Habit.Terms())
        do { try habit.terms.validate() } catch { yaml.report(keys["goal"] ?? item, error, severity: .warning) }
        habit.earlier = earlier(keys["earlier"], of: habit)
        habit.pauses = list(keys["pauses"]).compactMap { pause($0) }
        return habit
    }

    func list(_ node: YAMLNode?) -> [YAMLNode] { node?.items ?? [node].compactMap(\.self) }

    private mutating func day(_ node: YAMLNode?) -> Day? {
        yaml.read(node) { [dateOrder] in try Day.read($0, order: dateOrder) }
    }

    /// `none` takes away an amount that `base` has.
    private mutating func terms(_ keys: YAMLReader.Keys, of habit: Habit, over base: Habit.Terms) -> Habit.Terms {
        func amount(_ text: String) throws -> Amount? { text.folded == "none" ? nil : try habit.readAmount(text) }
        var terms = base
        terms.minimum = yaml.read(keys["minimum"], amount) ?? base.minimum
        terms.maximum = yaml.read(keys["maximum"], amount) ?? base.maximum
        terms.goal = yaml.read(keys["goal"], amount) ?? base.goal
        terms.schedule = yaml.read(keys["repeat"], Schedule.read) ?? base.schedule
        return terms
    }

    /// What an entry leaves out was as in the time after it.
    private mutating func earlier(_ node: YAMLNode?, of habit: Habit) -> [Habit.Earlier] {
        var dated: [(until: Day, keys: YAMLReader.Keys)] = []
        for item in list(node) {
            guard let keys = yaml.keys(of: item, known: ["until"] + Self.termKeys) else { continue }
            if keys["until"] == nil {
                yaml.report(item, Refusal("this has no last day", help: "add one, like \"until: 2026-03-08\""))
            }
            if let until = day(keys["until"]) { dated.append((until, keys)) }
        }
        var later = habit.terms
        // Of two entries for one day, the first was in force.
        return dated.sorted { $0.until < $1.until }.reversed().map { entry in
            later = terms(entry.keys, of: habit, over: later)
            return Habit.Earlier(until: entry.until, terms: later)
        }.reversed()
    }

    /// One day, or `{since: DATE, until: DATE}`, which goes on for ever without `until`.
    mutating func pause(_ item: YAMLNode) -> ClosedRange<Day>? {
        if item.scalar != nil { return day(item).map { $0...$0 } }
        guard let keys = yaml.keys(of: item, known: ["since", "from", "until"]) else { return nil }
        let end = keys["until"] == nil ? Habit.indefinitely : day(keys["until"])
        guard let start = day(keys["since"] ?? keys["from"]), let end, start <= end else {
            yaml.report(
                item, Refusal("this pause cannot be read", help: "write it like {since: 2026-08-01, until: 2026-08-14}")
            )
            return nil
        }
        return start...end
    }
}
