import DayfoldKit
import DayfoldModel

/// A screen or a sheet that can be opened by its name.
struct Destination {
    let name: String
    let glyph: Glyph
    let link: HTML
    /// Other words by which it can be found.
    var keywords = ""

    static let rituals = [
        Destination(name: "Morning triage", glyph: .morning, link: href("/triage"), keywords: "plan start day"),
        Destination(name: "Evening triage", glyph: .evening, link: href("/triage/evening"), keywords: "close end day"),
        Destination(name: "Weekly triage", glyph: .week, link: href("/triage/week"), keywords: "stale stalled"),
        Destination(name: "Focus", glyph: .clock, link: href("/focus"), keywords: "timer pomodoro"),
        Destination(name: "Timesheet", glyph: .percent, link: href("/time"), keywords: "time log hours"),
    ]

    static let all =
        Tab.allCases.map(Destination.init) + rituals + [
            Destination(name: "New task", glyph: .plus, link: sheetLink("/new/task"), keywords: "add capture"),
            Destination(name: "New event", glyph: .plus, link: sheetLink("/new/event"), keywords: "add meeting"),
            Destination(name: "New routine", glyph: .plus, link: sheetLink("/new/routine"), keywords: "add repeat"),
            Destination(name: "New habit", glyph: .plus, link: sheetLink("/habits/edit"), keywords: "add"),
            Destination(name: "New project", glyph: .plus, link: sheetLink("/projects/edit"), keywords: "add"),
            Destination(name: "New countdown", glyph: .plus, link: sheetLink("/countdown/edit"), keywords: "add date"),
            Destination(name: "Month", glyph: .week, link: href("/month"), keywords: "calendar"),
            Destination(name: "Reschedule all overdue", glyph: .warning, link: PageContext.linkToAllOverdue),
            Destination(name: "What next?", glyph: .play, link: href("/next"), keywords: "suggest"),
            Destination(name: "Review", glyph: .chart, link: href("/review"), keywords: "report"),
            Destination(name: "Achievements", glyph: .trophy, link: href("/achievements")),
            Destination(name: "Routines and events", glyph: .cycle, link: href("/routines")),
            Destination(name: "History", glyph: .check, link: href("/history"), keywords: "finished logbook"),
            Destination(name: "Days away", glyph: .afternoon, link: href("/away"), keywords: "holiday vacation"),
            Destination(name: "Recent changes", glyph: .back, link: sheetLink("/changes"), keywords: "undo"),
            Destination(name: "Export", glyph: .down, link: sheetLink("/export"), keywords: "download"),
            Destination(name: "Back up", glyph: .down, link: sheetLink("/backup"), keywords: "backup"),
            Destination(name: "Keyboard shortcuts", glyph: .note, link: sheetLink("/keys"), keywords: "help keys"),
        ]

    var row: HTML { linkRow(link, lead: avatar(glyph.html), name) }
}

extension Destination {
    fileprivate init(_ tab: Tab) { self.init(name: tab.name, glyph: tab.glyph, link: href(tab.path)) }
}

extension PageContext {
    private static let maxProjectsInNavigation = 8

    /// The main navigation, which is a bar at the bottom of a phone, and a column beside a wider window.
    func navigation(around content: PageContent) -> HTML {
        let projects = summary.projectNames.prefix(Self.maxProjectsInNavigation).html { name in
            """
            <a class="secondary nested" \(href(projectPath(name)))\
            \(if: name.folded == content.project?.folded, #" aria-current="location""#)><span dir="auto">\(name)</span></a>
            """
        }
        let tabs = Tab.allCases.html { tab in
            """
            <a class="\(tab.isSecondary ? "secondary" : "tab-" + tab.rawValue)" href="\(tab.path)" data-shortcut="\(tab.shortcut)"\
            \(if: tab == content.tab, #" aria-current="page""#)>\(glyph: tab.glyph)<span>\(tab.name)</span></a>\
            \(if: tab == .projects, projects)
            """
        }
        return """
            <nav id="tabs" aria-label="Main"><a class="skip" href="#main">Skip to the content</a>
            <span class="brand">\(logo)Dayfold</span>
            <a class="new" \(content.addition.link) aria-label="\(content.addition.name)">\(glyph: .plus)\
            <span>\(content.addition.name)</span></a>\(tabs)
            <a class="others\(content.tab?.isSecondary == true ? " current" : "")" \(sheetLink("/more"))>\(glyph: .more)\
            <span>More</span></a></nav>
            """
    }

    /// The sheet with what a phone's navigation has no room for.
    var more: PageContent {
        let tabs = Tab.allCases.filter(\.isSecondary).map(Destination.init)
        let body: HTML =
            "\(heading("More"))\(card(rows: tabs.html(\.row)))\(card(rows: Destination.rituals.html(\.row)))"
        return PageContent("More", tab: nil, body)
    }
}
