import DayfoldFormat
import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

/// A change that an editor can offer, and then make in its own buffers.
package struct CodeAction: Sendable {
    /// The edits to one file.
    package struct FileEdits: Sendable {
        package let path: String
        package var isNew = false
        /// Whether the folder of a new file has to be created too.
        package var needsFolder = false
        package let edits: [TextEdit]
    }

    package let title: String
    /// Whether the action fixes a diagnostic.
    package var isFix = false
    /// For a move, the destination comes first.
    package let files: [FileEdits]

    package var createsFiles: Bool { files.contains(where: \.isNew) }
}

extension EditorWorkspace {
    /// Returns the fixes for the lines of `range`, and the date and task actions for its first line.
    package func codeActions(for range: Range<TextPosition>, in path: String) -> [CodeAction] {
        guard let document = document(at: path), plan.settings.readOnlyReason == nil else { return [] }
        let lines = range.lowerBound.line...range.upperBound.line
        var actions = plan.addingDateFixes(to: document).fixes(onLines: lines).map {
            CodeAction(title: "Fix: \($0.reason.message)", isFix: true, files: [.init(path: path, edits: [$0.edit])])
        }
        if !document.isWritable, let (ours, theirs) = document.text.conflictSides,
            let merged = try? plan.merging(ours.bytes, theirs.bytes, base: nil, as: path)
        {
            let file = CodeAction.FileEdits(path: path, edits: document.text.edits(toMatch: merged.text))
            actions.append(CodeAction(title: "Merge the two sides", isFix: true, files: [file]))
        }
        actions += dateActions(at: range.lowerBound, in: document)
        if let task = task(around: range.lowerBound.line, in: path) { actions += taskActions(for: task) }
        return actions
    }

    /// Returns only the actions that the commands would allow, so none of them overfills a bucket.
    private func taskActions(for task: PlanTask) -> [CodeAction] {
        var actions = [
            action(task.isOpen ? "Tick" : "Reopen") { _ = try $0.mark([task], as: task.isOpen ? .done : .open) }
        ]
        if plan.hasFixableIdentity(task) {
            let title = task.hasDuplicateID ? "Fix: give this task a new id" : "Fix: clear the line that is folded in"
            actions.insert(action(title, isFix: true) { try $0.revise(task, evenIfUnchanged: true) }, at: 0)
        }
        guard task.isOpen else { return actions.compactMap(\.self) }
        for region in Region.allCases.map(Optional.some) + [nil] {
            let request = PlaceRequest(region: region, isBacklog: region == nil)
            let name = region.map { $0.name + (task.place.day == nil ? " today" : "") } ?? "the Backlog"
            actions.append(action("Move to \(name)") { _ = try $0.move([task], to: request) })
        }
        return actions.compactMap(\.self)
    }

    /// Runs `change` in a transaction that is never committed, and returns its edits. Returns nil if the change throws
    /// or has no effect.
    private func action(_ title: String, isFix: Bool = false, _ change: (inout PlanTransaction) throws -> Void)
        -> CodeAction?
    {
        var transaction = PlanTransaction(
            plan, store: service.store, random: SeedableRandomGenerator(seed: service.seed))
        do {
            try change(&transaction)
            try transaction.applyEdits()
        } catch {
            return nil
        }
        // An editor cannot move a conflict copy into the history. The copy stays, and merging it again adds nothing.
        let files = transaction.changes.filter { $0.new != nil && $0.new != $0.old }.map { file in
            let edits = TextFile(bytes: file.old ?? []).edits(toMatch: TextFile(bytes: file.new ?? []))
            let folder = service.store.absolutePath(of: FilePath.folder(of: file.path))
            let needsFolder = (try? LocalFiles().status(of: folder)) == nil
            return CodeAction.FileEdits(path: file.path, isNew: file.old == nil, needsFolder: needsFolder, edits: edits)
        }
        return files.isEmpty ? nil : CodeAction(title: title, isFix: isFix, files: files)
    }
}
