import DayfoldModel
import DayfoldSupport

/// The contents of a plan, as exporters see them. Values are computed on each access, so read each only once.
package protocol ExportSource {
    var context: ImportContext { get }
    /// The user's current date and time.
    var now: PlanDateTime { get }
    var today: Day { get }
    /// The day of the plan's first Markdown file, or nil if that is not a day file.
    var firstDay: Day? { get }

    /// The tasks that have a line in the plan. Computed occurrences are represented by `taskSeries`.
    /// Their `spent` includes their lines of the time log, for the formats that have no place for those.
    var tasks: [ExchangeItem] { get }
    /// The same tasks, with their subtasks listed separately instead of in their bodies, and with only their own `spent`.
    var tasksWithSubtasks: [(task: ExchangeItem, subtasks: [Subtask])] { get }
    /// The events that have a line in the plan.
    var events: [ExchangeItem] { get }
    var timeEntries: [ExchangeTimeEntry] { get }
    /// The pinned blocks of all days, in order.
    var timeBlocks: [ExchangeTimeEntry] { get }
    var taskSeries: [RoutineSeries] { get }
    var eventSeries: [RoutineSeries] { get }
    /// The occurrences of routines that have a line in the plan.
    var writtenOccurrences: [Occurrence] { get }
    var countdowns: [Countdown] { get }
    var habits: [ExportedHabit] { get }

    /// The entries of routines.yaml, with their keys and values as JSON.
    var routineDefinitions: [JSON] { get }
    /// The entries of countdowns.yaml, with their keys and values as JSON.
    var countdownDefinitions: [JSON] { get }
    /// The entries under `away` in dayfold.yaml, with their keys and values as JSON.
    var awayDefinitions: [JSON] { get }
    /// Returns a habit's entry in habits.yaml, with its keys and values as JSON.
    func definition(of habit: Habit) -> JSON

    /// Returns the day of a task routine's next occurrence, if that has no line yet.
    func nextDay(of series: RoutineSeries) -> Day?
    /// Returns the instant of the midnight that starts a date in the user's zone.
    func midnight(of day: Day) -> Int
}

/// A habit with all of its entries.
package struct ExportedHabit {
    package let record: TrackedHabit
    /// The days that have entries, oldest first.
    package let days: [(day: Day, entries: [HabitEntry])]

    package init(_ record: TrackedHabit, entries: [Day: [HabitEntry]]) {
        self.record = record
        days = entries.sorted { $0.key < $1.key }.map { ($0.key, $0.value) }
    }
}

extension ExportSource {
    /// Returns the last day of a routine that ends, whether by a date or by a count.
    func lastDay(of series: RoutineSeries) -> Day? {
        guard series.routine.maxOccurrences != nil else { return series.routine.timing.until }
        return series.occurrences(in: today...Day.all.upperBound, backward: true).first { _ in true }?.date
            ?? series.routine.timing.until
    }
}

extension Routine {
    /// Describes what is lost when a format holds this routine as a single row that starts on `day`.
    func remarks(asRowOf format: String, startingOn day: Day) -> [String] {
        let lost = [
            excludedDays.contains { $0.upperBound > day } ? "the days off" : nil,
            maxOccurrences != nil && timing.recurrence.isAfterDone ? "the count" : nil,
            zone == nil ? nil : "the zone",
        ].compactMap(\.self)
        return lost.isEmpty
            ? [] : ["\(format) has no place for \(lost.joinedAsList(conjunction: "and")) of \(title.quoted)"]
    }
}
