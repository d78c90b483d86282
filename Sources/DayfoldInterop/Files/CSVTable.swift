import DayfoldModel

/// A row of CSV. Its cells are trimmed.
struct CSVRow {
    let location: ImportLocation
    let cells: [String]

    /// The number of cells that have text.
    var width: Int { cells.count { !$0.isEmpty } }

    /// Whether the row is a line that closes a Markdown code block, from which the table was copied.
    var isCodeFence: Bool { cells == ["```"] }

    /// Whether the row has a label such as "Total", and otherwise only numbers.
    fileprivate var isTotal: Bool {
        ["total", "totals", "sum", "grandtotal"].contains(cells[0].lookupKey) && width > 1
            && cells.dropFirst().allSatisfy { cell in
                let number = cell.filter { !$0.isWhitespace && !$0.isCurrencySymbol && !",%'’".contains($0) }
                return cell.isEmpty || Double(number) != nil || (try? Amount.parseDuration(cell)) != nil
            }
    }

    /// Returns nil if the column is nil, or the cell is missing or empty.
    subscript(column: Int?) -> String? {
        column.flatMap { $0 < cells.count && !cells[$0].isEmpty ? cells[$0] : nil }
    }
}

/// A CSV table as spreadsheets save it: with any of several separators, and perhaps a title above its header.
struct CSVTable {
    /// A row that might be the header.
    private struct HeaderCandidate {
        let row: CSVRow
        let index: Int
        let separator: UInt8
        let score: Int
    }

    /// How many rows from the top are searched for the header.
    static let headerSearchDepth = 30

    let header: CSVRow
    let separator: UInt8
    /// Looking at the rows here does not count as reading them; `readRows(into:_:)` does that.
    private(set) var rows: [CSVRow]
    let unread: UnreadData
    private(set) var progress = ImportProgress()
    /// Warns about each row that was left out, apart from a title.
    private(set) var warnings: [ImportWarning] = []
    /// Maps each heading, in its `lookupKey` form, to the first column that has it.
    private let columns: [String: Int]

    /// Fails if no row near the top is a header.
    ///
    /// `score` receives a row's cells in their `lookupKey` form. It returns how well they fit a header, or 0 if they do
    /// not.
    ///
    /// `preamble` has the first words of the rows that the format always writes above its header.
    init?(_ file: SourceText, preamble: [String] = [], score: ([String]) -> Int) throws(Diagnostic) {
        let bytes = file.utf8
        guard let best = Self.findHeader(in: bytes, score: score) else { return nil }
        let allRows = try CSVParser(bytes, file: file.name, separator: best.separator).allRows()
        let header = allRows[best.index]
        let rows = allRows.dropFirst(best.index + 1).filter { $0.cells != header.cells && !$0.isCodeFence }
        self.init(header: header, rows: rows, separator: best.separator, reportingTo: file.unread)
        progress = file.progress
        let rowsAbove = allRows.prefix(best.index).filter { !preamble.contains(where: $0.cells[0].folded.hasPrefix) }
        warnings = Self.warnings(aboutRowsAboveHeader: rowsAbove)
        if rows.last?.isTotal == true {
            warnings.append(ImportWarning(self.rows.removeLast().location, "this row is a total, and is left out"))
        }
    }

    /// Fails if no row near the top has all of these headings, which must be in their `lookupKey` form.
    init?(_ file: SourceText, requiring headings: [String], preamble: [String] = []) throws(Diagnostic) {
        try self.init(file, preamble: preamble) { headings.allSatisfy($0.contains) ? 1 : 0 }
    }

    init(header: CSVRow, rows: [CSVRow], separator: UInt8 = UInt8(ascii: ","), reportingTo unread: UnreadData) {
        self.header = header
        self.rows = rows
        self.separator = separator
        self.unread = unread
        columns = Dictionary(zip(header.cells.map(\.lookupKey), 0...), uniquingKeysWith: min)
    }

    mutating func sortRows(byNumberIn heading: String) {
        let column = column(named: [heading])
        rows.sort { Int($0[column] ?? "") ?? 0 < Int($1[column] ?? "") ?? 0 }
    }

    /// Returns the column of the first of `names` that the header has. The names must be in their `lookupKey` form.
    func column(named names: [String]) -> Int? { names.lazy.compactMap { columns[$0] }.first }

    /// Tries each separator. The topmost candidate wins, unless a later one is wider and scores as well, which shows
    /// that the upper one is a title.
    private static func findHeader(in bytes: [UInt8], score: ([String]) -> Int) -> HeaderCandidate? {
        var candidates: [HeaderCandidate] = []
        for separator in ",;\t|".utf8 {
            let parser = CSVParser(bytes, file: "", separator: separator, isSearchingHeader: true)
            for index in 0..<headerSearchDepth {
                guard let row = try? parser.nextRow() else { break }
                let score = score(row.cells.map(\.lookupKey))
                if score > 0 {
                    candidates.append(HeaderCandidate(row: row, index: index, separator: separator, score: score))
                }
            }
        }
        candidates.sort {
            ($0.row.location.line, -$0.score, -$0.row.width) < ($1.row.location.line, -$1.score, -$1.row.width)
        }
        guard var best = candidates.first else { return nil }
        for other in candidates where other.row.width > best.row.width && other.score >= best.score { best = other }
        return best
    }

    private static func warnings(aboutRowsAboveHeader rows: [CSVRow]) -> [ImportWarning] {
        let rows = rows.filter { !$0.cells[0].hasPrefix("sep=") && !$0.cells[0].hasPrefix("```") }
        let hasTitle = rows.first?.width == 1
        return rows.dropFirst(hasTitle ? 1 : 0).map {
            ImportWarning($0.location, "this row is above the header, and is left out")
        }
    }
}
