import Libc

/// Runs `work` with each number below `count`, all at once, and returns when every one has ended.
@usableFromInline func inParallel(_ count: Int, _ work: (Int) -> Void) {
    withoutActuallyEscaping(work) { work in
        let workers = (0..<count).map { index in Worker { work(index) } }
        for worker in workers.dropFirst() { worker.start() }
        for worker in workers { worker.finish() }
    }
}

/// How many threads pay for themselves on so many small pieces of work.
@usableFromInline func threadCount(for pieces: Int) -> Int {
    pieces < 200 ? 1 : max(1, min(Int(dayfold_cores()), 8, pieces / 100))
}

extension Array where Element: Sendable {
    /// Maps one share of the elements on each core, and joins the results in order.
    @inlinable package func inShares<Result: Sendable>(_ transform: @Sendable (ArraySlice<Element>) -> [Result])
        -> [Result]
    {
        let threads = threadCount(for: count)
        var shares = [[Result]](repeating: [], count: threads)
        shares.withUnsafeMutableBufferPointer { [self] shares in
            let shares = shares
            inParallel(threads) { shares[$0] = transform(self[$0 * count / threads..<($0 + 1) * count / threads]) }
        }
        return shares.flatMap(\.self)
    }

    @inlinable package func parallelMap<Result: Sendable>(_ transform: @Sendable (Element) -> Result) -> [Result] {
        inShares { $0.map(transform) }
    }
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
