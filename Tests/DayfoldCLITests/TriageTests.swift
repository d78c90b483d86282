import CommandSupport
import DayfoldSupport
import Synchronization
import TestSupport
import Testing

@testable import DayfoldCLI

@Suite struct TriageTests {
    private func plan() throws -> Sandbox {
        try Sandbox([
            "days/2026/2026-12-24.md": "## Morning\n### Must-do\n- [ ] Draft ~1h\n### Misc\n- [ ] Call\n- [ ] Shop\n",
            "backlog.md": """
            - [ ] Tax due:2026-12-01 added:2026-11-01T09:00 ^tax
            - [ ] Idea added:2026-12-24T20:00 ^idea
            - [ ] Attic added:2026-10-01T09:00 ^attic

            """,
            "projects/shed.md": "- [ ] Roof added:2026-11-01T09:00 ^roof\n",
        ])
    }

    /// Runs a triage on a terminal at which these keys, and these lines, are typed. Returns the dialogue.
    @discardableResult
    private func triage(_ plan: Sandbox, _ kind: String = "morning", keys: String, lines: [String] = []) -> String {
        let remaining = Mutex(Array(keys.reversed()))
        let dialogue = Mutex("")
        var environment = plan.environment(errors: { text in
            dialogue.withLock { $0 += text }
            return true
        })
        environment.readTerminalKey = { remaining.withLock { $0.popLast() } }
        let remainingLines = Mutex(Array(lines.reversed()))
        environment.readTerminalLine = { remainingLines.withLock { $0.popLast() } }
        #expect(CommandLineProgram(environment: environment).run(["triage", kind]) == 0)
        return dialogue.withLock { $0 }
    }

    private func questions(_ plan: Sandbox, _ kind: String = "morning") throws -> [String] {
        try plan.rows(under: "items", of: ["triage", kind], "reason")
    }

    @Test func eachAnswerIsSavedAndIsNotAskedAgain() throws {
        let plan = try plan()
        #expect(try questions(plan) == ["leftover", "leftover", "leftover", "overdue", "new"])
        triage(plan, keys: "tadls", lines: ["blah", "monday"])
        #expect(
            try plan.tasks("title", "status", "day", "bucket", "wait").sorted() == [
                "Attic|open|null|null|null", "Call|open|2026-12-28|null|null", "Draft|open|2026-12-25|must-do|null",
                "Idea|open|null|null|someday", "Roof|open|null|null|null", "Shop|dropped|2026-12-24|misc|null",
                "Tax|open|null|null|null",
            ])
        #expect(try questions(plan).isEmpty)
        #expect(try questions(plan.at("2026-12-26")) == ["leftover", "overdue"])
    }

    @Test func undoAsksAgainAndABadDayChangesNothing() throws {
        let plan = try plan()
        let before = plan.bytes
        let dialogue = triage(plan, keys: "x\nuua?q", lines: ["blursday", ""])
        #expect(dialogue.contains("back to \"Draft\"") && dialogue.contains("blursday"))
        #expect(plan.bytes == before)
    }

    @Test func theProposalIsAOneThreeFiveDayAndPinsALongTask() throws {
        let plan = try Sandbox([
            "backlog.md":
                "- [ ] Mail ~15m due:2026-12-26 ^mail\n- [ ] Plan ~2h45m due:2026-12-27 ^plan\n- [ ] Book ~20h ^book\n"
        ])
        triage(plan, keys: "y")
        #expect(
            try plan.tasks("title", "region", "bucket") == [
                "Plan|morning|must-do", "Mail|morning|misc", "Book|afternoon|must-do",
            ])
        #expect(try plan.rows(under: "load", of: ["today"], "planned") == ["480"])
        plan.run("undo")
        #expect(try plan.tasks("region") == ["backlog", "backlog", "backlog"])
    }

    @Test func theEveningAsksAboutWhatIsStillOpen() throws {
        let plan = try Sandbox(["days/2026/2026-12-25.md": "## Morning\n### Must-do\n- [ ] Draft\n- [x] Done\n"])
        triage(plan.at("2026-12-25T18:00"), "evening", keys: "m")
        #expect(try plan.rows("list", "day", "bucket") == ["2026-12-26|must-do"])
    }

    @Test func theEveningProposesWhatTodayLeavesOpenAndTheMorningNotWhatWasPutOff() throws {
        let plan = try Sandbox(["days/2026/2026-12-25.md": "- [ ] Draft\n"], now: "2026-12-25T18:00")
        #expect(try plan.rows(under: "proposal", of: ["triage", "evening"], "bucket") == ["must-do"])
        triage(plan.at("2026-12-26"), keys: "ly")
        #expect(try plan.tasks("region") == ["backlog"])
    }

    @Test func theWeekAsksAboutStalledProjectsAndTheStaleBacklog() throws {
        let plan = try plan()
        #expect(try questions(plan, "week") == ["stalled", "stale"])
        triage(plan, "week", keys: "ml")
        #expect(try questions(plan.at("2027-01-01"), "week").isEmpty)
    }
}
