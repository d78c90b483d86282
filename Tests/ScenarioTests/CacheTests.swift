import CommandSupport
import DayfoldModel
import DayfoldSupport
import DayfoldSystem
import Foundation
import TestSupport
import Testing

@testable import DayfoldKit
@testable import DayfoldStore

/// A plan that is large enough to have a cache.
private struct CachedPlan {
    let plan: Sandbox
    let paths = (0..<40).map { "days/2026/\(day("2026-12-25") - $0).md" }

    init() throws {
        plan = try Sandbox(["habits.yaml": "- {name: Run, type: count}\n- name: Nap\n"])
        for (index, path) in paths.enumerated() {
            let text =
                "## Events\n- 9:00 Meet\n"
                + "## Morning\n- [x] Done \(index)\n  a note\n- [ ] Left \(index) due:03/04/2026\n"
                + "## Habits\n- Run: 5\n- [x] Nap\n"
            try plan.scratch.write(
                "plan/" + path, bytes: TextVariant.wholeFile[index % TextVariant.wholeFile.count].bytes(of: text))
        }
        waitForFilesToAge()
        plan.run("today")
    }

    /// Waits until the files are old enough for the cache to trust their metadata.
    func waitForFilesToAge() { SystemClock.sleep(milliseconds: 120) }

    var cacheFiles: [String] { plan.scratch.bytes(under: ".cache/dayfold").keys.map { ".cache/dayfold/" + $0 } }

    func answers(withCache: Bool) -> [String] {
        plan.variables["DAYFOLD_NO_CACHE"] = withCache ? nil : "1"
        defer { plan.variables["DAYFOLD_NO_CACHE"] = nil }
        let views = [
            ["today"], ["list", "--all"], ["search", "note"], ["stats"], ["check"], ["agenda", "2026-11-01", "today"],
        ]
        return views.map { plan.run($0 + ["--json"]).output }
    }

    /// Reads the plan, and returns the names of the Markdown files that were opened.
    func openedFiles() throws -> [String] {
        let files = RecordingFiles()
        _ = try PlanService(folder: nil, environment: plan.environment(), files: files).read()
        return files.read.withLock { $0 }.filter { $0.hasSuffix(".md") }.map(FilePath.name)
    }
}

@Suite struct CacheTests {
    @Test func onlyAFileThatChangedIsOpened() throws {
        let cached = try CachedPlan()
        #expect(try cached.openedFiles() == [])
        try cached.plan.write(cached.paths[3], "- [ ] Other\n")
        #expect(try cached.openedFiles() == ["2026-12-22.md"])
    }

    @Test func aFolderThatHasNotChangedIsNotListed() throws {
        let cached = try CachedPlan()
        let files = RecordingFiles()
        func isListed() throws -> Bool {
            files.listed.withLock { $0 = [] }
            _ = try PlanService(folder: nil, environment: cached.plan.environment(), files: files).read()
            return files.listed.withLock { $0 }.contains { $0.hasSuffix("/2026") }
        }
        #expect(try !isListed())
        try cached.plan.write("days/2026/2026-01-01.md", "")
        #expect(try isListed())
    }

    @Test(arguments: [
        "ln -s ../days/2026/2026-12-24.md ../2026-12-27.md",
        "mkdir old; mv 2026-12-20.md old/2025-12-20.md",
        // This edit keeps the size, the inode and the modification time.
        "cp -p 2026-12-25.md old; sed 's/\\[ ]/[x]/' old >2026-12-25.md; touch -r old 2026-12-25.md; rm old",
        "sed 's/Run: 5/Run: 7/' 2026-12-25.md >new; touch -d 2001-01-01 new; mv new 2026-12-25.md",
        "mv 2026-12-24.md swap; mv 2026-12-23.md 2026-12-24.md; mv swap 2026-12-23.md",
        "rm 2026-12-20.md; echo '- [ ] New' >2026-12-26.md",
        "echo '- [ ] Theirs' >2026-12-20.sync-conflict-20261225-081630-6KCFUUG.md",
        "{ echo '- [ ] Theirs'; cat 2026-12-25.md; } >2026-12-25-laptop-safeBackup-0001.md",
        "echo 'date_order: dmy' >../../dayfold.yaml",
        "echo 'ignore_headings: [Morning]' >../../dayfold.yaml",
        "echo 'day_file: notes/%Y-%m-%d.md' >../../dayfold.yaml",
        "echo '- {name: Jog, type: count, aliases: [Run]}' >../../habits.yaml",
        "echo '- {title: Done 3, repeat: every day, since: 2026-12-01}' >../../routines.yaml",
    ])
    func resultsAfterAnEditAreTheSameWithAndWithoutTheCache(edit: String) throws {
        let cached = try CachedPlan()
        let before = cached.answers(withCache: true)
        #expect(cached.cacheFiles.count == 1)
        #expect(try shell("cd \(cached.plan.scratch.path)/plan/days/2026; \(edit)") == "")
        let expected = cached.answers(withCache: false)
        #expect(expected != before)
        #expect(cached.answers(withCache: true) == expected)
        cached.waitForFilesToAge()
        #expect(cached.answers(withCache: true) == expected)
    }

