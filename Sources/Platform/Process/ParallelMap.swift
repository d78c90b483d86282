import Libc

extension Array where Element: Sendable {
    /// `map`, spread over the machine's cores when there are enough elements to pay for the threads.
    package func parallelMap<Result: Sendable>(_ transform: @escaping @Sendable (Element) -> Result) -> [Result] {
        let threads = Swift.min(sysconf(Int32(_SC_NPROCESSORS_ONLN)), 8, count / 100)
        guard threads > 1 else { return map(transform) }
        let shares = (0..<threads).map { _ in Share<Result>() }
        let workers = shares.enumerated().map { index, share in
            Worker { share.results = self[index * count / threads..<(index + 1) * count / threads].map(transform) }
        }
        for worker in workers.dropFirst() { worker.start() }
        for worker in workers { worker.finish() }
        return shares.flatMap(\.results)
    }
}

private final class Share<Result> {
    var results: [Result] = []
}

private final class Worker {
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
