import Libc
import Synchronization

/// Runs `work` with each number below `count`, on as many threads as pay for themselves, and returns when all have ended.
@usableFromInline func inParallel(_ count: Int, _ work: (Int) -> Void) {
    withoutActuallyEscaping(work) { work in
        let next = Atomic(0)
        let threads = count < 2 ? 1 : max(1, min(Int(dayfold_cores()), 8, count))
        let workers = (0..<threads).map { _ in
            Worker { while case let index = next.add(1, ordering: .relaxed).oldValue, index < count { work(index) } }
        }
        for worker in workers.dropFirst() { worker.start() }
        for worker in workers { worker.finish() }
    }
}

extension Array where Element: Sendable {
    /// Maps shares of the elements on all cores, and joins the results in order.
    @inlinable package func inShares<Result: Sendable>(_ transform: @Sendable (ArraySlice<Element>) -> [Result])
        -> [Result]
    {
        let number = Swift.max(1, Swift.min(count / 100, 16))
        var shares = [[Result]](repeating: [], count: number)
        shares.withUnsafeMutableBufferPointer { [self] shares in
            let shares = shares
            inParallel(number) { shares[$0] = transform(self[$0 * count / number..<($0 + 1) * count / number]) }
        }
        return shares.flatMap(\.self)
    }

    @inlinable package func parallelMap<Result: Sendable>(_ transform: @Sendable (Element) -> Result) -> [Result] {
        inShares { $0.map(transform) }
    }
}
