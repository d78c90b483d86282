/// Ids are seven characters of lower-case Crockford base 32.
package enum TaskID {
    private static let alphabet = Array("0123456789abcdefghjkmnpqrstvwxyz".utf8)

    /// Views show at least this much of an id.
    package static let shortestPrefix = 3

    /// Spells the top 35 bits.
    package static func spell(_ bits: UInt64) -> String {
        String(unsafeUninitializedCapacity: 7) { buffer in
            for place in 0..<7 { buffer[place] = alphabet[Int(bits >> UInt64(59 - 5 * place) & 31)] }
            return 7
        }
    }

    /// The id of a line that has none. Every device must compute the same one, so this can never change.
    package static func derived(path: String, title: String, rank: Int) -> String {
        let hash = hash("\(path)\n\(title)\n\(rank)")
        // FNV-1a leaves the last bytes out of its top bits, so they are mixed in.
        return spell((hash ^ hash >> 32) &* 0x9E37_79B9_7F4A_7C15)
    }

    /// FNV-1a.
    static func hash(_ text: String) -> UInt64 {
        text.utf8.reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
    }

    package static func isSpelt(_ bytes: ArraySlice<UInt8>) -> Bool {
        !bytes.isEmpty && bytes.allSatisfy { $0.isLetter || $0.isDigit || $0.isOne(of: "-") }
    }
}
