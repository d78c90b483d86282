import Libc

/// What the system says of a file without reading it. It is a hint that the file has changed, and never a proof that
/// it has not.
package struct FileStamp: Equatable, Sendable {
    private let node: UInt64
    private let size: Int
    private let modified: Int
    /// When the file or its attributes last changed, in milliseconds since 1970. No program can set it back.
    package let changed: Int

    /// Follows links. Nil if nothing is there.
    package init?(path: String) {
        var info = stat()
        guard stat(path, &info) == 0 else { return nil }
        #if canImport(Darwin)
            let time = info.st_ctimespec
        #else
            let time = info.st_ctim
        #endif
        (node, size, modified) = (UInt64(info.st_ino), Int(info.st_size), Int(dayfold_modified(&info)))
        changed = time.tv_sec &* 1000 &+ time.tv_nsec / 1_000_000
    }
}
