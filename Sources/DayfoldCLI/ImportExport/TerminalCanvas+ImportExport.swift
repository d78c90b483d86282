import DayfoldKit
import DayfoldModel

extension TerminalCanvas {
    mutating func draw(_ report: ImportReport, isDryRun: Bool) {
        let source = " from \(report.formats.joinedAsList(conjunction: "and"))."
        if let summary = report.addedSummary {
            line(.plain(isDryRun ? "Would import " : "Imported ") + .bold(summary) + .plain(source))
        } else {
            line(.plain("Nothing new" + source))
        }
        if let summary = report.updatedSummary {
            line(.plain(isDryRun ? "Would update " : "Updated ") + .bold(summary) + ".")
        }
        if let summary = report.presentSummary { line(.dim("Already in the plan: \(summary).")) }
        if report.canUpdate {
            line(.dim("Some of these have changed since the last import. To apply that, add --update."))
        }
        for note in report.encodingNotes { line(.dim(note)) }
        guard !report.warnings.isEmpty else { return }
        blankLine()
        line(.styled("Not carried over as it was:", .warning))
        for warning in report.condensedWarnings {
            line(.dim("\(warning.file):\(warning.line): ") + .plain(warning.message), after: "  ")
        }
    }

    mutating func draw(_ report: RestoreReport, isDryRun: Bool) {
        if isDryRun {
            for (verb, paths) in [("add", report.added), ("replace", report.replaced), ("remove", report.removed)] {
                for path in paths { line(.plain(path), after: StyledText.dim(verb).padded(to: 9)) }
            }
        }
        if let summary = report.summary {
            line(isDryRun ? .dim("Dry run: nothing was written.") : "Restored the plan: " + .bold(summary) + ".")
        } else {
            line("The plan is as the backup has it.")
        }
        if let kept = report.safetyBackup { line(.dim("The plan as it was is kept in \(kept).")) }
        for remark in report.remarks { line(.styled(remark, .warning)) }
    }
}
