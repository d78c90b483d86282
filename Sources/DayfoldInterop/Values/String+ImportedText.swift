import DayfoldModel
import DayfoldSupport

extension String {
    /// The lines of the text, which may end in LF, CRLF or CR.
    var lines: [String] {
        var lines: [String] = []
        var line: [UInt8] = []
        var previous: UInt8 = 0
        for byte in utf8 {
            if !byte.isLineBreak {
                line.append(byte)
            } else if byte.endsLine(after: previous) {
                lines.append(String(decoding: line, as: UTF8.self))
                line.removeAll(keepingCapacity: true)
            }
            previous = byte
        }
        return line.isEmpty ? lines : lines + [String(decoding: line, as: UTF8.self)]
    }

    var trimmed: String {
        if (0x21..<0x7F).contains(utf8.first ?? 0), (0x21..<0x7F).contains(utf8.last ?? 0) { return self }
        let rest = drop(while: \.isWhitespace)
        return rest.lastIndex { !$0.isWhitespace }.map { String(rest[...$0]) } ?? ""
    }

    /// The text as a whole number, even if a spreadsheet has written it like `2.0`.
    var wholeNumber: Int? { Double(folded.escaping([",": "."])).flatMap { Int(exactly: $0) } }

    var lastPathPart: String { String(utf8.split(separator: UInt8(ascii: "/")).last.map(Substring.init) ?? "") }

    /// The text in NFC, with a space for each control character other than a tab or a line feed. Those could send
    /// commands to a terminal or corrupt a file.
    package var printable: String {
        guard utf8.contains(where: { $0 < .space || $0 >= 0x7F }) else { return self }
        let scalars = unicodeScalars.map { $0.isControl && $0 != "\t" && $0 != "\n" ? " " : $0 }
        return String(UnicodeScalarView(scalars)).nfcNormalized
    }

    /// The text as a valid title or name: one printable line, truncated to the length that commands accept.
    package var asTitle: String {
        let maxBytes = 8000
        let line = oneLine.printable.oneLine.trimmed
        guard line.count > NameRules.maxTitleLength || line.utf8.count > maxBytes else { return line }
        return String(String(line.unicodeScalars.prefix(maxBytes / 4)).prefix(NameRules.maxTitleLength - 1)) + "…"
    }
}

extension UInt8 {
    var isLineBreak: Bool { self == 0x0A || self == 0x0D }

    /// Returns whether this byte ends a line. The LF of a CRLF does not, because the CR already has.
    func endsLine(after previous: UInt8) -> Bool { self == 0x0D || (self == 0x0A && previous != 0x0D) }
}
