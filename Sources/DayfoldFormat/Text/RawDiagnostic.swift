import DayfoldModel

/// A diagnostic that is located only by byte offsets. Its line, column and excerpt are computed when it is shown, by
/// `PlanDocument.diagnostic(for:isFixable:)`.
package struct RawDiagnostic: Sendable {
    /// Offsets in the file's decoded text.
    let span: Range<Int>
    package let severity: Diagnostic.Severity
    package let reason: PlanError
    /// A correction that is safe to apply without asking.
    var fix: TextFile.Splice?
    /// The field that is marked, if it takes a date and has something else, which may be a phrase for one.
    var dateField: TaskField?
    /// Whether the file must not be written until this is corrected.
    var blocksWriting = false
    /// Whether text that was probably meant as a task is not read as one.
    package var mayHideTasks = false
    /// Whether a timesheet lacks some time, or counts it wrongly, because of this.
    package var affectsTimesheet = false

    static func error(_ span: Range<Int>, _ reason: PlanError) -> RawDiagnostic {
        RawDiagnostic(span: span, severity: .error, reason: reason)
    }

    static func warning(_ span: Range<Int>, _ reason: PlanError, fix: TextFile.Splice? = nil) -> RawDiagnostic {
        RawDiagnostic(span: span, severity: .warning, reason: reason, fix: fix)
    }

    /// Returns a warning about text that was probably meant as a task, and is not read as one.
    static func hiddenTask(_ span: Range<Int>, _ reason: PlanError, fix: TextFile.Splice? = nil) -> RawDiagnostic {
        RawDiagnostic(span: span, severity: .warning, reason: reason, fix: fix, mayHideTasks: true)
    }

    /// Returns a warning about a line of the time log.
    static func timeLog(_ span: Range<Int>, _ reason: PlanError, fix: TextFile.Splice? = nil) -> RawDiagnostic {
        RawDiagnostic(span: span, severity: .warning, reason: reason, fix: fix, affectsTimesheet: true)
    }

    static func blocking(_ span: Range<Int>, _ reason: PlanError) -> RawDiagnostic {
        RawDiagnostic(span: span, severity: .error, reason: reason, blocksWriting: true)
    }
}
