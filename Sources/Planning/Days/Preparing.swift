import PlanModel
import PlanText

extension Draft {
    /// Writes each day's headings, its occurrences, and a box for each habit that is due. Returns the days that needed anything.
    package mutating func prepare(_ days: ClosedRange<Day>) throws -> [Day] {
        let records = plan.habitRecords
        var prepared: [Day] = []
        let rows = plan.book.days(in: days)
        for day in days where Day.all.contains(day) {
            let file = plan.file(of: day)
            var edit = PageEdit()
            for row in rows[day, default: []] where row.task.isComputed && day >= plan.today {
                edit.inserted.append((try TaskBlock(writing: row.task.line, for: page(file)), .end(of: row.slot)))
            }
            var page = try page(file).withHeadings().applying(edit)
            for event in plan.events.events(in: day...day)
            where event.isComputed && event.days.lowerBound == day && day >= plan.today {
                page = try page.addingEvent(TaskBlock(writing: event.line, for: page, isEvent: true))
            }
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
    /// A day that has no file yet, or whose file lacks occurrences.
    package var unpreparedDay: Day?
}

extension Plan {
    /// `reference` is a day, `backlog`, `habits`, `countdowns`, `routines`, `settings`, a project or a task.
    package func editTarget(_ reference: String) throws -> EditTarget {
        if let fixed = reference.folded == "settings" ? .settings : Layout.Fixed(rawValue: reference.folded) {
            return EditTarget(path: layout.path(of: fixed))
        }
        do {
            let day = try day(reference)
            let path = file(of: day).path
            let lacks =
                day >= today && page(at: path)?.isWritable == true
                && (book.rows(on: day).contains(where: \.task.isComputed)
                    || events.events(in: day...day).contains { $0.isComputed && $0.days.lowerBound == day })
            return EditTarget(
                path: path, unpreparedDay: (page(at: path) == nil || lacks) && unreadable[path] == nil ? day : nil)
        } catch {
            if let project = page(at: file(ofProject: reference).path) { return EditTarget(path: project.path) }
            guard !book.matches(reference, suits: book.isPending, mayDo: { _ in true }).isEmpty else { throw error }
        }
        let line = try task(reference, isAnyTask: true).line
        return EditTarget(path: line.file.path, line: line.index + 1)
    }
}
