import DayfoldSupport
import DayfoldSystem

/// Reads and writes the files of a plan folder as bytes. Paths are relative to that folder.
package struct FileStore: Sendable {
    /// Applies a change to a file that has been edited since the change was computed. Returns the resulting bytes, or
    /// nil if the change cannot be applied safely.
    package typealias RebaseHandler = (FileChange, _ current: [UInt8]) -> [UInt8]?

    /// The depth limit for a whole tree. `walk` reports a folder beyond this limit as a failure, but silently leaves
    /// out a folder beyond a smaller one.
    package static let maxFolderDepth = 16

    /// The absolute path of the plan folder, with links resolved.
    package let root: String
    package let journal: Journal
    let files: any FileSystem

    /// `stateHome` has a subfolder for each plan, with that plan's lock and journal.
    package init(root: String, stateHome: String, files: any FileSystem = LocalFiles()) {
        self.root = files.resolve(root)
        self.files = files
        journal = Journal(folder: FilePath.join(stateHome, fnv1aHex(self.root.utf8)), files: files)
    }

    package var exists: Bool { (try? files.status(of: root))?.isFolder == true }

    /// Returns a path from the plan folder with its links resolved, or nil if they lead out of that folder.
    package func resolvedPathInPlan(_ path: String) -> String? {
        let resolved = files.resolve(absolutePath(of: path)).utf8
        let prefix = (root + "/").utf8
        return resolved.starts(with: prefix) ? String(decoding: resolved.dropFirst(prefix.count), as: UTF8.self) : nil
    }

    package func absolutePath(of path: String) -> String { FilePath.join(root, path) }

    package func read(_ path: String, limit: Int) throws(SystemError) -> [UInt8]? {
        try files.read(absolutePath(of: path), limit: limit)
    }

    /// Returns whether a file changed in the last minute, in which case its author may still be writing it.
    /// A file whose metadata cannot be read counts as recently modified.
    package func isRecentlyModified(_ path: String) -> Bool {
        guard let status = try? files.status(of: absolutePath(of: path)) else { return true }
        return SystemClock.nowInMilliseconds - status.modified < 60_000
    }

    package func list(_ folder: String) throws(SystemError) -> [FolderEntry] {
        try files.list(absolutePath(of: folder))
    }

    /// Runs `body` as this device's only writer, after finishing any change that a crash interrupted.
    /// `timeout` is how long to wait for each of the two locks, in milliseconds.
    package func withLock<Value>(
        timeout: Int = 10_000, rebase: RebaseHandler, _ body: (inout ChangeWriter) throws -> Value
    ) throws -> Value {
        let stateLock = try lockStateFolder(timeout: timeout)
        defer { stateLock.release() }
        let planLock = try lockPlanFolder(timeout: timeout)
        defer { planLock?.release() }
        var writer = ChangeWriter(store: self)
        try writer.recover(rebase: rebase)
        return try body(&writer)
    }

    private func lockStateFolder(timeout: Int) throws(StoreError) -> FileLock {
        let lock: FileLock?
        do {
            try journal.makeFolders()
            lock = try FileLock(path: FilePath.join(journal.folder, "lock"), timeout: timeout)
        } catch {
            throw .stateFolderUnusable(error)
        }
        guard let lock else { throw .lockTimedOut }
        return lock
    }

    /// The lock in the state folder excludes only processes with the same `XDG_STATE_HOME`. A lock on the plan folder
    /// also excludes the others, such as a cron job or another user.
    ///
    /// Returns nil if the folder does not exist yet, or its file system cannot lock a folder.
    private func lockPlanFolder(timeout: Int) throws(StoreError) -> FileLock? {
        let lock: FileLock?
        do { lock = try FileLock(folder: root, timeout: timeout) } catch { return nil }
        guard let lock else { throw .lockTimedOut }
        return lock
    }

    /// Waits for editors that are in the middle of saving any of these files, for about two seconds at most.
    package func waitForSaves(of paths: [String]) {
        var timeLeft = FileReplacement.editorTimeout
        for path in paths {
            let size = (try? files.status(of: absolutePath(of: path)))?.size
            // This replacement is never performed. Its old bytes only say whether the file exists.
            let probe = FileReplacement(FileChange(path: path, old: size == nil ? nil : [], new: nil), in: self)
            if size == nil || size == 0 { try? probe.waitIfJustEmptied() }
            try? probe.waitForActiveWriter(timeLeft: &timeLeft)
        }
    }
}
