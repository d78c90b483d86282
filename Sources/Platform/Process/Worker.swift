import Libc

/// Work on a thread of its own.
final class Worker {
    private let work: () -> Void
    private var thread: pthread_t?

    init(_ work: @escaping () -> Void) {
        self.work = work
    }

    func start() {
        withUnsafeTemporaryAllocation(of: pthread_t.self, capacity: 1) { handle in
            guard let handle = handle.baseAddress else { return }
            if dayfold_start_thread(handle, Worker.entry, Unmanaged.passUnretained(self).toOpaque()) == 0 {
                thread = handle.pointee
            }
        }
    }

    /// Waits for the thread, or does the work here if none was started.
    func finish() {
        if let thread { pthread_join(thread, nil) } else { work() }
    }

    private static let entry: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { worker in
        worker.map { Unmanaged<Worker>.fromOpaque($0).takeUnretainedValue() }?.work()
        return nil
    }
}

/// A value that another thread works out meanwhile.
package final class Background<Value> {
    private final class Box {
        var value: Value?
    }

    private let box = Box()
    private var worker: Worker?

    package init(_ work: @escaping () -> Value) {
        worker = Worker { [box] in box.value = work() }
        worker?.start()
    }

    deinit { worker?.finish() }

    /// Waits for it. Only the first call gets it.
    package func take() -> Value? {
        worker?.finish()
        worker = nil
        return box.value.take()
    }
}
