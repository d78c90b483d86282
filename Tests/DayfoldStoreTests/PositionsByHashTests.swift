import Testing

@testable import DayfoldStore

@Suite struct PositionsByHashTests {
    @Test(arguments: [0, 1, 2, 500]) func findsWhatALinearSearchDoes(count: Int) {
        // These hashes repeat, and different ones share a bucket.
        let hashes = (0..<UInt32(count)).map { (number: UInt32) -> UInt32 in (number % 37) << (number % 2 * 16) }
        let table = PositionsByHash(hashes)
        for hash in Set(hashes + [0, .max]) {
            let expected = hashes.indices.filter { hashes[$0] == hash }
            #expect(table.positions(of: hash) == expected)
            #expect(table.positions(of: hash, limit: 2) == Array(expected.prefix(2)))
        }
    }
}
