import DayfoldModel

/// A row below a table's header. The cells that are never read are reported; see `UnreadData`.
struct TableRow {
    private let row: CSVRow
    private let table: CSVTable
    private let usage: RecordUsage

    init(_ row: CSVRow, of table: CSVTable) {
        self.row = row
        self.table = table
        usage = RecordUsage(count: row.cells.count, whole: (.record("row"), row.location), reportingTo: table.unread) {
            [header = table.header] column in
            row[column] == nil ? nil : (.field(header[column] ?? "column \(column + 1)"), row.location)
        }
    }

    var location: ImportLocation { row.location }

    /// Reads a cell. Returns nil if the column is nil, or the cell is missing or empty.
    subscript(column: Int?) -> String? {
        if let column { usage.markRead(column) }
        return row[column]
    }

    /// Reads the cell under the first of these headings that the table has. They must be in their `lookupKey` form.
    func cell(_ headings: String...) -> String? { self[table.column(named: headings)] }

    /// Reads a cell only if `parse` accepts it, so that a value that is not understood gets reported.
    func cell<Value>(_ heading: String, parsedBy parse: (String) -> Value?) -> Value? {
        let column = table.column(named: [heading])
        guard let value = row[column].flatMap(parse) else { return nil }
        _ = self[column]
        return value
    }

    /// Accepts columns that say nothing of their own, such as sort keys and settings of the other program's views.
    func ignore(_ headings: String...) {
        for heading in headings { _ = cell(heading) }
    }

    /// Reads all the cells that have not been read, and returns each as `Heading: text`.
    @discardableResult
    func takeUnreadAsNotes() -> [String] {
        usage.takeUnread().compactMap { column in
            row[column].map { cell in table.header[column].map { "\($0): \(cell)" } ?? cell }
        }
    }
}

extension CSVTable {
    /// Runs `body` for each row. A row for which it throws a `PlanError` is reported, and the import goes on.
    func readRows(into result: inout ParsedImport, _ body: (TableRow, inout ParsedImport) throws -> Void) throws {
        result.warnings += warnings
        for (index, cells) in rows.enumerated() {
            let row = TableRow(cells, of: self)
            let isRead = try result.readRecord("row", at: row.location) { result in
                try requireNoExtraCells(in: cells)
                try body(row, &result)
            }
            if !isRead { row.takeUnreadAsNotes() }
            progress.report(index, of: rows.count)
        }
    }

    private func requireNoExtraCells(in row: CSVRow) throws(PlanError) {
        guard row.cells.dropFirst(header.cells.count).contains(where: { !$0.isEmpty }) else { return }
        throw PlanError(
            "this row has \(row.cells.count) cells, and the header has \(header.cells.count)",
            help: "put quotes around a cell that holds the separator")
    }

    /// Returns a parser for the dates in some columns. Throws if nothing says whether the day or the month is first.
    func dateParser(for columns: [Int?], in context: ImportContext, isExact: Bool = false) throws(Diagnostic)
        -> ImportDateParser
    {
        let samples = rows.lazy.flatMap { row in columns.lazy.compactMap { row[$0] } }
        let dates = ImportDateParser(context, samples: samples, isExact: isExact)
        guard !dates.knowsOrder else { return dates }
        for row in rows {
            for column in columns {
                guard let error = row[column].flatMap(dates.ambiguity(of:)) else { continue }
                let heading = (header[column] ?? "").quoted
                throw row.location.diagnostic(
                    PlanError("in the column \(heading), \(error.message)", help: error.remedies))
            }
        }
        return dates
    }
}
