import CommandSupport
import DayfoldModel
import DayfoldSupport
import DayfoldSystem
import TestSupport
import Testing

@testable import DayfoldKit
@testable import DayfoldStore

/// A read goes on before old files have been checked. These tests edit such a file in place, which leaves its folder as
/// it was, and check that no result depends on the outdated read.
@Suite struct OldFileEditTests {
    private static let oldFile = "days/2025/2025-06-01.md"
    private static let today = "days/2026/2026-12-25.md"

    private let plan: Sandbox

    init() throws {
        let recentDays = (1...40).map {
            ("days/2026/\(day("2026-12-25") - $0).md", "Notes\n")
        }
        var files = Dictionary(uniqueKeysWithValues: recentDays)
        files[Self.oldFile] = "- [x] Before ^old1\n"
        files[Self.today] = "- [ ] Today\n"
        files["dayfold.yaml"] = "limits: {backlog: 1}\n"
        plan = try Sandbox(files)
        // The cache trusts metadata only once it is this old.
        SystemClock.sleep(milliseconds: 120)
        plan.run("today")
    }

    private func editOldFile() throws {
        #expect(try shell("echo '- [ ] After ^old2' >>\(plan.scratch.path)/plan/\(Self.oldFile)") == "")
    }

    private func service() throws -> PlanService { try PlanService(folder: nil, environment: plan.environment()) }

    @Test func onlyAReadThatMissedAnEditIsRepeated() throws {
        func openTitlesOfEachRead() throws -> [[String]] {
            let service = try service()
            let index = PlanIndex(cacheFile: service.cacheFile)
            var reads: [[String]] = []
            index.confirming {
                let snapshot = PlanSnapshot(reading: service.store, clock: service.clock, index: index)
                reads.append(snapshot.tasks.openTasks.map(\.title))
            }
            return reads
        }
        #expect(try openTitlesOfEachRead() == [["Today"]])
        try editOldFile()
        #expect(try openTitlesOfEachRead() == [["Today"], ["After", "Today"]])
        #expect(try openTitlesOfEachRead() == [["After", "Today"]])
    }

    @Test func aPlanInMemorySavesItsCacheOnlyOnceForAFileThatCannotBeRead() throws {
        let live = LivePlan(try service())
        _ = live.plan
        #expect(try shell("truncate -s 17M \(plan.scratch.path)/plan/\(Self.oldFile)") == "")
        let listings = try (0..<3).map { _ in
            live.reload(trustsFingerprints: true)
            return try shell("stat -c '%i %y' \(plan.scratch.path)/.cache/dayfold/*")
        }
        #expect(Set(listings).count == 1 && live.plan.readErrors.keys.contains(Self.oldFile))
    }

    @Test func aViewShowsTheEdit() throws {
        try editOldFile()
        #expect(try plan.rows("backlog", "title") == ["After"])
    }

    @Test func aPlanInMemoryShowsTheEdit() throws {
        let live = LivePlan(try service())
        #expect(live.plan.tasks["old2"] == nil)
        try editOldFile()
        live.reload(trustsFingerprints: true)
        #expect(live.plan.tasks["old2"]?.title == "After")
    }

    @Test(arguments: [[], ["--dry-run"]]) func aChangeThatNeedsTheEditSucceeds(options: [String]) throws {
        try editOldFile()
        #expect(plan.run(["done", "old2"] + options).code == 0)
    }

    @Test func aChangeThatTheEditForbidsLeavesNoTrace() throws {
        try editOldFile()
        let before = plan.files
        #expect(plan.run("add", "Milk", "--backlog").errors.contains("Backlog full"))
        #expect(try plan.files == before && !service().store.journal.hasUnfinishedChange)
    }

    @Test func aChangeIsWrittenOnce() throws {
        try editOldFile()
        #expect(plan.run("add", "Milk", "--region", "anytime").code == 0)
        #expect(try plan.rows("list Milk", "title") == ["Milk"] && service().history(limit: 5).count == 1)
    }
}
