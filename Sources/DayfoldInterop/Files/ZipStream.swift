import CMinizip

/// Stands in for a file on disk, so that minizip can read from a `SourceFile` or write to memory.
final class ZipStream {
    private static let minReadSize = 4096

    let source: SourceFile?
    var written: [UInt8] = []
    var position = 0
    /// The bytes that were last read from the source. minizip reads its directory one byte at a time.
    private var buffered: (start: Int, bytes: [UInt8]) = (0, [])

    init(source: SourceFile?) { self.source = source }

    private static func of(_ pointer: UnsafeMutableRawPointer?) -> ZipStream? {
        pointer.map { Unmanaged<ZipStream>.fromOpaque($0).takeUnretainedValue() }
    }

    /// minizip's I/O callbacks. This stream must outlive any archive that is opened with them.
    var functions: zlib_filefunc64_def {
        var functions = zlib_filefunc64_def()
        functions.opaque = Unmanaged.passUnretained(self).toOpaque()
        functions.zopen64_file = { opaque, _, _ in opaque }
        functions.zclose_file = { _, _ in 0 }
        functions.zerror_file = { _, _ in 0 }
        functions.ztell64_file = { opaque, _ in ZPOS64_T(ZipStream.of(opaque)?.position ?? 0) }
        functions.zseek64_file = { opaque, _, offset, origin in
            guard let stream = ZipStream.of(opaque), offset < 1 << 60 else { return -1 }
            return stream.seek(to: Int(offset), from: origin) ? 0 : -1
        }
        functions.zread_file = { opaque, _, buffer, count in
            uLong(ZipStream.of(opaque)?.read(into: buffer, count: Int(clamping: count)) ?? 0)
        }
        functions.zwrite_file = { opaque, _, buffer, count in
            guard let stream = ZipStream.of(opaque) else { return 0 }
            stream.write(UnsafeRawBufferPointer(start: buffer, count: Int(count)))
            return count
        }
        return functions
    }

    private func seek(to offset: Int, from origin: Int32) -> Bool {
        let size = source?.size ?? written.count
        let base =
            switch origin {
            case ZLIB_FILEFUNC_SEEK_SET: 0
            case ZLIB_FILEFUNC_SEEK_END: size
            default: position
            }
        guard base + offset <= size else { return false }
        position = base + offset
        return true
    }

    /// Returns the number of bytes that were read.
    private func read(into buffer: UnsafeMutableRawPointer?, count: Int) -> Int {
        if position < buffered.start || count > buffered.start + buffered.bytes.count - position {
            guard let bytes = try? source?.readAt?(position, max(count, Self.minReadSize)) else { return 0 }
            buffered = (position, bytes)
        }
        let bytes = buffered.bytes.dropFirst(position - buffered.start).prefix(count)
        UnsafeMutableRawBufferPointer(start: buffer, count: bytes.count).copyBytes(from: bytes)
        position += bytes.count
        return bytes.count
    }

    private func write(_ bytes: UnsafeRawBufferPointer) {
        let end = position + bytes.count
        written.replaceSubrange(position..<min(end, written.count), with: bytes)
        position = end
    }
}
