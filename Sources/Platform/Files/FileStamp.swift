import Libc

/// What the system says of a file without reading it. A write changes it, even one that keeps the size and sets the
/// old time of modification again, as no program can set back the time of the last change. One through a memory map may not.
package struct FileStamp: Equatable, BitwiseCopyable, Sendable {
    private let node: UInt64
    private let size: Int64
    /// In nanoseconds since 1970.
    private let modified, changed: Int64

    /// That of no file.
    package static let none = FileStamp(stat())

    /// That of the running program.
    package static var ofProgram: FileStamp? {
        var info = stat()
        return dayfold_program_status(&info) == 0 ? FileStamp(info) : nil
    }

    fileprivate init(_ info: stat) {
        var info = info
        (node, size) = (UInt64(info.st_ino), Int64(info.st_size))
        (modified, changed) = (dayfold_modified(&info), dayfold_changed(&info))
    }

    /// Two writes in one tick of a disk's clock leave one stamp, so a stamp counts only once its tick is surely over.
    fileprivate func isSettled(at milliseconds: Int) -> Bool {
        let hasWholeSeconds = changed % 1_000_000_000 == 0
        return changed / 1_000_000 < milliseconds - (hasWholeSeconds ? 2000 : 100)
    }
}

/// Takes the stamps of files in one folder after another, which is quicker than by their whole paths.
package struct Stamper: ~Copyable {
    private let root: String
    private let now = SystemClock.milliseconds
    private var folder: [UInt8]?
    private var descriptor: Int32 = -1

    package init(root: String) { self.root = root }

    deinit { if descriptor >= 0 { close(descriptor) } }

    /// Follows links. Nil unless an equal stamp will show that the file is as it is now: it may be absent, have just
    /// changed, or lie on a file system that does not keep stamps faithfully.
    package mutating func stamp(of path: UnsafeBufferPointer<UInt8>) -> FileStamp? {
        let start = path.lastIndex(of: UInt8(ascii: "/")).map { $0 + 1 } ?? 0
        if folder?.elementsEqual(path[..<start]) != true { enter(Array(path[..<start])) }
        guard descriptor >= 0 else { return nil }
        var info = stat()
        let isFound = withUnsafeTemporaryAllocation(of: UInt8.self, capacity: path.count - start + 1) { name in
            name[name.initialize(fromContentsOf: UnsafeBufferPointer(rebasing: path[start...]))] = 0
            return name.withMemoryRebound(to: CChar.self) {
                $0.baseAddress.map { fstatat(descriptor, $0, &info, 0) } == 0
            }
        }
        let stamp = FileStamp(info)
        return isFound && stamp.isSettled(at: now) ? stamp : nil
    }

    package mutating func stamp(of path: String) -> FileStamp? {
        var path = path
        return path.withUTF8 { stamp(of: $0) }
    }

    private mutating func enter(_ bytes: [UInt8]) {
        if descriptor >= 0 { close(descriptor) }
        folder = bytes
        descriptor = dayfold_open_for_stamps(FilePath.join(root, String(decoding: bytes, as: UTF8.self)))
    }
}
