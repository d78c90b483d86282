/// Generates the system's random numbers or, given a seed, a repeatable SplitMix64 sequence.
package struct SeedableRandomGenerator: RandomNumberGenerator, Sendable {
    private var state: UInt64?

    package init(seed: UInt64?) {
        state = seed
    }

    package mutating func next() -> UInt64 {
        guard var value = state.map({ $0 &+ 0x9E37_79B9_7F4A_7C15 }) else { return .random(in: 0 ... .max) }
        state = value
        value = (value ^ value >> 30) &* 0xBF58_476D_1CE4_E5B9
        value = (value ^ value >> 27) &* 0x94D0_49BB_1331_11EB
        return value ^ value >> 31
    }
}
