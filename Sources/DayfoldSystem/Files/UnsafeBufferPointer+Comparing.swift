import Libc

extension UnsafeBufferPointer<UInt8> {
    /// Returns the same result as `elementsEqual`, which compares one byte at a time and is several times slower.
    package func hasSameBytes(as other: Self) -> Bool {
        guard count == other.count, let own = baseAddress, let others = other.baseAddress else {
            return isEmpty && other.isEmpty
        }
        return memcmp(own, others, count) == 0
    }
}
