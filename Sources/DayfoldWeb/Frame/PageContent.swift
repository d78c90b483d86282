import DayfoldKit
import DayfoldModel

/// The part of a page that is inside the frame.
struct PageContent {
    /// How much of the window the body takes.
    enum Layout: String {
        case narrow, wide, full
        /// The whole window, without the navigation.
        case focus
    }

    /// What the navigation's plus button adds.
    struct Addition {
        let name: String
        let link: HTML

        /// `place` has the day, the region or the project that the task gets.
        static func task(_ place: Parameters = [:]) -> Addition {
            Addition(name: "New task", link: sheetLink("/new/task", place))
        }
    }

    let title: String
    /// The tab to highlight.
    let tab: Tab?
    let body: HTML
    let layout: Layout
    var addition: Addition
    /// The project to highlight.
    var project: String?

    init(_ title: String, tab: Tab?, _ body: HTML, layout: Layout = .narrow) {
        self.title = title
        self.tab = tab
        self.body = body
        self.layout = layout
        addition =
            switch tab {
            case .habits: Addition(name: "New habit", link: sheetLink("/habits/edit"))
            case .countdown: Addition(name: "New date", link: sheetLink("/countdown/edit"))
            case .projects: Addition(name: "New project", link: sheetLink("/projects/edit"))
            case .backlog: .task(["region": "backlog"])
            default: .task()
            }
    }

    /// Makes the content that replaces a page which cannot be shown.
    init(_ error: PlanError) {
        let heading = heading(error.message.sentenceCased, back: ("Today", "/"))
        self.init("Not shown", tab: nil, "\(heading)\(hint(error.pageHelp.sentenceCased))")
    }
}
