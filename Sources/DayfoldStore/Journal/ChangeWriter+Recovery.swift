import DayfoldSupport
import DayfoldSystem

extension ChangeWriter {
    /// Drops or finishes the change that a crash left in the journal.
    mutating func recover(rebase: FileStore.RebaseHandler) throws(StoreError) {
        // If a link in the path was unreadable when the store was opened, the lock and the journal are the wrong ones.
        guard files.resolve(store.root) == store.root else {
            throw .unwritable(store.root, SystemError(.other, path: store.root, reason: "its path cannot be followed"))
        }
        do throws(SystemError) {
            if try files.status(of: journal.stagingPath) != nil { try resolveStagingRecord() }
            guard try files.status(of: journal.pendingPath) != nil else { return }
            // If the plan is on a disk that is not plugged in, the change stays pending until the disk is back.
            guard try files.status(of: store.root) != nil else { return }
            guard let record = try journal.record(at: journal.pendingPath) else {
                return try files.remove(journal.pendingPath)
            }
            try replay(record, rebase: rebase)
        } catch {
            throw journal.hasUnfinishedChange ? .recoveryFailed(error) : .stateFolderUnusable(error)
        }
    }

    private func replacements(for record: JournalRecord) -> [FileReplacement] {
        zip(record.change.files, record.temporaries).map { FileReplacement($0, in: store, temporary: $1) }
    }

    /// Removes the staging record and its temporary files, except for files that the pending record has taken over.
    private func resolveStagingRecord() throws(SystemError) {
        let staged = try journal.record(at: journal.stagingPath).map(replacements(for:)) ?? []
        let pendingTemporaries = try journal.record(at: journal.pendingPath)?.temporaries
        // A change to one file does not flush its record's rename to `pending`. So after a power cut, the record can be
        // a staging one although the file has been replaced.
        if pendingTemporaries == nil, staged.count == 1, let only = staged.first,
            try only.file(at: only.target, equals: only.change.new)
        {
            return try journal.markPending()
        }
        let inUse = Set(pendingTemporaries ?? [])
        for replacement in staged where !inUse.contains(replacement.temporary) { try replacement.removeTemporary() }
        for replacement in staged where replacement.change.old == nil { removeEmptyFolders(above: replacement) }
        try files.remove(journal.stagingPath)
    }

    /// Writes the remaining files of the pending change, and stops at the first one that cannot be written safely.
    private mutating func replay(_ record: JournalRecord, rebase: FileStore.RebaseHandler) throws(SystemError) {
        var pending = PendingChange(record: record, replacements: replacements(for: record))
        // This is set when a file that has been edited since may lack its part of the change.
        var uncertainPath: String?
        // The crashed process may not have flushed its last step.
        try journal.flush()
        for (index, replacement) in pending.replacements.enumerated() {
            let file = try InterruptedFile(replacement, files: files)
            guard file.needsSwap else {
                if try mayLackChange(file, rebase: rebase) { uncertainPath = replacement.change.path }
                if try files.status(of: replacement.folder) != nil { try files.flushFolder(replacement.folder) }
                continue
            }
            // Only `sync` knows whether a pull still applies. A run with another state folder may have finished it long
            // ago.
            guard !record.change.isPull else { return try abandon(pending, from: index, notice: .pullInterrupted) }
            let rebased = file.hasOldBytes ? nil : file.current.flatMap { rebase(replacement.change, $0) }
            guard uncertainPath == nil, file.hasOldBytes || rebased != nil else {
                // The later files are left alone too, because a move's source must not change without its destination.
                let path = uncertainPath ?? replacement.change.path
                return try abandon(pending, from: index, notice: .abandoned(label: record.change.label, path: path))
            }
            if !file.hasOldBytes || !file.isStaged {
                try restage(&pending, at: index, old: file.current, new: rebased ?? replacement.change.new)
            }
            try pending.replacements[index].swap()
            try files.flushFolder(replacement.folder)
        }
        try finish(pending.replacements)
        if !pending.replacements.isEmpty { notices.append(.finished(label: record.change.label)) }
    }

    /// Returns whether a file that seems to have been swapped and then edited may in fact lack the change. Someone may
    /// have deleted its temporary file, and then only the file's own lines can show that the change was made.
    private func mayLackChange(_ file: InterruptedFile, rebase: FileStore.RebaseHandler) throws(SystemError) -> Bool {
        let change = file.replacement.change
        guard file.current != change.new, try files.status(of: file.replacement.temporary) == nil else { return false }
        return file.current.flatMap { rebase(change.reversed, $0) } == nil
    }

    /// Gives one file of the pending change other bytes, and a new temporary file.
    private mutating func restage(_ pending: inout PendingChange, at index: Int, old: [UInt8]?, new: [UInt8]?)
        throws(SystemError)
    {
        let outdated = pending.replacements[index]
        let updated = FileReplacement(FileChange(path: outdated.change.path, old: old, new: new), in: store)
        pending.replacements[index] = updated
        pending.record.change.files[index] = updated.change
        pending.record.temporaries[index] = updated.temporary
        try amendPending(to: pending.record, adding: [updated], dropping: [outdated])
    }

    /// Gives up on the files from `index` on, and records the earlier ones in the history as a partial change.
    private mutating func abandon(_ pending: PendingChange, from index: Int, notice: Notice) throws(SystemError) {
        let whole = pending.record.change
        let partial = ChangeSet(
            label: ChangeSet.partialPrefix + whole.label, instant: whole.instant, files: Array(whole.files[..<index]))
        let record = JournalRecord(change: partial, temporaries: pending.record.temporaries)
        try amendPending(to: record, dropping: Array(pending.replacements[index...]))
        try finish(Array(pending.replacements[..<index]))
        notices.append(notice)
    }

    /// Replaces the pending record. Meanwhile, a staging record accounts for the temporary files that are added or
    /// dropped.
    private mutating func amendPending(
        to record: JournalRecord, adding added: [FileReplacement] = [], dropping dropped: [FileReplacement]
    ) throws(SystemError) {
        let affected = added + dropped
        let placeholder = ChangeSet(label: "", instant: 0, files: affected.map(\.change))
        try journal.stage(JournalRecord(change: placeholder, temporaries: affected.map(\.temporary)))
        var createdFolders: [String] = []
        for replacement in added {
            try replacement.prepareFolder(createdFolders: &createdFolders)
            try replacement.writeTemporary()
        }
        try journal.replacePending(with: record)
        try cleanUp(dropped)
        try files.remove(journal.stagingPath)
    }
}

/// The journal's pending record, with a replacement for each of its files.
private struct PendingChange {
    var record: JournalRecord
    var replacements: [FileReplacement]
}

/// The state in which recovery finds one file of an interrupted change.
private struct InterruptedFile {
    let replacement: FileReplacement
    let current: [UInt8]?
    let hasOldBytes: Bool
    /// Whether the temporary file has the new bytes.
    let isStaged: Bool

    init(_ replacement: FileReplacement, files: any FileSystem) throws(SystemError) {
        self.replacement = replacement
        current = try files.read(replacement.target, limit: 1 << 30)
        hasOldBytes = current == replacement.change.old
        isStaged = try replacement.file(at: replacement.temporary, equals: replacement.change.new)
    }

    /// For a file that has been edited since the crash, the location of the new bytes shows whether the swap happened.
    var needsSwap: Bool { current != replacement.change.new && (hasOldBytes || isStaged) }
}
