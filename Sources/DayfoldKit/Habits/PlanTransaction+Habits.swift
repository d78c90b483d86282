import DayfoldFormat
import DayfoldLanguage
import DayfoldModel
import DayfoldSupport

extension PlanTransaction {
    mutating func addHabit(_ name: String, _ fields: [HabitField: String] = [:]) throws -> HabitStatus {
        var habit = Habit(name: try validHabitName(name))
        var texts = fields.filter { !$0.value.isNoneKeyword }
        let amounts = [.minimum, .maximum, .goal].compactMap { texts[$0] }
        let impliedType = HabitType(inferredFrom: amounts, unit: texts[.unit])
        if texts[.type] == nil, impliedType != .yesNo { texts[.type] = impliedType.rawValue }
        var values = try habit.setFields(texts, in: plan)
        if habit.since == nil, habit.terms.needsStart { values[.since] = plan.today.description }
        values[.name] = habit.name
        let pairs = HabitField.allCases.compactMap { field in
            values[field].map { YAMLValue.Pair(field.rawValue, .text($0)) }
        }
        try save(plan.habitsFile.document.appending(.map(pairs)))
        return try finishChange(to: habit, verb: "habit add")
    }

    mutating func updateHabit(_ definition: HabitDefinition, _ changes: [HabitField: String], verb: String) throws
        -> HabitStatus
    {
        let (item, old) = definition
        guard !changes.isEmpty else { return plan.status(of: old) }
        var texts = changes
        let newType = texts[.type].flatMap(HabitType.init(parsing:))
        if newType == .measurement, old.terms.per != nil, texts[.per] == nil { texts[.per] = "" }
        let becomesYesNo = old.type != .yesNo && newType == .yesNo
        if becomesYesNo {
            for field in HabitField.unusedByYesNo where texts[field] == nil { texts[field] = "" }
        }
        var new = old
        var values = try new.setFields(texts, in: plan)
        let types = Set([old.type, new.type])
        if types == [.count, .time] || types == [.measurement, .time], plan.entryCount(of: old) > 0 {
            let noun = types.contains(.count) ? "count" : "measurement"
            throw PlanError(
                "\(old.name) has entries, and a \(noun) is no length of time",
                help: .perform(.resetHabit, "archive it and add a new habit, or first reset it"))
        }
        if becomesYesNo, texts[.maximum] == nil, let maximum = old.terms.maximum,
            (try? new.parseAmount(old.serialize(maximum))) == nil
        {
            throw PlanError(
                "\(old.name) has a maximum of \(old.format(maximum)), and a yes-no habit counts only whole times",
                help: "give it a whole number as its maximum, or \"none\", in the same change")
        }
        if let name = texts[.name] {
            new.name = try validHabitName(name, forItem: item)
            values[.name] = new.name
        }
        var document = try plan.habitsFile.expandingToMap(definition)
        for field in HabitField.allCases {
            let path: [YAMLDocument.Step] = [.item(item), .field(field.rawValue)]
            if field == .since, new.since == nil, new.terms.needsStart, !old.terms.needsStart {
                document = try document.settingAndKeepingOldValue(path, to: plan.trackedHabit(old).since.description)
            } else if texts[field] != nil {
                document = try document.setting(path, to: values[field].map(YAMLValue.text))
            }
        }
        let oldEntries = plan.entrySummaries(of: old)
        try save(preservingHistory(of: definition, changedTo: new, in: document))
        if becomesYesNo { try requireReadable(oldEntries, of: old, asYesNo: new) }
        return try finishChange(to: new, verb: verb)
    }

    /// Throws if an entry no longer has its value, because a yes-no habit takes no durations and no fractions.
    private mutating func requireReadable(_ entries: ArraySlice<HabitEntrySummary>, of old: Habit, asYesNo new: Habit)
        throws
    {
        try applyEdits()
        var remaining = plan.entrySummaries(of: new)
        for entry in entries {
            if let next = remaining.popFirst(), next.day == entry.day, next.value == entry.value { continue }
            let example =
                switch entry.value {
                case .increment(let amount), .total(let amount), .atLeast(let amount): old.formatWithUnit(amount)
                default: "the one"
                }
            throw PlanError(
                "\(old.name) has entries that are neither yes nor no, such as \(example) on \(entry.day)",
                help: "to let any amount count as done, keep its type and set its minimum to \"none\"",
                "or archive it and add a new habit")
        }
    }

