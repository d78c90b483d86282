import Libc

/// Tells whether anything in a folder may have changed, without looking at its files. It misses what another machine
/// writes to a network share, and files that links lead to. Where the system has no inotify, the answer is always yes.
package final class FolderWatch {
    private let root: String
    private var descriptor: Int32 = -1

    package init(_ root: String) { self.root = root }

    deinit { stop() }

    /// Since the last time that it was asked.
    package func mayHaveChanged() -> Bool {
        #if os(Linux)
            var events = [UInt8](repeating: 0, count: 4096)
            guard descriptor < 0 || read(descriptor, &events, events.count) >= 0 || errno != EAGAIN else {
                return false
            }
            var isNew = descriptor < 0
            repeat { isNew = isNew || Self.concernFolders(events) } while read(descriptor, &events, events.count) > 0
            if isNew {
                stop()
                descriptor = inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC))
                var visited: Set<Int32> = []
                if !watch(root, visited: &visited) { stop() }
            }
        #endif
        return true
    }

    private func stop() {
        if descriptor >= 0 { close(descriptor) }
        descriptor = -1
    }

    #if os(Linux)
        /// Whether a folder has come or gone, or events were lost. Bytes left from an earlier read can only add a yes.
        private static func concernFolders(_ events: [UInt8]) -> Bool {
            var offset = 0
            while offset + MemoryLayout<inotify_event>.size <= events.count {
                let event = events.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset, as: inotify_event.self) }
                if event.mask & UInt32(IN_ISDIR | IN_IGNORED | IN_MOVE_SELF | IN_Q_OVERFLOW) != 0 { return true }
                offset += MemoryLayout<inotify_event>.size + Int(event.len)
            }
            return false
        }

        /// Hidden folders are left out. False if the system would not watch them all.
        private func watch(_ folder: String, visited: inout Set<Int32>) -> Bool {
            let kinds = IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_MOVE_SELF
            let number = inotify_add_watch(descriptor, folder, UInt32(kinds))
            guard number >= 0 else { return false }
            guard visited.insert(number).inserted else { return true }
            let inner = ((try? LocalFiles().list(folder)) ?? []).filter { $0.isFolder && !$0.name.hasPrefix(".") }
            return inner.allSatisfy { watch(FilePath.join(folder, $0.name), visited: &visited) }
        }
    #endif
}
