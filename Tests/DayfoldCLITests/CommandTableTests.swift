import CommandSupport
import DayfoldModel
import Foundation
import TestSupport
import Testing

@testable import DayfoldCLI

@Suite struct CommandTableTests {
    /// The example plan's files, with two more days of a habit logged.
    private static let examplePlan = Result {
        let plan = try Sandbox(now: "2026-10-14T09:00")
        _ = try shell("cp -R \(repository)/examples/plan \(plan.scratch.path)")
        for day in ["2026-10-08", "2026-10-09"] { plan.run("log", "meditate", "--day", day) }
        return plan.bytes
    }

    @Test func theReferenceIsUpToDate() throws {
        let written = try String(contentsOfFile: repository + "/docs/reference/commands.md", encoding: .utf8)
        #expect(written == MarkdownReference.text + "\n", "run: dayfold help --markdown >docs/reference/commands.md")
    }

    /// An option may come before its command, and the parser then has to separate it without knowing that command.
    /// The `--why` of `schedule` is the one option that must follow its command.
    @Test func anOptionTakesAValueInEveryCommandOrInNone() throws {
        #expect(try Arguments(["schedule", "--why", "report"]).options == ["why": "report"])
        #expect(try Arguments(["--why", "next", "#work"]).operands == ["#work"])
        let options = Command.all.flatMap { command in
            command.options.filter { (command.name, $0.name) != ("schedule", "why") }
        }
        let byName = Dictionary(grouping: Option.global + options, by: \.name)
        let inconsistent = byName.filter { _, options in Set(options.map { $0.placeholder == nil }).count > 1 }
        #expect(inconsistent.isEmpty)
    }

    /// The commands that are left out run until they are stopped, or need other files or a server. They have their own tests.
    @Test(
        arguments: Command.all.filter {
            ![
                "serve", "lsp", "mcp", "ui", "sync", "merge-driver", "import", "restore", "pair", "device pin",
                "calendar add",
                "calendar rm",
            ].contains($0.name)
        }.flatMap(\.examples))
    func everyExampleWorksOnTheExamplePlan(example: String) throws {
        let plan = try Sandbox(now: "2026-10-14T09:00")
        plan.variables["EDITOR"] = "true"
        plan.variables["DAYFOLD_NOTIFY"] = "true"
        for (path, bytes) in try Self.examplePlan.get() { try plan.scratch.write("plan/" + path, bytes: bytes) }
        let script = "cd \(plan.scratch.path); echo draft >draft.pdf; printf '%s\\n' \(example)"
        let words = try shell(script, environment: ["HOME": plan.scratch.path])
        if example.hasPrefix("undo") || example.hasPrefix("history") {
            for title in ["One", "Two"] { plan.run("add", title, "--backlog") }
        }
        if example.hasPrefix("device rm") { plan.run("device", "add", "Thunderbird") }
        if example.hasPrefix("timer") { plan.run("timer", "start", "reading") }
        if ["resume", "timer resume"].contains(example) { plan.run("pause") }
        if example.hasPrefix("away") { plan.run("away", "2026-11-02", "2026-11-06") }
        let result = plan.run(["--json"] + words.split(separator: "\n").map(String.init))
        #expect(result.code == 0)
        #expect(result.errors == "")
        #expect(throws: Never.self) {
            try JSONSerialization.jsonObject(with: Data(result.output.utf8), options: .fragmentsAllowed)
        }
    }
}