    /// Returns the edited document with the keys that keep the meaning of a habit's existing entries.
    private func preservingHistory(of definition: HabitDefinition, changedTo new: Habit, in edited: YAMLDocument) throws
        -> YAMLDocument
    {
        let (item, old) = definition
        var document = edited
        // A type that the file leaves to be inferred must not change with an amount.
        let reparsed = HabitsFile(document, settings: plan.settings).entries.first { $0.item == item }
        if let reparsed, reparsed.habit.type != new.type {
            document = try document.settingAndKeepingOldValue([.item(item), .key("type")], to: new.type.rawValue)
        }
        if !new.allNames.contains(where: { $0.folded == old.name.folded }) {
            document = try document.appending(.text(old.name), to: [.item(item), .key("aliases")])
        }
        guard old.terms != new.terms, plan.trackedHabit(old).since < plan.today else { return document }
        func ifChanged(_ amount: KeyPath<Habit.Terms, Amount?>) -> String? {
            guard old.terms[keyPath: amount] != new.terms[keyPath: amount] else { return nil }
            return old.terms[keyPath: amount].map(old.serialize) ?? "none"
        }
        let earlierTerms = YAMLValue([
            "until": (plan.today - 1).description, "minimum": ifChanged(\.minimum), "maximum": ifChanged(\.maximum),
            "goal": ifChanged(\.goal), "per": old.terms.per == new.terms.per ? nil : old.terms.per?.rawValue ?? "day",
            "repeat": old.terms.schedule == new.terms.schedule ? nil : old.terms.schedule.description,
        ])
        return try document.appending(earlierTerms, to: [.item(item), .key("earlier")])
    }

    mutating func moveHabit(_ definition: HabitDefinition, toItem destination: Int) throws -> HabitStatus {
        try save(plan.habitsFile.document.movingItem(at: definition.item, to: destination))
        return try finishChange(to: definition.habit, verb: "habit move")
    }

    /// Removes the habits' entries. An earlier `since` moves up to today, because the emptied days would still count.
    mutating func resetHabits(_ definitions: [HabitDefinition]) throws {
        guard !definitions.isEmpty else { return }
        let names = Set(definitions.map(\.habit.name))
        try removeHabitEntries { names.contains($0.habitName) && $0.value != .unchecked }
        var document = plan.habitsFile.document
        for (item, habit) in definitions {
            guard let since = habit.since, since < plan.today else { continue }
            document = try document.setting([.item(item), .key("since")], to: .text(plan.today.description))
        }
        try save(document)
    }

    mutating func removeHabitEntries(where shouldRemove: (HabitEntry) -> Bool) throws {
        for file in plan.allMarkdownFiles where file.habitEntries.contains(where: { shouldRemove($0.entry) }) {
            try save(file.removingEntries(where: shouldRemove))
        }
    }

    /// Validates and labels a change to a habit. Returns the habit's status on `day` or today, with today's streak.
    mutating func finishChange(to habit: Habit, on day: Day? = nil, verb: String) throws -> HabitStatus {
        try requireNoNewErrors()
        label = "\(verb) \(habit.name.quoted)"
        guard let saved = plan.habitDefinition(named: habit.name)?.habit else {
            throw PlanError(
                "\(habit.name.quoted) would not read back from habits.yaml",
                help: "nothing was written; choose another name")
        }
        return HabitStatus(plan.trackedHabit(saved), on: day ?? plan.today, in: plan, streakOn: plan.today)
    }

    /// `item` is the habit that is being renamed, which may take one of its own names.
    private func validHabitName(_ text: String, forItem item: Int? = nil) throws(PlanError) -> String {
        let name = try NameRules.validTitle(text.nfcNormalized, noun: "habit's name")
        if let other = plan.habitDefinition(named: name), other.item != item {
            throw PlanError(
                "\(name.quoted) already names the habit \(other.habit.name.quoted)",
                help: .perform(.updateHabit, "choose another name, or change that habit"))
        }
        return name
    }
}

extension Habit.Terms {
    /// Whether the habit needs an explicit first day, because its first entry cannot stand for one.
    var needsStart: Bool { maximum != nil || schedule.dependsOnStart }
}
