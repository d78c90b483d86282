/// An id as a number. Those of up to eight characters sort as their text does, and occurrences by routine and date.
package struct IDKey: Hashable, Comparable, BitwiseCopyable, Sendable {
    private static let longest = 8
    private static let occurrenceBit: UInt64 = 1 << 63

    let bits: UInt64

    /// Of every other id: one that is longer, or has a capital.
    static let other = IDKey(bits: 0)

    private init(bits: UInt64) { self.bits = bits }

    init(_ id: String) {
        if id.utf8.count > Self.longest {
            self = Occurrence.parts(ofID: id).map { IDKey(routine: $0.routine, date: $0.date) } ?? .other
        } else {
            self =
                id.utf8.allSatisfy { $0.lowercased == $0 && (1..<0x80).contains($0) }
                ? Self.starting(id).lowerBound : .other
        }
    }

    init(routine: String, date: Day) {
        bits = Self.ofRoutine(routine).lowerBound.bits | UInt64(UInt32(clamping: Day.all.lowerBound.distance(to: date)))
    }

    static func ofRoutine(_ id: String) -> ClosedRange<IDKey> {
        let first = occurrenceBit | TaskID.hash(id) << 24
        return IDKey(bits: first)...IDKey(bits: first | 0xFF_FFFF)
    }

    /// The keys of the short ids that start as this text does, as far as a key holds it.
    static func starting(_ text: String) -> ClosedRange<IDKey> {
        var (bits, shift) = (UInt64(0), 64)
        for byte in text.utf8.prefix(longest) {
            shift -= 8
            bits |= UInt64(min(byte, 0x7F)) << shift
        }
        return IDKey(bits: bits)...IDKey(bits: (bits | .max >> (64 - shift)) & ~occurrenceBit)
    }

    /// Nil unless it is an occurrence's.
    var date: Day? { bits & Self.occurrenceBit == 0 ? nil : Day.all.lowerBound + Int(bits & 0xFF_FFFF) }

    /// How many characters a short id has in common with the start of `text`.
    func sharedLength(with text: String) -> Int {
        guard date == nil else { return 0 }
        let equal = (bits ^ Self.starting(text).lowerBound.bits).leadingZeroBitCount / 8
        return min(equal, Self.longest - bits.trailingZeroBitCount / 8)
    }

    package static func < (left: IDKey, right: IDKey) -> Bool { left.bits < right.bits }
}
