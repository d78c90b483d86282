import DayfoldFormat
import DayfoldModel
import DayfoldStore

extension PlanService {
    /// Returns the plan's ``PlanSnapshot/diagnostics``, and a warning if git would merge its files as plain text.
    /// This may run git.
    public func check(_ plan: PlanSnapshot) -> [Diagnostic] { plan.diagnostics + gitDiagnostics }

    /// Fixes everything that can be fixed without guessing, and returns those diagnostics.
    @discardableResult
    public func applyFixes() throws -> ChangeResult<[Diagnostic]> {
        try change { try $0.applyFixes() }
    }
}

extension PlanTransaction {
    mutating func applyFixes() throws -> [Diagnostic] {
        let fixed = plan.diagnostics.filter(\.isFixable)
        for task in plan.tasks.tasksWithDuplicateLines where plan.hasFixableIdentity(task) {
            try revise(task, evenIfUnchanged: true)
        }
        try applyEdits()
        try writeIDs(endangeredBy: fixed)
        for file in plan.indexedFiles.all.filter({ $0.diagnosticCount > 0 }).map(\.parsed) {
            try write(plan.addingDateFixes(to: file).fixedBytes, to: file.path, over: original.bytes(of: file.path))
        }
        label = "check --fix"
        return fixed
    }

    /// A fix can change a title, and so a derived id. This writes those ids that other lines refer to.
    private mutating func writeIDs(endangeredBy fixes: [Diagnostic]) throws {
        let files = Set(fixes.map(\.file))
        for task in plan.tasks.tasksWithUnstableIDs where files.contains(task.line.file.path) && !task.isComputed {
            guard !plan.tasks.dependents(of: task).isEmpty || !plan.timeLog.lines(of: task).isEmpty else { continue }
            try revise(task, evenIfUnchanged: true)
        }
        try applyEdits()
    }
}
