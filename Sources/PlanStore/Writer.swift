import Platform

/// Writes changes to a plan. There is one only while the lock is held.
package struct Writer {
    /// Something that happened on the way, of which the user should hear.
    package enum Notice: Sendable, Equatable {
        /// A file was saved at the moment it was replaced, and those bytes are kept at this path.
        case conflictCopy(String)
        /// An interrupted change was finished.
        case finished(label: String)
        /// An interrupted change could not be finished, because this file has been edited in the same lines.
        case abandoned(label: String, path: String)
    }

    let store: Store
    package internal(set) var notices: [Notice] = []

    var files: any FileSystem { store.files }
    var journal: Journal { store.journal }

    init(store: Store) {
        self.store = store
    }

    /// Changes all of the files, or none.
    package mutating func commit(_ change: Change) throws(StoreError) {
        let steps = change.files.map { Replacement($0, in: store) }
        var made: [String] = []
        do {
            try stage(change, steps, made: &made)
        } catch {
            discard(steps, made: made)
            throw error
        }
        var swapped = 0
        do throws(SystemError) {
            for step in steps {
                try step.swap()
                swapped += 1
                try files.flushFolder(step.folder)
            }
        } catch {
            try takeBack(steps[..<swapped], after: error)
            discard(steps, made: made)
            let path = steps[min(swapped, steps.count - 1)].change.path
            throw error.cause == .exists || error.cause == .missing ? .changedMeanwhile(path) : .unwritable(path, error)
        }
        // The change is on disk now. If tidying up fails, the next writer finds the record pending and does it.
        try? finish(steps)
    }

    /// Does everything that needs room on the disk, before any file of the plan is touched.
    private func stage(_ change: Change, _ steps: [Replacement], made: inout [String]) throws(StoreError) {
        func each(_ work: (Replacement) throws -> Void) throws(StoreError) {
            for step in steps {
                do { try work(step) } catch let error as SystemError {
                    throw .unwritable(step.change.path, error)
                } catch {
                    throw .changedMeanwhile(step.change.path)
                }
            }
        }
        var targets: Set<String> = []
        try each { step in
            guard targets.insert(step.target).inserted else {
                throw SystemError(
                    .notAFile, path: step.target, reason: "a link makes it the same file as another of this change")
            }
            try step.awaitSave()
        }
        do { try journal.stage(JournalRecord(change: change, temporaries: steps.map(\.temporary))) } catch {
            throw .stateUnusable(error)
        }
        try each { try $0.stage(made: &made) }
        do { try journal.markPending() } catch { throw .stateUnusable(error) }
        try each { if try !$0.holds($0.target, $0.change.old) { throw StoreError.changedMeanwhile($0.change.path) } }
    }

    private mutating func takeBack(_ steps: ArraySlice<Replacement>, after failure: SystemError) throws(StoreError) {
        do {
            for step in steps.reversed() { try step.swapBack() }
            try files.rename(journal.pending, to: journal.staging, replacing: true)
            try retire(Array(steps))
        } catch {
            throw .interrupted(failure)
        }
    }

    /// Clears away a change that did not happen. The record goes last, so that it explains whatever is left.
    private func discard(_ steps: [Replacement], made: [String]) {
        do {
            if journal.isMidChange { try files.rename(journal.pending, to: journal.staging, replacing: true) }
            for step in steps where try files.status(of: step.temporary) != nil { try files.remove(step.temporary) }
            for folder in made.reversed() { try? files.remove(folder) }
            try files.remove(journal.staging)
        } catch {
            return
        }
    }

    mutating func retire(_ steps: [Replacement]) throws(SystemError) {
        for step in steps {
            if let copy = try step.retire() { notices.append(.conflictCopy(copy)) }
        }
    }

    mutating func finish(_ steps: [Replacement]) throws(SystemError) {
        try retire(steps)
        for step in steps where step.change.new == nil {
            var folder = FilePath.folder(of: step.change.path)
            // Only empty folders go, and never a link to one.
            while !folder.isEmpty, files.resolve(store.absolute(folder)) == store.absolute(folder),
                (try? files.remove(store.absolute(folder))) != nil
            {
                folder = FilePath.folder(of: folder)
            }
        }
        try journal.markFinished()
    }
}
