import DayfoldSupport
import DayfoldSystem

/// Writes changes to a plan through the journal. A writer exists only inside `FileStore.withLock`.
///
/// The order of the file operations is what makes a change survive a crash. docs/development/write-path.md describes it.
package struct ChangeWriter {
    /// An event during writing or recovery that the user should be told about.
    package enum Notice: Sendable, Equatable {
        /// A file was saved at the moment it was replaced, and that version is kept at this path.
        case conflictCopy(String)
        /// An interrupted change was finished.
        case finished(label: String)
        /// An interrupted change could not be finished, because the same lines of this file have been edited since.
        case abandoned(label: String, path: String)
        /// An interrupted pull was dropped before all of its files were written.
        case pullInterrupted
    }

    let store: FileStore
    package internal(set) var notices: [Notice] = []

    var files: any FileSystem { store.files }
    var journal: Journal { store.journal }

    /// Changes all of the files, or none. Returns the change's number in the journal, or nil if the files were written
    /// but the record could not be moved into the history yet.
    ///
    /// `isUpToDate` is asked at the last moment at which a crash would still drop the change. If it returns false,
    /// this throws `concurrentModification`.
    @discardableResult
    package mutating func commit(_ change: ChangeSet, provided isUpToDate: () -> Bool = { true }) throws(StoreError)
        -> Int?
    {
        let replacements = change.files.map { FileReplacement($0, in: store) }
        var createdFolders: [String] = []
        do throws(StoreError) {
            try stage(change, replacements, createdFolders: &createdFolders)
            guard isUpToDate() else { throw .concurrentModification(change.files.first?.path ?? "") }
            do throws(SystemError) { try journal.markPending() } catch { throw .stateFolderUnusable(error) }
        } catch {
            discard(replacements, createdFolders: createdFolders)
            throw error
        }
        do { try swap(replacements) } catch {
            if case .interrupted = error { throw error }
            do throws(SystemError) { try journal.revertToStaging() } catch { throw .interrupted(error) }
            discard(replacements, createdFolders: createdFolders)
            throw error
        }
        // The change is on disk now. If the cleanup fails, the next writer finds the record pending and repeats it.
        return try? finish(replacements)
    }

    /// Does everything that needs disk space, before any file of the plan is touched.
    private func stage(_ change: ChangeSet, _ replacements: [FileReplacement], createdFolders: inout [String])
        throws(StoreError)
    {
        var targets: Set<String> = []
        for replacement in replacements {
            guard targets.insert(replacement.target).inserted else {
                let reason = "a link makes it the same file as another of this change"
                throw .unwritable(
                    replacement.change.path, SystemError(.notAFile, path: replacement.target, reason: reason))
            }
            do { try replacement.waitIfJustEmptied() } catch { throw .unwritable(replacement.change.path, error) }
        }
        do { try journal.stage(JournalRecord(change: change, temporaries: replacements.map(\.temporary))) } catch {
            throw .stateFolderUnusable(error)
        }
        for replacement in replacements {
            do { try replacement.prepareFolder(createdFolders: &createdFolders) } catch {
                throw .unwritable(replacement.change.path, error)
            }
        }
        // A change to hundreds of files flushes them in parallel. `parallelMap` keeps a smaller one on this thread.
        let failures = replacements.parallelMap(waits: true) { replacement -> StoreError? in
            do throws(SystemError) { try replacement.writeTemporary() } catch {
                return .unwritable(replacement.change.path, error)
            }
            return nil
        }
        for case let failure? in failures { throw failure }
    }

    /// Replaces the plan's files. After any error other than `interrupted`, every file has its old bytes.
    private mutating func swap(_ replacements: [FileReplacement]) throws(StoreError) {
        // A single file is replaced atomically, so only a change to several needs its record to survive a power cut.
        do throws(SystemError) { if replacements.count > 1 { try journal.flush() } } catch {
            throw .stateFolderUnusable(error)
        }
        try requireUnchangedTargets(replacements)
        var swapped: [FileReplacement] = []
        for (index, replacement) in replacements.enumerated() {
            do {
                try replacement.swap()
                swapped.append(replacement)
                // New files take nothing away, so the order in which they reach the disk does not matter.
                let next = replacements.dropFirst(index + 1).first
                let sharesFlush =
                    replacement.change.old == nil && next?.change.old == nil && next?.folder == replacement.folder
                if !sharesFlush { try files.flushFolder(replacement.folder) }
            } catch {
                try rollBack(swapped, after: error)
                guard error.cause == .alreadyExists || error.cause == .notFound else {
                    throw .unwritable(replacement.change.path, error)
                }
                throw .concurrentModification(replacement.change.path)
            }
        }
    }

    private func requireUnchangedTargets(_ replacements: [FileReplacement]) throws(StoreError) {
        var timeLeft = FileReplacement.editorTimeout
        for replacement in replacements {
            let isUnchanged: Bool
            do { isUnchanged = try replacement.isTargetUnchanged(timeLeft: &timeLeft) } catch {
                throw .unwritable(replacement.change.path, error)
            }
            guard isUnchanged else { throw .concurrentModification(replacement.change.path) }
        }
    }

    private mutating func rollBack(_ replacements: [FileReplacement], after failure: SystemError) throws(StoreError) {
        do {
            for replacement in replacements.reversed() {
                try replacement.swapBack()
                try files.flushFolder(replacement.folder)
            }
            try cleanUp(replacements)
        } catch {
            throw .interrupted(failure)
        }
    }

    /// Removes the traces of a change that did not happen. The record is removed last, so that after a failure it still
    /// accounts for the remaining temporary files.
    private func discard(_ replacements: [FileReplacement], createdFolders: [String]) {
        do {
            for replacement in replacements { try replacement.removeTemporary() }
            for folder in createdFolders.reversed() { try? files.remove(folder) }
            try files.remove(journal.stagingPath)
        } catch {
            return
        }
    }

    /// Removes the temporary files, and keeps any that has someone's last-moment save as a conflict copy.
    mutating func cleanUp(_ replacements: [FileReplacement]) throws(SystemError) {
        var timeLeft = FileReplacement.editorTimeout
        for replacement in replacements {
            if let copy = try replacement.cleanUp(timeLeft: &timeLeft) { notices.append(.conflictCopy(copy)) }
        }
    }

    /// Cleans up, and moves the pending record into the history. Returns its number, or nil for a change with no files.
    @discardableResult
    mutating func finish(_ replacements: [FileReplacement]) throws(SystemError) -> Int? {
        guard !replacements.isEmpty else {
            try files.remove(journal.pendingPath)
            return nil
        }
        try cleanUp(replacements)
        for replacement in replacements where replacement.change.new == nil { removeEmptyFolders(above: replacement) }
        return try journal.markFinished()
    }

    /// Removes the empty folders above a file, innermost first. This stops at a link, and never removes one.
    func removeEmptyFolders(above replacement: FileReplacement) {
        var folder = FilePath.folder(of: replacement.change.path)
        while !folder.isEmpty, files.resolve(store.absolutePath(of: folder)) == store.absolutePath(of: folder),
            (try? files.remove(store.absolutePath(of: folder))) != nil
        {
            folder = FilePath.folder(of: folder)
        }
    }
}
