/// Which tasks were finished on which day, and how much of each day's plan that was.
package struct TaskRecord: Sendable {
    private let book: TaskBook
    private let counts: [Day: Int]

    package init(_ book: TaskBook) {
        self.book = book
        let rested = book.resting.positions { _, line in line.box == .done }.compactMap {
            book.resting.lines.digests[$0].ownDay
        }
        let days = rested + book.awake.compactMap(book.finishingDay)
        counts = Dictionary(days.lazy.filter { $0 <= book.today }.map { ($0, 1) }, uniquingKeysWith: +)
    }

    /// By the day on which they were done, up to today.
    package var finished: [Day: [PlanTask]] { finished(among: book.tasks) }

    package func finished(in days: ClosedRange<Day>) -> [Day: [PlanTask]] {
        finished(among: book.tasks { _, line in line.box == .done && line.ownDay.map(days.contains) == true }).filter {
            days.contains($0.key)
        }
    }

    private func finished(among tasks: [PlanTask]) -> [Day: [PlanTask]] {
        var finished: [Day: [PlanTask]] = [:]
        for task in tasks {
            if let day = book.finishingDay(of: task), day <= book.today { finished[day, default: []].append(task) }
        }
        return finished
    }

    package func count(on day: Day) -> Int { counts[day] ?? 0 }

    /// Whether the day has at least `streak_tasks` done.
    package func counts(_ day: Day) -> Bool { count(on: day) >= book.settings.streakTasks }

    /// Of the days that count.
    package var track: Track {
        let since = counts.keys.min() ?? book.today
        return Track(since: since, today: book.today, days: (since...book.today).map { counts($0) ? .done : .missed })
    }

    /// What each day up to today had planned, without what `wait:` keeps out of the way.
    package func planned(in range: ClosedRange<Day>) -> [Day: [DayRow]] {
        guard range.lowerBound <= book.today else { return [:] }
        return book.days(in: range.lowerBound...min(range.upperBound, book.today)).mapValues { rows in
            rows.filter { $0.box == .movedOn || !book.isWaiting($0.task) }
        }
    }
}

extension TaskBook {
    package func finishingDay(of task: PlanTask) -> Day? { task.settled.finishingDay(dayStarts: settings.dayStarts) }
}

extension [Day: [DayRow]] {
    /// The tasks done of those that these days had planned.
    package func rate(in range: ClosedRange<Day>) -> Rate {
        let (done, total) = filter { range.contains($0.key) }.flatMap(\.value).progress
        return Rate(done: done, total: total)
    }
}
