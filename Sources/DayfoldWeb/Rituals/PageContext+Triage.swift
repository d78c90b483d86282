import DayfoldKit
import DayfoldModel

extension Triage.Kind {
    var path: String { self == .morning ? "/triage" : "/triage/" + rawValue }
    var title: String { self == .week ? "Weekly triage" : rawValue.sentenceCased + " triage" }
}

/// A triage asks about one task at a time. An answered task leaves the triage by itself, and the address lists the skipped ones.
extension PageContext {
    func triage(_ name: String) throws -> PageContent {
        let triage = plan.triage(name.isEmpty ? .morning : try Triage.Kind.parse(name))
        let skipped = values["skip"].split(separator: ",").map(String.init)
        let items = triage.items.filter { !skipped.contains($0.task.id) }
        let kinds = Triage.Kind.allCases.map { ($0.rawValue.sentenceCased, href($0.path)) }
        let step = items.first.map { question(about: $0, in: triage, remaining: items.count, skipped: skipped) }
        let body: HTML = """
            \(heading(triage.kind.title, back: ("Today", "/")))\
            \(segmentedControl("Kind of triage", current: triage.kind.rawValue.sentenceCased, kinds))
            \(step ?? conclusion(of: triage))\(if: triage.kind != .week, load(of: triage.day))
            """
        return PageContent(triage.kind.title, tab: .today, body)
    }

    private func question(about item: Triage.Item, in triage: Triage, remaining: Int, skipped: [String]) -> HTML {
        let task = item.task
        func button(_ label: String, key: String, _ answer: String, day: String? = nil) -> HTML {
            let action = actionAttributes(
                "task/decide", ["id": task.id, "seen": task.revision, "answer": answer, "day": day])
            return
                #"<button class="button" data-shortcut="\#(key)" \#(action)>\#(label) <kbd aria-hidden="true">\#(key)</kbd></button>"#
        }
        let skip = href(triage.kind.path, ["skip": (skipped + [task.id]).joined(separator: ",")])
        return """
            <section class="now question" data-key="question"><h2 aria-live="polite">\(remaining) to decide · \(triage.text(of: item.reason))
            <span class="unseen">: \(task.title)</span></h2>
            <a class="title" dir="auto" \(sheetLink(task.path))>\(task.title)</a><div class="facts">\(facts(of: task))</div></section>
            <div class="answers" data-key="answers">\(if: triage.kind != .evening, button("Today", key: "t", "day", day: "today"))\
            \(button("Tomorrow", key: "m", "day", day: "tomorrow"))\(button("Later", key: "l", "later"))\
            \(button("Someday", key: "s", "someday"))\(button("Done", key: "x", "done"))\(button("Drop", key: "d", "drop"))</div>
            <form class="inline" data-do="task/decide" data-key="another \(task.id)">\(hiddenInputs(["id": task.id, "seen": task.revision, "answer": "day"]))
            <input type="date" name="day" aria-label="Another day" required><button class="button">Plan for that day</button>
            <a class="button quiet" data-shortcut="k" data-stay \(skip)>Skip <kbd aria-hidden="true">k</kbd></a></form>
            \(hint("Later leaves it to the schedule, and Someday gives it no time. Each answer is saved at once, and can be undone."))
            """
    }

    private func conclusion(of triage: Triage) -> HTML {
        let proposal = plan.proposal(for: triage.day)
        let finished = plan.todaysProgress.done
        let praise = triage.kind == .evening && finished > 0 ? "You finished \(finished.counting("task")) today. " : ""
        guard triage.kind != .week, !proposal.items.isEmpty else {
            let next: HTML = triage.kind == .week ? #"href="/week">Plan the week"# : #"href="/">Go to Today"#
            return """
                \(emptyState(.check, "Nothing left to decide", praise + "Everything has its place."))
                <a class="button primary" \(next)</a>
                """
        }
        let rows = proposal.items.html { item in
            let length = Amount(item.minutes).formattedDuration + (item.continues ? " of it" : "")
            let mark: Glyph = item.slot.bucket == .mustDo ? .star : item.slot.region.glyph
            return linkRow(
                sheetLink(item.task.path), lead: avatar(mark.html), item.task.title,
                detail: "\(item.slot.name) · \(length)", trail: "")
        }
        let page = url("/", ["day": dayParameter(triage.day)])
        let accept = actionAttributes("triage/accept", ["day": triage.day.description, "seen": proposal.revision])
        return """
            \(card("Proposed for \(plan.name(of: triage.day))", "\(hint(praise + "The schedule suggests this day."))\(list(rows))"))
            <div class="buttons"><button class="button primary" data-then="\(page)" \(accept)>Plan the day like this</button>
            <a class="button" href="\(page)">Leave it as it is</a></div>
            """
    }

    private func load(of day: Day) -> HTML {
        let overview = overview(of: day)
        let (free, planned) = overview.load
        return """
            <div class="card padded project\(planned > free ? " bad" : "")" data-key="load">\
            <p>\(overview.loadText)</p>\
            \(progressBar(planned, of: free, label: "Load"))</div>
            """
    }

    /// Invites the user to the triage that suits the time of day, if that has anything to ask.
    func triageInvitation(_ overview: DayOverview) -> HTML {
        guard overview.isToday, overview.away == nil else { return "" }
        let triage = plan.triage(plan.timelyTriageKind)
        guard !triage.items.isEmpty else { return "" }
        let isEvening = triage.kind == .evening
        let row = linkRow(
            href(triage.kind.path), lead: avatar((isEvening ? Glyph.evening : .morning).html),
            "\(isEvening ? "Close" : "Plan") the day: \(triage.items.count) to decide")
        return #"<div class="card" data-key="triage">\#(list(row))</div>"#
    }
}
