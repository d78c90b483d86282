import PlanModel

/// People's text in the formats that views are saved in, where it must stay text.
extension String {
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
