/// A task as one day has it.
package struct DayRow: Sendable {
    package let task: PlanTask
    package let slot: Slot
    /// On a day that is over, what was left open has moved on.
    package let box: Box
}

extension [DayRow] {
    /// Dropped tasks count for nothing.
    package var progress: (done: Int, total: Int) { (count { $0.box == .done }, count { $0.box != .dropped }) }
}

extension TaskBook {
    /// Each day's tasks in the order of the screen. A day that is over has every line that it had, whatever became of
    /// the task; on other days, those carried over follow those that are written there.
    package func days(in range: ClosedRange<Day>) -> [Day: [DayRow]] {
        var found: [Day: [(order: Int, row: DayRow)]] = [:]
        let written = range.lowerBound >= today ? awake : tasks { _, line in line.day.map(range.contains) == true }
        for task in written + computed(in: range) {
            if case .day(let day, let slot) = task.place, day >= today, range.contains(day) {
                found[day, default: []].append(
                    (task.isCarriedOver ? 1 : 0, DayRow(task: task, slot: slot, box: task.fields.box)))
            }
            var seen: [Day] = []
            for line in [task.line] + task.kin.map(\.line) {
                guard let day = line.file.day, day < today, range.contains(day), seen.first != day, seen.last != day
                else { continue }
                seen.append(day)
                let box =
                    task.place.day == day && !task.isDormant
                    ? task.fields.box : line.fields.box == .dropped ? .dropped : .movedOn
                found[day, default: []].append(
                    (task.isComputed ? .max : line.index, DayRow(task: task, slot: line.slot, box: box)))
            }
        }
        return found.mapValues { rows in
            rows.sorted { ($0.row.slot.rank, $0.order) < ($1.row.slot.rank, $1.order) }.map(\.row)
        }
    }

    package func rows(on day: Day) -> [DayRow] { days(in: day...day)[day] ?? [] }
}
