import DayfoldKit
import DayfoldModel

extension PageContext {
    private static let maxFound = 20

    /// The sheet that finds anything in the plan, and any screen or command, as the user types.
    var finder: PageContent {
        let text = values["q"]
        let rows = text.oneLine.isEmpty ? Destination.rituals.html(\.row) : foundRows(for: text)
        let body: HTML = """
            <h1 class="unseen">Find</h1>
            <form class="quick finder" role="search" action="/find" data-live data-key="find"><div class="line">\(glyph: .search)
            <input type="search" name="q" value="\(text)" aria-label="Find anything" autocomplete="off" data-autofocus
            placeholder="A task, event, habit, project, note or command"></div></form>
            <div class="card found" data-key="found" data-query="\(text)">\
            \(rows.isEmpty ? hint("Nothing matches that.") : list(rows))</div>
            """
        return PageContent("Find", tab: nil, body)
    }

    /// A match with a typo is shown only if there is no other.
    private func foundRows(for text: String) -> HTML {
        let query = LooseQuery(text)
        let commands = Destination.all.compactMap { destination in
            query.match(destination.name + " " + destination.keywords).map { (match: $0, row: { destination.row }) }
        }
        let items = plan.find(text).map { found in (match: found.match, row: { row(for: found.item) }) }
        let all = (commands + items).sorted { $0.match < $1.match }
        return all.filter { $0.match != .withTypo || all[0].match == .withTypo }.prefix(Self.maxFound).html { $0.row() }
    }

    private func row(for item: FoundItem) -> HTML {
        func row(_ link: HTML, _ glyph: Glyph, _ title: String, _ facts: HTML) -> HTML {
            linkRow(link, lead: avatar(glyph.html), title, facts: facts)
        }
        return switch item {
        case .task(let task):
            row(
                sheetLink(task.path), .tasks, task.title,
                task.isOpen ? name(of: task.place) : "\(task.status.rawValue.sentenceCased)")
        case .taskNote(let line, let task): row(sheetLink(task.path), .note, task.title, "\(line)")
        case .event(let event):
            row(sheetLink(event.path), .today, event.title, "<span>Event, \(name(of: event.days.lowerBound))</span>")
        case .routine(let routine):
            row(sheetLink(routine.path), .cycle, routine.title, "Repeats \(routine.timing.recurrence.description)")
        case .habit(let habit): row(href("/stats/detail", ["name": habit.name]), .flame, habit.name, "Habit")
        case .project(let name): row(href(projectPath(name)), .folder, name, "Project")
        case .projectNote(let line, let name): row(href(projectPath(name)), .note, name, "\(line)")
        case .countdown(let saved):
            row(href("/countdown"), .hourglass, saved.countdown.title, localDate(saved.countdown.date, .plain))
        }
    }
}
