import PlanModel
import Planning

extension HabitView {
    var box: Styled { (isDone ? Box.done : log.isSkipped ? .dropped : log.total > .zero ? .started : .open).drawn }

    /// `15/8 reps`, `25m/20m`, `1, at most 2`; nothing for yes-no.
    var value: String {
        if let maximum = terms.maximum { return "\(habit.showInFull(log.total)), at most \(habit.show(maximum))" }
        guard habit.type != .yesNo else { return "" }
        return terms.minimum.map { habit.show(log.total) + "/" + habit.showInFull($0) } ?? habit.showInFull(log.total)
    }

    /// What its streak counts.
    var streakUnit: String { terms.schedule.period?.rawValue ?? "day" }

    /// `12-day streak`, `3-week streak`.
    var streakWords: String { streak == 0 ? "" : "\(streak)-\(streakUnit) streak" }

    /// What else there is to know about this day.
    var remarks: [String] {
        let goal = terms.goal.map {
            isDone && terms.reachesGoal(with: log.total) ? "goal reached" : "goal " + habit.show($0)
        }
        let progress = period.map { "\($0.done)/\($0.target) \($0.isCurrent ? "this" : "that") \($0.unit.rawValue)" }
        let timer = log.timerStart.map { "timer since \($0.withoutSeconds)" }
        return [terms.isExceeded(by: log.total) ? "over" : goal, isScheduled ? progress : nil, timer, rest].compactMap(
            \.self)
    }

    /// Why the day counts for less than usual.
    private var rest: String? {
        if habit.isArchived(on: date) { return "archived" }
        if let end = habit.pauses.filter({ $0.contains(date) }).map(\.upperBound).max() {
            return end == Habit.indefinitely ? "paused" : "paused until \(end.formatted("%e %b"))"
        }
        return log.isSkipped ? "skipped" : !isScheduled ? "not due" : isFrozen ? "frozen" : nil
    }

    /// For the dashboard.
    var brief: Styled {
        let run = streak == 0 ? "" : "(\(streak.counting(streakUnit)))"
        return [box, .plain(habit.name), .plain(value), .dim(run)].joined(by: " ")
    }

    var sentence: Styled {
        let facts = ([value, streakWords] + remarks).filter { !$0.isEmpty }
        return [box + " " + .bold(habit.name), .plain(facts.joined(separator: " · "))].joined(by: "  ")
    }
}

extension DayScore {
    func verdict(isToday: Bool) -> Styled {
        guard isToday else { return isNonZero ? .styled("A Non-Zero day", .good) : "" }
        return isNonZero ? .styled("Today is Non-Zero", .good) : "Make Today Non-Zero"
    }
}

extension Screen {
    mutating func inviteHabit() {
        line(.dim("No habits yet. Start small: dayfold habit add Meditate"))
    }
}
