import Platform

/// What was found in some folders.
package struct Walk {
    package var files: [String] = []
    package var failures: [String: SystemError] = [:]
    /// How many entries each folder has that was listed and holds no link.
    package var sizes: [String: Int] = [:]
    /// The folders that were not listed, as the caller knows them.
    package var skipped: [String] = []
}

extension Store {
    /// The files in some folders, each down to a depth of its own. Hidden folders are left out. A folder that several
    /// links lead to is read once, and a link to another of the files is a failure: one file must not be written as two.
    /// `isKnown` is asked just before a folder is listed.
    package func walk(_ folders: [(path: String, depth: Int)], skipping isKnown: (String) -> Bool = { _ in false })
        -> Walk
    {
        var walk = Walk()
        var found: [(path: String, real: String, mayBeLink: Bool)] = []
        var (visited, lookalikes) = (Set<String>(), [String]())
        // The next one to visit is the last.
        var waiting = folders.reversed().map { (folder: $0.path, depth: $0.depth, limit: $0.depth) }
        while let (folder, depth, limit) = waiting.popLast() {
            let real = files.resolve(absolute(folder))
            guard visited.insert(real).inserted else { continue }
            guard !isKnown(folder) else {
                walk.skipped.append(folder)
                continue
            }
            do {
                var entries = try list(folder)
                if !entries.contains(where: \.mayBeLink) { walk.sizes[folder] = entries.count }
                lookalikes += entries.removeLookalikes().map { FilePath.join(folder, $0) }
                found += entries.lazy.filter { !$0.isFolder }.map {
                    (FilePath.join(folder, $0.name), real, $0.mayBeLink)
                }
                for name in entries.filter(\.isFolder).map(\.name).sorted(by: >) where !name.hasPrefix(".") {
                    let inner = FilePath.join(folder, name)
                    if depth > 0 {
                        waiting.append((inner, depth - 1, limit))
                    } else if limit == Self.folderDepth {
                        walk.failures[inner] = SystemError(
                            .other, path: absolute(inner), reason: "it is more than \(limit) folders deep")
                    }
                }
            } catch { walk.failures[folder] = error }
        }
        if found.contains(where: \.mayBeLink) {
            // A link may lead into a folder that was skipped.
            guard walk.skipped.isEmpty else { return self.walk(folders) }
            walk.failures.merge(otherNames(among: found)) { $1 }
        }
        walk.files = found.map(\.path).filter { walk.failures[$0] == nil }
        for path in lookalikes {
            walk.failures[path] = SystemError(
                .other, path: absolute(path),
                reason: "two names here look alike, and differ only in how their accents are encoded; rename one")
        }
        return walk
    }

    /// The links that lead to another of the files.
    private func otherNames(among found: [(path: String, real: String, mayBeLink: Bool)]) -> [String: SystemError] {
        let plain = found.filter { !$0.mayBeLink }.map { (FilePath.join($0.real, FilePath.name(of: $0.path)), $0.path) }
        var (names, failures) = (Dictionary(plain) { first, _ in first }, [String: SystemError]())
        for link in found.filter(\.mayBeLink).map(\.path).sorted() {
            guard let other = names.updateValue(link, forKey: files.resolve(absolute(link))) else { continue }
            failures[link] = SystemError(.notAFile, path: absolute(link), reason: "it is another name for \(other)")
        }
        return failures
    }
}

extension [FolderEntry] {
    /// Of names that are equal as strings and not as bytes, only one stays, as a path must name one file.
    fileprivate mutating func removeLookalikes() -> [String] {
        let accented = indices.filter { self[$0].name.utf8.contains { $0 >= 0x80 } }
        let groups = Dictionary(grouping: accented) { self[$0].name }.values.filter { $0.count > 1 }
        let gone = groups.flatMap {
            $0.sorted { self[$1].name.utf8.lexicographicallyPrecedes(self[$0].name.utf8) }.dropFirst()
        }
        return gone.sorted(by: >).map { remove(at: $0).name }
    }
}
