/// FNV-1a, as 16 hex digits.
func digest(_ bytes: some Sequence<UInt8>) -> String {
    var hash: UInt64 = 0xCBF2_9CE4_8422_2325
    for byte in bytes { hash = (hash ^ UInt64(byte)) &* 0x100_0000_01B3 }
    let digits = String(hash, radix: 16)
    return String(repeating: "0", count: 16 - digits.count) + digits
}

/// A digest for megabytes, which takes eight bytes at a time.
func checksum(_ bytes: ArraySlice<UInt8>) -> String {
    let whole = bytes.count / 8 * 8
    let hash = bytes.withUnsafeBytes { bytes in
        var hash = UInt64(bytes.count)
        for offset in stride(from: 0, to: whole, by: 8) {
            hash ^= bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self).littleEndian
            hash = (hash << 29 | hash >> 35) &* 0x9E37_79B9_7F4A_7C15
        }
        return hash
    }
    return digest(String(hash).utf8 + bytes.dropFirst(whole))
}
