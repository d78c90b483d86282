/// How a file's bytes spell its text. Decoding and encoding again gives the same bytes, whatever they are.
struct Encoding: Equatable, Sendable {
    private enum Form {
        case utf8, utf16LittleEndian, utf16BigEndian
    }

    private var form = Form.utf8
    private var mark: [UInt8] = []
    /// The odd last byte of UTF-16 that was cut short.
    private var tail: [UInt8] = []

    var isWhole: Bool { tail.isEmpty }

    /// The text is UTF-8. Half a surrogate pair becomes three bytes that are not valid, and so is noticed.
    static func decode(_ bytes: [UInt8]) -> (encoding: Encoding, text: [UInt8]) {
        var encoding = detect(bytes)
        let body = bytes.dropFirst(encoding.mark.count)
        guard encoding.form != .utf8 else { return (encoding, encoding.mark.isEmpty ? bytes : Array(body)) }
        encoding.tail = Array(body.suffix(body.count % 2))
        let high = encoding.form == .utf16BigEndian ? 0 : 1
        var units = stride(from: body.startIndex, to: body.endIndex - 1, by: 2).map {
            UInt32(body[$0 + high]) << 8 | UInt32(body[$0 + 1 - high])
        }[...]
        var text: [UInt8] = []
        while var value = units.popFirst() {
            if value & 0xFC00 == 0xD800, let low = units.first, low & 0xFC00 == 0xDC00 {
                value = 0x10000 + ((value & 0x3FF) << 10 | low & 0x3FF)
                units.removeFirst()
            }
            let extra = value < 0x80 ? 0 : value < 0x800 ? 1 : value < 0x10000 ? 2 : 3
            text.append(
                extra == 0 ? UInt8(value) : UInt8(truncatingIfNeeded: 0xFF80 >> UInt32(extra) | value >> (6 * extra)))
            for place in (0..<extra).reversed() { text.append(UInt8(0x80 | value >> (6 * place) & 0x3F)) }
        }
        return (encoding, text)
    }

    func encode(_ text: [UInt8]) -> [UInt8] {
        guard form != .utf8 else { return mark.isEmpty ? text : mark + text }
        var bytes = mark
        var rest = text[...]
        while let first = rest.popFirst() {
            let extra = max(0, (~first).leadingZeroBitCount - 1)
            let value = rest.prefix(extra).reduce(UInt32(extra == 0 ? first : first & 0x3F >> extra)) {
                $0 << 6 | UInt32($1 & 0x3F)
            }
            rest = rest.dropFirst(extra)
            for unit in value < 0x10000 ? [value] : [0xD800 | (value - 0x10000) >> 10, 0xDC00 | value & 0x3FF] {
                let pair = [UInt8(unit >> 8 & 0xFF), UInt8(unit & 0xFF)]
                bytes += form == .utf16BigEndian ? pair : pair.reversed()
            }
        }
        return bytes + tail
    }

    private static func detect(_ bytes: [UInt8]) -> Encoding {
        if bytes.starts(with: [0xEF, 0xBB, 0xBF]) { return Encoding(mark: [0xEF, 0xBB, 0xBF]) }
        if bytes.starts(with: [0xFF, 0xFE]) { return Encoding(form: .utf16LittleEndian, mark: [0xFF, 0xFE]) }
        if bytes.starts(with: [0xFE, 0xFF]) { return Encoding(form: .utf16BigEndian, mark: [0xFE, 0xFF]) }
        // With no mark, UTF-16 shows by the zero in each ASCII character.
        let sample = min(bytes.count, 256)
        var (even, odd) = (0, 0)
        for index in 0..<sample where bytes[index] == 0 {
            if index % 2 == 0 { even += 1 } else { odd += 1 }
        }
        guard max(even, odd) * 8 > sample, min(even, odd) * 4 < max(even, odd) else { return Encoding() }
        return Encoding(form: odd > even ? .utf16LittleEndian : .utf16BigEndian)
    }

    /// The first byte of decoded text that is a NUL or not valid UTF-8.
    static func firstFlaw(in text: [UInt8]) -> Int? {
        guard text.reduce(0, { $0 | $1 | ($1 &- 1) }) >= 0x80 else { return nil }
        var parser = Unicode.UTF8.ForwardParser()
        var input = text.makeIterator()
        var offset = 0
        while true {
            switch parser.parseScalar(from: &input) {
            case .valid(let scalar) where text[offset] != 0: offset += scalar.count
            case .emptyInput: return nil
            default: return offset
            }
        }
    }
}
