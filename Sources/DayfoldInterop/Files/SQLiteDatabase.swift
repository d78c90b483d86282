import CSQLite
import DayfoldModel
import DayfoldSupport

/// A read-only copy of an SQLite database in memory.
final class SQLiteDatabase {
    static let signature = Array("SQLite format 3\0".utf8)
    private static let maxCellBytes: Int32 = 1 << 20

    private let name: String
    private let sqlite: dayfold_sqlite
    private let memory: UnsafeMutableBufferPointer<UInt8>
    private var connection: OpaquePointer?
    /// A few bytes of a schema can compute any amount of text, so all that is read counts toward this.
    private var remainingBytes = SourceFile.maxTotalBytes

    init(_ file: SourceFile) throws {
        do { sqlite = try loadLibrary(named: "SQLite", with: dayfold_load_sqlite) } catch { throw PlanError(error) }
        var bytes = try file.bytes(limit: SourceFile.maxTextBytes)
        // Header bytes 18 and 19 may ask for a write-ahead log, which a database in memory cannot have.
        for offset in [18, 19] where offset < bytes.count { bytes[offset] = 1 }
        name = file.name
        memory = .allocate(capacity: bytes.count)
        _ = memory.initialize(from: bytes)
        let size = sqlite3_int64(bytes.count)
        guard sqlite.sqlite3_open(":memory:", &connection) == SQLITE_OK,
            sqlite.sqlite3_deserialize(
                connection, "main", memory.baseAddress, size, size, UInt32(SQLITE_DESERIALIZE_READONLY))
                == SQLITE_OK
        else { throw failure }
        _ = sqlite.sqlite3_limit(connection, SQLITE_LIMIT_LENGTH, Self.maxCellBytes)
    }

    deinit {
        _ = sqlite.sqlite3_close(connection)
        memory.deallocate()
    }

    private var failure: PlanError {
        let reason = sqlite.sqlite3_errmsg(connection).map { String(cString: $0) } ?? ""
        return PlanError("cannot read \(name): \(reason)", help: "nothing was changed; make the backup again")
    }

    /// Returns the names of the tables that store rows, which excludes views and virtual tables.
    func tableNames() throws -> [String] {
        try rows(of: "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0", file: name).dropFirst().map
        {
            $0.cells[0]
        }
    }

    /// Returns a table with its values as text. A row's line is its position in the table.
    func table(named table: String, reportingTo unread: UnreadData) throws -> CSVTable {
        let rows = try rows(of: "SELECT * FROM \"\(table.escaping(["\"": "\"\""]))\"", file: "\(name), \(table)")
        return CSVTable(header: rows[0], rows: Array(rows.dropFirst()), reportingTo: unread)
    }

    /// The first row has the names of the columns.
    private func rows(of query: String, file: String) throws -> [CSVRow] {
        var statement: OpaquePointer?
        defer { _ = sqlite.sqlite3_finalize(statement) }
        guard sqlite.sqlite3_prepare_v2(connection, query, -1, &statement, nil) == SQLITE_OK else { throw failure }
        let columns = 0..<sqlite.sqlite3_column_count(statement)
        let names = columns.map { sqlite.sqlite3_column_name(statement, $0).map { String(cString: $0) } ?? "" }
        var rows = [CSVRow(location: ImportLocation(file, line: 0), cells: names)]
        while case let status = sqlite.sqlite3_step(statement), status != SQLITE_DONE {
            guard status == SQLITE_ROW else { throw failure }
            let location = ImportLocation(file, line: rows.count)
            let cells = columns.map {
                sqlite.sqlite3_column_text(statement, $0).map { String(cString: $0).trimmed } ?? ""
            }
            remainingBytes -= cells.reduce(0) { $0 + $1.utf8.count }
            guard remainingBytes > 0 else { throw SourceFile.tooLarge(name, limit: SourceFile.maxTotalBytes) }
            guard rows.count * columns.count <= ImportLimits.cells else {
                throw location.limitExceeded(ImportLimits.cells, "cells")
            }
            rows.append(CSVRow(location: location, cells: cells))
        }
        return rows
    }
}
