import DayfoldSupport
import DayfoldSystem

/// A file that belongs to this device and not to any plan, such as the list of reminders already shown. It may hold a
/// secret, so only its owner can read it.
package struct DeviceFile: Sendable {
    private static let sizeLimit = 64 << 20
    private static let lineFeed = UInt8(ascii: "\n")

    package let path: String
    private let files: any FileSystem

    package init(path: String, files: any FileSystem = LocalFiles()) {
        self.path = path
        self.files = files
    }

    package func exists() throws(SystemError) -> Bool { try files.status(of: path) != nil }

    /// Returns nil if the file is missing.
    package func read() throws(SystemError) -> [UInt8]? { try files.read(path, limit: Self.sizeLimit) }

    /// Returns the file's non-empty lines. A missing file has none.
    package func readLines() throws(SystemError) -> [String] {
        (try read() ?? []).split(separator: Self.lineFeed).map { String(decoding: $0, as: UTF8.self) }
    }

    /// Returns nil if the file is missing or is not JSON.
    package func readJSON() throws(SystemError) -> JSONNode? {
        try read().flatMap { try? JSONNode.parse($0, file: path).first }
    }

    /// Replaces the file atomically, or removes it if there are no lines.
    package func write(lines: [String]) throws(SystemError) {
        guard !lines.isEmpty else { return try files.remove(path) }
        try write(Array((lines.joined(separator: "\n") + "\n").utf8))
    }

    package func write(_ json: JSON) throws(SystemError) { try write(lines: [json.text]) }

    /// Replaces the file atomically.
    package func write(_ bytes: [UInt8]) throws(SystemError) {
        try makeFolder()
        let target = files.resolve(path)
        let temporary = "\(target).\(UInt64.random(in: 0 ... .max)).tmp"
        defer { try? files.remove(temporary) }
        try files.create(temporary, bytes: bytes, like: .privateFile)
        try files.rename(temporary, to: target, replacing: true)
    }

    /// Takes the file's advisory lock. Returns nil if another process still holds it after `timeout` milliseconds.
    package func lock(timeout: Int) throws(SystemError) -> FileLock? {
        try makeFolder()
        return try FileLock(path: path + ".lock", timeout: timeout)
    }

    private func makeFolder() throws(SystemError) {
        for missing in try files.missingFolders(to: FilePath.folder(of: path)) {
            try files.makeFolder(missing, isPrivate: true)
        }
    }
}

extension FileStore {
    /// Returns a device file in the folder of this plan's journal.
    package func deviceFile(named name: String) -> DeviceFile {
        DeviceFile(path: FilePath.join(journal.folder, name), files: files)
    }
}
