/// A hash table from a 32-bit hash to the positions in a list that have it.
///
/// It is built in one pass with two allocations, whereas a dictionary of arrays would allocate for every hash.
struct PositionsByHash: Sendable {
    private static var endOfBucket: Int32 { -1 }

    private let hashes: [UInt32]
    /// The first position of each bucket.
    private let firstPositions: [Int32]
    /// For each position, the next one in its bucket.
    private let nextPositions: [Int32]

    init(_ hashes: [UInt32]) {
        let bucketCount = 1 << (Int.bitWidth - hashes.count.leadingZeroBitCount)
        var first = [Int32](repeating: Self.endOfBucket, count: bucketCount)
        var next = [Int32](repeating: Self.endOfBucket, count: hashes.count)
        for position in hashes.indices.reversed() {
            let bucket = Int(hashes[position]) & (bucketCount - 1)
            next[position] = first[bucket]
            first[bucket] = Int32(position)
        }
        self.hashes = hashes
        firstPositions = first
        nextPositions = next
    }

    /// Returns the first `limit` positions that have a hash, in order.
    func positions(of hash: UInt32, limit: Int = .max) -> [Int] {
        var found: [Int] = []
        var position = firstPositions[Int(hash) & (firstPositions.count - 1)]
        while position != Self.endOfBucket, found.count < limit {
            if hashes[Int(position)] == hash { found.append(Int(position)) }
            position = nextPositions[Int(position)]
        }
        return found
    }
}
