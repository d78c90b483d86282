import Platform

/// A plan folder as bytes. Paths are given from the folder.
package struct Store: Sendable {
    package let root: String
    package let journal: Journal
    let files: any FileSystem

    /// How deep `walk` goes at most. A folder past it is a failure, unlike one past a lesser depth that was asked for.
    package static let folderDepth = 16

    /// `stateHome` holds a folder of lock and journal for each plan.
    package init(root: String, stateHome: String, files: any FileSystem = LocalFiles()) {
        self.root = files.resolve(root)
        self.files = files
        journal = Journal(folder: FilePath.join(stateHome, digest(self.root.utf8)), files: files)
    }

    package var exists: Bool { (try? files.status(of: root))?.isFolder == true }

    package func absolute(_ path: String) -> String { FilePath.join(root, path) }

    package func read(_ path: String, limit: Int) throws(SystemError) -> [UInt8]? {
        try files.read(absolute(path), limit: limit)
    }

    /// Whether the file has changed in the last minute, so that whoever made it may still be writing.
    package func isFresh(_ path: String) -> Bool {
        (try? files.status(of: absolute(path))).map { SystemClock.milliseconds - $0.modified < 60_000 } ?? true
    }

    package func list(_ folder: String) throws(SystemError) -> [FolderEntry] {
        try files.list(absolute(folder))
    }

    /// Runs `body` as this device's only writer, after finishing any change that a crash interrupted.
    ///
    /// `rebase` gives the bytes of a change made on a file that has been edited since, or nil if that is not safe.
    package func withLock<Value>(
        patience: Int = 10_000, rebase: (FileChange, _ current: [UInt8]) -> [UInt8]?,
        _ body: (inout Writer) throws -> Value
    ) throws -> Value {
        let lock: FileLock?
        do {
            try journal.makeFolders()
            lock = try FileLock(path: FilePath.join(journal.folder, "lock"), patience: patience)
        } catch {
            throw StoreError.stateUnusable(error)
        }
        guard let lock else { throw StoreError.busy }
        defer { lock.release() }
        var writer = Writer(store: self)
        try writer.recover(rebase: rebase)
        return try body(&writer)
    }
}
