import CommandSupport
import Foundation
import TestSupport
import Testing

@Suite struct TidyTests {
    private static let later = "2027-01-20"

    /// Returns every JSON view that involves tasks, without the keys that say where a line is.
    private func views(of plan: Sandbox) -> [String] {
        let days = (23...31).map { "today --day 2026-12-\($0)" }
        let commands = [
            "list --all", "backlog --all", "today", "agenda 2026-12-20 2027-01-31", "stats", "achievements --all",
            "review month --day 2026-12-25", "search a", "list added:2026-12-25", "list day:2026-12-25 --all", "next",
            "time 2026-12-01 2027-01-20", "project",
        ]
        return (commands + days).map { command in
            let result = plan.run(["--json"] + command.split(separator: " ").map(String.init))
            #expect(result.code == 0, "\(command): \(result.errors)")
            return command + result.output.replacing(/"(file|line)": ?("[^"]*"|\d+)/, with: "")
        }
    }

    @Test(arguments: 1...6)
    func tidyingChangesNoViewAndIsTheSameOnEveryDevice(seed: Int) throws {
        var random = try RandomPlan(seed: seed)
        let plan = random.sandbox
        for step in 0..<24 {
            random.advanceDateAtRandom()
            let task = random.random.pick(try plan.rows("list", "id") + ["none"])
            let commands = [
                [["add", "Task \(step)", "--backlog", "--project", random.random.pick(["garden", "none"])]],
                [["add", "Task \(step)"], ["move", "Task \(step)", "backlog"]], [["add", "Task \(step)"]],
                [["move", task, "backlog"], [random.random.pick(["done", "done", "drop"]), task]],
                [["done", task], ["reopen", task]], [["rollover"]], [try random.nextCommand()],
            ]
            for command in random.random.pick(commands) { plan.run(command) }
        }
        let log = (0..<24).map { "- 5m Task \($0)\n" }.joined()
        try plan.write("days/2026/2026-12-20.md", "## Time log\n- 10m Alpha\n- 20m Beta\n" + log)
        let before = views(of: plan.at(Self.later))
        let files = plan.bytes
        let other = try Sandbox(now: Self.later + "T21:37")
        for (path, bytes) in files { try other.scratch.write("plan/" + path, bytes: bytes) }

        #expect(plan.run("tidy").code == 0)
        #expect(plan.bytes != files)
        for (old, new) in zip(before, views(of: plan)) { #expect(old == new, "\(plan.files)") }
        #expect(plan.run("tidy").output.hasPrefix("Nothing to tidy."))
        other.run("tidy")
        #expect(other.bytes == plan.bytes)
        plan.run("undo")
        #expect(plan.bytes == files)
    }

    @Test func aLivedInBacklogKeepsOnlyOpenLinesWithOneDate() throws {
        let plan = try Sandbox()
        var lines = ["# Backlog", ""]
        for day in 1...9 {
            let added = "added:2026-12-0\(day)T09:00"
            let moved = "moved:2026-12-1\(day)T00:00 from:2026-12-0\(day)"
            lines += [
                "- [ ] Added \(added) ^a\(day)", "- [ ] Moved \(added) \(moved) ^b\(day)",
                "- [x] Done \(added) done:2026-12-20T10:00 ^c\(day)", "- [-] Dropped \(added) \(moved) ^d\(day)",
                "- [ ] Reopened \(added) reopened:2026-12-11T09:00 ^e\(day)",
            ]
        }
        try plan.write("backlog.md", lines.joined(separator: "\n") + "\n")
        #expect(try plan.at(Self.later).rows("tidy", "filed", "shortened", "undated") == ["18|18|0"])
        let remaining = try #require(plan.files["backlog.md"]).split(separator: "\n").dropFirst()
        #expect(remaining.count == 27)
        #expect(remaining.allSatisfy { $0.hasPrefix("- [ ] ") && $0.matches(of: /\d{4}-\d\d-\d\d/).count == 1 })
    }

    @Test func aFiledTaskKeepsItsProjectAndNotesAndGoesBackWhenReopened() throws {
        let plan = try Sandbox([
            "projects/garden.md": "- [x] Prune done:2026-12-24T10:00 ^prune\n  The pear.\n- [x] No date\n"
        ])
        #expect(try plan.rows("tidy", "filed", "undated") == ["1|1"])
        let line = "- [x] Prune project:garden done:2026-12-24T10:00 moved:10:00:30 ^prune"
        #expect(plan.files[yesterday]?.hasSuffix("## Backlog history\n\(line)\n  The pear.\n") == true)
        plan.run("reopen", "prune")
        #expect(try plan.rows("list", "file", "notes", "day", "carried") == ["projects/garden.md|The pear.|null|0"])
        #expect(plan.files[yesterday]?.contains("Prune") == false)
    }

    @Test(arguments: [
        "## Autumn\n- [x] Rake done:2026-12-24 ^rake\n", "- [x] Rake project:house done:2026-12-24 ^rake\n",
    ])
    func aTaskStaysIfFilingWouldLoseItsHeadingOrItsProject(text: String) throws {
        let plan = try Sandbox(["projects/garden.md": text])
        plan.run("tidy")
        #expect(plan.files == ["projects/garden.md": text])
    }

    @Test func aFiledTaskFollowsARenameOnAnotherDevice() throws {
        let line = "- [x] Prune done:2026-12-24T10:00 ^prune\n"
        let plan = try Sandbox(["projects/garden.md": line])
        plan.run("tidy")
        try plan.write("projects/yard.md", line)
        #expect(try plan.tasks("project", "notes") == ["yard|null"])
    }

    @Test func aLineWithoutAnIDThatComesBackIsFiledOnce() throws {
        let line = "- [x] Prune done:2026-12-24T10:00\n"
        let plan = try Sandbox(["backlog.md": line])
        plan.run("tidy")
        try plan.write("backlog.md", line)
        plan.run("tidy")
        #expect(try plan.tasks("title") == ["Prune"])
    }

    @Test func aRecordOfTimestampsIsNeverATask() throws {
        let line = "- [ ] Call added:2026-12-01T09:00 moved:2026-12-01T18:00 from:2026-12-01 ^call\n"
        let plan = try Sandbox(["backlog.md": line])
        plan.run("tidy")
        #expect(plan.files["backlog.md"] == "- [ ] Call moved:2026-12-01T18:00 ^call\n")
        #expect(try plan.tasks("added", "day", "carried") == ["2026-12-01T09:00|2026-12-01|0"])
        try plan.cut("Call")
        #expect(try plan.tasks("title").isEmpty)
    }

    @Test func aFiledTaskIsNoCopyOfAnEarlierOpenOne() throws {
        let plan = try Sandbox([twoDaysAgo: "- [ ] Call\n", "backlog.md": "- [x] Call done:2026-12-24T10:00\n"])
        let before = try plan.tasks("id", "status")
        plan.run("tidy")
        #expect(try plan.tasks("id", "status") == before)
    }

    @Test(arguments: [
        ("- [ ] Prune reopened:2026-12-25T08:00 ^prune", "open|null"),
        ("- [ ] Prune done:2026-12-24T10:00 ^prune", "open|null"), ("- [ ] Prune ^prune", "done|null"),
        ("- [x] Prune done:2026-12-24T10:00 ^prune\n  A note", "done|A note"),
    ])
    func aChangeThatAnotherDeviceMadeMeanwhileIsKept(line: String, expected: String) throws {
        let plan = try Sandbox(["backlog.md": "- [x] Prune done:2026-12-24T10:00 ^prune\n"])
        plan.run("tidy")
        try plan.write("backlog (conflicted copy).md", line + "\n")
        #expect(try plan.tasks("status", "notes") == [expected])
        plan.run("tidy")
        #expect(try plan.tasks("status", "notes") == [expected])
        #expect(plan.run("check").output.contains("No problems"))
    }

    @Test func aLineWithoutAnIDIsNotCountedTwiceAfterAMerge() throws {
        let devices = try DevicePair(["backlog.md": "- [x] Prune ✅ 2026-12-24\n"])
        devices.laptop.run("tidy")
        devices.phone.addToBacklog("Other")
        try devices.laptop.send(yesterday, to: devices.phone)
        try devices.conflict(winner: devices.laptop)
        #expect(try devices.phone.titlesAfterMerge() == ["Other", "Prune"])
    }

    @Test func shorteningALineDoesNotBringADeletedTaskBack() throws {
        let line = "- [ ] Call added:2026-12-01T09:00 moved:2026-12-01T18:00 from:2026-12-01 ^call\n"
        let devices = try DevicePair(["backlog.md": line + "- [ ] Other ^other\n"])
        devices.laptop.run("tidy")
        devices.phone.run("rm", "call")
        try devices.laptop.send("days/2026/2026-12-01.md", to: devices.phone)
        try devices.conflict(winner: devices.laptop)
        #expect(try devices.phone.titlesAfterMerge() == ["Other"])
    }
}
