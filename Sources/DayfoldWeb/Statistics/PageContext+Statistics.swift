import DayfoldKit
import DayfoldModel

extension PageContext {
    func statisticsHeading(_ current: String) -> HTML {
        let items = [
            ("Overview", "/stats"), ("Achievements", "/achievements"), ("Review", "/review"), ("Time", "/time"),
        ]
        return
            "\(heading("Stats"))\(segmentedControl("Kinds of statistics", current: current, items.map { ($0, href($1)) }))"
    }

    var stats: PageContent {
        let statistics = plan.statistics()
        func row(
            _ name: String?, lead: HTML, _ summary: StatisticsSummary, week: [HeatmapLevel], strength: Double? = nil
        )
            -> HTML
        {
            let streaks = summary.streaks
            return """
                <li><a class="row" \(href("/stats/detail", ["name": name]))>\(lead)<span class="words">
                <span class="title" dir="auto">\(name ?? "Day Score")</span><span class="facts">
                <span class="warm">\(glyph: .flame)Streak \(streaks.currentStreak)</span>\
                \(strength.html { "<span>Strength \($0.percentText)</span>" })\
                <span>Comeback \(streaks.comebackCount)</span>
                <span>Resilience \(streaks.resilienceText)</span></span></span>\(strip(week))\(glyph: .right)</a></li>
                """
        }
        let score = row(
            nil, lead: progressRing(percent: statistics.score.percent), statistics.summary, week: statistics.weekLevels)
        let habits = statistics.habits.html {
            row(
                $0.status.habit.name, lead: $0.status.habit.badge, $0.summary, week: $0.weekLevels,
                strength: $0.status.strength)
        }
        let tasks = statistics.tasks
        let tiles: HTML = """
            <div class="tiles">\(tile(.check, "Done today", String(tasks.doneToday)))
            \(tile(.flame, "Current Streak", tasks.streaks.currentStreak.counting("day")))
            \(tile(.star, "Best Streak", tasks.streaks.bestStreak.counting("day")))</div>
            """
        let body: HTML = """
            \(statisticsHeading("Overview"))<div class="card score">\(list(score))</div>
            \(card("Habits", rows: habits, else: "Add a habit, and its streaks show here."))
            \(card("Tasks", "\(tiles)\(rateTiles(tasks.rates))"))\
            \(card("Planned tasks done, by week", chart(plan.weeklyTaskRates)))
            """
        return PageContent("Stats", tab: .stats, body)
    }

    /// Returns the page of one habit, or without a name, of the Day Score.
    func statsDetail() throws -> PageContent {
        let habit = try values[nonEmpty: "name"].map { try plan.habit(.id($0)) }
        let statistics = try plan.detailedStatistics(
            of: habit.map { .id($0.name) }, heatmap: values[nonEmpty: "period"].map(TimeUnit.parse),
            at: values[nonEmpty: "day"].map(DayInput.phrase))
        var unit = "day"
        var entries: HTML = ""
        var charts: HTML = ""
        let subtitle: String
        switch statistics.subject {
        case .dayScore(let score):
            subtitle = "\(score.percent)% today. A day is Non-Zero from \(plan.settings.dayScoreThreshold)%."
        case .habit(let details):
            unit = details.status.streakUnit
            entries = latestEntryRows(of: details)
            charts = chartCards(of: details)
            subtitle = details.subtitle
        }
        let editButton = habit.html {
            #"<a class="button" \#(sheetLink("/habits/edit", ["name": $0.name]))>\#(glyph: .pencil)Edit</a>"#
        }
        let title = habit?.name ?? "Day Score"
        let body: HTML = """
            \(heading(title, subtitle: subtitle, back: ("Stats", "/stats"), tools: editButton))
            <div class="columns even"><div class="stack">\
            \(card("Statistics", streakTiles(statistics.summary.streaks, unit: unit)))\(charts)\
            \(card("Completion Rates", rateTiles(statistics.summary.rates)))
            \(card("Trend, by week", chart(plan.weeklyRates(of: habit))))\
            \(if: !entries.isEmpty, card("Recent entries", list(entries)))</div>
            <div class="stack">\(heatmap(statistics.heatmap, of: habit))</div></div>
            """
        return PageContent(title, tab: .stats, body, layout: .wide)
    }

    private func latestEntryRows(of details: DetailedStatistics.HabitDetails) -> HTML {
        let habit = details.status.habit
        return details.latestDays.html { day, total, notes in
            linkRow(
                sheetLink("/habits/entry", ["name": habit.name, "day": day.description]),
                plan.name(of: day).sentenceCased,
                detail: notes.joined(separator: "; "),
                trail: "<b>\(habit.type == .yesNo ? "Yes" : habit.formatWithUnit(total))</b>")
        }
    }

    private func streakTiles(_ streaks: StreakStatistics, unit: String) -> HTML {
        """
        <div class="tiles">\(tile(.flame, "Current Streak", streaks.currentStreak.counting(unit)))
        \(tile(.cycle, "Comeback", String(streaks.comebackCount)))\
        \(tile(.percent, "Resilience Index", streaks.resilienceText))
        \(tile(.back, "\(unit.sentenceCased)s to Return", streaks.daysToReturnText))\
        \(tile(.check, "Non-Zero Days", String(streaks.doneDayCount)))
        \(tile(.star, "Best Streak", streaks.bestStreak.counting(unit)))</div>
        """
    }

    private func tile(_ glyph: Glyph, _ name: String, _ value: String) -> HTML {
        #"<div class="tile">\#(glyph: glyph)<b>\#(value)</b> <span>\#(name)</span></div>"#
    }

    private func rateTiles(_ trends: [Trend]) -> HTML {
        let tiles = trends.html { trend in
            let name = "\(trend.period.days.count) Days"
            return """
                <div class="tile"><b>\(trend.rate.percent.map { "\($0)%" } ?? "–")</b> <span>\(name)</span>
                \(progressBar(trend.rate.done, of: trend.rate.total, label: name))\
                <span class="\(trend.direction == .up ? "good" : "")">\(trend.displayText)</span></div>
                """
        }
        return #"<div class="tiles">\#(tiles)</div>"#
    }
}

extension DetailedStatistics.HabitDetails {
    fileprivate var subtitle: String {
        let hasSum = status.habit.type == .count || status.habit.type == .time
        let totalText = hasSum ? " · \(status.habit.formatWithUnit(total)) in all" : ""
        let schedule = status.terms.scheduleText.sentenceCased
        return "\(schedule)\(totalText) · \(freezesLeft.counting("freeze")) left this month"
    }
}
