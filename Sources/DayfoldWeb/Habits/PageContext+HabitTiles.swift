import DayfoldKit
import DayfoldModel

/// A day's habits as tiles. One tap finishes a habit, and a second button adds a step to one that takes amounts.
extension PageContext {
    func habitsCard(_ view: DayOverview) -> HTML {
        guard view.date <= plan.today else { return "" }
        let score = view.score
        let title = score.verdictText(isToday: view.date == plan.today) ?? "Habits"
        let add: HTML = #"<a class="button quiet" \#(sheetLink("/habits/edit"))>New habit</a>"#
        guard !view.habits.isEmpty else { return card("Habits", aside: add, hint("No habit is due.")) }
        let timedNames = view.isToday ? plan.habitTimers.map(\.name) : []
        let tiles = view.habits.html { tile($0, isTimed: timedNames.contains($0.habit.name)) }
        let offers = view.habits.html { freezeOffer(for: $0, namesHabit: true) }
        return """
            <section class="card" data-key="habits"><div class="card-head"><h2 class="\(score.isNonZero ? "good" : "")">\(title)</h2>
            <span class="count">\(score.doneCount) of \(score.dueCount)</span></div><ul class="habit-tiles">\(tiles)</ul>
            \(if: !offers.isEmpty, #"<div class="offers">\#(offers)</div>"#)</section>
            """
    }

    private func tile(_ status: HabitStatus, isTimed: Bool) -> HTML {
        let name = status.habit.name
        // A limit counts as kept from the start of the day, but nothing has been achieved by then.
        let looksDone = status.isAchieved
        let progress = status.takesYesOrNo ? "" : status.briefProgressText
        let streak: HTML =
            #"<span class="warm">\#(glyph: .flame)\#(status.streak)<span class="unseen"> \#(status.streakUnit) streak</span></span>"#
        let content: HTML = """
            \(dial(for: status, looksDone: looksDone))<span class="words"><span class="title" dir="auto">\(name)</span>\
            <span class="facts">\(if: !progress.isEmpty, "<span>\(progress)</span>")\(if: status.streak > 0, streak)</span></span>
            """
        let entry = sheetLink("/habits/entry", ["name": name, "day": status.date.description])
        var main: HTML = #"<a class="main" \#(entry) title="\#(name)">\#(content)</a>"#
        if status.offersTick {
            let isTicked = status.isTicked
            let parameters: Parameters = [
                "name": name, "amount": status.takesYesOrNo ? (isTicked ? "no" : "yes") : nil,
                "complete": status.takesYesOrNo ? nil : "yes", "day": dayParameter(status.date),
            ]
            main = """
                <button class="main" role="checkbox" aria-checked="\(String(isTicked))" title="\(name)" \
                \(actionAttributes("habit/log", parameters))>\(content)</button>
                """
        }
        let stop: HTML =
            #"<button class="capsule red" aria-label="Stop the timer of \#(name)" \#(actionAttributes("timer/stop", ["name": name]))>\#(glyph: .stop)</button>"#
        return """
            <li class="habit-tile\(looksDone ? " met" : "")\(status.isOverMaximum ? " over" : "")" data-key="\(name)" data-habit="\(name)">\
            \(main)\(isTimed ? stop : status.steps.first.html { stepButton($0, for: status) })</li>
            """
    }

    /// Returns a ring that fills towards the target, around the habit's icon or, once it is done, a tick.
    private func dial(for status: HabitStatus, looksDone: Bool) -> HTML {
        let target = status.terms.minimum ?? status.terms.maximum ?? .one
        let percent = min(100, max(0, status.total.thousandths * 100 / max(target.thousandths, 1)))
        let arc: HTML =
            #"<circle class="arc" cx="20" cy="20" r="18" pathLength="100" stroke-dasharray="\#(percent) 100"/>"#
        let icon: HTML = looksDone ? Glyph.check.html : "\(status.habit.icon.flatMap(Icon.emoji(for:)) ?? "")"
        return """
            <span class="dial" aria-hidden="true"><svg viewBox="0 0 40 40"><circle cx="20" cy="20" r="18"/>\
            \(if: percent > 0 && status.habit.type != .measurement, arc)</svg><span>\(icon)</span></span>
            """
    }
}
