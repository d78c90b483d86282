import Libc

/// A file of arrays of plain values, as they lie in this program's memory. Each array has its length in bytes before
/// it, and a checksum of it and of all earlier ones, so a file that is torn or damaged is not read.
package struct TableFile: ~Copyable {
    private let descriptor: Int32
    /// How many bytes are yet to be read. Nil if it is being written.
    private var left: Int?
    private var checksum: UInt64 = 0

    /// Nil unless it is an ordinary file of this user's.
    package init?(reading path: String) {
        let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
        var info = stat()
        guard descriptor >= 0, fstat(descriptor, &info) == 0, info.st_mode & S_IFMT == S_IFREG, info.st_uid == geteuid()
        else {
            if descriptor >= 0 { close(descriptor) }
            return nil
        }
        (self.descriptor, left) = (descriptor, Int(info.st_size))
    }

    /// Nil unless it can be made anew.
    package init?(creating path: String) {
        let descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else { return nil }
        (self.descriptor, left) = (descriptor, nil)
    }

    deinit { close(descriptor) }

    /// Reads or writes the next array. One that is read must have been written by the same program, with the same type.
    /// False if that fails, or what was read is not sound.
    package mutating func transfer<Value: BitwiseCopyable>(_ values: inout [Value]) -> Bool {
        left == nil ? append(values) : read(&values)
    }

    private mutating func read<Value: BitwiseCopyable>(_ values: inout [Value]) -> Bool {
        let stride = MemoryLayout<Value>.stride
        guard let (length, checksum) = readHead(), length % stride == 0 else { return false }
        var isSound = false
        values = [Value](unsafeUninitializedCapacity: length / stride) { buffer, count in
            let bytes = UnsafeMutableRawBufferPointer(start: buffer.baseAddress, count: length)
            isSound = fill(bytes) && add(UnsafeRawBufferPointer(bytes)) == checksum
            count = isSound ? length / stride : 0
        }
        return isSound
    }

    private mutating func readHead() -> (length: Int, checksum: UInt64)? {
        var head: (length: Int, checksum: UInt64) = (0, 0)
        return withUnsafeMutableBytes(of: &head, { fill($0) }) && head.length >= 0 && head.length <= left ?? 0
            ? head : nil
    }

    private mutating func append<Value: BitwiseCopyable>(_ values: [Value]) -> Bool {
        values.withUnsafeBytes { bytes in
            let head = (length: bytes.count, checksum: add(bytes))
            return withUnsafeBytes(of: head) { writeAll($0, to: descriptor) } && writeAll(bytes, to: descriptor)
        }
    }

    private mutating func fill(_ bytes: UnsafeMutableRawBufferPointer) -> Bool {
        var filled = 0
        while filled < bytes.count {
            let got = Libc.read(descriptor, bytes.baseAddress?.advanced(by: filled), bytes.count - filled)
            guard got > 0 else { return false }
            filled += got
        }
        left? -= filled
        return true
    }

    /// Each step is one to one, so a change within any eight aligned bytes always shows.
    private mutating func add(_ bytes: UnsafeRawBufferPointer) -> UInt64 {
        func mix(_ sum: UInt64, _ word: UInt64) -> UInt64 {
            let product = (sum ^ word) &* 0x9E37_79B9_7F4A_7C15
            return product ^ product >> 29
        }
        func word(_ offset: Int) -> UInt64 { bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self) }
        var (lanes, offset) = ((checksum, UInt64(bytes.count), UInt64(1), UInt64(2)), 0)
        while offset + 32 <= bytes.count {
            lanes = (
                mix(lanes.0, word(offset)), mix(lanes.1, word(offset + 8)), mix(lanes.2, word(offset + 16)),
                mix(lanes.3, word(offset + 24))
            )
            offset += 32
        }
        checksum = bytes[offset...].reduce([lanes.1, lanes.2, lanes.3].reduce(lanes.0, mix)) { mix($0, UInt64($1)) }
        return checksum
    }
}
