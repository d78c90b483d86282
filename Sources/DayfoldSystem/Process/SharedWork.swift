import Libc
import Synchronization

/// Numbered pieces of work that other threads start on at once, and that the caller helps to finish later.
package final class SharedWork {
    private final class Queue {
        let count: Int
        let next = Atomic(0)

        init(count: Int) { self.count = count }

        func drain(with work: (Int) -> Void) {
            while case let index = next.add(1, ordering: .relaxed).oldValue, index < count { work(index) }
        }
    }

    private static let maxThreads = 8

    private var workers: [WorkerThread]

    /// Calls `work` once with each index below `count`. It uses one thread for each core, including the caller's, or
    /// more for work that mostly `waits` for the disk.
    package init(count: Int, waits: Bool = false, _ work: @escaping (Int) -> Void) {
        let queue = Queue(count: count)
        let threads = count < 2 ? 1 : max(1, min(waits ? .max : Int(dayfold_cores()), Self.maxThreads, count))
        workers = (0..<threads).map { _ in WorkerThread { queue.drain(with: work) } }
        for worker in workers.dropFirst() { worker.start() }
    }

    deinit { finish() }

    /// Does the pieces that are left, and returns when all have finished.
    package func finish() {
        for worker in workers { worker.join() }
        workers = []
    }
}
