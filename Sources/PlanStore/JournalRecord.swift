/// A change, and the temporary file that each of its files is written through.
///
/// On disk it is a signature, then fields that each have their length and a line feed in front, then a checksum.
/// A file's old bytes are kept whole, and its new bytes without the start and the end that they share with those.
struct JournalRecord {
    var change: Change
    /// Absolute paths, one for each file of the change.
    var temporaries: [String]

    private static let signature = Array("dayfold journal 2\n".utf8)
    private static let lineFeed = UInt8(ascii: "\n")
    private static let checksumLength = 16

    var bytes: [UInt8] {
        func field(_ text: String) -> ArraySlice<UInt8> { ArraySlice(text.utf8) }
        func field(_ numbers: [Int]) -> ArraySlice<UInt8> { field(numbers.map(String.init).joined(separator: " ")) }
        var fields: [ArraySlice<UInt8>?] = [field(change.label), field([change.instant]), field(change.undoes)]
        for (file, temporary) in zip(change.files, temporaries) {
            let (start, end) = Self.shared(file.old ?? [], file.new ?? [])
            fields += [field(file.path), field(temporary), file.old?[...], field([start, end])]
            fields.append(file.new?.dropFirst(start).dropLast(end))
        }
        var bytes = Self.signature
        bytes.reserveCapacity(fields.reduce(bytes.count + Self.checksumLength) { $0 + ($1?.count ?? 0) + 20 })
        for field in fields {
            bytes += "\(field?.count ?? -1)\n".utf8
            bytes += field ?? []
        }
        let sum = checksum(bytes[...])
        bytes += sum.utf8
        return bytes
    }

    /// How many bytes the two have in common at the start, and after that, at the end. It counts in eights.
    private static func shared(_ old: [UInt8], _ new: [UInt8]) -> (start: Int, end: Int) {
        old.withUnsafeBytes { old in
            new.withUnsafeBytes { new in
                func agree(_ inOld: Int, _ inNew: Int) -> Bool {
                    old.loadUnaligned(fromByteOffset: inOld, as: UInt64.self)
                        == new.loadUnaligned(fromByteOffset: inNew, as: UInt64.self)
                }
                let most = min(old.count, new.count) - 8
                var (start, end) = (0, 0)
                while start <= most, agree(start, start) { start += 8 }
                while start + end <= most, agree(old.count - end - 8, new.count - end - 8) { end += 8 }
                return (start, end)
            }
        }
    }
}

extension JournalRecord {
    /// Nil if the record is cut short or damaged.
    init?(bytes: [UInt8]) {
        let body = bytes.dropLast(Self.checksumLength)
        guard body.starts(with: Self.signature), bytes[body.endIndex...].elementsEqual(checksum(body).utf8) else {
            return nil
        }
        var rest = body.dropFirst(Self.signature.count)
        var fields: [ArraySlice<UInt8>?] = []
        while let end = rest.firstIndex(of: Self.lineFeed) {
            guard let count = Int(String(decoding: rest[..<end], as: UTF8.self)) else { return nil }
            rest = rest[(end + 1)...]
            fields.append(count < 0 ? nil : rest.prefix(count))
            rest = rest.dropFirst(max(count, 0))
        }
        func text(_ index: Int) -> String { String(decoding: fields[index] ?? [], as: UTF8.self) }
        func numbers(_ index: Int) -> [Int] { text(index).split(separator: " ").compactMap { Int($0) } }
        guard fields.count % 5 == 3, let instant = Int(text(1)) else { return nil }
        change = Change(label: text(0), instant: instant, undoes: numbers(2), files: [])
        temporaries = []
        for first in stride(from: 3, to: fields.count, by: 5) {
            let (old, shared) = (fields[first + 2], numbers(first + 3))
            guard shared.count == 2, shared.allSatisfy({ $0 >= 0 }) else { return nil }
            let new = fields[first + 4].map { middle in
                var new: [UInt8] = []
                let parts = [(old ?? []).prefix(shared[0]), middle, (old ?? []).suffix(shared[1])]
                new.reserveCapacity(parts.reduce(0) { $0 + $1.count })
                for part in parts { new += part }
                return new
            }
            change.files.append(FileChange(path: text(first), old: old.map { Array($0) }, new: new))
            temporaries.append(text(first + 1))
        }
    }
}
