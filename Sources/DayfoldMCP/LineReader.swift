/// Splits a stream into lines, and keeps no more than one line of limited length in memory.
struct LineReader {
    enum Line {
        case bytes([UInt8])
        case tooLong
    }

    static let maxBytes = 1 << 20

    /// Waits for more bytes, and returns none at the end of the stream.
    private let read: () -> [UInt8]
    private var unread: ArraySlice<UInt8> = []

    init(read: @escaping () -> [UInt8]) {
        self.read = read
    }

    mutating func next() -> Line? {
        var bytes: [UInt8] = []
        while true {
            if unread.isEmpty { unread = read()[...] }
            let isAtEnd = unread.isEmpty
            if isAtEnd, bytes.isEmpty { return nil }
            let lineEnd = unread.firstIndex(of: UInt8(ascii: "\n"))
            if bytes.count <= Self.maxBytes { bytes += unread[..<(lineEnd ?? unread.endIndex)] }
            unread = lineEnd.map { unread[($0 + 1)...] } ?? []
            if isAtEnd || lineEnd != nil { return bytes.count > Self.maxBytes ? .tooLong : .bytes(bytes) }
        }
    }
}
