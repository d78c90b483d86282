import DayfoldFormat
import DayfoldModel
import DayfoldSupport
import DayfoldSystem

/// An indexed file, with the fingerprint that it had when it was read. The fingerprint is nil if it was not reliable.
struct FingerprintedFile {
    let file: IndexedFile
    let fingerprint: FileFingerprint?
}

/// Compares files with the index, and parses those that have changed.
///
/// A file is unchanged if its fingerprint matches the index or, failing that, if its bytes do.
struct FileChangeDetector: Sendable {
    /// Where the current version of a file is. Most files are `onDisk`, so the larger cases are indirect to keep the
    /// values small.
    enum FileState: Sendable {
        /// This row of the disk index is current.
        case onDisk(row: Int)
        /// `isCacheMiss` is true if a newer cache file would have saved reading the file.
        indirect case inMemory(FingerprintedFile, isCacheMiss: Bool)
        /// The path is not a Markdown file of the plan, or nothing could be opened there.
        case other(String)
        indirect case unreadable(String, SystemError)
    }

    /// A changed file of over this size keeps its parsed form, because it is likely to be the one that changes next.
    private static let largeFileBytes = 64 << 10

    let store: FileStore
    let layout: PlanLayout
    let settings: Settings
    let options: ParseOptions
    let trustsFingerprints: Bool
    let diskIndex: DiskIndex?
    /// The files for which the disk index has no current entry, by path.
    let recentFiles: [String: FingerprintedFile]

    /// Checks files in parallel. `rows` are the disk index's files in folders that are unchanged, and so were not listed.
    /// `paths` are the files in the folders that were listed. `scan` must be of the disk index.
    func states(ofRows rows: [Int], paths: [String], scan: FingerprintScan?) -> [FileState] {
        var states: [FileState] = []
        var doubtful: [(path: String, row: Int?)] = []
        func add(row: Int?, path: @autoclosure () -> String) {
            if let row, trustsFingerprints, scan?.isUnchanged(row: row) == true {
                states.append(.onDisk(row: row))
            } else {
                doubtful.append((path(), row))
            }
        }
        for row in rows { add(row: row, path: diskIndex?.segment[row].path ?? "") }
        for path in paths { add(row: recentFiles[path] == nil ? diskIndex?.row(of: path) : nil, path: path) }
        return states
            + doubtful.parallelMapChunks { files in
                var reader = FingerprintReader(root: store.root)
                return files.map { check($0.path, row: $0.row, with: &reader) }
            }
    }

    private func check(_ path: String, row: Int?, with reader: inout FingerprintReader) -> FileState {
        let recent = recentFiles[path]
        guard row != nil || recent != nil || layout.planFile(at: path, settings: settings) != nil else {
            return .other(path)
        }
        // The fingerprint is taken before the file is read, so that a write in between leaves it out of date.
        let fingerprint = reader.fingerprint(of: path)
        let previous = recent ?? row.flatMap { diskIndex?[$0] }
        var unchanged: FileState? { recent.map { .inMemory($0, isCacheMiss: false) } ?? row.map(FileState.onDisk) }
        if trustsFingerprints, let fingerprint, fingerprint == previous?.fingerprint, let unchanged { return unchanged }
        do {
            guard let planFile = previous?.file.file ?? layout.planFile(at: path, settings: settings),
                let bytes = try store.read(path, limit: SizeLimits.markdownBytes)
            else { return .other(path) }
            guard let previous, previous.file.bytes == bytes[...], let unchanged else {
                let parsed = MarkdownFile(file: planFile, text: TextFile(bytes: bytes), options: options)
                let indexed = IndexedFile(parsed, keepingParsed: previous != nil && bytes.count > Self.largeFileBytes)
                return .inMemory(FingerprintedFile(file: indexed, fingerprint: fingerprint), isCacheMiss: true)
            }
            if fingerprint == nil || fingerprint == previous.fingerprint { return unchanged }
            return .inMemory(FingerprintedFile(file: previous.file, fingerprint: fingerprint), isCacheMiss: true)
        } catch { return .unreadable(path, error) }
    }
}
