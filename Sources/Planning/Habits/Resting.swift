import PlanModel

extension Draft {
    /// Plans a rest for today or a later day, which then counts for nothing.
    package mutating func skipHabit(_ reference: String, day phrase: String?, note: String = "") throws -> HabitView {
        let habit = try plan.habitEntry(reference).habit
        let day = try phrase.map { try plan.day($0) } ?? plan.today
        guard day >= plan.today else {
            throw Refusal(
                "\(day) is over, and a skip is for today or later",
                help: "to keep the streak, log that day or bridge it with \"dayfold freeze\"")
        }
        let record = plan.record(of: habit)
        if !record.log(on: day).isSkipped {
            try requireOpen(record, on: day, to: "skip")
            try append(.skip, of: habit, on: day, note: note)
        }
        return try concludeHabit(habit.name, on: day, label: "habit skip")
    }

    private func requireOpen(_ record: HabitRecord, on day: Day, to verb: String) throws(Refusal) {
        let outcome = record.outcome(on: day)
        guard outcome == .done || outcome == .leftOut else { return }
        throw Refusal(
            "\(record.habit.name) is \(outcome == .done ? "done" : "not due") \(plan.words(on: day)), "
                + "so there is nothing to \(verb)",
            help: "name another day with --day")
    }
}
