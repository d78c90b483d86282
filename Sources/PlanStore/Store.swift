import Platform

/// A plan folder as bytes. Paths are given from the folder.
package struct Store: Sendable {
    package let root: String
    package let journal: Journal
    let files: any FileSystem

    /// How deep `walk` goes at most.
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

    package func list(_ folder: String) throws(SystemError) -> [FolderEntry] {
        try files.list(absolute(folder))
    }

    /// The files in a folder and up to `depth` folders below it. Hidden folders are left out, and a folder that
    /// several links lead to is read once.
    package func walk(_ folder: String, depth: Int = folderDepth) -> (files: [String], failures: [String: SystemError])
    {
        var found: [String] = []
        var failures: [String: SystemError] = [:]
        var visited: Set<String> = []
        func visit(_ folder: String, depth: Int) {
            guard visited.insert(files.resolve(absolute(folder))).inserted else { return }
            do {
                let entries = try list(folder)
                found += entries.lazy.filter { !$0.isFolder }.map { FilePath.join(folder, $0.name) }
                guard depth > 0 else { return }
                for name in entries.filter(\.isFolder).map(\.name).sorted() where name.utf8.first != UInt8(ascii: ".") {
                    visit(FilePath.join(folder, name), depth: depth - 1)
                }
            } catch {
                failures[folder] = error
            }
        }
        visit(folder, depth: depth)
        return (found, failures)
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
