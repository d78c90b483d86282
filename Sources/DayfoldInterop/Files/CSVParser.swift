import CCSV
import DayfoldModel

let libcsv = dayfold_require_csv()

/// Splits CSV into rows with libcsv.
///
/// libcsv reports no positions, so it is given the text up to one possible end of a cell at a time. That provides line
/// numbers, and the original text of a cell whose quotes break the rules.
final class CSVParser {
    private let bytes: [UInt8]
    private let file: String
    private let separator: UInt8
    /// If this is true, a row with too many columns is cut short and ends the text, so that it can still be recognised.
    private let isSearchingHeader: Bool
    private var parser = csv_parser()
    private var offset = 0
    private var line = 1
    private var cellCount = 0
    /// The text of the current cell, once libcsv has found its end.
    private var completedCell: String?

    init(_ utf8: [UInt8], file: String, separator: UInt8, isSearchingHeader: Bool = false) {
        bytes = utf8
        self.isSearchingHeader = isSearchingHeader
        self.file = file
        self.separator = separator
        _ = libcsv.csv_init(&parser, UInt8(CSV_STRICT | CSV_REPALL_NL))
        libcsv.csv_set_delim(&parser, separator)
        libcsv.csv_set_space_func(&parser) { $0 == .space ? 1 : 0 }
        libcsv.csv_set_blk_size(&parser, 64 << 10)
    }

    deinit { libcsv.csv_free(&parser) }

    /// Returns all remaining rows that have any text.
    func allRows() throws(Diagnostic) -> [CSVRow] {
        var rows: [CSVRow] = []
        while let row = try nextRow() { rows.append(row) }
        return rows
    }

    /// Returns the next row that has any text, or nil at the end.
    func nextRow() throws(Diagnostic) -> CSVRow? {
        while offset < bytes.count {
            let row = try parseRow()
            if row.cells.contains(where: { !$0.isEmpty }) { return row }
        }
        return nil
    }

    private func parseRow() throws(Diagnostic) -> CSVRow {
        let location = ImportLocation(file, line: line)
        var cells: [String] = []
        repeat {
            cellCount += 1
            guard cellCount <= ImportLimits.cells else { throw location.limitExceeded(ImportLimits.cells, "cells") }
            guard cells.count < ImportLimits.columns else {
                if isSearchingHeader {
                    offset = bytes.count
                    return CSVRow(location: location, cells: cells)
                }
                throw location.limitExceeded(ImportLimits.columns, "columns")
            }
            cells.append(try parseCell(inRowAt: location).trimmed.withoutFormulaGuard)
        } while byte(at: offset - 1) == separator
        if byte(at: offset - 1) == 0x0D, byte(at: offset) == 0x0A { offset += 1 }
        line += 1
        return CSVRow(location: location, cells: cells)
    }

    /// Consumes a cell, and the separator or line break after it.
    private func parseCell(inRowAt location: ImportLocation) throws(Diagnostic) -> String {
        func quoteError(_ fault: String) -> Diagnostic {
            location.diagnostic(
                "a quote in this row " + fault, help: "nothing was changed; close it, or write it twice")
        }
        let start = offset
        completedCell = nil
        while offset <= bytes.count {
            let end = bytes[offset...].firstIndex { $0 == separator || $0.isLineBreak } ?? bytes.count
            let rejected = bytes[offset + feed(bytes[offset..<end])..<end]
            offset = end + 1
            if rejected.contains(where: { $0 > .space }) {
                // The quotes do not enclose the whole cell, so they are a part of its text.
                guard !bytes[start..<end].contains(where: \.isLineBreak) else {
                    throw quoteError("runs on into a later row")
                }
                _ = libcsv.csv_fini(&parser, nil, nil, nil)
                return String(decoding: bytes[start..<end], as: UTF8.self)
            }
            _ = feed(end < bytes.count ? bytes[end...end] : [0x0A])
            if let completedCell { return completedCell }
            if byte(at: end) == 0x0A { line += 1 }
        }
        throw quoteError("is never closed")
    }

    /// The text counts as ending in a line feed.
    private func byte(at offset: Int) -> UInt8 { offset < bytes.count ? bytes[offset] : 0x0A }

    /// Passes bytes to libcsv, and returns how many it accepted.
    private func feed(_ input: ArraySlice<UInt8>) -> Int {
        input.withUnsafeBytes { input in
            libcsv.csv_parse(
                &parser, input.baseAddress, input.count,
                { text, count, owner in CSVParser.completeCell(of: owner, text: text, count: count) },
                // An empty line ends a row without reporting any cell.
                { _, owner in CSVParser.completeCell(of: owner, text: nil, count: 0) },
                Unmanaged.passUnretained(self).toOpaque())
        }
    }

    private static func completeCell(of owner: UnsafeMutableRawPointer?, text: UnsafeRawPointer?, count: Int) {
        guard let parser = owner.map({ Unmanaged<CSVParser>.fromOpaque($0).takeUnretainedValue() }),
            parser.completedCell == nil
        else { return }
        parser.completedCell = String(decoding: UnsafeRawBufferPointer(start: text, count: count), as: UTF8.self)
    }
}
