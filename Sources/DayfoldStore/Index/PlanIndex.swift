import DayfoldFormat
import DayfoldModel
import DayfoldSupport
import DayfoldSystem

/// Reads a plan's Markdown files, and avoids parsing those that have not changed.
///
/// The index has two layers: the `DiskIndex` that was last saved, and the files that this process has read since.
///
/// A read does not wait for the check of old files, which hardly ever change. So it must be made inside `confirming`.
package final class PlanIndex {
    /// The outcome of one pass over the plan folder.
    package struct ReadResult {
        package var files: [IndexedFile] = []
        /// The files that were found, and are not Markdown files of the plan or could not be opened.
        package var otherPaths: [String] = []
        package var failures: [String: SystemError] = [:]
    }

    /// Saving pays off once this many files, or bytes, were missing from the disk index. A small plan is never saved.
    private static let saveThreshold = (files: 32, bytes: 64 << 10)

    /// The file of a day is old once that day is this long ago.
    private static let oldAfterDays = 90

    package let cacheFile: CacheFile?
    /// Everything that determines how a file is parsed, apart from the file's own path and bytes.
    private var cacheKey: [UInt8] = []
    /// The cache file's contents, until it is known whether they have the right key.
    private var loaded: DiskIndex.Contents?
    private var diskIndex: DiskIndex?
    /// The latest scan of the files of `loaded` or `diskIndex`.
    private var scan: FingerprintScan?
    /// The files for which the disk index has no current entry, by path.
    private var recentFiles: [String: FingerprintedFile] = [:]
    private var unsaved = (files: 0, bytes: 0)
    /// The rows that the last read took to be unchanged, without waiting for the scan.
    private var assumedRows: [Int] = []
    /// The rows whose fingerprints did not match in the last finished scan, about which nothing is assumed.
    private var mismatchedRows: Set<Int> = []
    /// Whether the scan has shown that one of the assumed rows had changed.
    private var isLastReadOutdated = false

    package init(cacheFile: CacheFile?) { self.cacheFile = cacheFile }

    /// Calls `body`, which may read the plan once, and returns its result or throws its error. If the read turns out to
    /// have missed a change to an old file, this calls `body` again, and that read misses nothing.
    package func confirming<Result>(_ body: () throws -> Result) rethrows -> Result {
        do {
            let result = try body()
            if confirmLastRead() { return result }
        } catch {
            if confirmLastRead() { throw error }
        }
        return try body()
    }

    /// Waits until every file has been checked, and returns whether the last read was up to date.
    package func confirmLastRead() -> Bool {
        if !assumedRows.isEmpty, let changed = scan?.changedRows() {
            isLastReadOutdated = !changed.isEmpty && assumedRows.contains(where: changed.contains)
            mismatchedRows = changed
            assumedRows = []
        }
        return !isLastReadOutdated
    }

    /// Starts to check the files on other threads, and the first time loads the cache file on this one.
    /// Call this just before reading the settings for `read`.
    package func startReading(_ store: FileStore) {
        guard !isLastReadOutdated else { return }
        if let diskIndex {
            scan = FingerprintScan(of: diskIndex.segment.tables, expecting: diskIndex.fingerprints, below: store.root)
        } else if cacheKey.isEmpty {
            loadCacheFile(of: store)
        }
    }

    private func loadCacheFile(of store: FileStore) {
        guard let cacheFile, cacheFile.exists else { return }
        Heap.prepareForLargeAllocations()
        let result = DiskIndex.Contents.load(from: cacheFile, scanningBelow: store.root)
        loaded = result?.contents
        scan = result?.scan
    }

    /// Returns the current Markdown files. `parseInputs` are the bytes from which the layout and the options were
    /// derived.
    /// Unless `trustsFingerprints` is true, every file is read and compared with the index.
    package func read(
        _ store: FileStore, layout: PlanLayout, settings: Settings, options: ParseOptions, parseInputs: [[UInt8]],
        today: Day, trustsFingerprints: Bool
    ) -> ReadResult {
        updateCacheKey(CacheFile.key(of: parseInputs), options: options, store: store)

        var reader = FingerprintReader(root: store.root)
        var folderFingerprints: [String: FileFingerprint] = [:]
        let walk = layout.walk(store, settings: settings) { folder in
            let fingerprint = reader.fingerprint(of: folder)
            folderFingerprints[folder] = fingerprint
            return trustsFingerprints && diskIndex?.isUnchanged(folder: folder, fingerprint: fingerprint) == true
        }
        let detector = FileChangeDetector(
            store: store, layout: layout, settings: settings, options: options, trustsFingerprints: trustsFingerprints,
            diskIndex: diskIndex, recentFiles: recentFiles)
        let rowsToCheck = assumeOldRowsUnchanged(among: diskIndex?.rows(in: walk.skippedFolders) ?? [], today: today)
        let states = detector.states(ofRows: rowsToCheck, paths: walk.files, scan: scan)
        var result = ReadResult(failures: walk.failures)
        let currentRows = record(states, in: &result)

        if unsaved.files >= Self.saveThreshold.files || unsaved.bytes >= Self.saveThreshold.bytes, confirmLastRead() {
            let saved = save(result.files, currentRows: currentRows, walk: walk, folderFingerprints: folderFingerprints)
            // A process that keeps running checks many files far more quickly as rows of a disk index.
            if let saved, recentFiles.count >= Self.saveThreshold.files {
                diskIndex = DiskIndex(saved, options: options)
                mismatchedRows = []
                recentFiles = [:]
            }
        }
        return result
    }

    /// Takes the rows of unchanged folders, puts the old ones in `assumedRows`, and returns the others.
    private func assumeOldRowsUnchanged(among rows: [Int], today: Day) -> [Int] {
        assumedRows = []
        if isLastReadOutdated {
            isLastReadOutdated = false
            // Until the cache has the changed file, every run would make the same wrong assumption.
            unsaved.files = Self.saveThreshold.files
            return rows
        }
        guard let diskIndex, scan != nil else { return rows }
        let firstRecentRank = (today - Self.oldAfterDays).daysSinceEpoch
        let firstRecentRow = diskIndex.segment.tables.rows.partitioningIndex { $0.rank >= firstRecentRank }
        var rowsToCheck: [Int] = []
        for row in rows {
            let hasMatched =
                diskIndex.fingerprints[row] != .unknown && (mismatchedRows.isEmpty || !mismatchedRows.contains(row))
            if row < firstRecentRow, hasMatched { assumedRows.append(row) } else { rowsToCheck.append(row) }
        }
        return rowsToCheck
    }

    /// If the key has changed, this forgets the recent files, and uses the cache file only if it has the new key.
    private func updateCacheKey(_ newKey: [UInt8], options: ParseOptions, store: FileStore) {
        guard newKey != cacheKey else { return }
        if !cacheKey.isEmpty { loadCacheFile(of: store) }
        cacheKey = newKey
        mismatchedRows = []
        recentFiles = [:]
        diskIndex = loaded.take().flatMap { $0.cacheKey == newKey ? DiskIndex($0, options: options) : nil }
    }

    /// Updates `recentFiles`, and fills in the result: first the disk index's current files, and then the recent ones.
    /// Returns the rows of the former.
    private func record(_ states: [FileChangeDetector.FileState], in result: inout ReadResult) -> [Int] {
        var isCurrent = [Bool](repeating: false, count: diskIndex?.fingerprints.count ?? 0)
        for row in assumedRows { isCurrent[row] = true }
        recentFiles = [:]
        for state in states {
            switch state {
            case .onDisk(let row): isCurrent[row] = true
            case .inMemory(let entry, let isCacheMiss):
                recentFiles[entry.file.path] = entry
                if isCacheMiss {
                    unsaved.files += 1
                    unsaved.bytes += entry.file.bytes.count
                }
            case .other(let path): result.otherPaths.append(path)
            case .unreadable(let path, let error): result.failures[path] = error
            }
        }
        let rows = isCurrent.indices.filter { isCurrent[$0] }
        if let segment = diskIndex?.segment { result.files = rows.map { segment[$0] } }
        result.files += recentFiles.values.lazy.map(\.file)
        return rows
    }

    /// Writes the cache file, if there is one. `files` must be in the order in which `record` left them.
    private func save(
        _ files: [IndexedFile], currentRows: [Int], walk: FolderWalkResult,
        folderFingerprints: [String: FileFingerprint]
    ) -> DiskIndex.Contents? {
        guard let cacheFile else { return nil }
        unsaved = (0, 0)
        // A row whose bytes still match may have no reliable fingerprint, and its old one must not be kept.
        let fingerprints =
            currentRows.map { mismatchedRows.contains($0) ? nil : diskIndex?.fingerprints[$0] }
            + recentFiles.values.map(\.fingerprint)
        let entries = zip(files, fingerprints).map(FingerprintedFile.init).sorted { $0.file.rank < $1.file.rank }
        var entryCounts = walk.entryCounts
        for folder in walk.skippedFolders { entryCounts[folder] = diskIndex?.rows(in: [folder]).count ?? 0 }
        return DiskIndex.save(
            entries, folderFingerprints: folderFingerprints, entryCounts: entryCounts, cacheKey: cacheKey, to: cacheFile
        )
    }
}
