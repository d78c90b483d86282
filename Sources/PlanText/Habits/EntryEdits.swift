import PlanModel

/// Changes to a day's habit log.
extension Page {
    /// A tick takes the place of the habit's empty box, if there is one. Any other entry goes last.
    package func logging(_ entry: HabitEntry, of habit: Habit) throws -> Page {
        try requireWritable()
        var expected = entries.map(\.entry)
        let text = Array(Self.spell(entry, of: habit).utf8)
        let empty = expected.firstIndex(of: HabitEntry(habit: habit.name, time: nil, value: .nothingYet, note: ""))
        // A line that the next entry would outweigh, or that holds more than the name, stays as it is.
        if entry.value == .tick, let empty, expected.lastIndex(where: { $0.habit == habit.name }) == empty,
            case let index = entries[empty].index, let item = line(index).listItem,
            dialect.habit(named: item.text.plainRest) != nil
        {
            expected[empty] = entry
            let start = Array(self.text.text[self.text.start(of: index)..<item.marker.upperBound])
            let edit = TextFile.LineEdit(range: index..<index + 1, lines: [start + [.space] + text])
            return try confirming(applying([edit]), entries: expected)
        }
        let opening = entries.last.map { self.opening(after: $0.index) } ?? opening(under: .habits)
        let line = opening.style.prefix + opening.style.marker + [.space] + text
        return try confirming(applying([opening.edit(inserting: [line])]), entries: expected + [entry])
    }

    /// Each goes with whatever is indented below it.
    package func removingEntries(of habit: Habit) throws -> Page {
        try requireWritable()
        let edits = entries.filter { $0.entry.habit == habit.name }.map {
            TextFile.LineEdit(range: $0.index..<TaskBody.end(below: $0.index, line($0.index), in: text))
        }
        return try confirming(applying(edits), entries: entries.map(\.entry).filter { $0.habit != habit.name })
    }

    private static func spell(_ entry: HabitEntry, of habit: Habit) -> String {
        let name = [entry.time?.withSeconds, habit.name].compactMap(\.self).joined(separator: " ")
        let value: String
        switch entry.value {
        case .nothingYet: return "[ ] " + name
        case .tick: return "[x] " + name + (entry.note.isEmpty ? "" : ": yes " + entry.note)
        case .adds(let amount): value = habit.spell(amount)
        case .total(let amount): value = "=" + habit.spell(amount)
        case .atLeast(let amount): value = ">=" + habit.spell(amount)
        case .running(let offset):
            value = "running" + (offset.map { " " + Moment.ZoneName.offset($0).description } ?? "")
        case .skip: value = "skip"
        case .freeze: value = "freeze"
        }
        // After a length of time, a note such as "30 seconds rest" would read as more of it.
        let gap = habit.type == .time && entry.note.utf8.first?.isDigit == true ? ", " : " "
        return "\(name): \(value)" + (entry.note.isEmpty ? "" : gap + entry.note)
    }
}
