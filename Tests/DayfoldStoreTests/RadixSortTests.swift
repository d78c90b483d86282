import DayfoldModel
import DayfoldSystem
import TestSupport
import Testing

@testable import DayfoldStore

@Suite struct RadixSortTests {
    @Test func theRadixSortAgreesWithTheStandardSort() {
        var random = SeedableRandomGenerator(seed: 1)
        let pairs = (0..<5000).map { (key: random.next() >> random.below(64), position: $0) }
        #expect(pairs.radixSorted { $0.key }.map(\.position) == pairs.sorted { $0.key < $1.key }.map(\.position))
    }
}
