import CUTF8Proc

extension String {
    /// The text in Unicode's composed form (NFC), so that equal text has equal bytes.
    package var composed: String {
        // Every scalar below U+0300, whose UTF-8 starts with 0xCC, is composed already.
        utf8.contains { $0 >= 0xCC } ? mapped(UTF8PROC_COMPOSE) : self
    }

    /// The form in which a search compares text: without letter case, accents or curly apostrophes.
    package var searchable: String {
        guard utf8.contains(where: { $0 >= 0x80 }) else { return lowercased() }
        // Only the marks of Latin, Greek and Cyrillic go. In other scripts a mark makes another letter.
        let bare = mapped(UTF8PROC_DECOMPOSE, UTF8PROC_COMPAT, UTF8PROC_CASEFOLD).unicodeScalars.filter {
            !(0x300...0x36F).contains($0.value)
        }
        return bare.map { Self.plainLetters[$0] ?? String($0) }.joined()
    }

    /// Letters that Unicode does not take apart.
    private static let plainLetters: [Unicode.Scalar: String] = [
        "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "’": "'", "‘": "'",
    ]

    /// utf8proc sorts a letter's marks in quadratic time. No writing has this many, so such text stays as it is.
    private var hasPileOfMarks: Bool {
        guard utf8.count > 200 else { return false }
        var count = 0
        return unicodeScalars.contains { scalar in
            count = scalar.value >= 0x300 && scalar.properties.isGraphemeExtend ? count + 1 : 0
            return count > 100
        }
    }

    private func mapped(_ options: utf8proc_option_t...) -> String {
        guard !hasPileOfMarks else { return self }
        var result: UnsafeMutablePointer<UInt8>?
        let all = utf8proc_option_t(options.reduce(UTF8PROC_STABLE.rawValue) { $0 | $1.rawValue })
        let count = utf8proc_map(Array(utf8), utf8.count, &result, all)
        defer { free(result) }
        return count < 0 ? self : String(decoding: UnsafeBufferPointer(start: result, count: count), as: UTF8.self)
    }
}

extension Character {
    /// The terminal cells that the character takes. An emoji takes two, however many scalars it has.
    package var cells: Int {
        if isASCII { return 1 }
        guard let first = unicodeScalars.first else { return 0 }
        let asksForEmoji = first.properties.isEmoji && unicodeScalars.contains("\u{FE0F}")
        if first.properties.isEmojiPresentation || asksForEmoji { return 2 }
        return Swift.min(2, unicodeScalars.reduce(0) { $0 + Int(utf8proc_charwidth(Int32($1.value))) })
    }
}
