import Libc

/// An ordinary file that is read in pieces, so its size does not matter. It is closed when the last reference goes.
package final class OpenFile {
    package let size: Int
    private let path: String
    private let descriptor: Int32

    package init(_ path: String) throws(SystemError) {
        // Without O_NONBLOCK, opening a named pipe would wait for ever.
        let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
        guard descriptor >= 0 else { throw SystemError(path: path) }
        var info = stat()
        guard fstat(descriptor, &info) == 0, info.st_mode & S_IFMT == S_IFREG else {
            close(descriptor)
            throw SystemError(.notAFile, path: path, reason: "not an ordinary file")
        }
        (size, self.path, self.descriptor) = (Int(info.st_size), path, descriptor)
    }

    deinit { close(descriptor) }

    /// Fewer than `count` bytes only at the end of the file.
    package func read(at offset: Int, count: Int) throws(SystemError) -> [UInt8] {
        var bytes = [UInt8](repeating: 0, count: max(0, min(count, size - offset)))
        var filled = 0
        while filled < bytes.count {
            let got = bytes.withUnsafeMutableBytes {
                pread(descriptor, $0.baseAddress?.advanced(by: filled), $0.count - filled, off_t(offset + filled))
            }
            guard got >= 0 || errno == EINTR else { throw SystemError(path: path) }
            if got == 0 { break }
            filled += max(got, 0)
        }
        bytes.removeLast(bytes.count - filled)
        return bytes
    }
}
