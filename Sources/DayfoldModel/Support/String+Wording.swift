extension String {
    package var words: [String] {
        // Asking Unicode about each character is slow, and in printable ASCII only the space is white space.
        guard isPrintableASCII else { return split(whereSeparator: \.isWhitespace).map(String.init) }
        return utf8.split(separator: .space).map { String(Substring($0)) }
    }

    private var isPrintableASCII: Bool { utf8.allSatisfy { (0x20..<0x7F).contains($0) } }

    /// The text as one line: line breaks, tabs and no-break spaces become spaces, and both ends are trimmed.
    package var oneLine: String {
        if isPrintableASCII, utf8.first != .space, utf8.last != .space { return self }
        let bytes = Array(utf8)
        var line: [UInt8] = []
        var index = 0
        while index < bytes.count {
            var gapLength = bytes.spaceLength(at: index, before: bytes.count)
            if bytes[index].isOne(of: "\r\n") { gapLength = bytes[index...].starts(with: "\r\n".utf8) ? 2 : 1 }
            if gapLength == 0 {
                line.append(bytes[index])
                index += 1
            } else {
                if !line.isEmpty { line.append(.space) }
                index += gapLength
            }
        }
        while line.last == .space { line.removeLast() }
        return String(decoding: line, as: UTF8.self)
    }

    /// The text in double quotes for a message, truncated to 80 scalars.
    package var quoted: String {
        unicodeScalars.count > 80 ? "\"\(String(unicodeScalars.prefix(77)))...\"" : "\"\(self)\""
    }

    /// Returns the text with each key of `escapes` replaced by its value.
    package func escaping(_ escapes: [Unicode.Scalar: String]) -> String {
        guard escapes.keys.contains(where: unicodeScalars.contains) else { return self }
        var result = UnicodeScalarView()
        for scalar in unicodeScalars {
            if let escape = escapes[scalar] { result += escape.unicodeScalars } else { result.append(scalar) }
        }
        return String(result)
    }

    /// Returns "did you mean …?" if this string looks like a typo for one of the choices, and otherwise `fallback`.
    package func suggestion(from choices: some Sequence<String>, else fallback: Remedy...) -> [Remedy] {
        closestMatch(in: choices).map { [.didYouMean($0)] } ?? fallback
    }
}

extension [String] {
    /// Joins the items as in `a, b or c`.
    package func joinedAsList(conjunction: String = "or") -> String {
        guard count > 1, let last else { return first ?? "" }
        return "\(dropLast().joined(separator: ", ")) \(conjunction) \(last)"
    }
}

extension Unicode.Scalar {
    /// Whether the scalar could control a terminal, break a line, or change the direction of the text around it.
    package var isControl: Bool {
        switch value {
        case 0..<0x20, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069: true
        default: false
        }
    }
}

extension String {
    /// The text as one word of a shell command, with quotes only if it needs them.
    package var quotedForShell: String {
        let isPlain = allSatisfy { $0.isLetter || $0.isNumber || "./_-".contains($0) }
        return isPlain ? self : "'" + unicodeScalars.map { $0 == "'" ? "'\\''" : String($0) }.joined() + "'"
    }
}
