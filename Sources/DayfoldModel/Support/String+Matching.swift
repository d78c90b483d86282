extension String {
    /// The text in lower case and with full-width ASCII narrowed, for comparing names and titles. `String` equality
    /// already ignores normalisation.
    package var folded: String {
        if let lowercased = lowercasedIfASCII(keeping: { _ in true }) { return lowercased }
        // East Asian keyboards type full-width Latin letters and digits.
        let narrow = unicodeScalars.map {
            (0xFF01...0xFF5E).contains($0.value) ? Unicode.Scalar(UInt8($0.value - 0xFEE0)) : $0
        }
        return String(UnicodeScalarView(narrow)).lowercased()
    }

    /// The folded text with only its letters and digits. For example, `🌅 Must-do:` gives `mustdo`.
    package var lookupKey: String {
        if let key = lowercasedIfASCII(keeping: { $0.isLetter || $0.isDigit }) { return key }
        // Unicode counts a few emoji, such as ℹ️ and 1️⃣, as letters or numbers.
        return folded.filter { ($0.isLetter || $0.isNumber) && !$0.unicodeScalars.contains("\u{FE0F}") }
    }

    @inline(__always) private func lowercasedIfASCII(keeping isKept: (UInt8) -> Bool) -> String? {
        var text = self
        return text.withUTF8 { bytes in
            bytes.reduce(0, |) < 0x80 ? String(lowercasingASCII: bytes, keeping: isKept) : nil
        }
    }

    /// Creates a lower-case string from ASCII bytes, without the allocations of `lowercased()`.
    @inlinable @inline(__always) package init(
        lowercasingASCII bytes: UnsafeBufferPointer<UInt8>, keeping isKept: (UInt8) -> Bool = { _ in true }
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

    /// Searches by bytes if `substring` is ASCII, and otherwise by characters.
    package func containsSubstring(_ substring: String) -> Bool {
        guard substring.utf8.allSatisfy({ $0 < 0x80 }) else {
            return indices.contains { self[$0...].starts(with: substring) }
        }
        var text = self
        var substring = substring
        return text.withUTF8 { bytes in
            substring.withUTF8 { wanted in
                stride(from: 0, through: bytes.count - wanted.count, by: 1).contains {
                    bytes[$0...].starts(with: wanted)
                }
            }
        }
    }

    /// Returns the choice for which this string is most likely a typo, or nil if no choice is close.
    package func closestMatch(in choices: some Sequence<String>, maxMistakes: Int = 2) -> String? {
        func comparable(_ text: String) -> [Unicode.Scalar] { Array(text.folded.unicodeScalars.prefix(64)) }
        let typed = comparable(self)
        let maximumDistance = typed.count <= 4 ? 1 : maxMistakes
        let candidates = choices.map { (choice: $0, distance: editDistance(typed, comparable($0))) }
        return candidates.filter { $0.distance <= maximumDistance }.min { $0.distance < $1.distance }?.choice
    }
}

/// Counts the insertions, deletions, replacements and adjacent swaps that turn one word into the other.
private func editDistance(_ left: [Unicode.Scalar], _ right: [Unicode.Scalar]) -> Int {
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
