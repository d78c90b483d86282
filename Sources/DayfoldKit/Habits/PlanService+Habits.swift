import DayfoldFormat
import DayfoldLanguage
import DayfoldModel

extension PlanService {
    /// Defines a habit. Without a type it is a yes-no habit, unless an amount or a unit implies another type.
    @discardableResult
    public func addHabit(_ name: String, _ fields: FieldChanges<HabitField> = [:]) throws -> ChangeResult<HabitStatus> {
        var name = name
        var fields = fields
        if fields[.repeat] == nil, let (title, schedule) = name.splittingOffSchedule() {
            name = title
            fields[.repeat] = schedule
        }
        return try change { transaction in
            let status = try transaction.addHabit(name, fields.texts)
            if fields[.type] == nil, status.habit.type == .yesNo, let number = name.amountBeforeUnit {
                transaction.warnings.append(
                    PlanWarning(
                        "\(number) is only a part of the name, and the habit takes a yes or a no",
                        help: "to log amounts, give it a minimum"))
            }
            return status
        }
    }

    /// Adds the habits of the ``HabitTemplate`` that `name` matches. A habit that the plan has already is left alone,
    /// and is not in the result.
    @discardableResult
    public func addHabits(fromTemplate name: String) throws -> ChangeResult<[HabitStatus]> {
        try change { transaction in
            let template = try HabitTemplate.all.uniqueElement(
                named: name, noun: "habit template", listing: .listHabitTemplates, by: \.name)
            let missing = template.habits.filter { transaction.plan.habitDefinition(named: $0.name) == nil }
            let added = try missing.map { try transaction.addHabit($0.name, $0.fields) }
            transaction.label = "habit template \(template.name.quoted)"
            return added
        }
    }

    /// Changes a habit without changing its history: the old name becomes an alias, and past days keep the old terms.
    /// Changing the type to yes-no also clears the minimum, the goal and the unit, unless `changes` has them.
    @discardableResult
    public func updateHabit(_ habit: Reference<Habit>, _ changes: FieldChanges<HabitField>) throws
        -> ChangeResult<HabitStatus>
    {
        try change { try $0.updateHabit($0.plan.habitDefinition(habit), changes.texts, verb: "habit set") }
    }

    /// Moves a habit in the display order. Positions count only the habits that are not archived.
    @discardableResult
    public func moveHabit(_ habit: Reference<Habit>, to position: ListPosition) throws -> ChangeResult<HabitStatus> {
        try change { transaction in
            let plan = transaction.plan
            let moved = try plan.habitDefinition(habit)
            let listed = plan.habitsFile.entries.filter {
                $0.item == moved.item || !$0.habit.isArchived(on: plan.today)
            }
            let index = try position.index(from: listed.count { $0.item < moved.item }, among: listed.count)
            return try transaction.moveHabit(moved, toItem: listed[index].item)
        }
    }

    /// Moves a habit in front of another one in the display order.
    @discardableResult
    public func moveHabit(_ habit: Reference<Habit>, before other: Reference<Habit>) throws -> ChangeResult<HabitStatus>
    {
        try change { transaction in
            let moved = try transaction.plan.habitDefinition(habit)
            let next = try transaction.plan.habitDefinition(other).item
            return try transaction.moveHabit(moved, toItem: next > moved.item ? next - 1 : next)
        }
    }

    /// Archives a habit, and keeps its history. Its last day is today if today has an entry, and otherwise yesterday.
    @discardableResult
    public func archiveHabit(_ habit: Reference<Habit>) throws -> ChangeResult<HabitStatus> {
        try change { transaction in
            let definition = try transaction.plan.habitDefinition(habit)
            let latest = transaction.plan.firstUnloggedDay(of: definition.habit) - 1
            let lastDay = min(latest, definition.habit.until ?? latest)
            return try transaction.updateHabit(definition, [.until: lastDay.description], verb: "habit archive")
        }
    }

    /// Deletes a habit and all of its entries.
    @discardableResult
    public func removeHabit(_ habit: Reference<Habit>) throws -> ChangeResult<HabitStatus> {
        try change { transaction in
            let (item, removed) = try transaction.plan.habitDefinition(habit)
            // Entries that stayed behind would be parsed as tasks, or reported as mistakes.
            try transaction.removeHabitEntries { $0.habitName == removed.name }
            try transaction.save(transaction.plan.habitsFile.document.removingEntry(at: [.item(item)]))
            transaction.label = "habit rm \(removed.name.quoted)"
            return transaction.plan.status(of: removed)
        }
    }

    /// Deletes a habit's entries, so that it counts from today.
    @discardableResult
    public func resetHabit(_ habit: Reference<Habit>) throws -> ChangeResult<HabitStatus> {
        try change { transaction in
            let definition = try transaction.plan.habitDefinition(habit)
            try transaction.resetHabits([definition])
            return try transaction.finishChange(to: definition.habit, verb: "habit reset")
        }
    }

    /// Deletes the entries of every habit, including the archived ones, so that they count from today.
    @discardableResult
    public func resetAllHabits() throws -> ChangeResult<[HabitStatus]> {
        try change { transaction in
            try transaction.resetHabits(transaction.plan.habitsFile.entries)
            try transaction.requireNoNewErrors()
            transaction.label = "habit reset --all"
            return transaction.plan.habits(includingArchived: true)
        }
    }
}

extension String {
    /// The first number that a word follows, as in "Walk 10,000 steps", unless it is a time of day.
    fileprivate var amountBeforeUnit: String? {
        zip(words, words.dropFirst()).first { word, next in
            word.first?.isNumber == true && word.allSatisfy { $0.isNumber || ".,".contains($0) }
                && !["am", "pm"].contains(next.folded)
        }?.0
    }
}
