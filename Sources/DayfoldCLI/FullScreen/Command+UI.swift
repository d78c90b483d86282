import DayfoldKit
import DayfoldModel
import DayfoldSupport

extension Command {
    static let fullScreen = Command(
        name: "ui", area: .see, summary: "Work through the plan in a full-screen view, until you press q",
        details: "It shows today, the week, the Backlog, projects, habits and countdowns, and follows the files. "
            + "The bottom line has the keys that apply, and ? lists them all.",
        examples: ["ui"]
    ) { invocation in
        guard !invocation.arguments.has(.json), !invocation.isDryRun else {
            throw UsageError("ui takes neither --json nor --dry-run", in: invocation.arguments.command)
        }
        guard let takeOverTerminal = invocation.environment.takeOverTerminal else {
            throw PlanError("ui needs a terminal for its input and output", help: "in a script, use \"dayfold today\"")
        }
        let service = try invocation.service()
        try service.requireFolder()
        let terminal: any FullScreenTerminal
        do { terminal = try takeOverTerminal() } catch { throw PlanError(reducing: error) }
        defer { terminal.leave() }
        FullScreenApp(LivePlan(service), on: terminal, environment: invocation.environment).run()
        return CommandOutput(json: { .null }, draw: { _ in })
    }
}
