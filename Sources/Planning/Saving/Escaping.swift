import PlanModel

/// People's text in the formats that views are shown or saved in, where it must stay text.
extension String {
    private static let entities: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;"]
    private static let attributeEntities = entities.merging(["\"": "&quot;", "'": "&#39;"]) { $1 }

    /// For between the tags of HTML, SVG, or the markup of notifications and status bars.
    package var markupEscaped: String { escaping(Self.entities) }

    /// The same, and safe inside an attribute's quotes too.
    package var attributeEscaped: String {
        utf8.contains { $0.isOne(of: "&<>\"'") } ? escaping(Self.attributeEntities) : self
    }

    /// For one part of an address.
    package var percentEncoded: String {
        utf8.map { byte in
            byte.isLetter || byte.isDigit || byte.isOne(of: "-._")
                ? String(Unicode.Scalar(byte)) : "%" + String(0x100 + Int(byte), radix: 16, uppercase: true).dropFirst()
        }.joined()
    }

    /// Also without the two code points that XML forbids.
    var withoutControls: String {
        String(UnicodeScalarView(unicodeScalars.map { $0.isControl || $0.value | 1 == 0xFFFF ? "\u{FFFD}" : $0 }))
    }

    /// For the inside of a line: it starts no link, tag, emphasis, formula or table cell.
    var markdownEscaped: String {
        withoutControls.unicodeScalars.map { #"\`*_[]<>|~&#$^="#.unicodeScalars.contains($0) ? "\\\($0)" : String($0) }
            .joined()
    }

    /// Always in quotes, as some spreadsheets also split at semicolons. What could start a formula gets an apostrophe.
    var csvCell: String {
        let isFormula = folded.unicodeScalars.first { !$0.properties.isWhitespace }.map("=+-@".unicodeScalars.contains)
        let inner = split(separator: "\n", omittingEmptySubsequences: false).map {
            String($0).withoutControls.escaping(["\"": "\"\""])
        }.joined(separator: "\n")
        return "\"" + (isFormula == true ? "'" : "") + inner + "\""
    }
}
