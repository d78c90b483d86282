import PlanModel
import Planning

extension HabitView {
    var box: Styled { (isDone ? Box.done : log.isSkipped ? .dropped : log.total > .zero ? .started : .open).drawn }

    /// `15/8 reps`, `25m/20m`, `1, at most 2`; nothing for yes-no.
    var value: String {
        func show(_ amount: Amount) -> String { habit.type == .time ? amount.asMinutes : amount.description }
        let unit = habit.type == .count ? habit.unit.map { " " + $0 } ?? "" : ""
        if let maximum = terms.maximum { return "\(show(log.total))\(unit), at most \(show(maximum))" }
        guard habit.type != .yesNo else { return "" }
        return show(log.total) + (terms.minimum.map { "/" + show($0) } ?? "") + unit
    }

    /// `12-day streak`, `3-week streak`.
    var streakWords: String { streak == 0 ? "" : "\(streak)-\(terms.schedule.period?.rawValue ?? "day") streak" }

    /// What else there is to know about this day.
    var remarks: [String] {
        let goal = terms.goal.map {
            log.total >= $0 ? "goal reached" : "goal " + (habit.type == .time ? $0.asMinutes : $0.description)
        }
        let period = progress.map { "\($0.done)/\($0.target) this \(terms.schedule.period?.rawValue ?? "")" }
        let rest = habit.isArchived(on: date) ? "archived" : log.isSkipped ? "skipped" : isScheduled ? nil : "not due"
        return [goal, period, log.timerStart.map { "timer since \($0.withoutSeconds)" }, rest].compactMap(\.self)
    }

    /// For the dashboard.
    var brief: Styled {
        let run = streak == 0 ? "" : "(\(streak.counting(terms.schedule.period?.rawValue ?? "day")))"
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
