/// A change, and the temporary file that each of its files is written through.
///
/// On disk it is a signature, then fields that each have their length and a line feed in front, then a checksum.
struct JournalRecord {
    var change: Change
    /// Absolute paths, one for each file of the change.
    var temporaries: [String]

    private static let signature = Array("dayfold journal 1\n".utf8)
    private static let lineFeed = UInt8(ascii: "\n")

    var bytes: [UInt8] {
        var bytes = Self.signature
        func put(_ field: (some Collection<UInt8>)?) {
            bytes += "\(field?.count ?? -1)\n".utf8
            if let field { bytes += field }
        }
        put(change.label.utf8)
        put(String(change.instant).utf8)
        put(change.undoes.map(String.init).joined(separator: " ").utf8)
        for (file, temporary) in zip(change.files, temporaries) {
            put(file.path.utf8)
            put(temporary.utf8)
            put(file.old)
            put(file.new)
        }
        return bytes + digest(bytes).utf8
    }
}

extension JournalRecord {
    /// Nil if the record is cut short or damaged.
    init?(bytes: [UInt8]) {
        let body = bytes.dropLast(16)
        guard body.starts(with: Self.signature), bytes.suffix(16).elementsEqual(digest(body).utf8) else { return nil }
        var rest = body.dropFirst(Self.signature.count)
        var fields: [[UInt8]?] = []
        while let end = rest.firstIndex(of: Self.lineFeed) {
            guard let count = Int(String(decoding: rest[..<end], as: UTF8.self)) else { return nil }
            rest = rest[(end + 1)...]
            fields.append(count < 0 ? nil : Array(rest.prefix(count)))
            rest = rest.dropFirst(max(count, 0))
        }
        func text(_ index: Int) -> String { String(decoding: fields[index] ?? [], as: UTF8.self) }
        guard fields.count % 4 == 3, let instant = Int(text(1)) else { return nil }
        let starts = stride(from: 3, to: fields.count, by: 4)
        temporaries = starts.map { text($0 + 1) }
        change = Change(
            label: text(0), instant: instant, undoes: text(2).split(separator: " ").compactMap { Int($0) },
            files: starts.map { FileChange(path: text($0), old: fields[$0 + 2], new: fields[$0 + 3]) })
    }
}

/// FNV-1a, as 16 hex digits.
func digest(_ bytes: some Sequence<UInt8>) -> String {
    var hash: UInt64 = 0xCBF2_9CE4_8422_2325
    for byte in bytes { hash = (hash ^ UInt64(byte)) &* 0x100_0000_01B3 }
    let digits = String(hash, radix: 16)
    return String(repeating: "0", count: 16 - digits.count) + digits
}
