import PlanModel

/// What the settings and the habits say about how a plan's Markdown is read.
package struct Dialect: Sendable {
    let dateOrder: DateOrder?
    let dayStarts: ClockTime
    let habits: [Habit]
    private let ignoredHeadings: Set<String>
    private var habitsByName: [String: Int] = [:]
    private var habitsByBareName: [String: Int] = [:]

    package init(settings: Settings = Settings(), habits: [Habit] = []) {
        dateOrder = settings.dateOrder
        dayStarts = settings.dayStarts
        ignoredHeadings = Set(settings.ignoreHeadings.map(Self.key))
        self.habits = habits
        // Later entries win, so a name beats an alias, and an earlier habit a later one.
        let aliases = habits.indices.flatMap { index in habits[index].aliases.map { ($0, index) } }
        for (name, index) in (habits.indices.map { (habits[$0].name, $0) } + aliases).reversed() {
            habitsByName[name.folded] = index
            habitsByBareName[Self.key(name)] = index
        }
    }

    func ignores(heading name: String) -> Bool { !ignoredHeadings.isEmpty && ignoredHeadings.contains(Self.key(name)) }

    func habit(named name: String) -> Habit? { habitsByName[name.folded].map { habits[$0] } }

    /// Also finds a name that has an emoji or emphasis around it.
    func habit(looselyNamed name: String) -> Habit? { habitsByBareName[Self.key(name)].map { habits[$0] } }

    private static func key(_ name: String) -> String { name.bare.isEmpty ? name : name.bare }
}
