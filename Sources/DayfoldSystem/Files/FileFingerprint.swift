import Libc

/// The metadata that shows whether a file has changed, without reading the file.
///
/// Even a write that keeps the size and restores the modification time changes the fingerprint, because no program can
/// set back the status change time. A write through a memory map may leave the fingerprint unchanged.
package struct FileFingerprint: Equatable, BitwiseCopyable, Sendable {
    private let inode: UInt64
    private let size: Int64
    /// The file's `mtime` and `ctime`, in nanoseconds since 1970.
    private let modified, statusChanged: Int64

    /// A fingerprint that matches no file, for tables that cannot store nil.
    package static let unknown = FileFingerprint(stat())

    /// The fingerprint of the running program.
    package static var ofExecutable: FileFingerprint? {
        var info = stat()
        return dayfold_program_status(&info) == 0 ? FileFingerprint(info) : nil
    }

    init(_ info: stat) {
        var info = info
        inode = UInt64(info.st_ino)
        size = Int64(info.st_size)
        modified = dayfold_modified(&info)
        statusChanged = dayfold_changed(&info)
    }

    /// Two writes within one tick of the file system's clock leave the same fingerprint, so a fingerprint is reliable
    /// only once that tick has certainly ended. `now` is in milliseconds since 1970.
    func isReliable(at now: Int) -> Bool {
        let hasWholeSeconds = statusChanged % 1_000_000_000 == 0
        let tickMilliseconds = hasWholeSeconds ? 2000 : 100
        return statusChanged / 1_000_000 < now - tickMilliseconds
    }
}

/// Returns a fast hash by which a cache recognises a file's contents.
package func contentHash(of bytes: [UInt8]) -> UInt64 { bytes.withUnsafeBufferPointer(contentHash(of:)) }

package func contentHash(of bytes: UnsafeBufferPointer<UInt8>) -> UInt64 {
    dayfold_hash(bytes.baseAddress, bytes.count, 0)
}
