extension Zone {
    /// Reads the TZif format of RFC 8536.
    package init?(file bytes: [UInt8]) {
        guard var block = DataBlock(bytes, at: 0, timeSize: 4) else { return nil }
        self.init(offset: 0)
        if bytes[4] != 0 {
            guard let wide = DataBlock(bytes, at: block.end, timeSize: 8) else { return nil }
            block = wide
            rule = ZoneRule(bytes[block.end...].filter { $0 != UInt8(ascii: "\n") })
        }
        let types = block.start + block.transitionCount * block.timeSize
        let offsets = (0..<block.typeCount).map { signed(bytes, at: types + block.transitionCount + $0 * 6, size: 4) }
        guard let first = offsets.first, offsets.allSatisfy({ abs($0) <= 26 * 3600 }) else { return nil }
        firstOffset = first
        for index in 0..<block.transitionCount {
            let type = Int(bytes[types + index])
            guard type < offsets.count else { return nil }
            let instant = signed(bytes, at: block.start + index * block.timeSize, size: block.timeSize)
            transitions.append((instant, offsets[type]))
        }
    }
}

private struct DataBlock {
    let timeSize: Int
    let transitionCount: Int
    let typeCount: Int
    let start: Int
    let end: Int

    init?(_ bytes: [UInt8], at header: Int, timeSize: Int) {
        start = header + 44
        guard start <= bytes.count, bytes[header...].starts(with: "TZif".utf8) else { return nil }
        // UT flags, standard flags, leap seconds, transitions, types, bytes of names.
        let counts = (0..<6).map { signed(bytes, at: header + 20 + $0 * 4, size: 4) }
        let sizes = [1, 1, timeSize + 4, timeSize + 1, 6, 1]
        self.timeSize = timeSize
        transitionCount = counts[3]
        typeCount = counts[4]
        end = zip(counts, sizes).reduce(start) { $0 + $1.0 * $1.1 }
        guard counts.allSatisfy({ $0 >= 0 }), end <= bytes.count else { return nil }
    }
}

private func signed(_ bytes: [UInt8], at start: Int, size: Int) -> Int {
    bytes[start + 1..<start + size].reduce(Int(Int8(bitPattern: bytes[start]))) { $0 << 8 | Int($1) }
}
