import DayfoldKit
import DayfoldModel

extension Habit {
    var badge: HTML {
        let glyph: Glyph =
            switch type {
            case .time: .clock
            case .count: .plus
            case .yesNo: .check
            case .measurement: .chart
            }
        return avatar(icon.map { "\(Icon.emoji(for: $0) ?? Icon.star)" } ?? glyph.html, color: color)
    }
}

extension PageContext {
    var habits: PageContent {
        let all = plan.habits(includingArchived: true)
        let score = plan.dayScore()
        let archived = all.filter { $0.habit.isArchived(on: plan.today) }
        let rows = all.filter { !$0.habit.isArchived(on: plan.today) }.html(habitRow)
        let add: HTML = #"<a class="button primary" \#(sheetLink("/habits/edit"))>\#(glyph: .plus)New habit</a>"#
        let calendar: HTML = #"<a class="button" \#(href("/habits/calendar"))>Calendar</a>"#
        let archivedRows = archived.html {
            linkRow(sheetLink("/habits/edit", ["name": $0.habit.name]), lead: $0.habit.badge, $0.habit.name)
        }
        let active: HTML = """
            <section class="card" data-key="habits" data-drop="habit/move"><div class="card-head verdict">\
            \(progressRing(percent: score.percent))
            <h2 class="\(score.isNonZero ? "good" : "")">\(score.verdictText(isToday: true) ?? "")</h2>\
            <span class="count">\
            \(score.doneCount) of \(score.dueCount)</span></div>
            \(list(rows))</section>
            """
        let empty = emptyState(.flame, "No habits yet", "Start small: one page, one push-up, one minute.")
        let body: HTML = """
            \(heading("Habits", facts: localDate(plan.today, .long), tools: "\(if: !all.isEmpty, calendar)\(add)"))
            \(rows.isEmpty ? "\(empty)\(habitTemplates)" : active)
            \(if: !archivedRows.isEmpty, card("Archived", list(archivedRows)))
            """
        return PageContent("Habits", tab: .habits, body)
    }

    var habitTemplates: HTML {
        let rows = HabitTemplate.all.html { template in
            """
            <li class="row"><span class="words"><span class="title">\(template.name)</span>
            <span class="facts">\(template.habitNames.joined(separator: " · "))</span></span>
            <button class="button quiet" aria-label="Add \(template.name)" \
            \(actionAttributes("habit/template", ["name": template.name]))>Add</button></li>
            """
        }
        return card("Habits to start with", list(rows))
    }

    private func habitRow(_ status: HabitStatus) -> HTML {
        let name = status.habit.name
        let showsValue =
            status.total > .zero || status.log.reading != nil || status.terms.minimum != nil
            || status.terms.maximum != nil
        let texts = [showsValue ? status.progressText : ""] + status.remarks
        let facts = texts.filter { !$0.isEmpty }.html { "<span>\($0)</span>" }
        let streak: HTML = #"<span class="warm">\#(glyph: .flame)\#(status.streakText)</span>"#
        let doneMark: HTML = #"<span class="good">\#(glyph: .check)<span class="unseen">, done</span></span>"#
        let entry = sheetLink("/habits/entry", ["name": name, "day": status.date.description])
        return """
            <li class="row habit\(status.isAchieved ? " met" : "")" data-key="\(name)" data-item="\(name)" data-habit="\(name)" \
            data-drag="name=\(name.percentEncoded)">
            <a class="who" \(href("/stats/detail", ["name": name]))>\(status.habit.badge)<span class="words">
            <span class="title" dir="auto">\(name)\(if: status.isAchieved, doneMark)</span>
            <span class="facts">\(if: status.streak > 0, streak)\(facts)</span>
            \(status.hint.html { #"<span class="nudge">\#($0)</span>"# })</span></a>
            <span class="capsules">\(logButtons(for: status))
            <a class="round plain" \(entry) aria-label="Edit the entry of \(name)">\(glyph: .pencil)\
            </a></span>\(dragHandle)\(freezeOffer(for: status))</li>
            """
    }

    /// Returns nothing unless the habit's streak has just broken, and a freeze would restore it.
    func freezeOffer(for status: HabitStatus, namesHabit: Bool = false) -> HTML {
        guard let offer = status.freezeOffer, let text = status.freezeOfferText(in: plan) else { return "" }
        let action = actionAttributes("habit/freeze", ["name": status.habit.name, "day": offer.day.description])
        return """
            <span class="offer"><button class="capsule" aria-label="\(text): \(status.habit.name)" \(action)>\(namesHabit ? "\(status.habit.name): " : "")\(text)\
            </button></span>
            """
    }

    func stepButton(_ step: Amount, for status: HabitStatus) -> HTML {
        logButton("+" + status.habit.format(step), amount: status.habit.format(step), for: status)
    }

    private func logButton(_ label: String, amount: String, style: String = "", for status: HabitStatus) -> HTML {
        let name = status.habit.name
        let action = actionAttributes("habit/log", ["name": name, "amount": amount, "day": dayParameter(status.date)])
        return #"<button class="capsule \#(style)" aria-label="\#(label): \#(name)" \#(action)>\#(label)</button>"#
    }

    private func logButtons(for status: HabitStatus) -> HTML {
        let name = status.habit.name
        let steps = status.steps.html { stepButton($0, for: status) }
        switch status.habit.type {
        case .yesNo where status.takesYesOrNo:
            return status.isTicked
                ? logButton("Did It!", amount: "no", style: "verdict-button on", for: status)
                : logButton("Done", amount: "yes", style: "verdict-button", for: status)
        case .yesNo, .count: return steps
        case .measurement:
            let entry = sheetLink("/habits/entry", ["name": name, "day": status.date.description])
            return #"<a class="capsule" \#(entry) aria-label="Record: \#(name)">Record</a>"#
        case .time:
            if status.date == plan.today, let timer = plan.habitTimers.last(where: { $0.name == name }) {
                return """
                    \(runningClock(timer.seconds))<button class="capsule red" aria-label="Stop the timer of \(name)"
                    \(actionAttributes("timer/stop", ["name": name]))>Stop</button>
                    <button class="capsule" aria-label="Pause the timer of \(name)" \(actionAttributes("timer/pause"))>\(glyph: .pause)</button>
                    """
            }
            let isPaused = plan.pausedTimers.contains { $0.task == nil && $0.title == name }
            let start: HTML = """
                <button class="capsule once" aria-label="\(isPaused ? "Resume" : "Start") the timer of \(name)" \
                \(actionAttributes("timer/start", ["name": name]))>\(glyph: .play)\(if: isPaused, "Resume")</button>
                """
            return "\(steps)\(if: status.date == plan.today, start)"
        }
    }
}
