import PlanModel

/// Many events or entries at once, for which the page is read again only once.
extension Page {
    package func addingEvents(_ blocks: [TaskBlock]) throws -> Page {
        guard !blocks.isEmpty else { return self }
        try requireWritable()
        let opening = events.last.map { self.opening(after: $0.index) } ?? opening(under: .events)
        let lines = zip(blocks, sequence(first: opening.style, next: \.next)).flatMap { $0.lines(in: $1) }
        return try confirming(
            applying([opening.edit(inserting: lines)]), entries: entries.map(\.entry),
            events: events.map(\.fields) + blocks.map(\.fields))
    }

    package func logging(_ added: [(entry: HabitEntry, habit: Habit)]) throws -> Page {
        guard !added.isEmpty else { return self }
        try requireWritable()
        let opening = entries.last.map { self.opening(after: $0.index) } ?? opening(under: .habits)
        let lines = zip(added, sequence(first: opening.style, next: \.next)).map { added, style in
            style.prefix + style.marker + [.space] + Self.spell(added.entry, of: added.habit).utf8
        }
        return try confirming(
            applying([opening.edit(inserting: lines)]), entries: entries.map(\.entry) + added.map(\.entry))
    }
}
