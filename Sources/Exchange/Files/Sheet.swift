import PlanModel

/// A table of CSV as spreadsheets save it: with any separator, and perhaps a title above its header.
struct Sheet {
    struct Row {
        let origin: Origin
        let cells: [String]

        subscript(column: Int?) -> String? {
            column.flatMap { $0 < cells.count && !cells[$0].isEmpty ? cells[$0] : nil }
        }
    }

    /// How many rows may stand above the header.
    private static let rowsTried = 30

    let header: Row
    let rows: [Row]
    let separator: UInt8
    /// A last row that sums the others up, and is not among `rows`.
    private let total: Origin?

    var omissions: [Omission] { total.map { [Omission($0, "this row is a total, and is left out")] } ?? [] }

    /// Nil if no row near the top is a header, which `score` tells by how many of its names it knows.
    init?(_ source: SourceText, score: ([String]) -> Int) throws(Problem) {
        let bytes = Array(source.text.utf8)
        var best: (score: Int, width: Int, row: Int, separator: UInt8)?
        for separator in ",;\t|".utf8 {
            for (index, row) in Self.rows(bytes, source.name, separator, limit: Self.rowsTried).rows.enumerated() {
                let (score, width) = (score(row.cells.map(\.bare)), row.cells.count { !$0.isEmpty })
                if score > 0, (score, min(width, 2)) > (best?.score ?? 0, min(best?.width ?? 0, 2)) {
                    best = (score, width, index, separator)
                }
            }
        }
        guard let best else { return nil }
        let all = try Self.rows(of: source, separator: best.separator)
        let header = all[best.row]
        (self.header, separator) = (header, best.separator)
        var rows = all.dropFirst(best.row + 1).filter { $0.cells != header.cells && $0.cells != ["```"] }
        total = rows.last.flatMap {
            ["total", "totals", "sum", "grandtotal"].contains($0.cells[0].bare) ? $0.origin : nil
        }
        if total != nil { rows.removeLast() }
        self.rows = rows
        if let row = rows.first(where: { $0.cells.dropFirst(header.cells.count).contains { !$0.isEmpty } }) {
            throw row.origin.problem(
                "this row has \(row.cells.count) cells, and the header has \(header.cells.count)",
                help: "nothing was changed; put quotes around a cell that holds the separator")
        }
    }

    /// The first of these names that the header has, in their `bare` form.
    func column(_ names: [String]) -> Int? {
        let known = header.cells.map(\.bare)
        return names.lazy.compactMap(known.firstIndex).first
    }

    /// Those that are not empty.
    static func rows(of source: SourceText, separator: UInt8) throws(Problem) -> [Row] {
        let (rows, unclosed) = rows(Array(source.text.utf8), source.name, separator, limit: .max)
        if let unclosed {
            throw unclosed.problem(
                "a quote in this row is never closed", help: "nothing was changed; close it, or write it twice")
        }
        return rows
    }

    private static func rows(_ bytes: [UInt8], _ name: String, _ separator: UInt8, limit: Int) -> (
        rows: [Row], unclosed: Origin?
    ) {
        var (cursor, rows, line) = (Cursor(bytes), [Row](), 1)
        while !cursor.isAtEnd, rows.count < limit {
            let origin = Origin(name, line: line)
            var (cells, hasMore) = ([String](), false)
            repeat {
                var cell: [UInt8] = []
                cursor.take { $0 == .space }
                if cursor.take("\"") {
                    repeat {
                        cell += bytes[cursor.take { !$0.isOne(of: "\"") }]
                        guard cursor.take("\"") else { return (rows, origin) }
                        if cursor.next?.isOne(of: "\"") == true { cell.append(UInt8(ascii: "\"")) }
                    } while cursor.take("\"")
                    line += cell.count { $0 == 0x0A }
                }
                cell += bytes[cursor.take { $0 != separator && $0 != 0x0A && $0 != 0x0D }]
                cells.append(unguarded(String(decoding: cell, as: UTF8.self).trimmed))
                hasMore = cursor.next == separator
                if hasMore { cursor.index += 1 }
            } while hasMore
            _ = cursor.take("\r\n") || cursor.take("\n") || cursor.take("\r")
            line += 1
            if cells.contains(where: { !$0.isEmpty }) { rows.append(Row(origin: origin, cells: cells)) }
        }
        return (rows, nil)
    }

    /// Without the apostrophe that keeps a cell from being a formula.
    private static func unguarded(_ cell: String) -> String {
        guard cell.utf8.first == UInt8(ascii: "'") else { return cell }
        let rest = String(cell.unicodeScalars.dropFirst())
        return rest.trimmed.folded.utf8.first?.isOne(of: "=+-@") == true ? rest : cell
    }
}
