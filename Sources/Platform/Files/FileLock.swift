import Libc

/// An exclusive lock between processes. The system releases it when its holder dies.
package struct FileLock {
    private let descriptor: Int32

    /// Nil if someone else still holds it after `patience` milliseconds.
    package init?(path: String, patience: Int) throws(SystemError) {
        descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else { throw SystemError(path: path) }
        var waited = 0
        while flock(descriptor, LOCK_EX | LOCK_NB) != 0 {
            let code = errno
            guard code == EWOULDBLOCK || code == EINTR, waited < patience else {
                release()
                if code == EWOULDBLOCK { return nil }
                throw SystemError(path: path, code: code)
            }
            SystemClock.sleep(milliseconds: 5)
            waited += 5
        }
    }

    package func release() {
        flock(descriptor, LOCK_UN)
        close(descriptor)
    }
}
