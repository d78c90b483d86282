import CommandSupport
import TestSupport
import Testing

/// Tests/Schedule checks the rules on random plans. These tests pin down single behaviours.
@Suite struct ScheduleTests {
    /// Returns a plan at 09:00 on Monday 28 December 2026, with four hours on each weekday.
    private func plan(_ backlog: String, _ files: [String: String] = [:], settings: String = "hours: mon-fri 9-13")
        throws -> Sandbox
    {
        let own = ["backlog.md": backlog + "\n", "dayfold.yaml": settings + "\n"]
        return try Sandbox(own.merging(files) { _, other in other }, now: "2026-12-28T09:00")
    }

    private func blocks(_ plan: Sandbox, _ days: String...) throws -> [String] {
        try plan.rows(under: "blocks", of: ["schedule"] + days, "date", "start", "end", "title").map {
            String($0.dropFirst(8))
        }
    }

    @Test func workGoesAroundMeetingsAndFollowsWaitsAndPrerequisites() throws {
        let plan = try plan(
            """
            - [ ] Report ~3h due:2026-12-30 after:fig ^rep
            - [ ] Figures ~1h30m spent:30m ^fig
            - [ ] Later ~1h wait:2026-12-31
            - [ ] Never wait:someday
            """, ["days/2026/2026-12-28.md": "## Events\n- 10:00-11:00 Meeting\n- All day\n"])
        #expect(
            try blocks(plan) == [
                "28|09:00|10:00|Figures", "28|11:00|13:00|Report", "29|09:00|10:00|Report", "31|09:00|10:00|Later",
            ])
        #expect(try plan.rows("schedule", "verdict", "booked_until") == ["fits|2026-12-31"])
        #expect(plan.run("schedule", "--why", "figures").output.contains("It is needed for \"Report\""))
    }

    @Test func workThatWaitsForMonthsDoesNotCountAsBooked() throws {
        let plan = try plan("- [ ] Report ~3h\n- [ ] Sow ~1h wait:2027-04-01")
        #expect(try plan.rows("schedule", "booked_until") == ["2026-12-28"])
    }

    @Test func importantWorkComesFirstUnlessThatRisksADeadline() throws {
        let tasks = "- [ ] Minor ~2h !low due:DUE\n- [ ] Major ~4h !high due:2027-01-20\n- [ ] Old ~1h due:2026-12-01"
        #expect(
            try blocks(plan(tasks.replacing("DUE", with: "2027-01-08")), "today").map { $0.suffix(3) } == [
                "Old", "jor", "jor",
            ])
        #expect(
            try blocks(plan(tasks.replacing("DUE", with: "2026-12-29")), "today").map { $0.suffix(3) } == [
                "Old", "nor", "jor",
            ])
    }

    @Test(arguments: [
        "hours: Mon–Fri 9am to 5pm", "hours: [weekdays 9-5]", "hours: {Default: [\"mon,tue,wed,thu,fri 09.00-17.00\"]}",
        "hours:\n  default: [mon, tue-fri 9-17]", "hours:\n  Monday-Friday: 09:00 - 17:00\n  sat: off",
        "HOURS:\n  default:\n    mon-fri: [9-17]",
    ])
    func hoursMayBeTypedInManyWays(settings: String) throws {
        let plan = try plan("", settings: settings)
        #expect(
            try plan.rows(under: "days", of: ["schedule"], "free") == ["480", "480", "480", "480", "480", "0", "0"])
        #expect(plan.run("check").output == "No problems found.\n")
    }

    @Test(arguments: [
        ("mon 9-12, 1-5", "mon 09:00-12:00, mon 13:00-17:00"), ("mon 7pm-10", "mon 19:00-22:00"),
        ("mon 6pm-12", "mon 18:00-24:00"), ("mon 6-8, 9-12, 6-8", "mon 06:00-08:00, mon 09:00-12:00, mon 18:00-20:00"),
        ("mon 01:00-05:00", "mon 01:00-05:00"), ("mon 10pm-2", "mon 22:00-02:00"),
        ("mon 18:00-10:00", "mon 18:00-10:00"),
        ("mon-fri 9-17, wed off", "mon-tue thu-fri 09:00-17:00"), ("{mon: 9-17, home: 18-21}", "mon 09:00-17:00"),
    ])
    func hoursMeanWhatAPersonMeans(typed: String, meant: String) throws {
        #expect(try plan("", settings: "hours: " + typed).run("config", "hours.default").output.contains(meant))
    }

    @Test(arguments: ["mon-fri", "mun 9-17", "mon 9", "mon 25:00-26:00", "mon 09:00-09:00"])
    func badHoursAreReported(text: String) throws {
        let plan = try plan("", settings: "hours: {default: \(text)}")
        #expect(plan.run("check").output.contains("write hours like mon-fri 09:00-17:00"))
        #expect(plan.run("config", "hours", text).code == 1)
    }

    @Test func hoursFollowATagThenAProjectAndSurviveARename() throws {
        let plan = try plan("- [ ] Tagged #other #Home project:acme\n- [ ] Filed project:acme/site\n- [ ] Plain")
        plan.run("config", "hours.home", "sat 10-12")
        plan.run("config", "hours.acme", "tue 14-16")
        let expected = ["28|09:00|09:30|Plain", "29|14:00|14:30|Filed", "02|10:00|10:30|Tagged"]
        #expect(try blocks(plan) == expected)
        plan.run("tag", "rename", "home", "house")
        #expect(try blocks(plan) == expected)
    }

    @Test func anOverloadHasAProofAndTheSmallestWaysOut() throws {
        let plan = try plan("- [ ] Big ~6h !high due:2026-12-29 ^big\n- [ ] Small ~3h due:2026-12-29 ^small")
        #expect(try plan.rows(under: "shortfalls", of: ["schedule"], "by", "needed", "free") == ["2026-12-29|540|480"])
        #expect(
            try plan.rows(under: "deadlines", of: ["schedule"], "task", "finish") == [
                "big|2026-12-29T11:00", "small|2026-12-30T10:00",
            ])
        #expect(
            try plan.rows(under: "options", of: ["schedule"], "text") == [
                "Move the deadline of \"Small\" to Wed 30 Dec", "Move the deadline of \"Big\" to Wed 30 Dec",
                "Find 1h outside your hours for \"Small\"", "Drop \"Small\"",
            ])
    }

    @Test func aPlannedTaskThatCostsADeadlineIsNoProof() throws {
        let plan = try plan("- [ ] Due ~3h due:2026-12-28", ["days/2026/2026-12-28.md": "- [ ] Planned ~3h\n"])
        #expect(try plan.rows("schedule", "verdict") == ["no-way-found"])
        #expect(try plan.rows(under: "options", of: ["schedule"], "text").first == "Move \"Planned\" to the Backlog")
    }

    @Test(arguments: [
        (
            "- [ ] A after:bbb due:2027-01-05 ^aaa\n- [ ] B after:aaa ^bbb", "hours: mon-fri 9-13",
            "waits for it in turn"
        ),
        ("- [ ] A ~1100h due:2027-01-05", "hours: mon-fri 9-13", "is not finished within a year"),
        ("- [ ] A due:2027-01-05", "hours: {default: []}", "finds no free time"),
        ("- [ ] A due:2020-01-01", "", "1 deadline has passed"),
    ])
    func anImpossiblePlanGetsAnExplanation(backlog: String, settings: String, expected: String) throws {
        #expect(try plan(backlog, settings: settings).run("schedule").output.contains(expected))
    }

    @Test func anHourThatTheClocksSkipGetsNoBlock() throws {
        let plan = try plan("- [ ] Night ~2h", settings: "hours: sun 01:00-04:00").at("2027-03-27")
        plan.variables["TZ"] = "Europe/Berlin"
        #expect(try blocks(plan) == ["28|01:00|02:00|Night", "28|03:00|04:00|Night"])
    }

    @Test func aFlexibleHabitIsSpreadOutAndGivesWayToADeadline() throws {
        let habits = ["habits.yaml": "- {name: Run, type: time, minimum: 1h, repeat: 2 times a week}\n"]
        #expect(try blocks(plan("", habits)) == ["28|09:00|10:00|Run", "30|09:00|10:00|Run"])
        let busy = try plan("- [ ] Work ~4h due:2026-12-28", habits)
        #expect(try blocks(busy).filter { $0.hasSuffix("Run") } == ["29|09:00|10:00|Run", "30|09:00|10:00|Run"])
    }

    @Test(arguments: [(9, "null"), (10, "0.5")])
    func theChanceNeedsTenFinishedTasks(count: Int, expected: String) throws {
        let history = (0..<count).map { "- [x] Old \($0) ~1h spent:\($0 % 2 == 0 ? "1h" : "2h")\n" }.joined()
        let plan = try plan("- [ ] Work ~3h due:2026-12-28", ["days/2026/2026-12-01.md": history])
        let chance = try #require(plan.rows(under: "deadlines", of: ["schedule"], "chance").first)
        #expect(Double(chance).map { "\(($0 * 10).rounded() / 10)" } ?? chance == expected)
    }

    @Test func whatIfAnswersAndWritesNothing() throws {
        let plan = try plan("- [ ] Old ~6h due:2026-12-29")
        let before = plan.bytes
        #expect(plan.run("schedule", "--what-if", "Review 2h by tomorrow").output.hasPrefix("Yes. "))
        let refusal = plan.run("schedule", "--what-if", "Review", "3h", "by", "tomorrow", "urgent").output
        #expect(refusal.hasPrefix("No. ") && refusal.contains("It would cost these deadlines"))
        #expect(plan.bytes == before)
    }

    @Test func aDeadlineThatWaitsForSomedayIsNotHelpedByMovingIt() throws {
        let plan = try plan("- [ ] First wait:someday ^first\n- [ ] Second due:2026-12-31 after:first")
        #expect(
            try plan.rows(under: "options", of: ["schedule"], "text") == [
                "End the wait of \"First\"", "Drop \"Second\"",
            ])
    }

    @Test func aPlannedTaskKeepsItsRegionAlthoughItsPrerequisiteIsInTheBacklog() throws {
        let plan = try plan(
            "- [ ] First ~1h ^first",
            ["days/2026/2026-12-29.md": "- [ ] Big ~4h\n## Morning\n- [ ] Second ~1h after:first\n"])
        #expect(try blocks(plan).prefix(2) == ["28|09:00|10:00|First", "29|09:00|10:00|Second"])
    }

    @Test(arguments: ["--wait", "--day"])
    func workThatStartsInOverAYearIsLeftOut(option: String) throws {
        let plan = try plan("")
        #expect(
            plan.run("add", "Passport", "--estimate", "1h", option, "2028-06-01", "--due", "2028-09-01").errors.isEmpty)
        #expect(try blocks(plan).isEmpty && plan.rows("schedule", "verdict") == ["fits"])
    }

    @Test func aPlannedTaskMayEndEarlyAndAnOverrunOneIsNamed() throws {
        let history = (0..<10).map { "- [x] Old \($0) ~2h spent:1h\n" }.joined()
        let plan = try plan(
            "- [/] Long ~1h spent:2h",
            ["days/2026/2026-12-01.md": history, "days/2026/2026-12-28.md": "- [ ] Work ~4h due:2026-12-28T12:00\n"])
        #expect(try plan.rows(under: "deadlines", of: ["schedule"], "chance") == ["1.0"])
        #expect(plan.run("schedule").output.contains("\"Long\" has used up its estimate"))
    }

    @Test func yesterdaysMustDoComesFirstAndAcceptingMovesNoHabit() throws {
        let files = [
            "days/2026/2026-12-25.md": "## Morning\n### Must-do\n- [ ] Invoice\n",
            "habits.yaml": "- {name: Run, type: time, minimum: 30m, repeat: 3 times a week}\n",
        ]
        let plan = try plan("- [ ] Report ~12h !high due:2027-01-20", files)
        let before = try blocks(plan)
        #expect(before.contains("28|09:30|10:00|Invoice"))
        plan.run("schedule", "today", "--accept")
        #expect(try blocks(plan) == before)
    }

    // MARK: Pinned blocks

    @Test func aMeetingOverAPinnedBlockTakesItsTime() throws {
        let plan = try plan("- [ ] Report ~8h due:2026-12-29")
        plan.run("schedule", "--accept")
        #expect(plan.run("event", "add", "Offsite tomorrow 9:00-17:00").errors.contains("at risk"))
        #expect(try plan.rows(under: "shortfalls", of: ["schedule"], "needed", "free") == ["240|0"])
    }

    @Test(arguments: ["- 20:00-19:30 Work", "- [ ] 15:00-16:00 Work for:work", "- 15:00 Work", "15:00-16:00 Work"])
    func aLineThatLooksLikeABlockAndIsNoneIsReported(line: String) throws {
        let plan = try plan("- [ ] Work ^work", ["days/2026/2026-12-28.md": "## Time blocks\n\(line)\n"])
        #expect(try plan.rows(under: "blocks", of: ["today"], "title").isEmpty)
        #expect(plan.run("check").output.contains("1 warning"))
    }

    @Test func aBlockFollowsItsTaskThroughARenameAndKeepsWordsOfItsOwn() throws {
        let own = "- 11:00-12:00 Ask Bob on 555-1234 for:work\n"
        let plan = try plan(
            "- [ ] Work ~2h ^work", ["days/2026/2026-12-28.md": "## Time blocks\n- 10:00-11:00 Work\n" + own])
        plan.run("set", "work", "--title", "Write")
        #expect(try blocks(plan) == ["28|10:00|11:00|Write", "28|11:00|12:00|Write"])
        plan.run("schedule", "--release")
        #expect(plan.files["days/2026/2026-12-28.md"] == "## Time blocks\n" + own)
        #expect(try plan.rows("schedule add write 14-15", "start", "end") == ["14:00|15:00"])
    }

    @Test func aPinnedBlockStaysAndIsReportedWhenItCollidesOrPassesUnworked() throws {
        let plan = try plan("- [ ] Work ~3h ^work", ["days/2026/2026-12-29.md": "## Time blocks\n- 10-11am work\n"])
        #expect(try blocks(plan) == ["28|09:00|11:00|Work", "29|10:00|11:00|Work"])
        #expect(
            plan.run("event", "add", "Call tomorrow 10:30-11:30").errors.contains(
                "collides with the block for \"Work\""))
        #expect(try plan.rows(under: "problems", of: ["schedule"], "kind") == ["collides"])
        #expect(try plan.at("2026-12-30").rows(under: "problems", of: ["schedule"], "kind") == ["unworked"])
        #expect(try blocks(plan) == ["30|09:00|11:00|Work", "30|11:00|12:00|Work"])
        plan.run("time", "add", "1h", "work", "--day", "yesterday")
        #expect(try plan.rows(under: "problems", of: ["schedule"], "kind").isEmpty)
    }

    @Test func aBlockKeepsItsOwnTextWhenItMovesAndIsNeverReleased() throws {
        let text =
            "## Time blocks\n* 10:00-11:00 Draft it <!-- early --> for:work\n  Bring the notes\n* 12:00-13:00 Lunch\n"
        let plan = try plan("- [ ] Work ~3h ^work", ["days/2026/2026-12-28.md": text])
        plan.run("schedule", "move", "10:00", "14:00")
        let moved =
            "## Time blocks\n* 12:00-13:00 Lunch\n* 14:00-15:00 Draft it <!-- early --> for:work\n  Bring the notes\n"
        #expect(plan.files["days/2026/2026-12-28.md"] == moved)
        plan.run("schedule", "--release")
        plan.run("rm", "work")
        #expect(plan.files["days/2026/2026-12-28.md"] == moved)
    }

    @Test func blocksSurviveAMergeAndAnExport() throws {
        let plan = try plan("- [ ] Work ~3h ^work")
        plan.run("schedule", "add", "10:00-11:00", "work")
        let copy = "## Time blocks\n- 09:00-09:30 Work for:work\n- 10:00-11:00 Work for:work\n"
        try plan.write("days/2026/2026-12-28 (conflicted copy).md", copy)
        let expected = ["09:00|work", "10:00|work"]
        #expect(try plan.rows(under: "blocks", of: ["today"], "start", "task") == expected)
        let other = try self.plan("")
        try other.scratch.write("export.json", plan.run("export", "json").output)
        for _ in 0..<2 { other.run("import", "export.json") }
        #expect(try other.rows(under: "blocks", of: ["today"], "start", "task") == expected)
    }

    @Test func aHeadingOfThatNameWithOtherTextReadsAsBefore() throws {
        let plan = try plan("", ["days/2026/2026-12-28.md": "## Time blocks\n- Mornings are best\n- [ ] 09:00 Plan\n"])
        #expect(try plan.tasks("title") == ["Plan"])
        #expect(plan.run("check").output == "No problems found.\n")
    }
}
