import PlanModel

/// A look back on a day, a week or a month, as far as it has come.
package struct Review: Sendable {
    struct DayLine: Sendable {
        let day: Day
        let tasks: Rate
        /// Nil if no habit was due.
        let score: DayScore?
    }

    struct MustDo: Sendable {
        /// `open` is for today, which is not over.
        enum Fate: String {
            case kept, late, open, carried
        }

        let day: Day
        let task: PlanTask
        let fate: Fate
    }

    struct Finished: Sendable {
        let day: Day
        let time: ClockTime?
        /// By the time of its stamp, whatever it was planned for.
        let region: Region?
        let task: PlanTask
    }

    /// Finished tasks and done habit days.
    struct CategoryLine: Sendable {
        let name: String?
        var done = 0
        var minutes = Amount.zero
    }

    struct HabitLine: Sendable {
        let habit: Habit
        let trend: Trend
        let doneDays: Int
        let total: Amount

        var minutes: Amount { habit.type == .time ? total : .zero }
    }

    let span: DaySpan
    let tasks: Trend
    let nonZero: Trend
    let days: [DayLine]
    let mustDos: [MustDo]
    /// In the order in which they were done.
    let finished: [Finished]
    /// The tasks whose `spent:` falls to this period, longest first.
    let timed: [(task: PlanTask, minutes: Amount)]
    /// The tasks that are still open after two or more earlier days, most often carried first.
    let carried: [PlanTask]
    let habits: [HabitLine]
    let achievements: [(day: Day, achievement: Achievement)]

    package init(_ plan: Plan, of span: DaySpan) {
        let (chronicle, book, settings) = (plan.chronicle, plan.book, plan.settings)
        let passed = span.days.filter { $0 <= plan.today }
        let planned = chronicle.tasks.planned(in: span.before.lowerBound...span.days.upperBound)
        self.span = span
        tasks = Trend(span, rate: planned.rate)
        nonZero = Trend(span, rate: chronicle.scores.track.rate)
        days = passed.map { day in
            DayLine(
                day: day, tasks: planned.rate(in: day...day),
                score: chronicle.scores[day].flatMap { $0.expected > 0 ? $0 : nil })
        }
        mustDos = passed.flatMap { day in
            planned[day, default: []].filter { $0.slot.bucket == .mustDo && $0.box != .dropped }.map { row in
                let done = book.finishingDay(of: row.task).map { $0 <= day ? MustDo.Fate.kept : .late }
                return MustDo(day: day, task: row.task, fate: done ?? (day == plan.today ? .open : .carried))
            }
        }
        let finishedByDay = chronicle.tasks.finished(in: span.days)
        finished = passed.flatMap { day in
            finishedByDay[day, default: []].map { task in
                let time = task.fields.done?.time
                return Finished(day: day, time: time, region: time.map(settings.region(at:)), task: task)
            }.sorted {
                ($0.time?.seconds(after: settings.dayStarts) ?? .max)
                    < ($1.time?.seconds(after: settings.dayStarts) ?? .max)
            }
        }
        timed = book.tasks(thatMayHold: ["spent:"]).compactMap { task in
            guard let spent = task.fields.spent, spent > .zero,
                let day = book.finishingDay(of: task) ?? task.plannedDay,
                passed.contains(day)
            else { return nil }
            return (task, spent)
        }.sorted { $0.minutes > $1.minutes }
        // A period that is over answers only for the tasks that it had.
        let had = Set(passed.flatMap { planned[$0, default: []].map(\.task.id) })
        carried = book.live.filter {
            $0.carried >= 2 && book.isPending($0) && (span.days.contains(plan.today) || had.contains($0.id))
        }.sorted { $0.carried > $1.carried }
        habits = chronicle.habits.compactMap { record, track in
            let total = record.total(in: span.days)
            guard total > .zero || passed.contains(where: record.isExpected) else { return nil }
            return HabitLine(
                habit: record.habit, trend: Trend(span, rate: track.rate),
                doneDays: track.doneDays.count(where: span.days.contains), total: total)
        }
        achievements = chronicle.achievements.flatMap { achievement in
            achievement.earned.filter(span.days.contains).map { (day: $0, achievement: achievement) }
        }.sorted { $0.day < $1.day }
    }

    var mustDosKept: Rate { Rate(done: mustDos.count { $0.fate == .kept }, total: mustDos.count) }

    /// How many tasks were finished in each part of the day. Nil is for those without a time.
    var byRegion: [(region: Region?, done: Int)] {
        (Region.timed + [nil]).map { region in (region, finished.count { $0.region == region }) }
    }

    var taskMinutes: Amount { timed.reduce(.zero) { $0 + $1.minutes } }
    var habitMinutes: Amount { habits.reduce(.zero) { $0 + $1.minutes } }

    /// Busiest first, and last what has no category. A task counts under each of its tags.
    var categories: [CategoryLine] {
        var lines: [String?: CategoryLine] = [:]
        func add(done: Int = 0, minutes: Amount = .zero, to names: some Collection<String>) {
            for name in names.isEmpty ? [nil] : names.map(Optional.some) where done > 0 || minutes > .zero {
                var line = lines[name] ?? CategoryLine(name: name)
                (line.done, line.minutes) = (line.done + done, line.minutes + minutes)
                lines[name] = line
            }
        }
        for item in finished { add(done: 1, to: item.task.categoryKeys) }
        for (task, minutes) in timed { add(minutes: minutes, to: task.categoryKeys) }
        for line in habits {
            if let name = line.habit.categoryKey { add(done: line.doneDays, minutes: line.minutes, to: [name]) }
        }
        return lines.values.sorted {
            ($0.name == nil ? 1 : 0, $1.done, $0.name ?? "") < ($1.name == nil ? 1 : 0, $0.done, $1.name ?? "")
        }
    }
}

extension Plan {
    /// `words` are `day`, `week` or `month`, perhaps after `last` or `this`; or a day. With none, it is a week.
    package func reviewSpan(_ words: [String], day phrase: String?) throws(Refusal) -> DaySpan {
        let words = words.flatMap(\.words)
        let (day, first) = (try pastDay(phrase), words.first?.folded)
        let isUnit = words.count == 1 || (words.count == 2 && (first == "last" || first == "this"))
        guard let unit = words.last.map({ isUnit ? TimeUnit(word: $0) : nil }) ?? .week else {
            let text = words.joined(separator: " ")
            guard phrase == nil, Day.isSpelt(by: text) else {
                throw Refusal(
                    "\(text.quoted) is not a period",
                    help: text.suggestion(
                        from: TimeUnit.allCases.map(\.rawValue),
                        else: "use day, week, month, \"last week\" or a day"))
            }
            return DaySpan(.day, around: try pastDay(text), weekStarts: settings.weekStarts)
        }
        let span = DaySpan(unit, around: day, weekStarts: settings.weekStarts)
        return first == "last" ? DaySpan(unit, around: span.before.upperBound, weekStarts: settings.weekStarts) : span
    }
}
