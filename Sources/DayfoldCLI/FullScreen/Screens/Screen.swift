import DayfoldKit
import DayfoldModel
import DayfoldSupport

/// What the list shows. Days count from today, so that a screen moves on at midnight.
enum Screen: Equatable {
    case day(offset: Int)
    case week(offset: Int)
    case backlog, projects, habits, countdowns
    case project(String)
    case search(String)
    case triage(Triage.Kind)
    case proposal(Day)
    case task(id: String)
    case habit(String)
    case keys

    static let tabs: [(name: String, screen: Screen, keys: [TerminalKey])] = [
        ("Today", .day(offset: 0), ["1"]), ("Week", .week(offset: 0), ["2", "w"]), ("Backlog", .backlog, ["3", "b"]),
        ("Projects", .projects, ["4"]), ("Habits", .habits, ["5"]), ("Countdowns", .countdowns, ["6"]),
    ]

    var tabName: String? {
        switch self {
        case .day: "Today"
        case .week: "Week"
        default: Self.tabs.first { $0.screen == self }?.name
        }
    }

    /// Whether a pane shows more about the selected row.
    var hasDetails: Bool {
        switch self {
        case .task, .habit, .keys, .proposal, .countdowns: false
        default: true
        }
    }

    var isTriage: Bool { if case .triage = self { true } else { false } }

    /// Returns the screen to which the left and right arrows lead.
    func stepped(by step: Int) -> Screen? {
        switch self {
        case .day(let offset): .day(offset: offset + step)
        case .week(let offset): .week(offset: max(offset + step, 0))
        case .triage(let kind): Triage.Kind.allCases.element(step, placesAfter: kind).map(Screen.triage)
        default: nil
        }
    }

    /// Returns the screen to which Enter leads from a row.
    func screen(opening row: ListRow) -> Screen? {
        switch row.subject {
        case .task(let task) where self != .task(id: task.id): .task(id: task.id)
        case .habit(let status) where self != .habit(status.habit.name): .habit(status.habit.name)
        case .project(let name): .project(name)
        default: nil
        }
    }

    /// Returns where a new task goes, unless its own words say otherwise.
    func destination(besides row: ListRow?, today: Day) -> (place: PlaceRequest, project: String?) {
        switch (self, row?.subject) {
        case (.backlog, _): (.backlog, nil)
        case (.project(let name), _), (.projects, .project(let name)): (PlaceRequest(), name)
        case (.day(let offset), _) where offset > 0:
            (PlaceRequest(day: .day(min(today + offset, Day.all.upperBound))), nil)
        case (.week, _): (PlaceRequest(day: row?.day.flatMap { $0 > today ? .day($0) : nil }), nil)
        default: (PlaceRequest(), nil)
        }
    }
}

extension Array where Element: Equatable {
    /// Counts round from the last element to the first.
    func element(_ distance: Int, placesAfter element: Element) -> Element? {
        firstIndex(of: element).map { self[($0 + distance + count) % count] }
    }
}
