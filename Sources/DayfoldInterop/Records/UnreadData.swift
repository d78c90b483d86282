import DayfoldModel
import Synchronization

/// Collects the parts of an import that no importer has read, so that the report can name them.
///
/// Each reader of a syntax gives its records a `RecordUsage`. An importer therefore cannot drop a value by overlooking
/// it: it has to read the value, or else to `ignore` it by name.
final class UnreadData: Sendable {
    /// What was not read. Equal parts of one file are reported together.
    enum Part: Hashable {
        case field(String)
        /// A whole record, by a noun such as "row" or "VALARM".
        case record(String)
        case line
        /// A line that may well have been meant as a task or an appointment, and so is quoted.
        case text(String)
    }

    private struct Key: Hashable {
        let file: String
        let part: Part
    }

    private let tallies = Mutex<[Key: (firstLine: Int, count: Int)]>([:])

    func add(_ part: Part, at location: ImportLocation, count: Int = 1) {
        tallies.withLock { tallies in
            let key = Key(file: location.file, part: part)
            let earlier = tallies[key] ?? (location.line, 0)
            tallies[key] = (min(earlier.firstLine, location.line), earlier.count + count)
        }
    }

    /// Returns a warning for each part, and forgets them all.
    func takeWarnings() -> [ImportWarning] {
        let all = tallies.withLock { exchange(&$0, with: [:]) }
        return all.map { key, tally in
            let subject =
                switch key.part {
                case .field(let name): "the field \(name.quoted) is left out"
                case .record(let noun): "this \(noun) is left out"
                case .line: "this line is no task, and is left out"
                case .text(let text): "\(text.quoted) is left out"
                }
            let others = tally.count > 1 ? ", like \(tally.count - 1) more in this file" : ""
            return ImportWarning(ImportLocation(key.file, line: tally.firstLine), subject + others)
        }.sorted { $0.message < $1.message }
    }
}

/// Tracks which parts of one record have been read. When the record is released, it reports the others.
final class RecordUsage: Sendable {
    /// Describes the part with an index, or returns nil if that part is empty.
    typealias Describe = @Sendable (Int) -> (part: UnreadData.Part, location: ImportLocation)?

    private let unread: UnreadData
    private let describe: Describe
    /// What is reported in place of the parts if none of them was read.
    private let whole: (part: UnreadData.Part, location: ImportLocation)?
    private let isRead: Mutex<[Bool]>

    init(
        count: Int, whole: (part: UnreadData.Part, location: ImportLocation)? = nil, reportingTo unread: UnreadData,
        describe: @escaping Describe
    ) {
        self.unread = unread
        self.describe = describe
        self.whole = whole
        isRead = Mutex(Array(repeating: false, count: count))
    }

    deinit {
        let isRead = isRead.withLock { $0 }
        let parts = isRead.indices.compactMap { isRead[$0] ? nil : describe($0) }
        if let whole, !parts.isEmpty, !isRead.contains(true) {
            unread.add(whole.part, at: whole.location)
        } else {
            for (part, location) in parts { unread.add(part, at: location) }
        }
    }

    func markRead(_ index: Int) { isRead.withLock { if $0.indices.contains(index) { $0[index] = true } } }

    /// Marks every part as read, and returns the indices of those that were not.
    @discardableResult
    func takeUnread() -> [Int] {
        isRead.withLock { isRead in
            let indices = isRead.indices.filter { !isRead[$0] }
            for index in indices { isRead[index] = true }
            return indices
        }
    }
}
