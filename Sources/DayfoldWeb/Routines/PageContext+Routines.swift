import DayfoldKit
import DayfoldModel

extension Routine {
    var path: String { "/routine/" + id.percentEncoded }
}

extension PageContext {
    /// Returns a link from an occurrence to its routine.
    func routineButton(_ occurrence: Occurrence) -> HTML {
        #"<a class="button" \#(sheetLink(occurrence.routine.path))>\#(glyph: .cycle)Whole series</a>"#
    }

    var routines: PageContent {
        let routines = plan.routines.html { view in
            let glyph: Glyph = view.routine.kind == .event ? .today : .cycle
            let details = [view.scheduleText.sentenceCased, view.nextDayText(in: plan), plan.streakText(of: view)]
            return linkRow(
                sheetLink(view.routine.path), lead: avatar(glyph.html), view.routine.title,
                detail: details.compactMap(\.self).joined(separator: " · "))
        }
        let upcoming = plan.events(in: plan.upcomingEventDays)
        let events = upcoming.prefix(limit).html { event in
            let day = max(event.days.lowerBound, plan.today)
            let detail = "\(plan.name(of: day).sentenceCased) · \(event.timeText(on: day))"
            return linkRow(sheetLink(event.path), event.title, detail: detail)
        }
        func add(_ kind: String) -> HTML { #"<a class="button quiet" \#(sheetLink("/new/" + kind))>New \#(kind)</a>"# }
        let body: HTML = """
            \(tasksHeading("Routines"))
            \(card("Routines", aside: add("routine"), rows: routines, else: "Nothing repeats yet."))
            \(card("Events in the next 30 days", aside: add("event"), rows: events, else: "No events are coming."))
            \(showMore(of: upcoming.count))
            """
        return PageContent("Routines", tab: .tasks, body)
    }

    func details(of view: RoutineStatus) -> PageContent {
        let routine = view.routine
        let next = view.upcomingDays.isEmpty ? "It has ended" : "Next: \(view.upcomingDaysText(in: plan))"
        let remove = actionAttributes(
            "routine/remove", ["id": routine.id, "seen": view.revision],
            confirm: "Delete \(routine.title.quoted)? Those that you finished or changed stay.")
        let form = editorForm(
            "routine/set", ["id": routine.id], FormField.all(of: routine).grid,
            more: #"<button class="button danger" data-close \#(remove)>Delete</button>"#)
        return PageContent(routine.title, tab: .tasks, "\(heading(routine.title, subtitle: next))\(form)")
    }
}
