import PlanModel
import Planning

extension HabitView {
    var box: Styled { (isDone ? Box.done : log.isSkipped ? .dropped : log.total > .zero ? .started : .open).drawn }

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
