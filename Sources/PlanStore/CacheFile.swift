import Platform

/// Where one plan's cache lies on this device. Nothing that goes wrong with it is an error: it is then not used.
package struct CacheFile: Sendable {
    /// What has not been written for this many milliseconds is removed, as its plan may be gone.
    private static let lifetime = 60 * 86_400_000

    private let path: String
    private let files: any FileSystem

    /// Nil if it would lie inside the plan.
    package init?(of store: Store, cacheHome: String) {
        let folder = store.files.resolve(cacheHome)
        guard !(folder + "/").utf8.starts(with: (store.root + "/").utf8) else { return nil }
        (path, files) = (FilePath.join(folder, FilePath.name(of: store.journal.folder)), store.files)
    }

    package var exists: Bool { (try? files.status(of: path)) != nil }

    package func open() -> TableFile? { TableFile(reading: path) }

    /// Replaces it at once, unless `write` fails. It is not flushed, since its checksums show a torn one.
    package func replace(_ write: (inout TableFile) -> Bool) {
        let folder = FilePath.folder(of: path)
        for missing in (try? files.missingFolders(to: folder)) ?? [] { try? files.makeFolder(missing, isPrivate: true) }
        sweep(folder)
        var random = Randomness(seed: nil)
        let draft = "\(path).\(random.next()).tmp"
        guard var file = TableFile(creating: draft) else { return }
        if !write(&file) || (try? files.rename(draft, to: path, replacing: true)) == nil { try? files.remove(draft) }
    }

    /// Removes the drafts that a crash left behind, and old caches.
    private func sweep(_ folder: String) {
        let length = FilePath.name(of: path).count
        for entry in (try? files.list(folder)) ?? [] {
            let (key, other) = (entry.name.prefix { $0 != "." }, FilePath.join(folder, entry.name))
            let isDraft = entry.name.hasSuffix(".tmp")
            guard key.count == length, key.allSatisfy(\.isHexDigit), isDraft || key == entry.name, !entry.isFolder,
                let modified = (try? files.status(of: other))?.modified,
                SystemClock.milliseconds - modified > (isDraft ? 60_000 : Self.lifetime)
            else { continue }
            try? files.remove(other)
        }
    }
}
