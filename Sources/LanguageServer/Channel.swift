import PlanModel
import Planning
import Platform

/// Messages on standard input and output, each after a header that gives its length.
struct Channel {
    private static let (headerBytes, bodyBytes) = (4 << 10, 64 << 20)

    private let host: Host
    private var unread: [UInt8] = []

    init(host: Host) {
        self.host = host
    }

    /// Whether more has arrived already.
    var hasMore: Bool { !unread.isEmpty }

    /// Nil when the editor has closed the stream.
    mutating func receive() throws(Refusal) -> [UInt8]? {
        var (start, length) = (0, Int?.none)
        while true {
            guard let end = unread[start...].firstIndex(of: 0x0A) else {
                guard unread.count < Self.headerBytes else { throw Self.broken }
                guard fill() else { return nil }
                continue
            }
            let header = String(decoding: unread[start..<end], as: UTF8.self).oneLine.folded
            start = end + 1
            if header.isEmpty { break }
            if header.hasPrefix("content-length:") {
                length = Int(String(header.drop { $0 != ":" }.dropFirst()).oneLine)
            }
        }
        guard let length, (0...Self.bodyBytes).contains(length) else { throw Self.broken }
        while unread.count < start + length {
            guard fill() else { return nil }
        }
        defer { unread.removeFirst(start + length) }
        return Array(unread[start..<start + length])
    }

    func send(_ members: [(String, JSON)]) {
        let body = JSON.object([("jsonrpc", .string("2.0"))] + members).text
        _ = host.output.write("Content-Length: \(body.utf8.count)\r\n\r\n" + body)
    }

    private mutating func fill() -> Bool {
        let more = host.readInput()
        unread += more
        return !more.isEmpty
    }

    private static let broken = Refusal(
        "a message has no Content-Length header, or one over \(bodyBytes >> 20) MB",
        help: "this command is for an editor to start, as a language server")
}
