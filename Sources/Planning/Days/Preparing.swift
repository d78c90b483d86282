import PlanModel
import PlanText

extension Draft {
    /// Writes each day's headings, and a box for each habit that is due. Returns the days that needed anything.
    package mutating func prepare(_ days: ClosedRange<Day>) throws -> [Day] {
        let records = plan.habitRecords
        var prepared: [Day] = []
        for day in days where Day.years.contains(day.parts.year) {
            let file = plan.file(of: day)
            var page = try page(file).withHeadings()
            for habit in records.filter({ $0.isScheduled(on: day) }).map(\.habit) {
                guard
                    !plan.pages.contains(where: {
                        $0.file.day == day && $0.entries.contains { $0.entry.habit == habit.name }
                    })
                else { continue }
                page = try page.logging(
                    HabitEntry(habit: habit.name, time: nil, value: .nothingYet, note: ""), of: habit)
            }
            guard page.text.bytes != plan.bytes(of: file.path) else { continue }
            try save(page)
            prepared.append(day)
        }
        label = days.count == 1 ? "prepare \(days.lowerBound)" : "prepare \(days.count) days"
        return prepared
    }
}

/// What `edit` opens.
package struct EditTarget: Sendable {
    /// From the plan folder.
    package let path: String
    /// From 1.
    package var line: Int?
    /// A day that has no file yet.
    package var unpreparedDay: Day?
}

extension Plan {
    /// `reference` is a day, `backlog`, `habits`, `countdowns`, `settings`, a project or a task.
    package func editTarget(_ reference: String) throws -> EditTarget {
        if let fixed = reference.folded == "settings" ? .settings : Layout.Fixed(rawValue: reference.folded) {
            return EditTarget(path: layout.path(of: fixed))
        }
        do {
            let day = try day(reference)
            let path = file(of: day).path
            return EditTarget(path: path, unpreparedDay: page(at: path) == nil && unreadable[path] == nil ? day : nil)
        } catch {
            if let project = page(at: file(ofProject: reference).path) { return EditTarget(path: project.path) }
            guard !book.matches(reference, suits: book.isPending, mayDo: { _ in true }).isEmpty else { throw error }
        }
        let line = try task(reference, isAnyTask: true).line
        return EditTarget(path: line.file.path, line: line.index + 1)
    }
}
