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

    /// Each goes with its notes, unless a task or another entry is among them.
    package func removingEntries(where goes: (HabitEntry) -> Bool) throws -> Page {
        try requireWritable()
        let read = Set(tasks.map(\.index) + entries.map(\.index))
        let edits = entries.filter { goes($0.entry) }.map { index, _ in
            let below = extent(ofEntry: index).dropFirst()
            let holdsMore = below.contains(where: read.contains)
            return TextFile.LineEdit(range: index..<(holdsMore ? index + 1 : below.upperBound))
        }
        return try confirming(applying(edits), entries: entries.map(\.entry).filter { !goes($0) })
    }

    /// Gives one of `entries` another value. Its stamp, its note and its spelling of the name stay.
    package func replacingValue(ofEntry position: Int, with value: HabitEntry.Value, of habit: Habit) throws -> Page {
        let (index, entry) = entries[position]
        let item = line(index).listItem
        let words = item?.text ?? line(index).content
        guard let span = EntryReader(page: self, item: item).valueSpan(in: words) else { throw unsafeEdit }
        let isBare = Cursor(text.text, span.upperBound..<words.end).isAtWordEnd
        let spelt = Self.spell(value, of: habit, before: isBare ? entry.note : "")
        return try splicing(.init(range: span, bytes: Array(spelt.utf8)), entry: position, into: value)
    }

    /// Makes one of `entries` count for nothing. Its line goes only if nothing else is written on it or below it.
    package func withdrawing(entry position: Int, of habit: Habit) throws -> Page {
        let (index, entry) = entries[position]
        if let box = line(index).listItem?.box, box.value == .dropped {
            return try splicing(.init(range: box.mark, bytes: Box.open.mark), entry: position, into: .nothingYet)
        }
        guard entry.note.isEmpty, extent(ofEntry: index).count == 1 else {
            return try replacingValue(ofEntry: position, with: .adds(.zero), of: habit)
        }
        try requireWritable()
        var expected = entries.map(\.entry)
        expected.remove(at: position)
        return try confirming(applying([.init(range: index..<index + 1)]), entries: expected)
    }

    /// A warning about one of `entries` that only the whole plan shows.
    package func problem(_ reason: Refusal, atEntry position: Int) -> Problem {
        let line = line(entries[position].index)
        let words = line.listItem?.text ?? line.content
        return problem(.warning(words.index..<words.end, reason))
    }

    private func extent(ofEntry index: Int) -> Range<Int> { index..<TaskBody.end(below: index, line(index), in: text) }

    private func splicing(_ splice: TextFile.Splice, entry position: Int, into value: HabitEntry.Value) throws -> Page {
        try requireWritable()
        var expected = entries.map(\.entry)
        let old = expected[position]
        expected[position] = HabitEntry(habit: old.habit, time: old.time, value: value, note: old.note)
        return try confirming(Page(file: file, text: text.applying([splice]), dialect: dialect), entries: expected)
    }

    static func spell(_ entry: HabitEntry, of habit: Habit) -> String {
        let name = [entry.time?.withSeconds, habit.name].compactMap(\.self).joined(separator: " ")
        let box = entry.value == .tick ? "[x] " : entry.value == .nothingYet ? "[ ] " : ""
        guard box.isEmpty || !entry.note.isEmpty else { return box + name }
        let value = spell(entry.value, of: habit, before: entry.note)
        return "\(box)\(name): \(value)" + (entry.note.isEmpty ? "" : " " + entry.note)
    }

    private static func spell(_ value: HabitEntry.Value, of habit: Habit, before note: String) -> String {
        let spelt =
            switch value {
            case .nothingYet: ""
            case .tick: "yes"
            case .adds(let amount): habit.spell(amount)
            case .total(let amount): "=" + habit.spell(amount)
            case .atLeast(let amount): ">=" + habit.spell(amount)
            case .running(let offset): "running" + (offset.map { " " + Moment.ZoneName.offset($0).description } ?? "")
            case .skip: "skip"
            case .freeze: "freeze"
            }
        // After a length of time, a note such as "30 seconds rest" would read as more of it.
        return spelt + (habit.type == .time && note.utf8.first?.isDigit == true ? "," : "")
    }
}