    @Test func namesThatDifferOnlyInNormalizationAreDifferentFiles() throws {
        let cached = try CachedPlan()
        let listing = "cd \(cached.plan.scratch.path)/plan; cat projects/*"
        _ = try shell(
            #"""
            cd \#(cached.plan.scratch.path)/plan; mkdir projects
            echo '- [ ] One' >"$(printf 'projects/Caf\303\251.md')"
            echo '- [ ] Two' >"$(printf 'projects/Cafe\314\201.md')"
            """#)
        let before = try shell(listing)
        #expect(cached.answers(withCache: true) == cached.answers(withCache: false))
        #expect(cached.plan.run("check").output.contains("two names here look alike"))
        #expect(try cached.plan.rows("list project:café", "title") == ["One"])
        #expect(cached.plan.run("done", "One").code == 1 && cached.plan.run("done", "Two").code == 1)
        #expect(try shell(listing) == before)
    }

    @Test func aWarningInEveryFileIsMentionedAfterParsingOnlyOneOfThem() throws {
        let cached = try CachedPlan()
        try cached.plan.write("habits.yaml", "- name: Nap\n")
        try cached.plan.write("dayfold.yaml", "date_order: dmy\n")
        cached.plan.run("today")
        let plan = try PlanService(folder: nil, environment: cached.plan.environment()).read()
        let (diagnostic, count) = try #require(plan.mostImportantDiagnostic)
        #expect(diagnostic.file == cached.paths[0] && diagnostic.reason.message == "there is no habit named \"Run\"")
        #expect(plan.indexedFiles.all.first?.segment.parseCache.withLock { $0.files.count } == 1)
        #expect(count == plan.diagnostics.count)
    }

    @Test func aCorruptCacheIsIgnoredAndRebuilt() throws {
        let cached = try CachedPlan()
        let path = try #require(cached.cacheFiles.first)
        let expected = cached.plan.run("list", "--all", "--json").output
        let intact = try #require(cached.plan.scratch.bytes()[path])
        var random = SeedableRandomGenerator(seed: 1)
        for round in 0..<24 {
            var bytes = intact
            let place = random.below(bytes.count)
            if round % 3 == 0 { bytes.removeSubrange(place...) } else { bytes[place] ^= 1 << random.below(8) }
            try cached.plan.scratch.write(path, bytes: bytes)
            #expect(try cached.openedFiles().count == cached.paths.count)
            #expect(try cached.openedFiles() == [])
        }
        #expect(cached.plan.run("list", "--all", "--json").output == expected)
    }

    @Test func commandsWorkIfTheCacheCannotBeStored() throws {
        let cached = try CachedPlan()
        let expected = cached.answers(withCache: false)
        let files = cached.plan.bytes
        try cached.plan.scratch.write("file", "")
        for place in ["/file", "/plan/cache", "/plan"] {
            cached.plan.variables["XDG_CACHE_HOME"] = cached.plan.scratch.path + place
            #expect(cached.answers(withCache: true) == expected)
        }
        #expect(cached.plan.bytes == files)
    }

    @Test func theCacheIsPrivateAndOldCacheFilesAreDeleted() throws {
        let cached = try CachedPlan()
        let script = """
            cd \(cached.plan.scratch.path)/.cache/dayfold; stat -c %a . *; rm *
            touch -d 2001-01-01 0123456789abcdef 0123456789abcdef.1.tmp mine; touch fedcba9876543210
            """
        #expect(try shell(script) == "700\n600\n")
        cached.plan.run("today")
        #expect(cached.cacheFiles.count == 3)
        #expect(
            cached.cacheFiles.contains(".cache/dayfold/mine")
                && cached.cacheFiles.contains(".cache/dayfold/fedcba9876543210"))
    }

    @Test func aConcurrentEditMakesAChangeRereadEveryFile() throws {
        let cached = try CachedPlan()
        let files = RecordingFiles()
        var isFirst = true
        _ = try PlanService(folder: nil, environment: cached.plan.environment(), files: files).change { transaction in
            if isFirst { try cached.plan.write(cached.paths[0], "- [ ] Typed meanwhile\n") }
            isFirst = false
            return try transaction.addTask(AddRequest("Milk"))
        }
        #expect(try cached.plan.rows("list day:today", "title").sorted() == ["Milk", "Typed meanwhile"])
        #expect(Set(files.read.withLock { $0 }.filter { $0.hasSuffix(".md") }).count == cached.paths.count)
    }
}
