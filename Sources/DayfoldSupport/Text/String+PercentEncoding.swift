import CURIParser
import DayfoldModel

extension String {
    /// Decodes each `%XX`, and leaves any other percent sign as it is. Bytes that are not UTF-8 become U+FFFD.
    package init(percentEncoded bytes: some Sequence<UInt8>) {
        // uriparser stops at a zero byte, so each run between two of them is decoded by itself.
        let runs = bytes.map(CChar.init(truncatingIfNeeded:)).split(separator: 0, omittingEmptySubsequences: false)
        let decodedRuns = runs.map { run in
            var buffer = Array(run) + [0]
            let length = buffer.withUnsafeMutableBufferPointer { text in
                guard let start = text.baseAddress, let end = uriparser.uriUnescapeInPlaceA(start) else { return 0 }
                return end - UnsafePointer(start)
            }
            return buffer.prefix(length).map(UInt8.init(truncatingIfNeeded:))
        }
        self.init(decoding: Array(decodedRuns.joined(separator: [0])), as: UTF8.self)
    }

    /// Writes each byte as `%XX`, except ASCII letters, digits, `-._`, and the bytes for which `isKept` is true.
    ///
    /// uriparser's encoder cannot write the links to attachments that plans hold. It escapes slashes and non-ASCII
    /// letters, which those links keep, and it keeps `~`, which they escape.
    package func percentEncoding(keeping isKept: (UInt8) -> Bool) -> String {
        let bytes = utf8.flatMap { byte in
            if byte.isLetter || byte.isDigit || byte.isOne(of: "-._") || isKept(byte) { return [byte] }
            return Array(((byte < 0x10 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)).utf8)
        }
        return String(decoding: bytes, as: UTF8.self)
    }
}
