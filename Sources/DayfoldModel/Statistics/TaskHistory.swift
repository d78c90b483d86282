/// The tasks that were finished and planned on each day up to today.
package struct TaskHistory: Sendable {
    private let collection: TaskCollection
    private let finishedCounts: [Day: Int]

    package init(_ collection: TaskCollection) {
        self.collection = collection
        let days = collection.source.finishingDays() + collection.activeTasks.compactMap(collection.finishingDay)
        finishedCounts = Dictionary(days.lazy.filter { $0 <= collection.today }.map { ($0, 1) }, uniquingKeysWith: +)
    }

    /// Every finished task, by the day on which it was done. Reading this property parses all of the plan's tasks.
    package var finishedTasks: [Day: [PlanTask]] { groupByFinishingDay(collection.allTasks) }

    /// Returns the tasks that were finished on these days, by day.
    package func finishedTasks(in days: ClosedRange<Day>) -> [Day: [PlanTask]] {
        let candidates = collection.tasks(addingIndependent: .done(in: days))
        return groupByFinishingDay(candidates).filter { days.contains($0.key) }
    }

    private func groupByFinishingDay(_ tasks: [PlanTask]) -> [Day: [PlanTask]] {
        var groups: [Day: [PlanTask]] = [:]
        for task in tasks {
            if let day = collection.finishingDay(of: task), day <= collection.today {
                groups[day, default: []].append(task)
            }
        }
        return groups
    }

    /// Returns the number of tasks that were finished on `day`.
    package func finishedCount(on day: Day) -> Int { finishedCounts[day] ?? 0 }

    /// Returns whether at least `streak_tasks` tasks were finished on `day`.
    package func isStreakDay(_ day: Day) -> Bool { finishedCount(on: day) >= collection.settings.tasksPerStreakDay }

    /// The series in which the days that count towards the task streak are done. A day away is never missed.
    package var completionSeries: CompletionSeries {
        let since = finishedCounts.keys.filter { $0 >= .historyStart }.min() ?? collection.today
        let outcomes: [DayOutcome] = (since...collection.today).map { day in
            if isStreakDay(day) { return .done }
            return collection.settings.isAway(on: day) ? .excluded : .missed
        }
        return CompletionSeries(since: since, today: collection.today, outcomes: outcomes)
    }

    /// Returns what was planned for each of these days up to today, without the tasks that `wait:` hides.
    package func plannedRows(in range: ClosedRange<Day>) -> [Day: [DayRow]] {
        guard range.lowerBound <= collection.today else { return [:] }
        return collection.rowsByDay(in: range.lowerBound...min(range.upperBound, collection.today)).mapValues { rows in
            rows.filter { $0.checkbox == .movedOn || !collection.isWaiting($0.task) }
        }
    }
}

extension TaskCollection {
    /// Returns the day on which the task was done, or nil if it is not done or that day is unknown.
    package func finishingDay(of task: PlanTask) -> Day? { task.mergedLine.finishingDay(dayStarts: settings.dayStarts) }
}

extension [Day: [DayRow]] {
    /// Returns how many of the tasks planned for these days were done.
    package func rate(in range: ClosedRange<Day>) -> CompletionRate {
        let (done, total) = filter { range.contains($0.key) }.flatMap(\.value).progress
        return CompletionRate(done: done, total: total)
    }

    /// Returns these rows without today's, which would lower a rate over several days until the day is over.
    package func ended(before today: Day) -> Self { filter { $0.key < today } }
}
