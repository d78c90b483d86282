import CCSV
import DayfoldModel

/// Spreadsheets run a cell that starts with `=`, `+`, `-` or `@` as a formula, unless an apostrophe guards it.
extension String {
    /// Formats a table with commas between its cells. A nil cell is left empty.
    init(csvRows rows: [[String?]]) {
        func format(_ cell: String?) -> String {
            guard let cell else { return "" }
            // Importing removes one apostrophe, so text that starts with its own needs another.
            return (cell.hasFormulaGuard ? "'" + cell : cell).csvCell
        }
        self = rows.map { $0.map(format).joined(separator: ",") + "\n" }.joined()
    }

    /// The text as a cell, without control characters and guarded against being run as a formula. It is always quoted,
    /// because some spreadsheets also split at semicolons.
    package var csvCell: String {
        let isPlain =
            utf8.first.map { $0.isLetter || $0.isDigit } == true && utf8.allSatisfy { (0x20..<0x7F).contains($0) }
        let text = isPlain ? self : safeForCell
        return String(unsafeUninitializedCapacity: 2 * text.utf8.count + 2) { buffer in
            libcsv.csv_write(buffer.baseAddress, buffer.count, text, text.utf8.count)
        }
    }

    private var safeForCell: String {
        let firstScalar = folded.unicodeScalars.first { !$0.properties.isWhitespace }
        let isFormula = firstScalar.map("=+-@".unicodeScalars.contains) ?? false
        let lines = split(separator: "\n", omittingEmptySubsequences: false).map { line in
            String(UnicodeScalarView(line.unicodeScalars.map { $0.isUnsafeInCell ? "\u{FFFD}" : $0 }))
        }
        return (isFormula ? "'" : "") + lines.joined(separator: "\n")
    }

    var withoutFormulaGuard: String { hasFormulaGuard ? String(unicodeScalars.dropFirst()) : self }

    /// Whether the text is one or more apostrophes, followed by the start of a formula.
    private var hasFormulaGuard: Bool {
        utf8.first == UInt8(ascii: "'")
            && String(unicodeScalars.drop { $0 == "'" }).trimmed.folded.utf8.first?.isOne(of: "=+-@") == true
    }
}

extension Unicode.Scalar {
    /// Whether this is a control character, or one of the two noncharacters that XML forbids.
    fileprivate var isUnsafeInCell: Bool { isControl || value == 0xFFFE || value == 0xFFFF }
}
