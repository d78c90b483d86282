import Platform

/// A few lines that belong to this device and are no part of any plan, such as which reminders it has shown.
package struct DeviceFile: Sendable {
    package let path: String
    private let files: any FileSystem

    package init(path: String, files: any FileSystem = LocalFiles()) {
        self.path = path
        self.files = files
    }

    /// None if it is not there.
    package func read() throws(SystemError) -> [String] {
        (try files.read(path, limit: 16 << 20) ?? []).split(separator: 0x0A).map { String(decoding: $0, as: UTF8.self) }
    }

    /// Replaces it at once. With no lines, it is removed.
    package func write(_ lines: [String]) throws(SystemError) {
        guard !lines.isEmpty else { return try files.remove(path) }
        try makeFolder()
        var random = Randomness(seed: nil)
        let (target, bytes) = (files.resolve(path), lines.flatMap { $0.utf8 + [0x0A] })
        let draft = "\(target).\(random.next()).tmp"
        defer { try? files.remove(draft) }
        try files.create(draft, bytes: bytes, like: nil)
        try files.rename(draft, to: target, replacing: true)
    }

    /// Keeps other processes that ask for it out until it is released. Nil if one holds it for too long.
    package func lock(patience: Int) throws(SystemError) -> FileLock? {
        try makeFolder()
        return try FileLock(path: path + ".lock", patience: patience)
    }

    private func makeFolder() throws(SystemError) {
        for missing in try files.missingFolders(to: FilePath.folder(of: path)) {
            try files.makeFolder(missing, isPrivate: true)
        }
    }
}

extension Store {
    /// One that lies beside this plan's journal.
    package func deviceFile(_ name: String) -> DeviceFile {
        DeviceFile(path: FilePath.join(journal.folder, name), files: files)
    }
}
