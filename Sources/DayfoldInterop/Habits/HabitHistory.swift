import DayfoldModel

/// An imported habit with its entries.
package struct HabitHistory: Sendable {
    package var habit: Habit
    package var log: [Day: [HabitEntry]] = [:]
    package let location: ImportLocation

    package init(_ habit: Habit, at location: ImportLocation) {
        self.habit = habit
        self.location = location
    }

    package mutating func add(_ value: HabitEntry.Value, on day: Day, at time: ClockTime? = nil, note: String = "") {
        log[day, default: []].append(HabitEntry(habitName: habit.name, time: time, value: value, note: note))
    }

    /// Sets the schedule that is nearest to `times` in any `days` consecutive days, and warns if it is not exact.
    mutating func setFrequency(_ times: Int, inDays days: Int, warningIn result: inout ParsedImport) throws(PlanError) {
        guard (1...9999).contains(times), (1...9999).contains(days) else {
            throw PlanError("\(times) times in \(days) days is not a frequency", help: "write it like 3/7")
        }
        let (schedule, isExact) = Self.nearestSchedule(to: times, inDays: days)
        habit.terms.schedule = schedule
        if !isExact {
            result.warn(
                "\(habit.name.quoted) is \(schedule), the nearest to \(times) times in \(days) days", at: location)
        }
    }

    private static func nearestSchedule(to times: Int, inDays days: Int) -> (Schedule, isExact: Bool) {
        if times >= days { return (.daily, times == days) }
        if days == 7 { return (.times(times, per: .week), true) }
        if (30...31).contains(days) { return (.times(times, per: .month), true) }
        if days <= Schedule.longestWindow { return (.rolling(times, inDays: days), true) }
        if times == 1 { return (.everyDays(days), true) }
        return (.times(max(1, (times * 30 + days / 2) / days), per: .month), times * 30 % days == 0)
    }

    /// Ends the habit on the day of its last entry. A habit without entries ends yesterday, or on its first day.
    mutating func archive(today: Day) {
        habit.until = log.keys.max() ?? max(habit.since ?? today - 1, today - 1)
    }
}
