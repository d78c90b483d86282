/// An entry of the `places` setting, which gives coordinates to a value of `at:`.
package struct NamedPlace: Equatable, Sendable {
    package let name: String
    package let latitude: Double
    package let longitude: Double

    /// Parses two decimal degrees, latitude first, as maps copy them: `52.52, 13.405`, `52.52° N 13.405° E`, or a
    /// `geo:` link.
    package init(_ name: String, parsing text: String) throws(PlanError) {
        let numbers = Self.degrees(in: text)
        guard numbers.count == 2, abs(numbers[0]) <= 90, abs(numbers[1]) <= 180 else {
            throw PlanError(
                "\(text.quoted) is not a latitude and a longitude",
                help: "write two decimal numbers with points, like 52.5200, 13.4050")
        }
        self.name = name
        latitude = numbers[0]
        longitude = numbers[1]
    }

    /// The latitude and the longitude with a separator between them, and never with an exponent.
    package func coordinates(separator: String = ", ") -> String {
        [latitude, longitude].map { degrees in
            let millionths = Int((abs(degrees) * 1e6).rounded())
            var fraction = String(1_000_000 + millionths % 1_000_000).dropFirst()
            while fraction.count > 1, fraction.last == "0" { fraction.removeLast() }
            return "\(degrees < 0 ? "-" : "")\(millionths / 1_000_000).\(fraction)"
        }.joined(separator: separator)
    }

    /// Returns nothing if any word is neither a number nor the compass letter that may follow that number.
    private static func degrees(in text: String) -> [Double] {
        var rest = text.oneLine.folded
        if rest.hasPrefix("geo:") { rest = String(rest.dropFirst("geo:".count).prefix { $0 != ";" && $0 != "?" }) }
        let separators: [Unicode.Scalar: String] = [",": " ", ";": " ", "°": " ", "(": " ", ")": " ", "−": "-"]
        var numbers: [Double] = []
        for word in rest.escaping(separators).escaping(["n": " n ", "s": " s ", "e": " e ", "w": " w "]).words {
            if let number = Double(word), number.isFinite {
                numbers.append(number)
            } else if (1...2).contains(numbers.count), [["n", "s"], ["e", "w"]][numbers.count - 1].contains(word) {
                if word == "s" || word == "w" { numbers[numbers.count - 1] = -abs(numbers[numbers.count - 1]) }
            } else {
                return []
            }
        }
        return numbers
    }
}

extension Settings {
    /// Returns the place that a value of `at:` names, in any letter case.
    package func place(named name: String?) -> NamedPlace? {
        name.flatMap { name in places.last { $0.name.folded == name.folded } }
    }
}
