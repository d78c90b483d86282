import DayfoldKit
import DayfoldModel
import DayfoldSupport

extension Command {
    static let importExportCommands = [importData, exportData, backup, restore]

    private static let importFormat = Option(
        "from", "KIND",
        help: "What it is, if its content does not tell: \(ImportFormat.allCases.map(\.rawValue).joinedAsList())")
    private static let update = Option(
        "update", help: "Also apply what has changed there since the last import, unless it has changed here too")
    private static let exportFile = Option("save", "FILE", help: "Save it instead of printing it")
    private static let encrypts = Option("encrypt", help: "Encrypt it with age, which asks for a passphrase")
    private static let recipient = Option(
        "recipient", "KEY",
        help: "Encrypt it for this age or SSH public key instead, or for a file of them; repeat it for more")
    private static let identity = Option(
        "identity", "FILE", help: "The private key for a backup that was encrypted for a recipient")

    private static let importData = Command(
        name: "import", area: .importExport, operands: ["PATH"],
        summary: "Bring in tasks, events and habits from another program",
        details: "PATH is a file, a folder or a zip from "
            + (ImportFormat.helpTitles + ["\"dayfold export\""]).joinedAsList()
            + ". It is one change to undo, and adds nothing when run again.",
        options: [importFormat, update],
        examples: [
            "import todo.txt --dry-run", "import ~/Downloads/export.zip", "import list --from todo.txt",
            "import todo.txt --update",
        ],
        writes: true
    ) { invocation in
        let service = try invocation.service()
        let source = try invocation.importSource()
        let format = try invocation.arguments[importFormat].map(ImportFormat.parse)
        var progressBar = ProgressBar(invocation.environment)
        defer { progressBar.clear() }
        let prepared = try service.prepareImport(from: source, format: format) { progressBar.show("Reading", $0) }
        let result = try service.applyImport(prepared, updating: invocation.arguments.has(update)) {
            progressBar.show("Writing", $0)
        }
        return invocation.report(result) { canvas in
            if invocation.isDryRun { canvas.draw(diff: result.diff) }
            canvas.draw(result.value, isDryRun: invocation.isDryRun)
        }
    }

    private static let exportData = Command(
        name: "export", area: .importExport, operands: ["KIND"], summary: "Write the plan in another program's format",
        details: "KIND is " + ExportFormat.allCases.map(\.rawValue).joinedAsList()
            + ". No export has the settings or the free text of days; \"dayfold backup\" saves everything.",
        options: [exportFile],
        examples: ["export ics --save plan.ics", "export json", "export csv --save tasks.csv", "export todo.txt"]
    ) { invocation in
        let format = try ExportFormat.parse(invocation.arguments.text())
        let plan = try invocation.service().read()
        let export = plan.export(as: format)
        let savedMessage = try invocation.arguments[exportFile].map { path in
            try invocation.save("the export", to: path, outside: plan) { try $0.write(export.text) }
        }
        let printsRemarks = invocation.arguments.has(.json) && export.jsonIncludesRemarks
        return CommandOutput(
            json: { export.json },
            draw: { canvas in
                if let savedMessage { return canvas.line(savedMessage) }
                guard !export.text.isEmpty else { return }
                // The canvas adds the last line break itself.
                canvas.verbatim(String(decoding: export.text.utf8.dropLast(), as: UTF8.self))
            },
            warnings: (printsRemarks ? [] : export.remarks) + Invocation.warnings(about: plan))
    }

    private static let backup = Command(
        name: "backup", area: .importExport, operands: ["FILE"], summary: "Zip the whole plan",
        details:
            "It has every file of the plan folder, apart from hidden folders such as .git and other zips at its top.",
        options: [encrypts, recipient], examples: ["backup plan.zip", "backup plan.zip.age --encrypt --dry-run"]
    ) { invocation in
        let service = try invocation.service()
        let plan = try service.read()
        let path = invocation.arguments.text()
        let backup = try service.makeBackup(excluding: SavedFile(path, outside: plan, in: service).path)
        let recipients = invocation.arguments.all(recipient)
        let isEncrypted = invocation.arguments.has(encrypts) || !recipients.isEmpty
        let subject = "\(isEncrypted ? "an encrypted" : "a") backup of \(backup.fileCount.counting("file"))"
        let savedMessage = try invocation.save(subject, to: path, outside: plan) { file in
            try file.write(
                isEncrypted
                    ? AgeEncryption(invocation.environment).encrypt(backup.bytes, for: recipients) : backup.bytes)
        }
        return CommandOutput(
            json: { backup.json.adding(["encrypted": isEncrypted]) }, draw: { $0.line(savedMessage) },
            warnings: backup.remarks
                + (path.hasSuffix(".age") && !isEncrypted
                    ? ["this backup is not encrypted, despite its name; add --encrypt"] : []))
    }

    private static let restore = Command(
        name: "restore", area: .importExport, operands: ["FILE"], summary: "Make the plan what a backup has",
        details: "It checks the whole archive and asks first. "
            + "The plan as it was is kept as another backup, and \"dayfold undo\" brings it back too.",
        options: [identity], examples: ["restore plan.zip --dry-run", "restore plan.zip --dir ~/recovered"],
        writes: true
    ) { invocation in
        let service = try invocation.service()
        let source = try AgeEncryption(invocation.environment).decrypting(
            invocation.importSource(), identity: invocation.arguments[identity])
        let archive = try BackupArchive(source)
        var result = try service.dryRun.restore(archive)
        if !invocation.isDryRun, let summary = result.value.summary {
            try invocation.confirm("Restore \(service.folder), with \(summary)?")
            result = try service.restore(archive, expecting: result.value)
        }
        return invocation.report(result) { $0.draw(result.value, isDryRun: invocation.isDryRun) }
    }
}

extension Invocation {
    fileprivate func importSource() throws -> ImportSource {
        try ImportSource(path: arguments.text(), relativeTo: environment.workingFolder)
    }

    /// Returns the output of a change whose report is drawn in a dry run too.
    fileprivate func report(_ result: ChangeResult<some JSONValue>, draw: @escaping (inout TerminalCanvas) -> Void)
        -> CommandOutput
    {
        let warnings =
            result.warnings.map(\.commandLineText) + Self.warnings(about: result.plan, since: result.previousPlan)
        return CommandOutput(json: { result.value.json }, draw: draw, warnings: warnings)
    }
}
