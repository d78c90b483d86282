import PlanModel
import Planning

extension HabitView {
    var box: Styled { (isDone ? Box.done : log.isSkipped ? .dropped : log.total > .zero ? .started : .open).drawn }

    /// For the dashboard.
    var brief: Styled {
        let run = streak == 0 ? "" : "(\(streak.counting(streakUnit)))"
        let rest = terms.isExceeded(by: log.total) ? Styled.styled("(over)", .warning) : .dim(run)
        return [box, .plain(habit.name), .plain(value), rest].joined(by: " ")
    }

    var sentence: Styled {
        let facts = ([value, streakWords] + remarks).filter { !$0.isEmpty }
        return [box + " " + .bold(habit.name), .plain(facts.joined(separator: " · "))].joined(by: "  ")
    }
}

extension DayScore {
    func verdict(isToday: Bool) -> Styled {
        .styled(verdictWords(isToday: isToday) ?? "", isNonZero ? .good : .plain)
    }
}

extension Screen {
    /// On a narrow screen, the figures go under each name.
    mutating func draw(habits: [HabitView]) {
        let hasIcons = habits.contains { $0.habit.icon != nil }
        var rows: [[Styled]] = []
        for view in habits {
            let lead = view.box + " " + (hasIcons ? Styled.plain(view.habit.icon ?? "").padded(to: 3) : "")
            let remarks = ([view.streakWords] + view.remarks + [view.hint ?? ""]).map(Styled.dim).joined(
                by: .dim(" · "))
            guard isCramped else {
                rows.append([lead + .plain(view.habit.name), .plain(view.value), remarks])
                continue
            }
            line(.plain(view.habit.name), after: "  " + lead)
            let figures = [.plain(view.value), remarks].joined(by: .dim(" · "))
            if !figures.isEmpty { line(figures, after: .spaces(2 + lead.width)) }
        }
        table(rows, flexible: 0)
    }

    mutating func inviteHabit() {
        line(.dim("No habits yet. Start small: dayfold habit add Meditate"))
    }
}
