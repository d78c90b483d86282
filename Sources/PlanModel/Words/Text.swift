extension String {
    /// The form in which names and titles are compared. `String` equality already ignores normalisation.
    package var folded: String {
        if let lowercased = asciiLowercased(keeping: { _ in true }) { return lowercased }
        // East Asian keyboards type full-width Latin letters and digits.
        let narrow = unicodeScalars.map {
            (0xFF01...0xFF5E).contains($0.value) ? Unicode.Scalar(UInt8($0.value - 0xFEE0)) : $0
        }
        return String(UnicodeScalarView(narrow)).lowercased()
    }

    /// Nil unless all of it is ASCII.
    @inline(__always) private func asciiLowercased(keeping isKept: (UInt8) -> Bool) -> String? {
        var text = self
        return text.withUTF8 { bytes in
            bytes.reduce(0, |) < 0x80 ? String(lowercasing: bytes, keeping: isKept) : nil
        }
    }

    /// From ASCII, without the allocations of `lowercased()`.
    @inline(__always) init(
        lowercasing bytes: UnsafeBufferPointer<UInt8>, keeping isKept: (UInt8) -> Bool = { _ in true }
    ) {
        self.init(unsafeUninitializedCapacity: bytes.count) { buffer in
            var count = 0
            for byte in bytes where isKept(byte) {
                buffer[count] = byte.lowercased
                count += 1
            }
            return count
        }
    }

    /// Folded, with only its letters and digits: `🌅 Must-do:` gives `mustdo`.
    package var bare: String {
        if let bare = asciiLowercased(keeping: { $0.isLetter || $0.isDigit }) { return bare }
        // Unicode counts a few emoji, such as ℹ️ and 1️⃣, as letters or numbers.
        return folded.filter { ($0.isLetter || $0.isNumber) && !$0.unicodeScalars.contains("\u{FE0F}") }
    }

    /// Whether `part` occurs in it.
    package func holds(_ part: String) -> Bool {
        guard part.utf8.allSatisfy({ $0 < 0x80 }) else { return indices.contains { self[$0...].starts(with: part) } }
        var (text, part) = (self, part)
        return text.withUTF8 { bytes in
            part.withUTF8 { wanted in
                stride(from: 0, through: bytes.count - wanted.count, by: 1).contains {
                    bytes[$0...].starts(with: wanted)
                }
            }
        }
    }

    /// With each of some characters replaced.
    package func escaping(_ escapes: [Unicode.Scalar: String]) -> String {
        unicodeScalars.map { escapes[$0] ?? String($0) }.joined()
    }

    package var words: [String] { split(whereSeparator: \.isWhitespace).map(String.init) }

    /// Typed text as one line: line breaks, tabs and no-break spaces become spaces, and the ends are trimmed.
    package var oneLine: String {
        let bytes = Array(utf8)
        var cursor = Cursor(bytes)
        var line: [UInt8] = []
        while let byte = cursor.next {
            if cursor.takeSpace() || cursor.take("\r\n") || cursor.take("\n") || cursor.take("\r") {
                if !line.isEmpty { line.append(.space) }
            } else {
                line.append(byte)
                cursor.index += 1
            }
        }
        while line.last == .space { line.removeLast() }
        return String(decoding: line, as: UTF8.self)
    }

    /// In quotes and cut short, for a message.
    package var quoted: String {
        unicodeScalars.count > 80 ? "\"\(String(unicodeScalars.prefix(77)))...\"" : "\"\(self)\""
    }

    /// The choice that this is most likely a typing slip for.
    package func nearest(in choices: some Sequence<String>) -> String? {
        let typed = Array(folded.unicodeScalars.prefix(64))
        let allowed = typed.count <= 4 ? 1 : 2
        let scored = choices.map { ($0, slips(typed, Array($0.folded.unicodeScalars.prefix(64)))) }
        return scored.filter { $0.1 <= allowed }.min { $0.1 < $1.1 }?.0
    }

    /// "did you mean …?" if a choice is near, else `fallback`.
    package func suggestion(from choices: some Sequence<String>, else fallback: String) -> String {
        nearest(in: choices).map { "did you mean \($0.quoted)?" } ?? fallback
    }
}

/// The insertions, deletions, replacements and swaps between two words.
private func slips(_ left: [Unicode.Scalar], _ right: [Unicode.Scalar]) -> Int {
    var rows = [Array(0...right.count)]
    for (row, scalar) in left.enumerated() {
        var next = [row + 1]
        for (column, other) in right.enumerated() {
            var best = min(rows[row][column] + (scalar == other ? 0 : 1), rows[row][column + 1] + 1, next[column] + 1)
            if row > 0, column > 0, scalar == right[column - 1], left[row - 1] == other {
                best = min(best, rows[row - 1][column - 1] + 1)
            }
            next.append(best)
        }
        rows.append(next)
    }
    return rows[left.count][right.count]
}

extension [String] {
    /// `a, b or c`.
    package func listed(_ conjunction: String = "or") -> String {
        guard count > 1, let last else { return first ?? "" }
        return "\(dropLast().joined(separator: ", ")) \(conjunction) \(last)"
    }
}

extension Int {
    /// `1 task`, `2 tasks`.
    package func counting(_ noun: String, plural: String? = nil) -> String {
        "\(self) \(self == 1 ? noun : plural ?? noun + "s")"
    }
}

/// A value that is written as one of a few words, in any letter case and with or without hyphens.
package protocol Keyword: CaseIterable, RawRepresentable<String> {
    /// What such a value is called, such as "region".
    static var noun: String { get }
    /// Other accepted words, in their `bare` form.
    static var synonyms: [String: Self] { get }
}

extension Keyword {
    package static var synonyms: [String: Self] { [:] }

    package init?(word: String) {
        let bare = word.bare
        guard let value = Self(rawValue: bare) ?? Self.synonyms[bare] else { return nil }
        self = value
    }

    package static func read(_ word: String) throws(Refusal) -> Self {
        if let value = Self(word: word) { return value }
        let words = allCases.map(\.rawValue)
        throw Refusal(
            "\(word.quoted) is not a \(noun)", help: word.suggestion(from: words, else: "use \(words.listed())"))
    }
}

extension Unicode.Scalar {
    /// Whether it could steer a terminal, break a line, or turn the direction of the text around it.
    package var isControl: Bool {
        switch value {
        case 0..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069: true
        default: false
        }
    }
}
