import DayfoldFormat
import DayfoldSupport
import DayfoldSystem

/// The indexed files that a cache file stores, each in a numbered row with its fingerprint.
struct DiskIndex: Sendable {
    /// A plan with more Markdown than this is not cached.
    private static let maxBytes = 256 << 20
    /// Marks an empty slot of the hash table, and a row that is in none of the complete folders.
    private static let noEntry: Int32 = -1

    /// A folder that contained only indexed files. It need not be listed again while its fingerprint stays the same.
    fileprivate struct CompleteFolder: BitwiseCopyable {
        let fingerprint: FileFingerprint
        /// The row of any one of the folder's files, from which the folder's path is derived.
        let row: Int
    }

    /// The arrays of a cache file, as docs/development/cache.md describes them.
    struct Contents: Sendable {
        /// Everything that determined how the files were parsed, apart from their own paths and bytes.
        var cacheKey: [UInt8] = []
        fileprivate var fingerprints: [FileFingerprint] = []
        fileprivate var pathTable: [Int32] = []
        fileprivate var folders: [CompleteFolder] = []
        fileprivate var folderNumbers: [Int32] = []
        fileprivate var tables = IndexTables()

        /// Loads a cache file, and starts a scan of its files as early as possible.
        /// Returns nil if the file is missing, incomplete or corrupt, or another executable wrote it.
        static func load(from cacheFile: CacheFile, scanningBelow root: String) -> (
            contents: Contents, scan: FingerprintScan
        )? {
            var contents = Contents()
            guard var file = cacheFile.open(), contents.transferFileList(through: &file) else { return nil }
            let scan = FingerprintScan(of: contents.tables, expecting: contents.fingerprints, below: root)
            return contents.transferRest(through: &file) ? (contents, scan) : nil
        }

        /// Reads or writes the key and the list of files, which are all that a scan needs. Loading and saving both call
        /// this and then `transferRest`, so they always agree on the order of the arrays.
        fileprivate mutating func transferFileList(through file: inout TableFile) -> Bool {
            file.transfer(&cacheKey) && cacheKey.starts(with: CacheFile.key(of: [])) && file.transfer(&fingerprints)
                && file.transfer(&tables.rows) && file.transfer(&tables.names)
        }

        /// Reads or writes the arrays that follow the list of files.
        fileprivate mutating func transferRest(through file: inout TableFile) -> Bool {
            file.transfer(&pathTable) && file.transfer(&folders) && file.transfer(&folderNumbers)
                && file.transfer(&tables.bytes) && file.transfer(&tables.habitEntries)
                && file.transfer(&tables.tasks.summaries) && file.transfer(&tables.tasks.locations)
                && file.transfer(&tables.events.summaries) && file.transfer(&tables.events.locations)
                && file.transfer(&tables.timeEntries)
        }
    }

    let segment: IndexSegment
    /// The fingerprint of each row's file.
    let fingerprints: [FileFingerprint]
    /// A hash table from path to row, with linear probing. It is at most half full.
    private let pathTable: [Int32]
    /// The complete folders, by path.
    private let folders: [String: (number: Int32, fingerprint: FileFingerprint)]
    /// The number of each row's complete folder.
    private let folderNumbers: [Int32]

    init(_ contents: Contents, options: ParseOptions) {
        segment = IndexSegment(contents.tables, options: options)
        fingerprints = contents.fingerprints
        pathTable = contents.pathTable
        folderNumbers = contents.folderNumbers
        var folders: [String: (number: Int32, fingerprint: FileFingerprint)] = [:]
        for (number, folder) in contents.folders.enumerated() {
            folders[FilePath.folder(of: segment[folder.row].path)] = (Int32(number), folder.fingerprint)
        }
        self.folders = folders
    }

    // MARK: Looking up

    subscript(row: Int) -> FingerprintedFile { FingerprintedFile(file: segment[row], fingerprint: fingerprints[row]) }

    /// Returns whether this is a complete folder, and still has the same fingerprint.
    func isUnchanged(folder: String, fingerprint: FileFingerprint?) -> Bool {
        fingerprint != nil && folders[folder]?.fingerprint == fingerprint
    }

    /// Returns the rows of the files in some complete folders. Any other folder is ignored.
    func rows(in paths: [String]) -> [Int] {
        var isWanted = [Bool](repeating: false, count: folders.count)
        for case let folder? in paths.map({ folders[$0] }) { isWanted[Int(folder.number)] = true }
        return folderNumbers.indices.filter { folderNumbers[$0] >= 0 && isWanted[Int(folderNumbers[$0])] }
    }

    func row(of path: String) -> Int? {
        var path = path
        return path.withUTF8 { path in
            var slot = Self.firstSlot(for: path, slotCount: pathTable.count)
            while pathTable[slot] >= 0 {
                let row = Int(pathTable[slot])
                if segment.withPath(inRow: row, path.hasSameBytes(as:)) { return row }
                slot = (slot + 1) % pathTable.count
            }
            return nil
        }
    }

    private static func firstSlot(for path: UnsafeBufferPointer<UInt8>, slotCount: Int) -> Int {
        Int(UInt32(truncatingIfNeeded: contentHash(of: path))) % slotCount
    }

    // MARK: Saving

    /// Replaces the cache file, and returns its contents. Later runs are fastest if `entries` are in the plan's order.
    /// `entryCounts` has the number of entries in each folder that may be complete.
    static func save(
        _ entries: [FingerprintedFile], folderFingerprints: [String: FileFingerprint], entryCounts: [String: Int],
        cacheKey: [UInt8], to cacheFile: CacheFile
    ) -> Contents? {
        let size = entries.reduce(0) { $0 + $1.file.bytes.count }
        guard size <= maxBytes else { return nil }
        var contents = Contents()
        contents.cacheKey = cacheKey
        contents.tables.bytes.reserveCapacity(entries.reduce(size) { $0 + $1.file.row.labels.range.count })
        for entry in entries { contents.tables.add(entry.file) }
        contents.fingerprints = entries.map { $0.fingerprint ?? .unknown }
        contents.pathTable = makePathTable(for: entries)
        contents.folderNumbers = [Int32](repeating: noEntry, count: entries.count)
        for (path, rows) in Dictionary(grouping: entries.indices, by: { FilePath.folder(of: entries[$0].file.path) }) {
            // If no file has a fingerprint, the folder may be on a disk where its own fingerprint is unreliable too.
            guard let fingerprint = folderFingerprints[path], entryCounts[path] == rows.count,
                rows.contains(where: { contents.fingerprints[$0] != .unknown })
            else { continue }
            for row in rows { contents.folderNumbers[row] = Int32(contents.folders.count) }
            contents.folders.append(CompleteFolder(fingerprint: fingerprint, row: rows[0]))
        }
        cacheFile.replace { contents.transferFileList(through: &$0) && contents.transferRest(through: &$0) }
        return contents
    }

    private static func makePathTable(for entries: [FingerprintedFile]) -> [Int32] {
        var table = [Int32](repeating: noEntry, count: 2 * entries.count + 1)
        for (row, entry) in entries.enumerated() {
            var path = entry.file.path
            var slot = path.withUTF8 { firstSlot(for: $0, slotCount: table.count) }
            while table[slot] >= 0 { slot = (slot + 1) % table.count }
            table[slot] = Int32(row)
        }
        return table
    }
}
