import Libc

/// Runs a closure on a new thread. The owner must call `join` exactly once, before it releases the object.
package final class WorkerThread {
    private let work: () -> Void
    private var thread: pthread_t?

    init(_ work: @escaping () -> Void) {
        self.work = work
    }

    /// Runs a closure on a thread that nobody waits for, or on the calling thread if no thread can be started.
    package static func runDetached(_ work: @escaping @Sendable () -> Void) {
        let worker = Unmanaged.passRetained(WorkerThread(work))
        let entry: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { worker in
            worker.map { Unmanaged<WorkerThread>.fromOpaque($0).takeRetainedValue() }?.work()
            return nil
        }
        withUnsafeTemporaryAllocation(of: pthread_t.self, capacity: 1) { handle in
            guard let handle = handle.baseAddress, dayfold_start_thread(handle, entry, worker.toOpaque()) == 0 else {
                return worker.takeRetainedValue().work()
            }
            pthread_detach(handle.pointee)
        }
    }

    func start() {
        withUnsafeTemporaryAllocation(of: pthread_t.self, capacity: 1) { handle in
            guard let handle = handle.baseAddress else { return }
            if dayfold_start_thread(handle, WorkerThread.entry, Unmanaged.passUnretained(self).toOpaque()) == 0 {
                thread = handle.pointee
            }
        }
    }

    /// Waits for the thread, or runs the closure on the calling thread if no thread was started.
    func join() {
        if let thread { pthread_join(thread, nil) } else { work() }
    }

    private static let entry: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { worker in
        worker.map { Unmanaged<WorkerThread>.fromOpaque($0).takeUnretainedValue() }?.work()
        return nil
    }
}
