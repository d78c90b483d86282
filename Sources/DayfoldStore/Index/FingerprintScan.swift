import DayfoldSystem

/// Compares the fingerprints of a disk index's files with the disk. That is the largest part of most commands, so it
/// runs on other threads while the caller goes on. It starts with the last rows, which are the most likely to change.
final class FingerprintScan {
    private static let rowsPerPiece = 100

    private let rowCount: Int
    /// The changed rows of each piece of the table, from the last piece to the first.
    private let pieces: [ComputedOnce<[Int]>]
    private let work: SharedWork

    /// Starts the scan. Of `tables`, it needs only the rows and the names.
    init(of tables: IndexTables, expecting fingerprints: [FileFingerprint], below root: String) {
        rowCount = fingerprints.count
        let pieces = stride(from: rowCount, to: 0, by: -Self.rowsPerPiece).map { end in
            ComputedOnce { [rows = tables.rows, names = tables.names] in
                var reader = FingerprintReader(root: root)
                return names.withUnsafeBufferPointer { names in
                    (max(0, end - Self.rowsPerPiece)..<end).filter { row in
                        reader.fingerprint(of: .init(rebasing: names[rows[row].path.range])) != fingerprints[row]
                    }
                }
            }
        }
        self.pieces = pieces
        work = SharedWork(count: pieces.count) { _ = pieces[$0].value }
    }

    /// Returns whether a row's file still has the same fingerprint, without waiting for the whole scan.
    func isUnchanged(row: Int) -> Bool { !pieces[(rowCount - 1 - row) / Self.rowsPerPiece].value.contains(row) }

    /// Finishes the scan, and returns the rows whose files have another fingerprint.
    func changedRows() -> Set<Int> {
        work.finish()
        return Set(pieces.flatMap(\.value))
    }
}
