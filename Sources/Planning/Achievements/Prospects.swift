import PlanModel

extension [Achievement] {
    /// The next of each kind that is still to earn, or with `all` every one, nearest first.
    package func toEarn(all: Bool = false) -> [Achievement] {
        var kinds: Set<Achievement.Kind> = []
        return filter { $0.earned.isEmpty && (kinds.insert($0.kind).inserted || all) }
            .sorted { $0.progress * $1.target > $1.progress * $0.target }
    }
}
