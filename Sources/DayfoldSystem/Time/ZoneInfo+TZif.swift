extension ZoneInfo {
    private static let maxOffset = 26 * 3600

    /// Parses a zone file in the TZif format of RFC 8536. Returns nil if the file is malformed.
    package init?(tzif bytes: [UInt8]) {
        guard var block = TZifBlock(bytes, headerStart: 0, timeSize: 4) else { return nil }
        self.init(offset: 0)
        identity = contentHash(of: bytes)
        // From version 2 on, a second block with 64-bit times follows, and then a POSIX rule.
        let version = bytes[4]
        if version != 0 {
            guard let secondBlock = TZifBlock(bytes, headerStart: block.end, timeSize: 8) else { return nil }
            block = secondBlock
            rule = POSIXZoneRule(bytes[block.end...].filter { $0 != UInt8(ascii: "\n") })
        }
        let typeIndicesStart = block.start + block.transitionCount * block.timeSize
        let typesStart = typeIndicesStart + block.transitionCount
        let offsets = (0..<block.typeCount).map { bytes.bigEndian(at: typesStart + $0 * TZifBlock.typeSize, size: 4) }
        guard let first = offsets.first, offsets.allSatisfy({ abs($0) <= Self.maxOffset }) else { return nil }
        initialOffset = first
        for index in 0..<block.transitionCount {
            let type = Int(bytes[typeIndicesStart + index])
            guard type < offsets.count else { return nil }
            let instant = bytes.bigEndian(at: block.start + index * block.timeSize, size: block.timeSize)
            transitions.append((instant, offsets[type]))
        }
    }
}

/// The position and the sizes of one data block in a TZif file, as its header gives them.
private struct TZifBlock {
    /// The size in bytes of one local time type record, which starts with its offset from UTC.
    static let typeSize = 6
    private static let headerSize = 44
    private static let countsOffset = 20

    let timeSize: Int
    let transitionCount: Int
    let typeCount: Int
    let start: Int
    let end: Int

    init?(_ bytes: [UInt8], headerStart: Int, timeSize: Int) {
        start = headerStart + Self.headerSize
        guard start <= bytes.count, bytes[headerStart...].starts(with: "TZif".utf8) else { return nil }
        // The header counts UT flags, standard flags, leap seconds, transitions, types and the bytes of names.
        let sizes = [1, 1, timeSize + 4, timeSize + 1, Self.typeSize, 1]
        let counts = sizes.indices.map { bytes.bigEndian(at: headerStart + Self.countsOffset + $0 * 4, size: 4) }
        self.timeSize = timeSize
        transitionCount = counts[3]
        typeCount = counts[4]
        end = zip(counts, sizes).map(*).reduce(start, +)
        guard counts.allSatisfy({ $0 >= 0 }), end <= bytes.count else { return nil }
    }
}

extension [UInt8] {
    /// Decodes a signed big-endian integer of `size` bytes.
    fileprivate func bigEndian(at start: Int, size: Int) -> Int {
        self[start + 1..<start + size].reduce(Int(Int8(bitPattern: self[start]))) { $0 << 8 | Int($1) }
    }
}
