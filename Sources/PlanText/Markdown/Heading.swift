import PlanModel

/// What the lines under a heading are.
enum Section: Hashable, Sendable {
    case tasks(Slot)
    case habits, events, ignored
}

struct Heading: Sendable {
    /// What its own name means.
    enum Role: Hashable, Sendable {
        case events, habits, notes, ignored, other
        case region(Region)
        case bucket(Bucket)

        /// The parts of a day, in the order in which they are written.
        static let parts: [Role] = [.events, .region(.anytime)] + Region.timed.map(Role.region) + [.habits, .notes]

        var name: String {
            switch self {
            case .region(let region): region.name
            case .bucket(let bucket): bucket == .mustDo ? "Must-do" : bucket.name
            case .events: "Events"
            case .habits: "Habits"
            case .notes, .ignored, .other: "Notes"
            }
        }
    }

    /// Two lines if it is underlined.
    let lines: Range<Int>
    let level: Int
    let role: Role
    let section: Section

    /// `parent` is the nearest heading above of a higher level.
    init(_ name: String, lines: Range<Int>, level: Int, under parent: Heading?, in file: PlanFile, dialect: Dialect) {
        self.lines = lines
        self.level = level
        let inherited = parent?.section ?? .tasks(.anytime)
        let named = Self.role(named: name, in: file, dialect: dialect)
        switch (named, inherited) {
        case (.ignored, _): (role, section) = (named, .ignored)
        case (.habits, .tasks): (role, section) = (named, .habits)
        case (.events, .tasks): (role, section) = (named, .events)
        case (.region(let region), .tasks): (role, section) = (named, .tasks(Slot(region)))
        case (.bucket(let bucket), .tasks(let slot)): (role, section) = (named, .tasks(Slot(slot.region, bucket)))
        case (.notes, .tasks(.anytime)): (role, section) = (named, inherited)
        default: (role, section) = (.other, inherited)
        }
    }

    static func role(named name: String, in file: PlanFile, dialect: Dialect) -> Role {
        let bare = name.bare
        if dialect.ignores(heading: name) { return .ignored }
        guard file.day != nil else { return .other }
        if let region = Region(rawValue: bare) { return .region(region) }
        switch bare {
        case "habits": return .habits
        case "events": return .events
        case "notes": return .notes
        default: return Bucket(word: bare).map(Role.bucket) ?? .other
        }
    }
}
