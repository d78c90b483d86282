import DayfoldLanguage
import DayfoldModel

/// A heading of a Markdown file, with its meaning for the plan.
struct Heading: Sendable {
    /// What a heading's own name means.
    enum Role: Hashable, Sendable {
        case events, habits, timeBlocks, timeLog, notes, ignored, other
        case region(Region)
        case bucket(Bucket)
        case backlogHistory
    }

    /// How the lines under a heading are parsed, given the headings that enclose it.
    enum Section: Hashable, Sendable {
        case tasks(Slot)
        case habits, events, ignored
    }

    /// The heading's line, and the next one too if the heading is underlined.
    let lines: Range<Int>
    let level: Int
    /// The role is `other` where the enclosing section overrides the name, as for a Morning heading inside Habits.
    let role: Role
    let section: Section

    /// `parent` is the nearest heading that encloses this one.
    init(_ namedRole: Role, lines: Range<Int>, level: Int, under parent: Heading?) {
        self.lines = lines
        self.level = level
        let inherited = parent?.section ?? .tasks(.anytime)
        let opened = namedRole.section(inside: inherited)
        role = opened == nil ? .other : namedRole
        section = opened ?? inherited
    }
}

extension Heading.Role {
    /// The sections of a day, in the order in which Dayfold writes them.
    static let daySections: [Self] =
        [.events, .timeBlocks, .region(.anytime)] + Region.timed.map(Self.region) + [.habits, .timeLog, .notes]

    private static let backlogHistoryKey = backlogHistory.name.lookupKey

    /// Recognises a heading's name. Outside a day's file, only `ignore_headings` gives a name any meaning.
    init(name: String, in file: PlanFile, options: ParseOptions) {
        if options.ignores(heading: name) {
            self = .ignored
        } else {
            self = file.day == nil ? .other : Self.dayRole(forKey: name.lookupKey)
        }
    }

    private static func dayRole(forKey key: String) -> Self {
        if let region = Region(rawValue: key) { return .region(region) }
        switch key {
        case "habits": return .habits
        case "events": return .events
        case "timeblocks": return .timeBlocks
        case "timelog": return .timeLog
        case "notes": return .notes
        case backlogHistoryKey: return .backlogHistory
        default: return Bucket(parsing: key).map(Self.bucket) ?? .other
        }
    }

    /// The name that Dayfold writes for a heading with this role.
    var name: String {
        switch self {
        case .region(let region): region.name
        case .bucket(let bucket): bucket == .mustDo ? "Must-do" : bucket.name
        case .events: "Events"
        case .habits: "Habits"
        case .backlogHistory: "Backlog history"
        case .timeBlocks: "Time blocks"
        case .timeLog: "Time log"
        case .notes, .ignored, .other: "Notes"
        }
    }

    func markdown(level: Int) -> String { String(repeating: "#", count: level) + " " + name }

    /// Returns the section that a heading with this role opens, or nil if the role means nothing inside `outer`.
    fileprivate func section(inside outer: Heading.Section) -> Heading.Section? {
        switch (self, outer) {
        case (.ignored, _): .ignored
        case (.habits, .tasks): .habits
        case (.events, .tasks): .events
        case (.region(let region), .tasks): .tasks(Slot(region))
        case (.bucket(let bucket), .tasks(let slot)): .tasks(Slot(slot.region, bucket))
        case (.backlogHistory, .tasks): .tasks(.backlogHistory)
        case (.notes, .tasks(.anytime)), (.timeLog, .tasks), (.timeBlocks, .tasks): outer
        default: nil
        }
    }
}
