import CUTF8Proc

extension String {
    /// The text in Unicode's composed form (NFC), so that equal text has equal bytes.
    package var composed: String {
        // Every scalar below U+0300, whose UTF-8 starts with 0xCC, is composed already.
        guard utf8.contains(where: { $0 >= 0xCC }) else { return self }
        var result: UnsafeMutablePointer<UInt8>?
        let options = utf8proc_option_t(UTF8PROC_STABLE.rawValue | UTF8PROC_COMPOSE.rawValue)
        let count = utf8proc_map(Array(utf8), utf8.count, &result, options)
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
