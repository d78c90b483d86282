import Platform

extension Writer {
    /// Deals with what a crash left in the journal.
    mutating func recover(rebase: (FileChange, [UInt8]) -> [UInt8]?) throws(StoreError) {
        do throws(SystemError) {
            if try files.status(of: journal.staging) != nil {
                for temporary in try journal.record(at: journal.staging)?.temporaries ?? [] {
                    try files.remove(temporary)
                }
                try files.remove(journal.staging)
            }
            guard try files.status(of: journal.pending) != nil else { return }
            guard let record = try journal.record(at: journal.pending) else { return try files.remove(journal.pending) }
            try replay(record, rebase: rebase)
        } catch {
            throw .interrupted(error)
        }
    }

    private mutating func replay(_ record: JournalRecord, rebase: (FileChange, [UInt8]) -> [UInt8]?) throws(SystemError)
    {
        var record = record
        var steps = zip(record.change.files, record.temporaries).map { Replacement($0, in: store, temporary: $1) }
        var outcome = Notice.finished(label: record.change.label)
        for (index, step) in steps.enumerated() {
            let current = try files.read(step.target, limit: 1 << 30)
            let (isAsRead, isStaged) = (current == step.change.old, try step.holds(step.temporary, step.change.new))
            // Whether a file that has been edited since was swapped is told by where the new bytes are.
            guard current != step.change.new, isAsRead || isStaged else { continue }
            if !isAsRead || !isStaged {
                let rebased = isAsRead ? nil : current.flatMap { rebase(step.change, $0) }
                guard isAsRead || rebased != nil else {
                    // Later files stay as they are too: a move's source must not go without its destination.
                    outcome = .abandoned(label: record.change.label, path: step.change.path)
                    record.change.files.removeSubrange(index...)
                    try journal.replacePending(with: record)
                    try retire(Array(steps[index...]))
                    steps.removeSubrange(index...)
                    break
                }
                let change = FileChange(path: step.change.path, old: current, new: rebased ?? step.change.new)
                steps[index] = Replacement(change, in: store)
                (record.change.files[index], record.temporaries[index]) = (change, steps[index].temporary)
                try restage(steps[index], as: record)
                try retire([step])
            }
            try steps[index].swap()
            try files.flushFolder(step.folder)
        }
        if steps.isEmpty { try files.remove(journal.pending) } else { try finish(steps) }
        notices.append(outcome)
    }

    /// Writes a new temporary file, under a staging record that clears it away should this crash too.
    private func restage(_ step: Replacement, as record: JournalRecord) throws(SystemError) {
        var made: [String] = []
        try journal.stage(
            JournalRecord(change: Change(label: "", instant: 0, files: [step.change]), temporaries: [step.temporary]))
        try step.stage(made: &made)
        try journal.replacePending(with: record)
        try files.remove(journal.staging)
    }
}
