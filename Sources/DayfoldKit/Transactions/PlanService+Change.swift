import DayfoldFormat
import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

extension PlanService {
    /// How many times a change is tried while other programs keep saving one of its files.
    private static let maxAttempts = 8
    private static let backoffMilliseconds = 15

    /// Runs `action` as a transaction, and writes its changes. Every change to a plan goes through this method.
    ///
    /// - Parameters:
    ///   - mayBeNew: Whether the plan folder may be missing.
    ///   - ignoresFormat: Whether to accept a plan in an unknown format, for an action that only copies bytes.
    ///   - action: The change. It may run more than once, each time on the plan as it then is.
    /// - Returns: The action's value, and the plan before and after the change.
    /// - Throws: The action's error or a `PlanError`, wrapped in `ErrorWithWarnings` if there are warnings to show.
    func change<Value>(
        mayBeNew: Bool = false, ignoresFormat: Bool = false,
        _ action: (inout PlanTransaction) throws -> Value
    ) throws -> ChangeResult<Value> {
        var unreadableFiles: [PlanWarning] = []
        let index = PlanIndex(cacheFile: cacheFile)
        func run(trustsFingerprints: Bool) throws -> (PlanTransaction, ChangeResult<Value>) {
            let plan = try startingPlan(using: index, mayBeNew: mayBeNew, trustsFingerprints: trustsFingerprints)
            if !ignoresFormat, let error = plan.settings.readOnlyReason { throw error }
            // A file that cannot be read may be the reason why the action fails.
            unreadableFiles = plan.readErrors.sorted { $0.key < $1.key }.map {
                PlanWarning("\($0) is not read: \($1.reason)")
            }
            var transaction = PlanTransaction(plan, store: store, random: SeedableRandomGenerator(seed: seed))
            let value = try action(&transaction)
            if asksAboutForgottenTimers, let warning = transaction.warnings.first(where: { $0.kind == .forgottenTimer })
            {
                throw ForgottenTimerError(
                    reason: PlanError(warning.message, help: .supply(.timerEnd, "say when it ended")))
            }
            try transaction.applyEdits()
            return (transaction, ChangeResult(of: transaction, value: value))
        }
        if isDryRun { return try index.confirming { try run(trustsFingerprints: true).1 } }
        var warnings: [PlanWarning] = []
        do {
            return try store.withLock(rebase: rebaseForRecovery) { writer in
                defer { warnings = writer.notices.map(\.warning) }
                let result = try commit(with: &writer, readingThrough: index, retrying: run)
                // The lock keeps two threads from reporting their changes in the wrong order.
                livePlan?.didCommit(result)
                return result
            }
        } catch {
            let reported = (error as? StoreError)?.planError ?? error
            if reported is PlanError { warnings += unreadableFiles }
            throw warnings.isEmpty ? reported : ErrorWithWarnings(underlyingError: reported, warnings: warnings)
        }
    }

    /// Returns the plan on which a transaction starts, after checking what the caller expects of it.
    /// The index has still to confirm what it has read.
    private func startingPlan(using index: PlanIndex, mayBeNew: Bool, trustsFingerprints: Bool) throws -> PlanSnapshot {
        if isDryRun, let livePlan { return livePlan.plan }
        if !mayBeNew { try requireFolder() }
        livePlan?.reload(trustsFingerprints: trustsFingerprints)
        let plan =
            livePlan?.plan
            ?? PlanSnapshot(reading: store, clock: clock, index: index, trustsFingerprints: trustsFingerprints)
        if let expectedPlan, !expectedPlan.hasSameFiles(as: plan) { throw StaleEditError.planChanged }
        return try repeatableRequest.map { try prepare(plan, for: $0) } ?? plan
    }

    private func rebaseForRecovery(_ change: FileChange, onto current: [UInt8]) -> [UInt8]? {
        snapshot().rebase(change, onto: current)
    }

    /// Runs a transaction and writes it, and starts over if one of its files has changed meanwhile.
    ///
    /// The writer compares every file with the disk before replacing it. A mismatch may mean that a fingerprint was
    /// misleading, so only the first attempt trusts fingerprints.
    private func commit<Value>(
        with writer: inout ChangeWriter, readingThrough index: PlanIndex,
        retrying run: (_ trustsFingerprints: Bool) throws -> (PlanTransaction, ChangeResult<Value>)
    ) throws -> ChangeResult<Value> {
        var attempt = 1
        while true {
            do {
                return try index.confirming {
                    let (transaction, result) = try run(attempt == 1)
                    return try write(transaction, result: result, with: &writer, provided: index.confirmLastRead)
                }
            } catch StoreError.concurrentModification where attempt < Self.maxAttempts {
                SystemClock.sleep(milliseconds: Self.backoffMilliseconds * attempt)
                attempt += 1
            }
        }
    }

    /// Writes a transaction's changes, and returns its result with the undo number and the writer's warnings.
    private func write<Value>(
        _ transaction: PlanTransaction, result: ChangeResult<Value>, with writer: inout ChangeWriter,
        provided isUpToDate: () -> Bool
    ) throws(StoreError) -> ChangeResult<Value> {
        var result = result
        var changeSet = ChangeSet(
            label: transaction.label, instant: clock.instant, undoes: transaction.undoes, files: result.changes)
        changeSet.requestKey = repeatableRequest?.key
        if !changeSet.files.isEmpty { result.undoNumber = try writer.commit(changeSet, provided: isUpToDate) }
        let merges = transaction.mergedConflicts.values.map(\.notice).sorted().map { PlanWarning($0) }
        result.warnings += writer.notices.map(\.warning) + merges
        return result
    }
}

extension PlanSnapshot {
    /// Applies a change to a file that has been edited since the change was computed, for recovery and `undo`.
    /// Returns the resulting bytes, or nil if the change cannot be applied safely.
    func rebase(_ change: FileChange, onto current: [UInt8]) -> [UInt8]? {
        let file = layout.planFile(at: change.path, settings: settings)
        guard file != nil || yamlDocuments.contains(where: { $0.path == change.path }) else { return nil }
        return Rebase.apply(from: change.old ?? [], to: change.new ?? [], onto: current) { text in
            guard let file else { return YAMLDocument(path: change.path, text: text) }
            return MarkdownFile(file: file, text: text, options: parseOptions)
        }
    }
}
