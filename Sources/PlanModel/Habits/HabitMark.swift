/// What counts of a line of the habit log.
package struct HabitMark: BitwiseCopyable, Sendable {
    package let value: HabitEntry.Value
    private let habitNumber: Int32
    private let dayNumber: Int32
    private let seconds: Int32

    package init(_ entry: HabitEntry, ofHabit habit: Int, on day: Day) {
        (value, habitNumber, dayNumber) = (entry.value, Int32(clamping: habit), Int32(clamping: day.number))
        seconds = Int32(entry.time?.seconds ?? -1)
    }

    /// Its habit's place among the plan's.
    package var habit: Int { Int(habitNumber) }
    package var day: Day { Day(number: Int(dayNumber)) }
    package var time: ClockTime? { seconds < 0 ? nil : ClockTime(seconds: Int(seconds)) }
}
