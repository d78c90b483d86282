import DayfoldSupport
import Libc

/// Reads the fingerprints of many files below a root folder.
///
/// The reader keeps the last file's folder open, because looking up a name there is faster than resolving a whole path.
package struct FingerprintReader: ~Copyable {
    private let root: String
    private let now = SystemClock.nowInMilliseconds
    private var currentFolder: [UInt8]?
    private var descriptor: Int32 = -1

    package init(root: String) { self.root = root }

    deinit { if descriptor >= 0 { close(descriptor) } }

    /// Returns the fingerprint of a file, following links, or nil if no fingerprint could prove later that the file is
    /// unchanged: the file is missing, has only just changed, or is on a file system with unreliable metadata.
    package mutating func fingerprint(of path: UnsafeBufferPointer<UInt8>) -> FileFingerprint? {
        let nameStart = path.lastIndex(of: UInt8(ascii: "/")).map { $0 + 1 } ?? 0
        let folder = UnsafeBufferPointer(rebasing: path[..<nameStart])
        if currentFolder?.withUnsafeBufferPointer(folder.hasSameBytes(as:)) != true { openFolder(Array(folder)) }
        guard descriptor >= 0 else { return nil }
        var info = stat()
        let exists = withUnsafeTemporaryAllocation(of: UInt8.self, capacity: path.count - nameStart + 1) { name in
            let end = name.initialize(fromContentsOf: UnsafeBufferPointer(rebasing: path[nameStart...]))
            name[end] = 0
            return name.withMemoryRebound(to: CChar.self) {
                $0.baseAddress.map { fstatat(descriptor, $0, &info, 0) } == 0
            }
        }
        let fingerprint = FileFingerprint(info)
        return exists && fingerprint.isReliable(at: now) ? fingerprint : nil
    }

    package mutating func fingerprint(of path: String) -> FileFingerprint? {
        var path = path
        return path.withUTF8 { fingerprint(of: $0) }
    }

    private mutating func openFolder(_ folder: [UInt8]) {
        if descriptor >= 0 { close(descriptor) }
        currentFolder = folder
        descriptor = dayfold_open_for_stamps(FilePath.join(root, String(decoding: folder, as: UTF8.self)))
    }
}
