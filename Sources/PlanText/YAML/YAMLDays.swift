import PlanModel

/// Days, as habits and routines have them.
extension YAMLReader {
    mutating func day(_ node: YAMLNode?) -> Day? {
        read(node) { [dateOrder] in try Day.read($0, order: dateOrder) }
    }

    /// One day, or `{since: DATE, until: DATE}`. Only with an `openEnd` may `until` be left out.
    mutating func days(_ item: YAMLNode, openEnd: Day? = nil) -> ClosedRange<Day>? {
        if item.scalar != nil { return day(item).map { $0...$0 } }
        guard let keys = keys(of: item, known: ["since", "from", "until"]) else { return nil }
        let (first, last) = (day(keys["since"] ?? keys["from"]), keys["until"] == nil ? openEnd : day(keys["until"]))
        if let first, let last, first <= last { return first...last }
        report(
            item, Refusal("these days cannot be read", help: "write them like {since: 2026-08-01, until: 2026-08-14}"))
        return nil
    }

    /// The entries of `earlier`, latest first: what one leaves out was as in the time after it.
    /// Of two entries for one day, the first was in force.
    mutating func earlier(_ node: YAMLNode?, known: [String]) -> [(until: Day, keys: Keys)] {
        var dated: [(until: Day, keys: Keys)] = []
        for item in Self.list(node) {
            guard let keys = keys(of: item, known: ["until"] + known) else { continue }
            if keys["until"] == nil {
                report(item, Refusal("this has no last day", help: "add one, like \"until: 2026-03-08\""))
            }
            if let until = day(keys["until"]) { dated.append((until, keys)) }
        }
        return dated.sorted { $0.until < $1.until }.reversed()
    }
}
