import DayfoldKit
import DayfoldModel
import DayfoldSupport

extension Command {
    static let edit = Command(
        name: "edit", area: .days, operands: ["[DAY...]"],
        summary: "Open a day in your editor, and check it afterwards",
        details: "It also opens backlog, habits, countdowns, routines, settings, a project, or the file of a task. "
            + "A day that has no file, or lacks its routines, is prepared first, "
            + "and prepared lines follow a change to the routines. The editor is VISUAL, else EDITOR, else vi.",
        examples: ["edit", "edit tomorrow", "edit habits", "edit proposal"], writes: true
    ) { invocation in
        let service = try invocation.service()
        let target = try service.read().editTarget(matching: invocation.arguments.optionalText ?? "today")
        let json = JSON(["file": target.path, "line": target.line])
        if let preparation = try service.beginEditing(target), invocation.isDryRun {
            return invocation.reply(to: preparation, json: { _, _ in json }, draw: { _, _ in })
        }
        try invocation.environment.openEditor(on: service.absolutePath(of: target.path), line: target.line)
        let report = try service.finishEditing(target)
        return CommandOutput(json: { json }) { canvas in
            canvas.announceRefreshedLines(count: report.refreshedLineCount)
            for diagnostic in report.diagnostics { canvas.draw(diagnostic: diagnostic) }
        }
    }
}

extension ProcessEnvironment {
    /// These editors take `+LINE` before a file.
    private static let editorsWithLineArgument: Set = [
        "vi", "vim", "nvim", "nano", "emacs", "emacsclient", "micro", "kak", "hx", "joe",
    ]
    private static let commandNotFoundCode = 127

    func openEditor(on path: String, line: Int?) throws(PlanError) {
        let editor = nonEmptyVariable("VISUAL") ?? nonEmptyVariable("EDITOR") ?? "vi"
        // As in git, the shell parses the editor's command. The path is an argument, so it is never run as code.
        var command = ["/bin/sh", "-c", editor + " \"$@\"", "sh"]
        if let line, Self.editorsWithLineArgument.contains(FilePath.name(of: editor.words.first ?? "")) {
            command.append("+\(line)")
        }
        let exitCode = (try? run(command + [path])) ?? Self.commandNotFoundCode
        guard exitCode != 0 else { return }
        let failure = exitCode == Self.commandNotFoundCode ? "was not found" : "ended with exit code \(exitCode)"
        throw PlanError(
            "the editor \(editor.quoted) \(failure)",
            help: "set EDITOR to the command that opens yours, or open \(path) yourself")
    }
}
