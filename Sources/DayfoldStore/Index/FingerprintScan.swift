import DayfoldSystem
import Synchronization

/// Compares the fingerprints of a disk index's files with the disk. That is the largest part of most commands, so it
/// starts on other threads while the caller is still loading the index and reading the settings.
final class FingerprintScan {
    private final class Results: Sendable {
        let changedRows = Mutex<[Int]>([])
    }

    private static let rowsPerPiece = 100

    private let results = Results()
    private let rowCount: Int
    private let work: SharedWork

    /// Starts the scan. Of `tables`, it needs only the rows and the names.
    init(of tables: IndexTables, expecting fingerprints: [FileFingerprint], below root: String) {
        let rowCount = fingerprints.count
        self.rowCount = rowCount
        let pieceCount = (rowCount + Self.rowsPerPiece - 1) / Self.rowsPerPiece
        work = SharedWork(count: pieceCount) { [results, rows = tables.rows, names = tables.names] piece in
            var reader = FingerprintReader(root: root)
            let changed = names.withUnsafeBufferPointer { names in
                (piece * Self.rowsPerPiece..<min((piece + 1) * Self.rowsPerPiece, rowCount)).filter { row in
                    reader.fingerprint(of: .init(rebasing: names[rows[row].path.range])) != fingerprints[row]
                }
            }
            results.changedRows.withLock { $0 += changed }
        }
    }

    /// Finishes the scan, and returns for each row whether its file still has the same fingerprint.
    func unchangedRows() -> [Bool] {
        work.finish()
        var isUnchanged = [Bool](repeating: true, count: rowCount)
        for row in results.changedRows.withLock(\.self) { isUnchanged[row] = false }
        return isUnchanged
    }
}
