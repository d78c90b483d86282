import DayfoldKit
import DayfoldModel
import DayfoldSupport

extension Command {
    static let syncCommands = [merge, sync, mergeDriver, languageServer, assistantServer]

    private static let merge = Command(
        name: "merge", area: .sync, summary: "Write down the merge of conflict copies, and of files with git's markers",
        details: "Views show the merged result already, and any change to such a file writes it too. "
            + "Where two values differ, the other one stays as a note. A task is left out only if this device's "
            + "history shows that one side deleted it and the other did not change it. "
            + "The copies go into the history, and undo brings them back.",
        examples: ["merge", "merge --dry-run"], writes: true
    ) { invocation in
        let result = try invocation.service().mergeConflicts()
        let unmergeable = result.previousPlan.unmergeableDiagnostics
        var output = invocation.reply(to: result, json: { conflicts, _ in conflicts }) { canvas, result in
            if result.value.isEmpty, unmergeable.isEmpty { canvas.line("There is nothing to merge.") }
            for conflict in result.value { canvas.draw(conflict: conflict) }
            canvas.draw(diagnostics: unmergeable)
        }
        output.exitCode = unmergeable.isEmpty ? 0 : 1
        return output
    }

    private static let sync = Command(
        name: "sync", area: .sync, summary: "Commit the plan with git, then pull and push",
        details: "It uses your own git, with its remote, credentials and hooks, and merges by task. "
            + "Offline, it commits, says so, and exits with 1. "
            + "A file that has become empty is committed only with --yes. \"dayfold init --git\" sets the folder up.",
        examples: ["sync", "sync --dry-run"], writes: true
    ) { invocation in
        let service = try invocation.service()
        let report = try service.sync(commitsEmptiedFiles: invocation.arguments.has(.yes))
        let errors = report.errors.map { "\($0.message) (\($0.remedies.commandLineText))" }
        return CommandOutput(
            json: { report.json }, draw: { $0.draw(report, isDryRun: invocation.isDryRun) },
            warnings: report.warnings.map(\.commandLineText) + errors + Invocation.warnings(about: try service.read()),
            exitCode: errors.isEmpty ? 0 : 1)
    }

    private static let mergeDriver = Command(
        name: "merge-driver", area: .sync, operands: ["BASE", "OURS", "THEIRS", "[PATH]"],
        summary: "Merge three versions of a file into OURS, for git",
        details: "git runs this, once \"dayfold init --git\" has set it up. PATH is the file's name in the repository. "
            + "If that is no file of a plan, or cannot be merged, OURS stays as it is and the exit code is 1.",
        examples: ["merge-driver base.md ours.md theirs.md backlog.md"], writes: true
    ) { invocation in
        let files = invocation.arguments.operands
        let path = invocation.arguments.operand(3)
        let request = MergeDriverRequest(base: files[0], ours: files[1], theirs: files[2], path: path)
        let folder = invocation.arguments[.dir] ?? request.planFolder(from: invocation.environment.workingFolder)
        let differences = try invocation.service(folder: folder).runMergeDriver(request)
        return CommandOutput(
            json: { JSON(["merged": differences != nil, "differences": differences ?? []]) }, draw: { _ in },
            warnings: differences?.map { "\(path ?? files[1]): \($0)" } ?? [], exitCode: differences == nil ? 1 : 0)
    }

    /// The program starts the server in place of this command, which only supplies the help.
    private static let assistantServer = Command(
        name: "mcp", area: .sync, summary: "Let an assistant of your choice read and change the plan, through MCP",
        details: "It serves the Model Context Protocol on standard input and output, and uses no model and no network. "
            + "Each change is in the history, and can be undone.",
        options: [Option("read-only", help: "Offer no tool that writes")], examples: ["mcp", "mcp --read-only"]
    ) { _ in
        throw PlanError("this build has no server for assistants", help: "run the dayfold program itself")
    }

    /// The program starts the language server in place of this command, which only supplies the help.
    private static let languageServer = Command(
        name: "lsp", area: .sync, summary: "Run the language server for an editor, on standard input and output",
        details: "It reports what check would as you type; completes tags, habits, fields and dates; "
            + "and can tick and move tasks. It changes the editor's buffers, and never a file.",
        options: [Option("stdio", help: "Accepted for the editors that pass it; there is no other way to connect")],
        examples: ["lsp"]
    ) { _ in
        throw PlanError("this build has no language server", help: "run the dayfold program itself")
    }
}
