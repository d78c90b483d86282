import DayfoldKit
import DayfoldModel

extension PageContext {
    var importRow: HTML {
        let examples = (ImportFormat.exampleTitles + ["more"]).joinedAsList(conjunction: "and")
        return uploadRow("import", "Import", detail: examples + ", as a file or a zip")
    }

    var data: HTML {
        let rows: HTML = """
            \(importRow)\(linkRow(sheetLink("/export"), "Export", detail: "For another program"))
            \(linkRow(sheetLink("/backup"), "Back up", detail: "A zip of the whole plan"))
            \(uploadRow("restore", "Restore", detail: "Replace the plan with a backup"))
            \(linkRow(sheetLink("/changes"), "Recent changes", detail: "Undo any of them"))
            """
        let reset = actionAttributes(
            "habits/reset", confirm: "Delete every entry of every habit? The habits themselves stay.")
        return card(
            "Data",
            """
            \(list(rows))<div class="buttons padded">
            <button class="button" \(actionAttributes("tidy"))>Tidy the Backlog's files</button>
            <button class="button" \(actionAttributes("search/forget"))>Forget my searches</button>
            <button class="button danger" \(reset)>Reset All Records</button></div>
            \(hint("Your plan is in \(service.folder)."))
            """)
    }

    /// Returns the page that offers one export, or the list of formats if `kind` is empty.
    func export(_ kind: String) throws -> PageContent {
        guard !kind.isEmpty else {
            let rows = ExportFormat.allCases.html { linkRow(sheetLink("/export/" + $0.rawValue), $0.summary) }
            return PageContent(
                "Export", tab: .settings, #"\#(heading("Export"))<div class="card">\#(list(rows))</div>"#)
        }
        let export = plan.export(as: try ExportFormat.parse(kind))
        return downloadPage(
            "Export", subtitle: export.format.summary, remarks: export.remarks, fileName: export.fileName,
            kind: export.format.rawValue)
    }

    func backup() throws -> PageContent {
        let backup = try service.backupWithinFolder()
        let subtitle = "\(backup.fileCount.counting("file")), with all tasks, history and settings"
        return downloadPage(
            "Back up", subtitle: subtitle, remarks: backup.remarks, fileName: backup.fileName, kind: "backup")
    }

    private func downloadPage(_ title: String, subtitle: String, remarks: [String], fileName: String, kind: String)
        -> PageContent
    {
        let save: HTML = #"<a class="button primary" href="/download/\#(kind)" download>Save \#(fileName)</a>"#
        return PageContent(
            title, tab: .settings, "\(heading(title, subtitle: subtitle))\(textListCard("Left out", remarks))\(save)")
    }

    func exportFile(_ kind: String) throws -> Response {
        guard kind != "backup" else {
            let backup = try service.backupWithinFolder()
            return Response(file: backup.fileName, backup.bytes)
        }
        let export = plan.export(as: try ExportFormat.parse(kind))
        return Response(file: export.fileName, Array(export.text.utf8))
    }

    /// Returns the page that shows what an upload would do.
    func preview(of upload: PendingUpload) -> PageContent {
        switch upload.content {
        case .data(_, let report): preview(of: report, key: upload.key)
        case .backup(_, let report): preview(of: report, key: upload.key)
        }
    }

    private func preview(of report: ImportReport, key: String) -> PageContent {
        let subtitle =
            "\(report.addedSummary ?? "Nothing new") from \(report.formats.joinedAsList(conjunction: "and"))."
        let warnings = report.condensedWarnings.map { "\($0.file), line \($0.line): \($0.message)" }
        let body: HTML = """
            \(heading("Import", subtitle: subtitle))\
            \(report.presentSummary.html { hint("Already in the plan: \($0).") })\
            \(report.encodingNotes.html { hint($0) })
            \(textListCard("Not carried over as it was", warnings))
            \(if: report.addedSummary != nil, confirmUploadButton("Import", style: "primary", key: key))
            \(if: report.canUpdate, confirmUploadButton("Import, and apply the changes made there", style: "", key: key, action: "take/update"))
            """
        return PageContent("Import", tab: .settings, body)
    }

    private func preview(of report: RestoreReport, key: String) -> PageContent {
        let effect = report.summary.map { "This leaves \($0). The plan as it is now is kept, and Undo brings it back." }
        let body: HTML = """
            \(heading("Restore", subtitle: effect ?? "The plan is as the backup has it."))
            \(textListCard("Removed", report.removed))\(textListCard("Replaced", report.replaced))\
            \(textListCard("Added", report.added))
            \(textListCard("Left alone", report.remarks))\
            \(if: effect != nil, confirmUploadButton("Restore", style: "danger", key: key))
            """
        return PageContent("Restore", tab: .settings, body)
    }

    private func confirmUploadButton(_ label: String, style: String, key: String, action: String = "take") -> HTML {
        #"<button class="button \#(style)" data-close \#(actionAttributes(action, ["key": key]))>\#(label)</button>"#
    }

    /// Returns a card with a row for each line of text, or nothing if there are no lines.
    func textListCard(_ title: String, _ lines: [String]) -> HTML {
        let rows = lines.prefix(limit).html { #"<li class="row"><span class="words">\#($0)</span></li>"# }
        return rows.isEmpty ? "" : card(title, "\(list(rows))\(showMore(of: lines.count))")
    }
}
