import CommandSupport
import Foundation
import Testing

/// Tests a plan that is also a vault for the Obsidian Tasks plugin.
@Suite struct ObsidianVaultTests {
    /// Returns the signs that the plugin finds. It takes fields and tags from the end of a line until it meets other text.
    private func signs(in line: Substring) throws -> Set<Substring> {
        let field = try Regex(
            #"(?:([📅⏳🛫➕✅❌]) *[\d-]{10}|([⏫🔼🔽])|(🔁) *[a-zA-Z0-9, !]+|([🆔🏁⛔]) *[\w,-]+|\s#\w+|\[(\w+):: [^\]]*\]) *$"#)
        var rest = line.replacing(/\ \^[a-zA-Z0-9-]+$/, with: "")
        var found: Set<Substring> = []
        while let match = rest.firstMatch(of: field) {
            found.formUnion(match.output.dropFirst().compactMap(\.substring))
            rest = rest[..<match.range.lowerBound]
        }
        return found
    }

    @Test(
        arguments: [
            "🔁 every week 📅 2026-12-30", "➕ 2026-12-01 📅 2026-12-30 🆔 abc123",
            "⏫ 🔁 every month on the 1st 📅 2026-12-30",
            "📅 2026-12-30 🏁 delete", "⛔ abc123 ⏫ 📅 2026-12-30 #home", "📅 2026-12-30 ❌ 2026-12-21",
            "[due:: 2026-12-30]  [repeat:: every week]",
        ],
        [
            ["rollover"], ["done", "water"], ["start", "water"], ["move", "water", "tomorrow"],
            ["set", "water", "--estimate", "1h", "--tag", "x", "--at", "home"],
        ])
    func thePluginStillFindsEveryFieldAfterAnEdit(fields: String, command: [String]) throws {
        let line = "- [ ] Water plants " + fields
        let plan = try Sandbox(["days/2026/2026-12-24.md": line + "\n"])
        #expect(plan.run(command).code == 0)
        let lines = plan.files.values.flatMap { $0.split(separator: "\n") }.filter {
            $0.contains("Water") && !$0.contains("[>]")
        }
        let expected = try signs(in: line[...])
        #expect(expected.count >= 2 && lines.count == 1 && lines[0] != line)
        #expect(try signs(in: lines[0]) == expected, "\(lines)")
    }

    @Test func aDeadlineWithATimeMovesInFrontOfTheSigns() throws {
        let plan = try Sandbox(["backlog.md": "- [ ] Water ⏫ 📅 2026-12-30 🆔 a ^w\n"])
        plan.run("set", "water", "--due", "2026-12-30T17:00")
        #expect(plan.files["backlog.md"] == "- [ ] Water due:2026-12-30T17:00 ⏫ 🆔 a ^w\n")
    }
}
