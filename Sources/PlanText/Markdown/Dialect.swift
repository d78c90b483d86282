import PlanModel

/// What the settings and the habits say about how a plan's Markdown is read.
package final class Dialect: Sendable {
    let dateOrder: DateOrder?
    let dayStarts: ClockTime
    let habits: [Habit]
    private let ignoredHeadings: Set<String>
    private let positions: [String: Int]
    private let habitsByName: [String: Int]
    private let habitsByBareName: [String: Int]

    package init(settings: Settings = Settings(), habits: [Habit] = []) {
        dateOrder = settings.dateOrder
        dayStarts = settings.dayStarts
        ignoredHeadings = Set(settings.ignoreHeadings.map(Self.key))
        self.habits = habits
        positions = Dictionary(zip(habits.map(\.name), 0...), uniquingKeysWith: min)
        // A name beats an alias, and an earlier habit a later one.
        let names =
            habits.indices.map { (habits[$0].name, $0) }
            + habits.indices.flatMap { index in habits[index].aliases.map { ($0, index) } }
        habitsByName = Dictionary(names.map { ($0.folded, $1) }, uniquingKeysWith: { first, _ in first })
        habitsByBareName = Dictionary(names.map { (Self.key($0), $1) }, uniquingKeysWith: { first, _ in first })
    }

    func ignores(heading name: String) -> Bool { !ignoredHeadings.isEmpty && ignoredHeadings.contains(Self.key(name)) }

    /// The place among the habits of the first one with exactly this name.
    package func position(ofHabit name: String) -> Int? { positions[name] }

    func habit(named name: String) -> Habit? { habitsByName[name.folded].map { habits[$0] } }

    /// Also finds a name that has an emoji or emphasis around it.
    func habit(looselyNamed name: String) -> Habit? { habitsByBareName[Self.key(name)].map { habits[$0] } }

    private static func key(_ name: String) -> String { name.bare.isEmpty ? name : name.bare }
}
