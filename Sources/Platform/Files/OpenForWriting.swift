import Libc

/// Whether any program has this file open for writing. False where the system will not say.
package func isOpenForWriting(_ path: String) -> Bool {
    #if os(Linux)
        // Linux refuses a read lease on such a file. Glibc hides these two commands from Swift.
        let (setSignal, setLease): (Int32, Int32) = (10, 1024)
        let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
        guard descriptor >= 0 else { return false }
        defer { close(descriptor) }
        // The holder of a lease is signalled when someone opens the file. SIGIO would end it, and SIGURG is ignored.
        return fcntl(descriptor, setSignal, SIGURG) == 0 && fcntl(descriptor, setLease, F_RDLCK) != 0 && errno == EAGAIN
    #else
        return false
    #endif
}
