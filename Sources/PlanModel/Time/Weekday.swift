package enum Weekday: Int, CaseIterable, Sendable {
    case monday, tuesday, wednesday, thursday, friday, saturday, sunday

    private static let names = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]

    package static let working = Set(allCases.prefix(5))

    package var name: String { Self.names[rawValue] }

    /// From its name, its plural, or three or more of its first letters.
    package init?(word: String) {
        let word = word.lowercased()
        guard word.count >= 3, let index = Self.names.firstIndex(where: { ($0.lowercased() + "s").hasPrefix(word) })
        else { return nil }
        self = Self.allCases[index]
    }

    /// From 0 to 6.
    package func days(until other: Weekday) -> Int { (other.rawValue - rawValue + 7) % 7 }
}

package enum Month {
    static let names = [
        "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
        "December",
    ]

    /// From 1 to 12, from a name or three or more of its first letters.
    package static func number(of word: String) -> Int? {
        let word = word.lowercased()
        return word.count < 3 ? nil : names.firstIndex { $0.lowercased().hasPrefix(word) }.map { $0 + 1 }
    }
}
