import DayfoldKit
import DayfoldModel

/// What the schedule says about deadlines, beside the week.
extension PageContext {
    private static let maxDeadlines = 8
    private static let maxNotes = 6

    /// Returns nothing if everything fits, and otherwise the reason with a button for each way out.
    func verdict(of schedule: WorkSchedule) -> HTML {
        guard schedule.verdict != .fits else { return "" }
        let proof = schedule.shortfalls.first.map { plan.text(of: $0).sentenceCased + "." } ?? ""
        let ways = schedule.waysOut.html { wayOut in
            let text = schedule.text(of: wayOut)
            return #"<button class="button" \#(actionAttributes("schedule/way-out", ["text": text]))>\#(text)</button>"#
        }
        let title = schedule.verdict == .cannotFit ? "It cannot fit." : "No way was found to meet every deadline."
        return """
            <section class="verdict-card" data-key="verdict"><p><b>\(title)</b> \(proof)</p>
            \(if: !ways.isEmpty, disclosure("Ways out, each enough by itself", #"<div class="buttons">\#(ways)</div>"#))</section>
            """
    }

    func deadlines(of schedule: WorkSchedule) -> HTML {
        let all = schedule.deadlines
        let shown = schedule.leadingDeadlines(limit: Self.maxDeadlines)
        let rows = schedule.standings(of: shown).html { standing in
            let deadline = standing.deadline
            let isLate = standing.state == .late
            let chance = standing.chance.html {
                #"<span class="\#(standing.isChanceLow ? "warm" : "good")">\#($0.percentText) likely</span>"#
            }
            let end = deadline.finish.map { finish -> HTML in "Ends \(name(of: finish))" }
            let ending = standing.hasUsedUpEstimate ? "Estimate used up" : end
            let finish = ending.html { #"<span class="\#(isLate ? "bad" : "")">\#($0)</span>"# }
            let (color, label) =
                switch standing.state {
                case .inTime: ("good", "In time")
                case .late: ("bad", "Late")
                case .unknown: ("warm", "Unknown")
                }
            let glyph: Glyph = standing.state == .inTime ? .check : .warning
            let mark: HTML = #"<span class="\#(color)">\#(glyph: glyph)<span class="unseen">\#(label): </span></span>"#
            return linkRow(
                sheetLink(deadline.task.path), lead: mark, deadline.task.title,
                facts:
                    "<span>\(standing.isOverdue ? "Was due" : "Due") \(name(of: deadline.due))</span>\(finish)\(chance)",
                trail: "")
        }
        let hasOverdue = all.contains { plan.isOverdue($0.task) }
        let fits: HTML = #"<span class="count good">\#(hasOverdue ? "The rest fits" : "It fits")</span>"#
        let more = all.count > shown.count ? hint("and \(all.count - shown.count) more") : ""
        return all.isEmpty
            ? "" : card("Deadlines", aside: schedule.verdict == .fits ? fits : "", "\(list(rows))\(more)")
    }

    func notes(of schedule: WorkSchedule) -> HTML {
        let pins = schedule.problems.map {
            "The time pinned for \($0.block.title.quoted) \(plan.phrase(on: $0.block.day)) \($0.text)."
        }
        let overrun = schedule.overrunTasks.map {
            "\($0.title.quoted) has used up its estimate, and gets no more time."
        }
        let unplaced = schedule.unplacedTasks.prefix(Self.maxNotes).map {
            "\($0.task.title.quoted) \(schedule.reason(forUnplaced: $0.task))."
        }
        let notes = (pins + schedule.notesOnPlannedTasks + overrun + unplaced).removingDuplicates(by: \.self).prefix(
            Self.maxNotes)
        let hours: HTML =
            #"<div class="padded stack">\#(hint("The schedule assumes 09:00-17:00 on every day."))<a class="button" href="/settings">Set your working hours</a></div>"#
        return """
            \(if: !notes.isEmpty, textListCard("Worth a look", Array(notes)))\
            \(if: schedule.assumesHours, #"<div class="card" data-key="hours">\#(hours)</div>"#)
            """
    }
}
