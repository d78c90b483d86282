import PlanModel
import PlanStore
import PlanText
import Platform

/// What a change did, or in a dry run, would do.
package struct Outcome<Value> {
    /// What the action returned.
    package let value: Value
    /// The plan afterwards.
    package let plan: Plan
    let changes: [FileChange]
    /// Things that happened on the way, in words.
    package let notices: [String]

    package var changedFiles: [String] { changes.map(\.path) }

    /// The change as `diff -u` shows it.
    package var diff: [String] {
        changes.flatMap { change in
            guard change.path.hasPrefix(Links.attachments + "/") else {
                return UnifiedDiff.lines(path: change.path, old: change.old, new: change.new)
            }
            return ["Attachment \(change.path) is \(change.new == nil ? "removed" : "added")"]
        }
    }
}

extension Planner {
    /// How often a change starts over when someone else saves one of its files meanwhile.
    private static let attempts = 8

    /// The one write path. `action` may run more than once, each time on the plan as it then is.
    /// The folder must be there, unless it `mayBeNew`.
    package func change<Value>(dryRun: Bool = false, mayBeNew: Bool = false, _ action: (inout Draft) throws -> Value)
        throws -> Outcome<Value>
    {
        func reading() throws -> Plan { mayBeNew ? Plan(reading: store, clock: clock) : try read() }
        func rebase(_ change: FileChange, onto current: [UInt8]) -> [UInt8]? {
            try? reading().rebase(change, onto: current)
        }
        func draft() throws -> (draft: Draft, value: Value, files: [FileChange]) {
            var draft = Draft(try reading(), store: store, random: Randomness(seed: seed))
            if let reason = draft.plan.settings.readOnlyReason { throw reason }
            let value = try action(&draft)
            try draft.settle()
            return (draft, value, draft.changes.filter { $0.old != $0.new })
        }
        if dryRun {
            let (draft, value, files) = try draft()
            return Outcome(value: value, plan: draft.plan, changes: files, notices: [])
        }
        do {
            return try store.withLock(rebase: rebase) {
                writer in
                var attempt = 1
                while true {
                    let (draft, value, files) = try draft()
                    do throws(StoreError) {
                        let change = Change(
                            label: draft.label, instant: clock.instant, undoes: draft.undoes, files: files)
                        if !files.isEmpty { try writer.commit(change) }
                        return Outcome(
                            value: value, plan: draft.plan, changes: files, notices: writer.notices.map(\.words))
                    } catch {
                        guard case .changedMeanwhile = error, attempt < Self.attempts else { throw error }
                        SystemClock.sleep(milliseconds: 15 * attempt)
                        attempt += 1
                    }
                }
            }
        } catch let error as StoreError {
            throw error.refusal
        }
    }
}

extension Plan {
    /// A change made on a file that has been edited since. Nil if that cannot be done safely.
    func rebase(_ change: FileChange, onto current: [UInt8]) -> [UInt8]? {
        let file = layout.file(at: change.path, settings: settings)
        guard file != nil || documents.contains(where: { $0.path == change.path }) else { return nil }
        return Rebase.apply(from: change.old ?? [], to: change.new ?? [], onto: current) { text in
            guard let file else { return YAMLDocument(path: change.path, text: text) }
            return Page(file: file, text: text, dialect: dialect)
        }
    }
}

extension StoreError {
    fileprivate var refusal: Refusal {
        func remedy(_ error: SystemError) -> String {
            switch error.cause {
            case .diskFull: "free some space and try again"
            case .notAllowed:
                "make \(error.path.hasSuffix(".tmp") ? FilePath.folder(of: error.path) : error.path) writable and try again"
            default: "check the disk and the path, and try again"
            }
        }
        return switch self {
        case .busy:
            Refusal(
                "another Dayfold is changing this plan", help: "nothing was changed; try again when it has finished")
        case .changedMeanwhile(let path):
            Refusal(
                "\(path) keeps changing while Dayfold writes it",
                help: "nothing was changed; let the editor or sync finish, and try again")
        case .unwritable(let path, let error):
            Refusal("cannot write \(path): \(error.reason)", help: "nothing was changed; \(remedy(error))")
        case .stateUnusable(let error):
            Refusal(
                "cannot keep the undo journal at \(error.path): \(error.reason)",
                help: "nothing was changed; \(remedy(error)), or set XDG_STATE_HOME to another folder")
        case .interrupted(let error):
            Refusal(
                "a change was interrupted at \(error.path): \(error.reason)",
                help: "nothing is lost, and the next change finishes it; \(remedy(error))")
        }
    }
}

extension Writer.Notice {
    fileprivate var words: String {
        switch self {
        case .conflictCopy(let path): "a file was saved just as Dayfold replaced it; that version is kept as \(path)"
        case .finished(let label): "finished an interrupted change: \(label)"
        case .abandoned(let label, let path):
            "an interrupted change was left unfinished, as \(path) has been edited since: \(label)"
        }
    }
}
