/// Which tasks were finished on which day, and how much of each day's plan that was.
package struct TaskRecord: Sendable {
    private let book: TaskBook
    /// By the day on which they were done, up to today.
    package let finished: [Day: [PlanTask]]

    package init(_ book: TaskBook) {
        self.book = book
        var finished: [Day: [PlanTask]] = [:]
        for task in book.tasks {
            if let day = book.finishingDay(of: task), day <= book.today { finished[day, default: []].append(task) }
        }
        self.finished = finished
    }

    /// Whether the day has at least `streak_tasks` done.
    package func counts(_ day: Day) -> Bool { finished[day, default: []].count >= book.settings.streakTasks }

    /// Of the days that count.
    package var track: Track {
        let since = finished.keys.min() ?? book.today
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
    /// The day of a done task's stamp, or without one, the day that it is written in.
    package func finishingDay(of task: PlanTask) -> Day? {
        guard task.status == .done else { return nil }
        return task.fields.done?.day(startingAt: settings.dayStarts) ?? task.place.day
    }
}

extension [Day: [DayRow]] {
    /// The tasks done of those that these days had planned.
    package func rate(in range: ClosedRange<Day>) -> Rate {
        let (done, total) = filter { range.contains($0.key) }.flatMap(\.value).progress
        return Rate(done: done, total: total)
    }
}
