/// Calls `work` with each index below `count` on all cores, and returns when all calls have finished.
@usableFromInline func parallelFor(_ count: Int, waits: Bool, _ work: (Int) -> Void) {
    withoutActuallyEscaping(work) { SharedWork(count: count, waits: waits, $0).finish() }
}

extension Array where Element: Sendable {
    /// Transforms chunks of the array in parallel, and concatenates the results in order. There are at most 16 chunks,
    /// and an array of fewer than 200 elements is a single chunk. See `SharedWork` for `waits`.
    @inlinable package func parallelMapChunks<Result: Sendable>(
        waits: Bool = false, _ transform: @Sendable (ArraySlice<Element>) -> [Result]
    )
        -> [Result]
    {
        let number = Swift.min(count / 100, 16)
        guard number > 1 else { return transform(self[...]) }
        var shares = [[Result]](repeating: [], count: number)
        shares.withUnsafeMutableBufferPointer { [self] shares in
            let shares = shares
            parallelFor(number, waits: waits) {
                shares[$0] = transform(self[$0 * count / number..<($0 + 1) * count / number])
            }
        }
        return shares.flatMap(\.self)
    }

    /// Returns the same result as `map`, computed in parallel.
    @inlinable package func parallelMap<Result: Sendable>(
        waits: Bool = false, _ transform: @Sendable (Element) -> Result
    ) -> [Result] {
        parallelMapChunks(waits: waits) { $0.map(transform) }
    }
}
