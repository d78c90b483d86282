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

    /// The files in some folders, each down to a depth of its own. Hidden folders are left out. A folder that several
    /// links lead to is read once, and a link to another of the files is a failure: one file must not be written as two.
    package func walk(_ folders: [(path: String, depth: Int)]) -> (files: [String], failures: [String: SystemError]) {
        var found: [(path: String, real: String, mayBeLink: Bool)] = []
        var failures: [String: SystemError] = [:]
        var visited: Set<String> = []
        func visit(_ folder: String, depth: Int, limit: Int) {
            let real = files.resolve(absolute(folder))
            guard visited.insert(real).inserted else { return }
            do {
                let entries = try list(folder)
                found += entries.lazy.filter { !$0.isFolder }.map {
                    (FilePath.join(folder, $0.name), real, $0.mayBeLink)
                }
                for name in entries.filter(\.isFolder).map(\.name).sorted() where !name.hasPrefix(".") {
                    let inner = FilePath.join(folder, name)
                    if depth > 0 {
                        visit(inner, depth: depth - 1, limit: limit)
                    } else if limit == Self.folderDepth {
                        failures[inner] = SystemError(
                            .other, path: absolute(inner), reason: "it is more than \(limit) folders deep")
                    }
                }
            } catch {
                failures[folder] = error
            }
        }
        for (path, depth) in folders { visit(path, depth: depth, limit: depth) }
        let links = found.filter(\.mayBeLink).map(\.path).sorted()
        let plain = links.isEmpty ? [] : found.filter { !$0.mayBeLink }
        var names = Dictionary(plain.map { (FilePath.join($0.real, FilePath.name(of: $0.path)), $0.path) }) {
            first, _ in first
        }
        for link in links {
            guard let other = names.updateValue(link, forKey: files.resolve(absolute(link))) else { continue }
            failures[link] = SystemError(.notAFile, path: absolute(link), reason: "it is another name for \(other)")
        }
        return (found.map(\.path).filter { failures[$0] == nil }, failures)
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
