import DayfoldFormat
import DayfoldModel
import DayfoldStore

/// Chooses the one diagnostic that a view or a command mentions.
extension PlanSnapshot {
    /// The diagnostic to name in a one-line warning, and the number of diagnostics in all.
    package var mostImportantDiagnostic: (diagnostic: Diagnostic, count: Int)? {
        guard let worst = chooseDiagnostic(searching: { _ in true }, mentioning: { _, _ in true }) else {
            return nil
        }
        return worst.count == 1 ? worst : pressingDiagnostic() ?? worst
    }

    /// Returns the diagnostic that even an unrelated command must name, and the number of diagnostics in all.
    ///
    /// It is an error, a conflict, or a warning about a file or a task that is not read. Any other warning counts
    /// only if it is new since `earlier`, which is the plan before a change.
    package func pressingDiagnostic(since earlier: PlanSnapshot? = nil) -> (diagnostic: Diagnostic, count: Int)? {
        guard let earlier else {
            return chooseDiagnostic(searching: { _ in false }, mentioning: { _, _ in false })
        }
        // The earlier plan is checked only if this one has a warning. An unchanged file can have no new one.
        let standing = Lazy { earlier.diagnosticKeys(exceptInFilesUnchangedIn: self) }
        return chooseDiagnostic(
            searching: { !earlier.hasUnchanged($0) },
            mentioning: { path, reason in !standing.value.contains(Self.key(file: path, reason: reason)) })
    }

    /// The two closures decide about the warnings that cannot hide tasks: which files to search, and which to mention.
    private func chooseDiagnostic(
        searching isSearched: (CheckedFile) -> Bool, mentioning mentions: (_ file: String, PlanError) -> Bool
    ) -> (diagnostic: Diagnostic, count: Int)? {
        // The order is reversed because a recent day matters more than an old one.
        let files = filesToCheck.filter { $0.diagnosticCount > 0 }.reversed()
        let inFolder = folderDiagnostics
        let inContents = crossFileDiagnostics
        let planWide = inFolder + inContents.filter { $0.severity == .error || mentions($0.file, $0.reason) }
        func firstWarningInAFile() -> Diagnostic? {
            for file in files {
                let isSearched = isSearched(file)
                guard file.mayHideTasks || isSearched else { continue }
                // A plan in a newer format may have tasks that this version cannot read.
                let warning = file.firstDiagnostic { raw, path in
                    raw.mayHideTasks || raw.reason == settings.readOnlyReason
                        || (isSearched && mentions(path, raw.reason))
                }
                if let warning { return warning }
            }
            return nil
        }
        // A conflict comes first, because the user must know that views differ from what the files say.
        let conflict = conflicts.lazy.compactMap(\.diagnostics.first).first
        let errorInAFile = files.first(where: \.hasError)?.firstDiagnostic { raw, _ in raw.severity == .error }
        let firstError = errorInAFile ?? planWide.first { $0.severity == .error }
        guard let worst = conflict ?? firstError ?? planWide.first ?? firstWarningInAFile() else { return nil }
        return (worst, files.reduce(inFolder.count + inContents.count) { $0 + $1.diagnosticCount })
    }

    /// Returns whether this plan has the same Markdown file, parsed with the same options.
    private func hasUnchanged(_ checked: CheckedFile) -> Bool {
        guard let file = checked.indexed, let own = indexedFiles[file.file], conflictsByFile[file.path] == nil else {
            return false
        }
        return own.options === file.options && own.isSame(as: file)
    }

    private func diagnosticKeys(exceptInFilesUnchangedIn other: PlanSnapshot) -> Set<String> {
        let inFiles = filesToCheck.filter { !other.hasUnchanged($0) }.map { $0.document() }.flatMap { file in
            file.diagnostics.map { Self.key(file: file.path, reason: $0.reason) }
        }
        return Set(inFiles + crossFileDiagnostics.map { Self.key(file: $0.file, reason: $0.reason) })
    }

    /// Identifies a diagnostic across a change. Digits are left out, as a message may quote a line number or a count.
    private static func key(file: String, reason: PlanError) -> String {
        file + ": " + reason.message.filter { !$0.isNumber }
    }
}
