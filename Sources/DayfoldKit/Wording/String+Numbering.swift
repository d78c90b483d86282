import DayfoldModel

extension String {
    /// Returns this name, or else the first of `NAME 2`, `NAME 3` and so on that is not taken in any letter case.
    func numbered(avoiding taken: [String]) -> String {
        let taken = Set(taken.map(\.folded))
        return (1...).lazy.map { $0 == 1 ? self : "\(self) \($0)" }.first { !taken.contains($0.folded) } ?? self
    }
}
