import DayfoldModel

/// A file to import or restore, which may be on disk, uploaded, or inside an archive.
package struct SourceFile {
    /// The most bytes of one imported file that are loaded into memory.
    package static let maxTextBytes = 64 << 20
    /// The most bytes of a whole import that are loaded into memory.
    static let maxTotalBytes = 256 << 20
    static let chunkSize = 256 << 10

    package let name: String
    package let size: Int
    /// Passes the bytes to a receiver in chunks, for as long as the receiver returns true.
    let stream: ((_ chunk: [UInt8]) throws -> Bool) throws -> Void
    /// Reads at any offset. This is nil for a file inside an archive, which can only be streamed.
    var readAt: ((_ offset: Int, _ count: Int) throws -> [UInt8])?

    package func firstChunk() throws -> [UInt8] {
        var chunk: [UInt8] = []
        try stream {
            chunk = $0
            return false
        }
        return chunk
    }

    package func bytes(limit: Int) throws -> [UInt8] {
        guard size <= limit else { throw Self.tooLarge(name, limit: limit) }
        var bytes: [UInt8] = []
        try stream {
            bytes += $0
            return true
        }
        return bytes
    }

    package static func tooLarge(_ name: String, limit: Int) -> PlanError {
        let size = limit >= 1 << 30 ? "\(limit >> 30) GB" : "\(limit >> 20) MB"
        return PlanError(
            "\(name) holds more than \(size), the most that is read",
            help: "nothing was changed; split it, or leave its largest files out")
    }
}

extension SourceFile {
    /// `read` may return fewer than `count` bytes only at the end of the file.
    package init(name: String, size: Int, read: @escaping (_ offset: Int, _ count: Int) throws -> [UInt8]) {
        self.name = name
        self.size = size
        readAt = read
        stream = { receive in
            for offset in stride(from: 0, to: size, by: Self.chunkSize) {
                guard try receive(read(offset, min(Self.chunkSize, size - offset))) else { return }
            }
        }
    }

    package init(name: String, bytes: [UInt8]) {
        self.init(name: name, size: bytes.count, read: { Array(bytes.dropFirst($0).prefix($1)) })
    }
}
