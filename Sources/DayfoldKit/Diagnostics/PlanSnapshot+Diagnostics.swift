import DayfoldFormat
import DayfoldModel
import DayfoldStore

extension PlanSnapshot {
    /// Everything that is wrong with the plan, sorted by file and position.
    public var diagnostics: [Diagnostic] {
        let inFiles = filesToCheck.map { $0.document() }.flatMap { $0.listedDiagnostics }
        return (inFiles + folderDiagnostics + crossFileDiagnostics).sorted {
            ($0.file, $0.line, $0.column) < ($1.file, $1.line, $1.column)
        }
    }

    /// The errors from parsing the files, as they are after any merge.
    var parseErrors: [Diagnostic] {
        let files: [any PlanDocument] = yamlDocuments + indexedFiles.all.filter(\.hasError).map(\.parsed)
        return files.flatMap { file in
            file.diagnostics.filter { $0.severity == .error }.map { file.diagnostic(for: $0) }
        }
    }

    /// The diagnostics about what the files say that do not come from parsing one Markdown or YAML file.
    var crossFileDiagnostics: [Diagnostic] {
        TaskChecker.diagnostics(in: self) + habitDiagnostics + outdatedLineDiagnostics + calendars.diagnostics
            + awayDiagnostics
    }

    /// The YAML files, and then the Markdown files that may have diagnostics. A merged Markdown file, and any file with
    /// git's markers, is checked as it is on disk, so that the line numbers match what an editor shows.
    var filesToCheck: [CheckedFile] {
        let yaml = yamlDocuments.map { file in
            let conflict = conflictsByFile[file.path]
            return CheckedFile((conflict?.hasMarkers == true ? conflict?.onDisk : nil) ?? file)
        }
        let markdown = indexedFiles.all.compactMap { file -> CheckedFile? in
            if !conflictsByFile.isEmpty, let conflict = conflictsByFile[file.path] {
                return CheckedFile(addingDateFixes(to: conflict.onDisk ?? file.parsed))
            }
            return file.diagnosticCount == 0 ? nil : CheckedFile(file) { addingDateFixes(to: file.parsed) }
        }
        return yaml + markdown
    }

    /// Returns the document with a fix for each field such as `due:friday`. Those fixes depend on today's date, so the
    /// parser cannot make them.
    func addingDateFixes(to document: any PlanDocument) -> any PlanDocument {
        (document as? MarkdownFile)?.addingDateFixes(now: now, settings: settings) ?? document
    }

    /// Returns whether a task has a duplicate id or a superseded line, and all of its files can be written.
    func hasFixableIdentity(_ task: PlanTask) -> Bool {
        guard task.hasDuplicateID || task.relatedLines.contains(where: { $0.relation == .superseded }) else {
            return false
        }
        return areFilesWritable(of: task)
    }

    func areFilesWritable(of task: PlanTask) -> Bool {
        ([task.line] + task.relatedLines.map(\.line)).allSatisfy {
            markdownFile(at: $0.file.path)?.isWritable == true
        }
    }
}
