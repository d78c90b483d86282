import DayfoldKit

/// An entry of the main navigation.
enum Tab: String, CaseIterable {
    case today, week, backlog, projects, tasks, habits, stats, countdown, settings

    var path: String { self == .today ? "/" : "/" + rawValue }
    var name: String { rawValue.sentenceCased }

    /// A phone's bar has no room for these, so they are under More there.
    var isSecondary: Bool { [.tasks, .stats, .countdown, .settings].contains(self) }

    var shortcut: String {
        switch self {
        case .today: "1"
        case .tasks: "2"
        case .habits: "3"
        case .stats: "4"
        case .countdown: "5"
        case .settings: "6"
        case .week: "w"
        case .backlog: "b"
        case .projects: "p"
        }
    }

    var glyph: Glyph {
        switch self {
        case .today: .today
        case .week: .week
        case .backlog: .tray
        case .projects: .folder
        case .tasks: .tasks
        case .habits: .flame
        case .stats: .chart
        case .countdown: .hourglass
        case .settings: .sliders
        }
    }
}
