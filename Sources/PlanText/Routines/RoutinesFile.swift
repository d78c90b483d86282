import PlanModel

/// routines.yaml.
package struct RoutinesFile: Sendable {
    package typealias Localizer = (_ zone: String) -> (@Sendable (Moment) -> Moment)?

    package private(set) var document: YAMLDocument
    /// With each one's place in the list.
    package private(set) var entries: [(item: Int, routine: Routine)] = []
    /// Entries with a title and no rule that can be read.
    package private(set) var unread: [(item: Int, title: String)] = []

    package var routines: [Routine] { entries.map(\.routine) }

    package init(_ document: YAMLDocument, settings: Settings, localizer: Localizer) {
        self.document = document
        var reader = YAMLReader(document, dateOrder: settings.dateOrder)
        var taken: Set<String> = []
        for (index, item) in reader.items(of: document.root, example: "- title: Pay rent").enumerated()
        where !item.isEmpty {
            guard let keys = reader.keys(of: item, known: YAMLReader.routineKeys),
                let blueprint = reader.blueprint(keys)
            else { continue }
            guard var routine = reader.routine(keys, blueprint, localizer: localizer) else {
                unread.append((index, blueprint.fields.title))
                continue
            }
            if !routine.id.isEmpty, !taken.insert(routine.id).inserted {
                reader.report(
                    keys["id"] ?? item,
                    Refusal("another routine has this id", help: "give each its own, or leave it out"))
                routine.id = ""
            }
            routine.source = (document.path, document.text.line(at: item.span.lowerBound))
            entries.append((index, routine))
        }
        var ranks: [String: Int] = [:]
        for index in entries.indices where entries[index].routine.id.isEmpty {
            entries[index].routine.id = Routine.id(
                from: entries[index].routine.title, ranks: &ranks, isTaken: taken.contains)
            taken.insert(entries[index].routine.id)
        }
        self.document.findings += reader.findings
    }
}

extension YAMLReader {
    fileprivate static let routineKeys =
        blueprintKeys + [
            "id", "type", "repeat", "since", "until", "count", "except", "earlier", "zone", "missed",
        ]

    /// Its id is empty if it has none.
    fileprivate mutating func routine(_ keys: Keys, _ blueprint: Blueprint, localizer: RoutinesFile.Localizer)
        -> Routine?
    {
        if keys["repeat"] == nil {
            report(
                keys.node,
                Refusal(
                    "\(blueprint.fields.title.quoted) does not say how it repeats",
                    help: "add a rule, like \"repeat: every monday\""))
        }
        guard let rule = read(keys["repeat"], Recurrence.read) else { return nil }
        var terms = Routine.Terms(rule)
        (terms.since, terms.until, terms.window) = (day(keys["since"]), day(keys["until"]), blueprint.fields.window)
        var routine = Routine(id: read(keys["id"], Self.id) ?? "", blueprint, terms)
        routine.kind = read(keys["type"], Routine.Kind.read) ?? .task
        routine.missed = read(keys["missed"], Routine.Missed.read) ?? .latest
        routine.count = read(keys["count"]) { try Int.read($0, in: Routine.counts) }
        routine.except = Self.list(keys["except"]).compactMap { days($0) }
        routine.earlier = earlier(keys["earlier"], before: terms)
        routine.zone = read(keys["zone"]) { $0 }
        routine.localize = routine.zone.flatMap(localizer)
        if let node = keys["zone"], let zone = routine.zone, routine.localize == nil {
            report(node, .unknownZone(zone))
        }
        do { try routine.validate() } catch { report(keys["repeat"] ?? keys.node, error) }
        if keys["since"] == nil, !rule.isAfterDone, rule.countsFromStart || routine.count != nil {
            let reason = Refusal(
                "this counts from a first day, and names none", help: "add one, like \"since: 2026-12-25\"")
            report(keys["repeat"] ?? keys.node, reason, severity: .warning)
        }
        if routine.kind == .event, !blueprint.subtasks.isEmpty {
            report(
                keys["subtasks"] ?? keys.node,
                Refusal("an event has no subtasks", help: "make them a routine of their own"), severity: .warning)
            routine.blueprint.subtasks = []
        }
        return routine
    }

    private static func id(_ text: String) throws(Refusal) -> String {
        guard TaskID.isSpelt(ArraySlice(text.utf8)), text.utf8.count <= 100 else {
            throw Refusal(
                "\(text.quoted) cannot be an id", help: "use up to 100 letters from a to z, digits and hyphens")
        }
        return text
    }

    private mutating func earlier(_ node: YAMLNode?, before present: Routine.Terms) -> [Routine.Terms] {
        var terms = present
        return earlier(node, known: ["repeat", "since", "time"]).map { until, keys in
            terms.recurrence = read(keys["repeat"], Recurrence.read) ?? terms.recurrence
            terms.window = read(keys["time"]) { $0.folded == "none" ? nil : try Window.read($0) } ?? terms.window
            (terms.since, terms.until) = (day(keys["since"]) ?? terms.since, until)
            return terms
        }.reversed()
    }
}
