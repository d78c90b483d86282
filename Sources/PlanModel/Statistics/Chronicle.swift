/// All of a plan's history as tracks, from one pass over it.
package struct Chronicle: Sendable {
    /// In display order, archived ones too.
    package let habits: [(record: HabitRecord, track: Track)]
    package let scores: ScoreRecord
    package let tasks: TaskRecord
    private let settings: Settings

    package init(habits records: [HabitRecord], book: TaskBook) {
        settings = book.settings
        habits = records.map { ($0, $0.track) }
        scores = ScoreRecord(habits: habits.map(\.track), today: book.today, threshold: settings.dayScore)
        tasks = TaskRecord(book)
    }

    /// Those of one kind stand together, easiest first.
    package var achievements: [Achievement] {
        let ofTasks = Achievement.streaks(.taskStreak, on: tasks.track) + categoryAchievements
        guard !habits.isEmpty else { return ofTasks }
        return Achievement.streaks(.nonZeroStreak, on: scores.track)
            + [.week, .month].map { Achievement.perfect($0, in: scores, weekStarts: settings.weekStarts) }
            + habits.flatMap { Achievement.streaks(.habitStreak($0.record.habit.name), on: $0.track) } + ofTasks
    }

    /// The categories are those of the settings and those that habits name.
    private var categoryAchievements: [Achievement] {
        var done = settings.categories.mapValues { _ in [Day]() }
        for (record, track) in habits {
            if let category = record.habit.categoryKey { done[category, default: []] += track.doneDays }
        }
        for (day, finished) in done.isEmpty ? [:] : tasks.finished {
            for task in finished {
                for category in task.categoryKeys { done[category]?.append(day) }
            }
        }
        return done.sorted { $0.key < $1.key }.flatMap(Achievement.category)
    }
}

extension Habit {
    /// Its category in the form in which tags are compared.
    package var categoryKey: String? {
        category.map { String($0.folded.drop { $0 == "#" }) }.flatMap { $0.isEmpty ? nil : $0 }
    }
}

extension PlanTask {
    package var categoryKeys: Set<String> { Set(fields.tags.map(\.folded)) }
}
