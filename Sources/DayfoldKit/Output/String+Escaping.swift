import DayfoldModel
import DayfoldSupport

/// Escapes the user's text for each output format, so that it is never interpreted as markup or a formula.
extension String {
    private static let entities: [Unicode.Scalar: String] = ["&": "&amp;", "<": "&lt;", ">": "&gt;"]
    private static let attributeEntities = entities.merging(["\"": "&quot;", "'": "&#39;"]) { $1 }

    /// The text escaped for use between the tags of HTML, SVG, or the markup of notifications and status bars.
    package var markupEscaped: String { escaping(Self.entities) }

    /// The text escaped for use between tags or inside an attribute's quotes.
    package var attributeEscaped: String {
        utf8.contains { $0.isOne(of: "&<>\"'") } ? escaping(Self.attributeEntities) : self
    }

    /// The text escaped as one component of a URL.
    package var percentEncoded: String { percentEncoding { _ in false } }

    /// The text with U+FFFD in place of control characters and of the two other code points that XML forbids.
    package var withoutControls: String {
        let scalars = unicodeScalars.map { $0.isControl || (0xFFFE...0xFFFF).contains($0.value) ? "\u{FFFD}" : $0 }
        return String(UnicodeScalarView(scalars))
    }

    /// The text escaped for the middle of a Markdown line, where it starts no link, tag, emphasis, formula or cell.
    var markdownEscaped: String {
        withoutControls.unicodeScalars.map { #"\`*_[]<>|~&#$^="#.unicodeScalars.contains($0) ? "\\\($0)" : String($0) }
            .joined()
    }

    /// The text as the value of a `key:value` field or filter term.
    var quotedIfSpaced: String { contains(" ") ? "\"\(self)\"" : self }
}
