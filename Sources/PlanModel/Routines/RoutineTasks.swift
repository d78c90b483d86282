/// The occurrences of routines that have no line, as tasks.
extension TaskBook {
    package var series: [Series] { routines.series }

    /// Those on some days that are not among `tasks`, which holds only today's and the Backlog's.
    package func computed(in days: ClosedRange<Day>) -> [PlanTask] {
        series.flatMap { routines.unwritten(of: $0, in: days) }.filter { !holds(id: $0.id) }.map(
            routines.task(computing:))
    }

    /// A routine's task that is meant when no day is named: today's, else the Backlog's oldest, else the next.
    package func current(of series: Series) -> PlanTask? {
        coming(of: series, limit: 1).min { urgency(of: $0) < urgency(of: $1) }
    }

    /// A routine's open tasks, and up to `limit` more that lie ahead and have no line.
    package func coming(of series: Series, limit: Int) -> [PlanTask] {
        let ahead = routines.unwritten(of: series, in: today + 1...max(today + 1, Day.all.upperBound)).prefix(limit)
        return awake.filter { $0.occurrence?.series === series && isPending($0) } + ahead.map(routines.task(computing:))
    }

    /// Of each routine's open occurrences, only the one that is meant when no day is named.
    func narrowed(_ tasks: [PlanTask]) -> [PlanTask] {
        var first: [String: PlanTask] = [:]
        for task in tasks.filter({ $0.occurrence != nil && $0.isOpen }).sorted(by: { urgency(of: $0) > urgency(of: $1) }
        ) {
            first[task.occurrence?.routine.id ?? ""] = task
        }
        return tasks.filter { task in
            task.occurrence.flatMap { task.isOpen ? first[$0.routine.id] : nil } ?? task === task
        }
    }

    private func urgency(of task: PlanTask) -> (Int, Int, Int) {
        let rank = task.place.day == today ? 0 : task.place == .backlog ? 1 : isPending(task) ? 2 : 3
        // Of two on one day, the day's own comes before one that was moved there.
        return (rank, task.plannedDay?.number ?? 0, task.occurrence?.day == task.place.day ? 0 : 1)
    }

    func task(withShortID text: String) -> PlanTask? {
        Occurrence.id(ofShortID: text, among: routines.ids, today: today).flatMap { self[$0] }
    }

    /// The rule that a title follows, if its last three tasks up to this one are evenly apart and it has no routine.
    package func suggestedRecurrence(for task: PlanTask) -> Recurrence? {
        func day(_ task: PlanTask) -> Day? {
            task.kin.first?.line.file.day ?? task.plannedDay ?? task.fields.added?.day(startingAt: settings.dayStarts)
        }
        let title = task.title.folded
        guard let last = day(task), !series.contains(where: { $0.routine.title.folded == title }) else { return nil }
        // A line that was copied forward is one more time that the title was typed.
        let typed = tasks(titled: title).flatMap {
            [day($0)] + ($0.copiedFrom == nil ? [] : $0.kin.map(\.line.file.day) + [$0.plannedDay])
        }
        let latest = task.copiedFrom == nil ? last : task.plannedDay ?? last
        let days = Array(Set(typed.compactMap(\.self)).filter { $0 <= latest }.sorted().suffix(3))
        guard days.count == 3 else { return nil }
        let months = (1...12).first {
            days[0].adding(months: $0) == days[1] && days[0].adding(months: 2 * $0) == days[2]
        }
        if let months { return months == 12 ? Recurrence(every: 1, .year) : Recurrence(every: months, .month) }
        let gap = days[0].distance(to: days[1])
        guard gap == days[1].distance(to: days[2]), gap <= 366 else { return nil }
        var rule = gap % 7 == 0 ? Recurrence(every: gap / 7, .week) : Recurrence(every: gap, .day)
        if rule.unit == .week { rule.weekdays = [latest.weekday] }
        return rule
    }
}
