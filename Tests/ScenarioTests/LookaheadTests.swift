import CommandSupport
import TestSupport
import Testing

/// Every plan here has four hours on each weekday, and it is 09:00 on Monday 28 December 2026.
@Suite struct LookaheadTests {
    private static let monday = "days/2026/2026-12-28.md"
    private static let friday = "days/2026/2026-12-25.md"

    private func plan(_ files: [String: String], settings: String = "") throws -> Sandbox {
        let own = ["dayfold.yaml": "hours: mon-fri 9-13\n" + settings, Self.monday: "## Morning\n- [ ] Chore ~10m\n"]
        return try Sandbox(own.merging(files) { _, other in other }, now: "2026-12-28T09:00")
    }

    private func next(in plan: Sandbox) throws -> [String] { try plan.rows(under: "now", of: ["next"], "title") }

    @Test(arguments: [("4h", "Chore"), ("5h", "Report")])
    func workComesUpOnceItCannotWaitUntilTomorrow(estimate: String, expected: String) throws {
        let plan = try plan(["backlog.md": "- [ ] Report ~\(estimate) !low due:2026-12-29\n"])
        plan.run("event", "add", "Call 09:45-10:00")
        #expect(try next(in: plan) == [expected])
        #expect(plan.run().output.contains("Needs time today") == (expected == "Report"))
    }

    @Test(arguments: ["2026-12-29", "2026-12-20"])
    func thePrerequisiteOfSuchWorkComesUp(due: String) throws {
        let plan = try plan(["backlog.md": "- [ ] Report ~4h due:\(due) after:fig\n- [ ] Figures ~1h ^fig\n"])
        #expect(try next(in: plan) == ["Figures"])
    }

    @Test(arguments: ["### Must-do\n- [ ] Draft", "- [/] Draft"])
    func theLastWorkingDaysMustDoOrStartedTaskComesUpUntilItIsDecided(text: String) throws {
        let plan = try plan([Self.friday: "## Morning\n- [ ] Other\n\(text)\n"])
        #expect(try next(in: plan) == ["Draft"])
        plan.run("rollover")
        #expect(try plan.rows(under: "leftovers", of: ["today"], "title") == ["Draft"])
        plan.run("undo")
        plan.run("move", "draft", "backlog")
        #expect(try next(in: plan) == ["Chore"])
    }

    @Test func aTaskThatWasStartedFromTheBacklogComesUp() throws {
        let plan = try plan(["backlog.md": "- [ ] Report ~8h\n"])
        plan.run("start", "report")
        plan.at("2026-12-28T10:00").run("stop")
        #expect(try next(in: plan.at("2026-12-29")) == ["Report"])
        #expect(try next(in: plan.at("2026-12-31")).isEmpty)
    }

    @Test func aPinnedBlockCountsLikeATimedTask() throws {
        let plan = try plan(["backlog.md": "- [ ] Report ~8h\n"])
        plan.run("schedule", "add", "11:00-12:00", "report")
        #expect(try next(in: plan) == ["Chore"])
        #expect(try plan.rows(under: "load", of: ["today"], "free", "planned") == ["240|70"])
        #expect(try plan.rows("agenda", "kind", "start") == ["block|11:00", "task|null"])
        #expect(try next(in: plan.at("2026-12-28T11:00")) == ["Report"])
        #expect(try plan.rows("remind --dry-run", "title").contains("11:00 Report"))
    }

    @Test func anytimeCountsAgainstTheDay() throws {
        let plan = try plan([Self.monday: "- [ ] Big ~5h\n"])
        #expect(plan.run().output.contains("Day 4h (5h planned, 1h over)"))
    }

    @Test func onlyTheChangeThatEndangersADeadlineWarns() throws {
        let plan = try plan(["backlog.md": "- [ ] Report ~7h due:2026-12-29\n"])
        #expect(plan.run("event", "add", "Call tomorrow 9:00-9:30").errors.isEmpty)
        #expect(
            plan.run("event", "add", "Visit tomorrow 10:00-12:00").errors.contains("deadline of \"Report\" at risk"))
        #expect(plan.run("add", "Milk", "--backlog").errors.isEmpty)
    }

    @Test func planningAfterADeadlineOrBeforeAPrerequisiteWarns() throws {
        let plan = try plan(["backlog.md": "- [ ] Send due:2026-12-30 after:draft\n- [ ] Draft ^draft\n"])
        plan.run("move", "draft", "wednesday")
        #expect(plan.run("move", "send", "tomorrow").errors.contains("before its prerequisite \"Draft\""))
        #expect(plan.run("move", "send", "thursday").errors.contains("after its deadline"))
        #expect(plan.run("set", "send", "--tag", "mail").errors.isEmpty)
    }

    @Test func aDeadlineAtRiskRemindsOnce() throws {
        let plan = try plan(["backlog.md": "- [ ] Report ~20h due:2026-12-31\n"], settings: "reminders: {summary: off}")
        plan.variables["DAYFOLD_NOTIFY"] = "true"
        #expect(try plan.rows("remind", "title") == ["At risk: Report"])
        #expect(try plan.at("2026-12-29").rows("remind", "title").isEmpty)
    }

    // MARK: Capturing and planning again

    @Test(arguments: [
        ("capture: auto", "Report by thursday", "backlog"), ("capture: auto", "Report by today", "morning"),
        ("capture: auto", "Report tomorrow by thursday", "anytime"), ("capture: auto", "Report", "morning"),
        ("", "Report by thursday", "morning"),
    ])
    func captureLeavesALaterDeadlineToTheSchedule(settings: String, text: String, region: String) throws {
        #expect(try plan([:], settings: settings).rows("add " + text, "region") == [region])
    }

    @Test func aMustDoKeepsItsBucketInARegionThatIsNotOver() throws {
        let files = [Self.friday: "## Morning\n### Must-do\n- [ ] Draft\n- [ ] Edit\n- [ ] Send\n"]
        let plan = try plan(files).at("2026-12-28T13:00")
        #expect(
            try plan.rows("move draft,edit,send today", "region", "bucket") == [
                "afternoon|must-do", "evening|must-do", "afternoon|misc",
            ])
    }

    @Test func aFullSlotOffersASwapAndNoRegionThatIsOver() throws {
        let files = [Self.monday: "## Afternoon\n### Must-do\n- [ ] Old ^old\n### Misc\n- [ ] New\n"]
        let plan = try plan(files).at("2026-12-28T13:00")
        let refusal = plan.run("move", "new", "must-do").errors
        #expect(refusal.contains("--swap old") && !refusal.contains("Morning"))
        #expect(try plan.rows("move new --swap old", "title", "bucket") == ["New|must-do", "Old|misc"])
        #expect(plan.run("add", "Later tomorrow", "--swap", "new").code == 1)
        plan.run("add", "Newest", "--swap", "new")
        #expect(try plan.tasks("title", "bucket") == ["Newest|must-do", "Old|misc", "New|null"])
    }
}
