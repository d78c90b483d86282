import DayfoldSupport
import DayfoldSystem

/// The files that `FileStore.walk` found, and what it could not or did not list.
package struct FolderWalkResult {
    package var files: [String] = []
    /// The files and folders that cannot be used, by path.
    package var failures: [String: SystemError] = [:]
    /// The number of entries in each folder that was listed and contains no link.
    package var entryCounts: [String: Int] = [:]
    /// The folders that were not listed, because the caller already knows their contents.
    package var skippedFolders: [String] = []
}

extension FileStore {
    /// Finds the files below some folders, each with its own depth limit. Hidden folders are left out.
    ///
    /// A folder that several links lead to is listed once. A link to another of the files is a failure, because one
    /// file must not be written under two names. `isKnown` is called just before each folder would be listed.
    package func walk(_ folders: [(path: String, depth: Int)], skipping isKnown: (String) -> Bool = { _ in false })
        -> FolderWalkResult
    {
        var walker = FolderWalker(store: self)
        for folder in folders {
            walker.visit(folder.path, resolvedPath: nil, depth: 0, limit: folder.depth, skipping: isKnown)
        }
        // A link may lead into a folder that was skipped, so every folder has to be listed after all.
        if walker.hasFoundLink, !walker.result.skippedFolders.isEmpty { return walk(folders) }
        return walker.finish()
    }
}

/// The state of one depth-first walk.
private struct FolderWalker {
    private struct FoundFile {
        let path: String
        /// The absolute path of the file's folder, with links resolved.
        let resolvedFolder: String
        let mayBeLink: Bool
    }

    private let store: FileStore
    private(set) var result = FolderWalkResult()
    private var found: [FoundFile] = []
    private var visitedFolders: Set<String> = []
    private var lookalikePaths: [String] = []

    init(store: FileStore) { self.store = store }

    var hasFoundLink: Bool { found.contains(where: \.mayBeLink) }

    /// `resolvedPath` is the folder's absolute path with links resolved, if the caller knows it.
    mutating func visit(
        _ folder: String, resolvedPath: String?, depth: Int, limit: Int, skipping isKnown: (String) -> Bool
    ) {
        let resolved = resolvedPath ?? store.files.resolve(store.absolutePath(of: folder))
        guard visitedFolders.insert(resolved).inserted else { return }
        guard !isKnown(folder) else { return result.skippedFolders.append(folder) }
        let entries = list(folder)
        found += entries.lazy.filter { !$0.isFolder }.map {
            FoundFile(path: FilePath.join(folder, $0.name), resolvedFolder: resolved, mayBeLink: $0.mayBeLink)
        }
        for entry in entries.filter(\.isFolder).sorted(by: { $0.name < $1.name }) where !entry.name.hasPrefix(".") {
            let subfolder = FilePath.join(folder, entry.name)
            if depth < limit {
                let resolvedPath = entry.mayBeLink ? nil : FilePath.join(resolved, entry.name)
                visit(subfolder, resolvedPath: resolvedPath, depth: depth + 1, limit: limit, skipping: isKnown)
            } else if limit == FileStore.maxFolderDepth {
                addFailure(.other, at: subfolder, reason: "it is more than \(limit) folders deep")
            }
        }
    }

    mutating func finish() -> FolderWalkResult {
        if hasFoundLink { rejectLinksToOtherFiles() }
        result.files = found.map(\.path).filter { result.failures[$0] == nil }
        for path in lookalikePaths {
            let reason = "two names here look alike, and differ only in how their accents are encoded; rename one"
            addFailure(.other, at: path, reason: reason)
        }
        return result
    }

    /// Returns a folder's entries without lookalikes. If the folder cannot be listed, this records the failure.
    private mutating func list(_ folder: String) -> [FolderEntry] {
        do {
            var entries = try store.list(folder)
            if !entries.contains(where: \.mayBeLink) { result.entryCounts[folder] = entries.count }
            lookalikePaths += entries.removeLookalikes().map { FilePath.join(folder, $0) }
            return entries
        } catch {
            result.failures[folder] = error
            return []
        }
    }

    private mutating func rejectLinksToOtherFiles() {
        let regularFiles = found.filter { !$0.mayBeLink }.map {
            (FilePath.join($0.resolvedFolder, FilePath.name(of: $0.path)), $0.path)
        }
        var pathsByTarget = Dictionary(regularFiles) { first, _ in first }
        for link in found.filter(\.mayBeLink).map(\.path).sorted() {
            let target = store.files.resolve(store.absolutePath(of: link))
            guard let other = pathsByTarget.updateValue(link, forKey: target) else { continue }
            addFailure(.notAFile, at: link, reason: "it is another name for \(other)")
        }
    }

    private mutating func addFailure(_ cause: SystemError.Cause, at path: String, reason: String) {
        result.failures[path] = SystemError(cause, path: store.absolutePath(of: path), reason: reason)
    }
}

extension [FolderEntry] {
    /// Keeps only one of any names that are equal as strings but differ as bytes, because a path must identify one
    /// file.
    /// Returns the names that were removed.
    fileprivate mutating func removeLookalikes() -> [String] {
        let nonASCII = indices.filter { self[$0].name.utf8.contains { $0 >= 0x80 } }
        let groups = Dictionary(grouping: nonASCII) { self[$0].name }.values.filter { $0.count > 1 }
        let duplicates = groups.flatMap {
            $0.sorted { self[$1].name.utf8.lexicographicallyPrecedes(self[$0].name.utf8) }.dropFirst()
        }
        return duplicates.sorted(by: >).map { remove(at: $0).name }
    }
}
