import CommandSupport
import DayfoldLSP
import DayfoldMCP
import DayfoldModel
import DayfoldSupport
import DayfoldSystem
import Foundation
import Synchronization
import TestSupport

enum ProgramProperties {
    /// The input only chooses among these and fills in `{}`, so it can start no program and name no file.
    static let commands = [
        "today", "next", "status", "agenda", "backlog --all", "list --all", "stats", "review month", "achievements",
        "habit", "habit stats -- Pushups", "countdown", "routine", "event", "check --fix", "rollover", "prepare 2",
        "export ics", "export json", "export todo.txt", "export nonzero-backup", "add -- {}", "event add -- {}",
        "search -- {}", "show -- {}", "done -- {}", "start -- {}", "stop", "move -- {} tomorrow", "skip -- {}",
        "log -- Pushups {}", "timer stop", "freeze -- Pushups", "today --day={}", "template -- {}",
        "time all", "project", "tidy", "schedule", "schedule --accept", "schedule --what-if={}", "schedule --why={}",
        "schedule add -- {} proposal", "triage", "triage week", "triage --accept",
    ]

    /// The paths to which the input's parts are written, from the second part on.
    static let paths = [
        ExamplePlan.todayPath, "habits.yaml", "routines.yaml", "dayfold.yaml", "countdowns.yaml", "backlog.md",
        "days/2026/2026-10-13.md", "days/2026/2026-10-14 2.md", "days/9999/9999-12-31.md", "calendars/a.ics",
    ]

    /// The first part is a byte that picks the command, and the text that is typed.
    static func checkPlan(_ parts: [[UInt8]]) throws -> Bool {
        let plan = try Sandbox()
        plan.variables.merge(ExamplePlan.variables) { $1 }
        for (path, bytes) in zip(paths, parts.dropFirst()) where !bytes.isEmpty {
            try plan.scratch.write("plan/" + path, bytes: bytes)
        }
        let choice = Int(parts[0].first ?? 0)
        let typed = Array(parts[0].dropFirst().filter { $0 != 0 }).text
        let words = commands[choice % commands.count].words.map { $0.replacing("{}", with: typed) }
        let isJSON = choice >= 128
        let before = plan.bytes
        let result = plan.run(["--dry-run"] + (isJSON ? ["--json"] : []) + words)
        try require(plan.bytes == before, "a view or a dry run writes nothing")
        try require(!(result.output + result.errors).utf8.contains(0x1B), "no escape sequence reaches the terminal")
        try require(!isJSON || result.code != 0 || isValidJSON(result.output), "--json prints JSON")
        return result.code == 0
    }

    /// Each line is a message, unless the input has its own headers.
    static func checkLanguageServer(_ input: [UInt8]) throws -> Bool {
        let bodies = input.split(separator: 0x0A).map {
            Array($0).replacing("PLAN".utf8, with: "file://\(ExamplePlan.folder)".utf8)
        }
        let framed = bodies.flatMap { "Content-Length: \($0.count)\r\n\r\n".utf8 + $0 }
        let unread = Mutex(input.first == UInt8(ascii: "C") ? input : framed)
        let sent = Mutex([String]())
        var environment = ExamplePlan.environment { text in
            sent.withLock { $0.append(text) }
            return true
        }
        environment.readInput = { unread.withLock { exchange(&$0, with: []) } }
        let code = try? LanguageServerSession.run(environment: environment, options: ["dir": ExamplePlan.folder])
        for message in sent.withLock({ $0 }) {
            let body = message.components(separatedBy: "\r\n\r\n").last ?? ""
            try require(message == "Content-Length: \(body.utf8.count)\r\n\r\n" + body, "a reply gives its length")
            try require(isValidJSON(body), "a reply is JSON")
        }
        return code != nil
    }

    /// The input is what an assistant sends after its handshake.
    static func checkAssistantServer(_ input: [UInt8]) throws -> Bool {
        let plan = try Sandbox(["backlog.md": "- [ ] Report ~2h ^report\n", "habits.yaml": "- Floss\n"])
        let handshake = #"{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25"}}"#
        let unread = Mutex(Array(handshake.utf8) + [0x0A] + input)
        let sent = Mutex([String]())
        var environment = plan.environment(output: { text in
            sent.withLock { $0.append(text) }
            return true
        })
        environment.readInput = { unread.withLock { exchange(&$0, with: []) } }
        _ = try MCPServer.run(environment: environment, options: [:])
        let replies = sent.withLock { $0 }
        for reply in replies {
            try require(
                isValidJSON(reply) && reply.utf8.count(where: { $0 == 0x0A }) == 1, "a reply is one line of JSON")
            try require(!reply.contains("a fault in Dayfold"), "every error is explained")
        }
        return replies.contains { $0.contains(#""isError":false"#) }
    }

    private static func isValidJSON(_ text: String) -> Bool {
        (try? JSONSerialization.jsonObject(with: Data(text.utf8), options: .fragmentsAllowed)) != nil
    }
}
