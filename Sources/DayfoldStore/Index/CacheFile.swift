import DayfoldSupport
import DayfoldSystem

/// A file on this device that stores one plan's index or its calendars' events. No failure here is an error:
/// Dayfold then works without the cache.
package struct CacheFile: Sendable {
    /// A cache that has not been written for 60 days is removed, because its plan may be gone.
    private static let cacheLifetimeMilliseconds = 60 * 86_400_000
    private static let temporaryLifetimeMilliseconds = 60_000
    private static let calendarsSuffix = ".calendars"

    /// The executable's fingerprint as bytes. Every key starts with it, because tables are saved in memory layout.
    private static let executable = FileFingerprint.ofExecutable.map { fingerprint in
        withUnsafeBytes(of: fingerprint) { Array($0) }
    }

    private var path: String
    private let files: any FileSystem

    /// Returns nil if the cache would be inside the plan folder, or the executable cannot be identified.
    package init?(for store: FileStore, cacheHome: String) {
        let folder = store.files.resolve(cacheHome)
        guard Self.executable != nil, !(folder + "/").utf8.starts(with: (store.root + "/").utf8) else { return nil }
        path = FilePath.join(folder, FilePath.name(of: store.journal.folder))
        files = store.files
    }

    /// The file beside this one that stores the calendars' events.
    package var forCalendars: CacheFile {
        var file = self
        file.path += Self.calendarsSuffix
        return file
    }

    /// Joins the inputs from which a cache's contents were computed, with the executable's fingerprint first.
    package static func key(of inputs: [[UInt8]]) -> [UInt8] {
        ([executable ?? []] + inputs).flatMap { "\($0.count):".utf8 + $0 }
    }

    package var exists: Bool { (try? files.status(of: path)) != nil }

    package func remove() { if exists { try? files.remove(path) } }

    package func open() -> TableFile? { TableFile(reading: path) }

    /// Replaces the file atomically, unless `write` returns false. The file is not flushed, because its checksums
    /// reveal an incomplete write.
    package func replace(_ write: (inout TableFile) -> Bool) {
        let folder = FilePath.folder(of: path)
        for missing in (try? files.missingFolders(to: folder)) ?? [] { try? files.makeFolder(missing, isPrivate: true) }
        removeExpiredFiles(in: folder)
        let temporary = "\(path).\(UInt64.random(in: 0 ... .max)).tmp"
        guard var file = TableFile(creating: temporary) else { return }
        let isReplaced = write(&file) && (try? files.rename(temporary, to: path, replacing: true)) != nil
        if !isReplaced { try? files.remove(temporary) }
    }

    /// Removes old caches, and the temporary files that a crash left behind.
    private func removeExpiredFiles(in folder: String) {
        for entry in (try? files.list(folder)) ?? [] where !entry.isFolder {
            let entryPath = FilePath.join(folder, entry.name)
            guard let lifetime = lifetime(ofFileNamed: entry.name), let status = try? files.status(of: entryPath) else {
                continue
            }
            if SystemClock.nowInMilliseconds - status.modified > lifetime { try? files.remove(entryPath) }
        }
    }

    /// Returns how many milliseconds a file is kept, or nil if the name is not one that this type creates.
    private func lifetime(ofFileNamed name: String) -> Int? {
        func stem(of name: String) -> Substring { name.prefix { $0 != "." } }
        let hash = stem(of: name)
        guard hash.count == stem(of: FilePath.name(of: path)).count, hash.allSatisfy(\.isHexDigit) else { return nil }
        if name.hasSuffix(".tmp") { return Self.temporaryLifetimeMilliseconds }
        return name == hash || name == hash + Self.calendarsSuffix ? Self.cacheLifetimeMilliseconds : nil
    }
}
