import PlanModel
import Planning

/// The dashboard of `stats`, and the closer look of `habit stats`.
extension Screen {
    /// Below this, figures go under a name instead of beside it.
    private var isNarrow: Bool { layoutWidth < 72 }

    mutating func drawStats(_ view: StatsView, in plan: Plan) {
        if view.habits.isEmpty, view.figures.statistics.doneDays == 0 {
            inviteHabit()
        } else {
            drawHeading(of: view.score)
            drawRows(of: view)
            gap()
            drawLegend(for: view.week + view.habits.flatMap(\.week), isOfScore: false)
        }
        gap()
        let tasks = view.tasks
        let today = Self.progress((tasks.today.done, tasks.today.total), withBar: !isNarrow)
        spread(.bold("Tasks"), today.isEmpty ? .dim("Nothing planned today") : today + " today")
        let needed = plan.settings.streakTasks
        table([
            ["Done today", .plain(String(tasks.doneToday))],
            ["Streak", tasks.statistics.flame(unit: "day") + .dim(needed > 1 ? " of \(needed) or more" : "")],
            ["Best streak", .plain(tasks.statistics.bestStreak.counting("day"))],
        ])
        drawRates(tasks.rates.filter { $0.rate.total > 0 })
    }

    mutating func drawStats(_ stats: HabitStats, in plan: Plan) {
        guard case .habit(let details) = stats.subject else {
            if case .dayScore(let score) = stats.subject { drawHeading(of: score) }
            drawFigures(stats.figures, unit: "day", more: [("Score needed", "\(plan.settings.dayScore)%")])
            return drawHeatmap(stats.heatmap, of: nil, in: plan)
        }
        let (view, habit) = (details.view, details.view.habit)
        let name = [habit.icon, habit.name].compactMap(\.self).joined(separator: " ")
        line(.bold(name) + .dim(" · \(view.terms.schedule) · since \(details.since.formatted("%e %b %Y"))"))
        let answer = view.isDone ? "done" : view.isOpen ? "open" : ""
        let today = ([view.value.isEmpty ? answer : view.value] + view.remarks).filter { !$0.isEmpty }.joined(
            separator: " · ")
        line([view.box, .plain(today)].joined(by: " "), after: "Today ")
        if let hint = view.hint { line(.dim(hint)) }
        let total = habit.type == .yesNo ? [] : [("Total", habit.showInFull(details.total))]
        drawFigures(
            stats.figures, unit: view.streakUnit, more: total + [("Freezes left", "\(details.freezesLeft) this month")])
        drawHeatmap(stats.heatmap, of: habit, in: plan)
        drawPeriods(details.periods)
        guard !details.entries.isEmpty else { return }
        gap()
        line(.bold("Latest entries"))
        table(
            details.entries.map { day, total, notes in
                [
                    .plain(plan.name(of: day)), .plain(habit.type == .yesNo ? "yes" : habit.showInFull(total)),
                    .dim(notes.joined(separator: "; ")),
                ]
            })
    }

    private mutating func drawHeading(of score: DayScore) {
        let progress = Self.progress((score.done, score.expected), withBar: !isNarrow)
        spread(
            [.bold("Day Score \(score.percent)%"), progress.isEmpty ? .dim("nothing is due today") : progress].joined(
                by: "  "),
            score.verdict(isToday: true))
        gap()
    }

    private mutating func drawRows(of view: StatsView) {
        let overall = (
            name: Styled.bold("Non-Zero days"), figures: view.figures, unit: "day", week: Self.strip(view.week, of: nil)
        )
        let rows =
            [overall]
            + view.habits.map { row in
                let habit = row.habit
                return (
                    habit.box + " " + .plain(habit.habit.name), row.figures, habit.streakUnit,
                    Self.strip(row.week, of: habit.habit)
                )
            }
        guard isNarrow else {
            let head = ["", "Streak", "Best", "Comebacks", "Resilience", "7 days"].map(Styled.dim)
            let cells = rows.map { name, figures, unit, week -> [Styled] in
                let numbers = figures.statistics
                return [
                    name, numbers.flame(unit: unit),
                    "\(numbers.bestStreak)", "\(numbers.comebacks)",
                    .plain(numbers.resilienceWords), week,
                ]
            }
            return table([head] + cells, flexible: 0)
        }
        for (name, figures, unit, week) in rows {
            let numbers = figures.statistics
            let fits = name.width + 2 + week.width <= layoutWidth
            if !fits { line(name) }
            spread(fits ? name : "", week)
            let more =
                numbers.comebacks == 0
                ? [] : [numbers.comebacks.counting("comeback"), "resilience " + numbers.resilienceWords]
            flow([numbers.flame(unit: unit)] + more.map(Styled.dim), after: "    ")
        }
    }

    private mutating func drawFigures(_ figures: Figures, unit: String, more: [(String, String)]) {
        let numbers = figures.statistics

        let rest = [
            ("Best streak", numbers.bestStreak.counting(unit)), ("Non-Zero days", String(numbers.doneDays)),
            ("Comebacks", String(numbers.comebacks)), ("Resilience Index", numbers.resilienceWords),
            ("\(unit.sentence)s to Return", numbers.returnWords),
        ]
        let pairs =
            [["Current streak", numbers.flame(unit: unit)]] + (rest + more).map { [Styled.plain($0), .plain($1)] }
        let half = (pairs.count + 1) / 2
        gap()
        let right = pairs.dropFirst(half).map { ["  " + $0[0], $0[1]] } + [["", ""]]
        table(isNarrow ? pairs : zip(pairs.prefix(half), right).map(+))
        gap()
        drawRates(figures.rates)
    }

    private mutating func drawRates(_ trends: [Trend]) {
        table(
            trends.map { trend in
                let counts = Self.progress((trend.rate.done, trend.rate.total))
                return [
                    .plain("Last \(trend.span.days.count) days"), .plain(trend.rate.percent.map { "\($0)%" } ?? "–"),
                    isNarrow ? "" : counts, trend.drawn,
                ]
            })
    }

    private mutating func drawPeriods(_ periods: [HabitPeriod]) {
        guard let unit = periods.last?.unit else { return }
        gap()
        line(.bold(unit == .week ? "Weeks" : "Months"))
        let items = periods.map { period in
            Styled.dim(period.days.lowerBound.formatted(period.unit == .week ? "%e %b " : "%b "))
                + .styled("\(period.done) of \(period.target)", period.isMet ? .good : .plain)
        }
        flow(items, after: "  ")
    }
}

extension Statistics {
    fileprivate func flame(unit: String) -> Styled { streak == 0 ? .dim("none") : .plain("🔥 " + streak.counting(unit)) }
}

extension Trend {
    var drawn: Styled { .styled(words, direction == .up ? .good : direction == .down ? .warning : .dim) }
}
