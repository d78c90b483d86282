import DayfoldFormat
import DayfoldModel
import DayfoldStore

/// A file with what is known about its diagnostics, so that it need not be parsed unless one of them is shown.
struct CheckedFile {
    let diagnosticCount: Int
    let hasError: Bool
    /// If this is false, no warning is about a task that is not read.
    let mayHideTasks: Bool
    /// The file in the index, unless the document is another version of it or is YAML.
    let indexed: IndexedFile?
    let document: () -> any PlanDocument

    init(_ document: any PlanDocument) {
        diagnosticCount = document.diagnostics.count
        hasError = document.diagnostics.contains { $0.severity == .error }
        mayHideTasks = true
        indexed = nil
        self.document = { document }
    }

    init(_ file: IndexedFile, document: @escaping () -> any PlanDocument) {
        diagnosticCount = file.diagnosticCount
        hasError = file.hasError
        mayHideTasks = file.mayHideTasks
        indexed = file
        self.document = document
    }

    func firstDiagnostic(where isWanted: (RawDiagnostic, _ path: String) -> Bool) -> Diagnostic? {
        let document = document()
        return document.diagnostics.first { isWanted($0, document.path) }.map { document.diagnostic(for: $0) }
    }
}
