import Platform

/// The changes that this device made to one plan. It lives outside the plan.
///
/// A record is `staging` while its temporary files are written, `pending` while they replace the real ones, and then
/// takes the next number. After a crash, a staging change is dropped and a pending one is finished.
package struct Journal: Sendable {
    /// How many changes are kept.
    package static let depth = 1000
    /// How many bytes are kept, which attachments can reach first.
    package static let capacity = 256 << 20

    let folder: String
    let files: any FileSystem

    var staging: String { FilePath.join(folder, "staging") }
    var pending: String { FilePath.join(folder, "pending") }
    private var history: String { FilePath.join(folder, "history") }

    /// True while a change is being written, and after a crash until the next change.
    package var isMidChange: Bool { (try? files.status(of: pending)) != nil }

    /// Whether a record accounts for the temporary files that are in the plan just now.
    package var isWriting: Bool { isMidChange || (try? files.status(of: staging)) != nil }

    /// Newest first.
    package func numbers() throws(SystemError) -> [Int] {
        try files.list(history).compactMap { UInt32($0.name).map(Int.init) }.sorted(by: >)
    }

    /// Nil if its record is gone or damaged.
    package func change(_ number: Int) throws(SystemError) -> Change? {
        try record(at: path(of: number))?.change
    }

    func makeFolders() throws(SystemError) {
        for missing in try files.missingFolders(to: history) { try files.makeFolder(missing, isPrivate: true) }
    }

    func record(at path: String) throws(SystemError) -> JournalRecord? {
        try files.read(path, limit: 1 << 31).flatMap(JournalRecord.init)
    }

    func stage(_ record: JournalRecord) throws(SystemError) {
        try files.create(staging, bytes: record.bytes, like: nil)
    }

    func markPending() throws(SystemError) {
        try files.rename(staging, to: pending, replacing: true)
        try files.flushFolder(folder)
    }

    /// Lets a second crash, and `undo`, see what recovery really did.
    func replacePending(with record: JournalRecord) throws(SystemError) {
        let draft = pending + ".new"
        try files.remove(draft)
        try files.create(draft, bytes: record.bytes, like: nil)
        try files.rename(draft, to: pending, replacing: true)
        try files.flushFolder(folder)
    }

    func markFinished() throws(SystemError) {
        let numbers = try numbers()
        let next = (numbers.first ?? 0) + 1
        try files.rename(pending, to: path(of: next), replacing: true)
        // Pruning measures every record, so it runs only now and then.
        if next % 20 == 0 { try? prune(numbers) }
    }

    private func prune(_ numbers: [Int]) throws(SystemError) {
        var size = 0
        for (index, number) in numbers.enumerated() {
            size += try files.status(of: path(of: number))?.size ?? 0
            if index >= Self.depth || size > Self.capacity { try files.remove(path(of: number)) }
        }
    }

    private func path(of number: Int) -> String { FilePath.join(history, String(number)) }
}
