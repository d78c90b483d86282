import PlanModel

extension Plan {
    package func day(orToday phrase: String?, looksBack: Bool = false) throws(Refusal) -> Day {
        guard let phrase else { return today }
        return try day(phrase, looksBack: looksBack)
    }
}

extension Array {
    /// The one with this name, or with these words in it. `noun` is also the command that lists them.
    func only(
        named reference: String, as noun: String, by name: (Element) -> String, key: (Element) -> String = { _ in "-" }
    ) throws -> Element {
        let matches = TaskBook.titled(reference, among: self, name)
        guard let first = matches.first else {
            throw Refusal(
                "no \(noun) matches \(reference.quoted)",
                help: reference.suggestion(from: map(name), else: "\"dayfold \(noun)\" lists them"))
        }
        guard matches.count > 1 else { return first }
        throw Ambiguity(
            reason: Refusal(
                "\(reference.quoted) matches \(matches.count) \(noun)s",
                help: key(first) == "-" ? "give more of the name" : "give one of these ids"),
            choices: matches.map { (key($0), name($0)) })
    }
}

extension String {
    /// With a capital first letter, as messages are shown, unless it starts with the name of a file or a key.
    package var sentence: String {
        prefix { $0 != " " }.dropLast().contains { "./_".contains($0) } ? self : prefix(1).uppercased() + dropFirst()
    }
}
