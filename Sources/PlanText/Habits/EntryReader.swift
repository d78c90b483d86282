import PlanModel

/// Reads one line under the Habits heading.
struct EntryReader {
    enum Outcome {
        case entry(HabitEntry)
        case mistake(Finding)
        /// A box with a name that no habit has.
        case task(Finding)
        case prose
    }

    /// How many colons of a line are tried as the end of the name.
    private static let colonsTried = 8

    private let dialect: Dialect
    private let context: FieldContext
    private let isItem: Bool
    private let box: Box?

    init(page: Page, item: MarkdownLine.ListItem?) {
        dialect = page.dialect
        context = page.context
        isItem = item != nil
        box = item?.box?.value
    }

    func read(_ text: Cursor) -> Outcome {
        guard !text.isAtEnd else { return .prose }
        if let (time, habit, value) = parts(of: text) { return read(value, of: habit, at: time, line: text) }
        return isItem ? unknown(Self.timed(text)?.rest ?? text, line: text) : .prose
    }

    /// The bytes of an entry's value, without any punctuation after it. Nil if only its box gives it one.
    func valueSpan(in text: Cursor) -> Range<Int>? {
        guard let (_, habit, value) = parts(of: text) else { return nil }
        var rest = value
        guard (try? takeValue(&rest, of: habit)) != nil else { return nil }
        let last = text.bytes[value.index..<rest.index].lastIndex { !$0.isOne(of: ",;.!") }
        return last.map { value.index..<$0 + 1 }
    }

    private static func timed(_ text: Cursor) -> (time: ClockTime, rest: Cursor)? {
        var rest = text
        return (try? rest.takeTime()).flatMap { rest.skipSpaces() ? ($0, rest) : nil }
    }

    private func parts(of text: Cursor) -> (time: ClockTime?, habit: Habit, value: Cursor)? {
        let timed = Self.timed(text)
        // A name may itself start with a time, as in "5am wake-up".
        for isLoose in [false, true] {
            if let timed, let (habit, value) = split(timed.rest, isLoose: isLoose) { return (timed.time, habit, value) }
            if let (habit, value) = split(text, isLoose: isLoose) { return (nil, habit, value) }
        }
        return nil
    }

    /// The habit, and what follows its name and colon.
    private func split(_ text: Cursor, isLoose: Bool) -> (Habit, Cursor)? {
        var rest = text
        for _ in 0..<Self.colonsTried {
            let end = rest.take { !$0.isOne(of: ":") }.upperBound
            let hasColon = rest.take(":")
            let name = Cursor(text.bytes, text.index..<end).plainRest
            if hasColon || isItem, let habit = isLoose ? dialect.habit(looselyNamed: name) : dialect.habit(named: name)
            {
                rest.skipSpaces()
                return (habit, rest)
            }
            if !hasColon { break }
        }
        return nil
    }

    private func read(_ text: Cursor, of habit: Habit, at time: ClockTime?, line: Cursor) -> Outcome {
        var rest = text
        do throws(Refusal) {
            let value = try takeValue(&rest, of: habit)
            if let value = box == .dropped ? .skip : value ?? bareValue(isAllowed: text.isAtEnd || habit.type == .yesNo)
            {
                if case .running = value, time == nil {
                    throw Refusal("this timer has no start", help: "put the time that it started before the name")
                }
                return .entry(HabitEntry(habit: habit.name, time: time, value: value, note: rest.plainRest))
            }
            let help = "write it like \"\(habit.name): \(habit.exampleAmount.words[0])\", or tick a box before the name"
            guard !text.isAtEnd else {
                return .mistake(.warning(line.index..<line.end, Refusal("this entry has no value", help: help)))
            }
            throw Refusal("\(text.plainRest.quoted) is not an amount of \(habit.name)", help: help)
        } catch {
            return .mistake(.error(text.index..<text.end, error))
        }
    }

    private func bareValue(isAllowed: Bool) -> HabitEntry.Value? {
        guard let box, isAllowed else { return nil }
        return box == .done ? .tick : .nothingYet
    }

    private func takeValue(_ cursor: inout Cursor, of habit: Habit) throws(Refusal) -> HabitEntry.Value? {
        try cursor.attempt { cursor throws(Refusal) in
            let value: HabitEntry.Value?
            if cursor.take("skipped") || cursor.take("skip") {
                value = .skip
            } else if cursor.take("freeze") {
                value = .freeze
            } else if cursor.take("running") {
                value = .running(offset: cursor.maybe { $0.skipSpaces() ? $0.takeOffset() : nil })
            } else if cursor.take("yes") || cursor.take("done") {
                value = .tick
            } else {
                let make =
                    cursor.take(">=") || cursor.take("≥")
                    ? HabitEntry.Value.atLeast : cursor.take("=") ? HabitEntry.Value.total : HabitEntry.Value.adds
                cursor.skipSpaces()
                cursor.take("+")
                value = try cursor.takeAmount(of: habit).map(make)
            }
            cursor.take { $0.isOne(of: ",;.!") }
            return cursor.isAtWordEnd ? value : nil
        }
    }

    /// A list item in which no habit's name stands before a colon.
    private func unknown(_ text: Cursor, line: Cursor) -> Outcome {
        let spelt = SpeltFields(line, context: context)
        // Ticking a box in Obsidian adds a date to the line.
        if spelt.fields.due == nil, let habit = dialect.habit(looselyNamed: spelt.fields.title),
            let value = bareValue(isAllowed: true)
        {
            return .entry(HabitEntry(habit: habit.name, time: spelt.fields.window?.start, value: value, note: ""))
        }
        var rest = text
        let name = rest.take { !$0.isOne(of: ":") && !$0.isDigit }
        var trimmed = Cursor(text.bytes, name)
        trimmed.trimEnd()
        if let habit = dialect.habit(named: trimmed.plainRest), (try? takeValue(&rest, of: habit)) != nil {
            let finding = Finding.warning(
                text.index..<text.end,
                Refusal("this entry has no colon, so it does not count", help: "put one after the name"),
                fix: .init(range: trimmed.end..<trimmed.end, bytes: Array(":".utf8)))
            return .mistake(finding)
        }
        rest = text
        let whole = rest.take { !$0.isOne(of: ":") }
        let typed = Cursor(text.bytes, whole).plainRest
        let hasValue = rest.take(":") && rest.plainRest.utf8.first.map { $0.isDigit || $0.isOne(of: "=>") } == true
        guard box != nil || hasValue else { return .prose }
        let reason = Refusal(
            "there is no habit named \(typed.quoted)\(box == nil ? "" : ", so this is a task")",
            help: typed.suggestion(
                from: dialect.habits.prefix(100).map(\.name),
                else: "define it with \"dayfold habit add\", or make it an alias"))
        return box == nil ? .mistake(.warning(whole, reason)) : .task(.warning(whole, reason))
    }
}
