import CommandSupport
import DayfoldModel
import DayfoldSupport
import DayfoldSystem
import Foundation
import Synchronization
import TestSupport
import Testing

@testable import DayfoldKit
@testable import DayfoldWeb

@Suite struct LivePlanTests {
    private static let today = "days/2026/2026-12-25.md"

    @Test func theDateChangesAtMidnightWithoutAWrite() throws {
        let files = [Self.today: "## Morning\n- [ ] A\n"]
        let lastMinuteOf25December = 1_798_243_140
        let instant = Atomic(lastMinuteOf25December)
        let server = try TestServer(files, instant: { instant.load(ordering: .relaxed) })
        let before = server.get("/pulse").text
        #expect(server.get("/backlog").text.contains("The Backlog is empty"))
        instant.add(60, ordering: .relaxed)
        #expect(server.get("/pulse").text != before)
        #expect(server.get("/").text.contains("Saturday 26 December 2026"))
        #expect(server.get("/backlog").text.contains("Complete A"))
        #expect(server.sandbox.files == files)
    }

    @Test func aChangeSeesEditsThatWereMadeSinceTheLastRefresh() throws {
        let server = try TestServer(["days/2026/2026-12-24.md": "## Morning\n### Must-do\n- [x] A carry:always\n"])
        server.router.livePlan.refresh()
        try server.sandbox.write("days/2026/2026-12-24.md", "## Morning\n### Must-do\n- [ ] A carry:always\n")
        #expect(server.post("task/add", ["text": "B must-do"]).text.contains("Morning region full"))
        #expect(server.sandbox.files[Self.today] == nil)
    }

    @Test func aRefreshThatFindsNoChangeKeepsTheVersion() throws {
        let server = try TestServer([Self.today: "- [ ] A\n"])
        let livePlan = server.router.livePlan
        livePlan.refresh()
        server.post("task/add", ["text": "B"])
        let version = livePlan.version
        try server.sandbox.write("days/2026/.2026-12-25.md.swp", "")
        livePlan.refresh()
        #expect(livePlan.version == version)
    }

    @Test(arguments: 1...8) func theLivePlanEqualsAFreshSnapshotAfterRandomEdits(seed: UInt64) throws {
        let server = try TestServer()
        var random = SeedableRandomGenerator(seed: seed)
        let markdown = [
            "- [ ] A\n", "- [x] A\n", "## Habits\n- [x] Run\n", "- [ ] B due:2026-02-30\n", "", "- [ ] C ^ccc1\n",
            "<<<<<<< a\n- [ ] D\n=======\n- [ ] E\n>>>>>>> b\n",
        ]
        let choices = [
            Self.today: markdown, "days/2025/2025-01-01.md": markdown, "notes/2026-12-25.md": markdown,
            "backlog.md": markdown,
            "Projects/x.md": markdown, "Projects/x 2.md": markdown,
            "backlog.sync-conflict-20261225-090000-ABCDEFG.md": markdown,
            "habits.yaml": ["- name: Run\n", "- [\n"], "habits.yml": ["- name: Walk\n"],
            "dayfold.yaml": ["day_file: notes/%Y-%m-%d.md\n", "day_starts: \"10:00\"\n", ""],
            "routines.yaml": ["- {title: R, repeat: every day}\n"],
        ].sorted { $0.key < $1.key }
        func summary(_ plan: PlanSnapshot) -> String {
            JSON(["day": DayOverview(plan, on: plan.today), "backlog": plan.backlog(), "problems": plan.diagnostics])
                .text
        }
        for _ in 0..<60 {
            let (path, texts) = random.pick(choices)
            switch random.below(7) {
            case 0, 2: try? FileManager.default.removeItem(atPath: server.sandbox.scratch.path + "/plan/" + path)
            case 3: server.post("merge", [:])
            case 1: server.post("task/add", ["text": "New", "region": random.pick(["backlog", "anytime"])])
            default: try server.sandbox.write(path, random.pick(texts))
            }
            server.router.livePlan.refresh()
            #expect(summary(server.router.livePlan.plan) == summary(try server.router.livePlan.service.read()))
        }
    }
}
