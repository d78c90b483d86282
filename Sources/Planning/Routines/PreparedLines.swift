import PlanModel
import PlanText

/// Lines that `prepare` wrote for a routine follow a change to it, as long as no one has touched them.
extension Draft {
    /// Removes those of today and later, and returns their days.
    mutating func clearPrepared(of routine: Routine) throws -> Set<Day> {
        func isUntouched(_ line: TaskLine, _ occurrence: Occurrence?) -> Bool {
            guard let occurrence, occurrence.routine.id == routine.id, occurrence.day >= plan.today,
                line.file.day == occurrence.day
            else { return false }
            let fresh = occurrence.line
            return (line.fields, line.notes, line.subtasks) == (fresh.fields, fresh.notes, fresh.subtasks)
                && (routine.kind == .event || line.slot == fresh.slot)
        }
        let tasks = plan.book.tasks.filter { !$0.isComputed && $0.kin.isEmpty && isUntouched($0.line, $0.occurrence) }
        for task in tasks { edits[task.line.file, default: PageEdit()].removed.insert(task.line.index) }
        try settle()
        let events = plan.events.written.filter { isUntouched($0.line, $0.occurrence) }
        for (file, lines) in Dictionary(grouping: events.map(\.line), by: \.file) {
            try save(lines.reversed().reduce(page(file)) { try $0.replacingEvent($1, with: nil) })
        }
        try settle()
        return Set((tasks.map(\.line) + events.map(\.line)).compactMap(\.file.day))
    }

    mutating func rewrite(_ routine: Routine, on days: Set<Day>) throws {
        guard let first = days.min(), let last = days.max() else { return }
        func isWanted(_ occurrence: Occurrence?) -> Bool {
            occurrence.map { $0.routine.id == routine.id && days.contains($0.day) } ?? false
        }
        _ = try written(
            (plan.book.tasks + plan.book.computed(in: first...last)).filter { $0.isComputed && isWanted($0.occurrence) }
        )
        for event in plan.events.events(in: first...last) where event.isComputed && isWanted(event.occurrence) {
            let page = page(plan.file(of: event.days.lowerBound))
            try save(page.addingEvent(TaskBlock(writing: event.line, for: page, isEvent: true)))
        }
        try settle()
    }
}
