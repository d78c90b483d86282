/// One entry of the journal: a change, and the temporary file through which each of its files is written.
///
/// On disk, a record is a signature, a series of fields and a checksum. Each field is preceded by its length, or -1 for
/// nil, and a line feed. A file's old bytes are stored whole. Its new bytes are stored without the prefix and the
/// suffix that they share with the old bytes.
struct JournalRecord {
    private typealias Field = ArraySlice<UInt8>?

    private static let signature = Array("dayfold journal 2\n".utf8)
    private static let lineFeed = UInt8(ascii: "\n")
    private static let keyPrefix = " key:"
    private static let checksumLength = 16
    /// The first fields are the label, the instant, and the numbers of the undone changes followed by any request's key.
    private static let headerFieldCount = 3
    /// Each file has its path, its temporary path, its old bytes, the shared lengths and the rest of its new bytes.
    private static let fieldsPerFile = 5

    var change: ChangeSet
    /// The absolute paths of the temporary files, in the order of `change.files`.
    var temporaries: [String]

    /// The record as it is stored on disk.
    var serialized: [UInt8] {
        let fields = fields
        let maxLengthPrefix = 20
        var output = Self.signature
        output.reserveCapacity(
            fields.reduce(output.count + Self.checksumLength) { $0 + ($1?.count ?? 0) + maxLengthPrefix })
        for field in fields {
            output += "\(field?.count ?? -1)\n".utf8
            output += field ?? []
        }
        let checksum = Self.checksum(of: output[...])
        output += checksum.utf8
        return output
    }

    private var fields: [Field] {
        func field(_ text: String) -> Field { ArraySlice(text.utf8) }
        func field(_ numbers: [Int]) -> Field { field(numbers.map(String.init).joined(separator: " ")) }
        let key = change.requestKey.map { Self.keyPrefix + $0 } ?? ""
        var fields = [field(change.label), field([change.instant]), (field(change.undoes) ?? []) + key.utf8]
        for (file, temporary) in zip(change.files, temporaries) {
            let (prefix, suffix) = Self.sharedLengths(file.old ?? [], file.new ?? [])
            fields += [field(file.path), field(temporary), file.old?[...], field([prefix, suffix])]
            fields.append(file.new?.dropFirst(prefix).dropLast(suffix))
        }
        return fields
    }

    /// Returns the lengths of the common prefix and the common suffix, in multiples of 8 bytes and without overlap.
    private static func sharedLengths(_ old: [UInt8], _ new: [UInt8]) -> (prefix: Int, suffix: Int) {
        old.withUnsafeBytes { old in
            new.withUnsafeBytes { new in
                func wordsMatch(_ oldOffset: Int, _ newOffset: Int) -> Bool {
                    old.loadUnaligned(fromByteOffset: oldOffset, as: UInt64.self)
                        == new.loadUnaligned(fromByteOffset: newOffset, as: UInt64.self)
                }
                let limit = min(old.count, new.count) - 8
                var prefix = 0
                while prefix <= limit, wordsMatch(prefix, prefix) { prefix += 8 }
                var suffix = 0
                while prefix + suffix <= limit, wordsMatch(old.count - suffix - 8, new.count - suffix - 8) {
                    suffix += 8
                }
                return (prefix, suffix)
            }
        }
    }

    /// Returns 16 hexadecimal digits. A record can be megabytes long, so this hashes eight bytes at a time.
    private static func checksum(of bytes: ArraySlice<UInt8>) -> String {
        let wordsEnd = bytes.count / 8 * 8
        let hash = bytes.withUnsafeBytes { bytes in
            var hash = UInt64(bytes.count)
            for offset in stride(from: 0, to: wordsEnd, by: 8) {
                hash ^= bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self).littleEndian
                hash = (hash << 29 | hash >> 35) &* 0x9E37_79B9_7F4A_7C15
            }
            return hash
        }
        return fnv1aHex(String(hash).utf8 + bytes.dropFirst(wordsEnd))
    }
}

extension JournalRecord {
    /// Returns nil if the record is truncated or corrupt.
    init?(parsing input: [UInt8]) {
        guard let fields = Self.parseFields(input), fields.count % Self.fieldsPerFile == Self.headerFieldCount else {
            return nil
        }
        func text(_ index: Int) -> String { String(decoding: fields[index] ?? [], as: UTF8.self) }
        func numbers(_ index: Int) -> [Int] { text(index).split(separator: " ").compactMap { Int($0) } }
        guard let instant = Int(text(1)) else { return nil }
        change = ChangeSet(label: text(0), instant: instant, undoes: numbers(2), files: [])
        change.requestKey = text(2).split(separator: Self.keyPrefix, omittingEmptySubsequences: false).dropFirst().first
            .map(String.init)
        temporaries = []
        for first in stride(from: Self.headerFieldCount, to: fields.count, by: Self.fieldsPerFile) {
            let old = fields[first + 2]
            let shared = numbers(first + 3)
            guard shared.count == 2, shared.allSatisfy({ $0 >= 0 }) else { return nil }
            let new = fields[first + 4].map { middle in
                Self.concatenate([(old ?? []).prefix(shared[0]), middle, (old ?? []).suffix(shared[1])])
            }
            change.files.append(FileChange(path: text(first), old: old.map { Array($0) }, new: new))
            temporaries.append(text(first + 1))
        }
    }

    /// Verifies the signature and the checksum, and splits what lies between them into fields.
    private static func parseFields(_ input: [UInt8]) -> [Field]? {
        let body = input.dropLast(checksumLength)
        guard body.starts(with: signature), input[body.endIndex...].elementsEqual(checksum(of: body).utf8) else {
            return nil
        }
        var rest = body.dropFirst(signature.count)
        var fields: [Field] = []
        while let lineEnd = rest.firstIndex(of: lineFeed) {
            guard let length = Int(String(decoding: rest[..<lineEnd], as: UTF8.self)) else { return nil }
            rest = rest[(lineEnd + 1)...]
            fields.append(length < 0 ? nil : rest.prefix(length))
            rest = rest.dropFirst(max(length, 0))
        }
        return fields
    }

    private static func concatenate(_ parts: [ArraySlice<UInt8>]) -> [UInt8] {
        var result: [UInt8] = []
        result.reserveCapacity(parts.reduce(0) { $0 + $1.count })
        for part in parts { result += part }
        return result
    }
}
