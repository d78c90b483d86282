/// Makes and checks task ids. A generated id is seven characters of lower-case Crockford base 32.
package enum TaskID {
    private static let alphabet = Array("0123456789abcdefghjkmnpqrstvwxyz".utf8)
    private static let length = 7
    private static let bitsPerCharacter = 5

    /// Views show at least this many characters of an id, and a shorter prefix selects no task.
    package static let minPrefixLength = 3

    /// Formats the top 35 bits as an id.
    package static func format(_ bits: UInt64) -> String {
        String(unsafeUninitializedCapacity: length) { buffer in
            for index in 0..<length {
                let shift = UInt64.bitWidth - bitsPerCharacter * (index + 1)
                buffer[index] = alphabet[Int((bits >> UInt64(shift)) & 0b11111)]
            }
            return length
        }
    }

    /// Returns the id for a line that has none written. `rank` counts equal titles in one file, from 0.
    ///
    /// Every device must compute the same id, so this algorithm can never change.
    package static func derived(path: String, title: String, rank: Int) -> String {
        let hash = hash("\(path)\n\(title)\n\(rank)")
        // The last bytes barely affect the top bits of FNV-1a, so a final step mixes them in.
        return format((hash ^ hash >> 32) &* 0x9E37_79B9_7F4A_7C15)
    }

    /// Returns the 64-bit FNV-1a hash of the text's UTF-8.
    package static func hash(_ text: String) -> UInt64 {
        text.utf8.reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
    }

    /// Returns whether the bytes can be an id, which is one or more ASCII letters, digits and hyphens.
    package static func isValid(_ bytes: ArraySlice<UInt8>) -> Bool {
        !bytes.isEmpty && bytes.allSatisfy { $0.isLetter || $0.isDigit || $0.isOne(of: "-") }
    }

    /// Returns the distinct ids of a list such as `a,b`, or nil unless every item is an id.
    package static func parseList(_ bytes: ArraySlice<UInt8>) -> [String]? {
        let items = bytes.split(separator: UInt8(ascii: ","), omittingEmptySubsequences: false)
        guard items.allSatisfy(isValid) else { return nil }
        return items.map { String(decoding: $0, as: UTF8.self) }.removingDuplicates(by: \.self)
    }

    /// Returns the number of leading bytes that two ids have in common.
    package static func commonPrefixLength(_ left: String, _ right: String) -> Int {
        zip(left.utf8, right.utf8).lazy.prefix { $0 == $1 }.reduce(0) { count, _ in count + 1 }
    }
}
