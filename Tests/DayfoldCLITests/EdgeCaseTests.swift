import CommandSupport
import TestSupport
import Testing

/// Tests commands in situations that are easy to get wrong.
@Suite struct EdgeCaseTests {
    private static let routine = [
        "routines.yaml": "- {id: kids, title: Fetch the kids, repeat: every day, since: 2026-12-20}\n"
    ]

    @Test func aTaskCanBeCompletedOnAnEarlierDay() throws {
        let plan = try Sandbox(Self.routine.merging(["days/2026/2026-12-24.md": "- [ ] Report ^rep\n"]) { $1 })
        #expect(try plan.rows("done report --day yesterday", "completed", "carried") == ["2026-12-24|0"])
        #expect(try plan.rows("done kids --day yesterday", "id", "completed") == ["kids-20261224|2026-12-24"])
        #expect(try plan.rows("list", "id") == ["kids-20261225"])
        let files = plan.files
        #expect(plan.run("done", "kids", "--day", "tomorrow").errors.contains("2026-12-26 has not come yet"))
        #expect(plan.run("done", "kids", "--day", "2026-12-10").code == 1)
        #expect(plan.files == files)
    }

    @Test func aDayWithTwoOccurrencesIsListedOnce() throws {
        let plan = try Sandbox(Self.routine)
        plan.run("move", "kids-20261224", "today")
        #expect(try plan.json("routine")[0]["next"] as? [String] == ["2026-12-25", "2026-12-26", "2026-12-27"])
    }

    @Test func deletingAnOccurrenceSaysThatTheRoutineStays() throws {
        #expect(
            try Sandbox(Self.routine).run("rm", "kids").output.hasPrefix("Deleted \"Fetch the kids\" for today only."))
    }

    @Test func aDeadlineInTheBacklogShowsTheDayBefore() throws {
        let plan = try Sandbox(["backlog.md": "- [ ] Report due:2026-12-26T12:00\n- [ ] Later due:2026-12-27\n"])
        #expect(plan.run("today").output.contains("Backlog     2 tasks · 1 due tomorrow\n"))
        #expect(plan.run("next").output.contains("The Backlog has 2 tasks, 1 due tomorrow"))
        // Tomorrow has no hours before 09:00, so the task then needs time today.
        plan.run("set", "report", "--due", "tomorrow 09:00")
        #expect(try plan.rows(under: "now", of: ["next"], "title") == ["Report"])
    }

    @Test(arguments: [("2026-12-26T22:00", true), ("2026-12-25T10:00", false)])
    func aTimerThatRanForTooLongGetsAWarning(now: String, warns: Bool) throws {
        let plan = try Sandbox(["backlog.md": "- [ ] Report ^rep\n"])
        plan.run("start", "report")
        #expect(plan.at(now).run("stop").errors.contains("dayfold stop --at TIME") == warns)
    }

    @Test func aHabitPastItsMaximumSaysSo() throws {
        let plan = try Sandbox(["habits.yaml": "- {name: Tea, maximum: 2, since: 2026-12-20}\n"])
        plan.run("log", "tea", "3")
        #expect(plan.run("today").output.contains("Tea 3, at most 2 (over)"))
    }

    @Test func taskwarriorsSpellingsAreUnderstood() throws {
        let plan = try Sandbox()
        #expect(try plan.rows("add Milk pri:H due:tomorrow", "title", "priority") == ["Milk|high"])
        #expect(try plan.rows("add Eggs priority:low due:2027-02-01", "title", "priority") == ["Eggs|low"])
        #expect(try plan.rows("list due.before:2027-01-01", "title") == ["Milk"])
        #expect(try plan.rows("list due.after:2027-01-01", "title") == ["Eggs"])
    }

    @Test func aRecurringTaskFromTaskwarriorCanBeOverdue() throws {
        let plan = try Sandbox()
        let export =
            #"[{"uuid":"a","description":"Rent","status":"recurring","recur":"monthly","due":"20261201T000000Z"}]"#
        try plan.scratch.write("tasks.json", export)
        plan.run("import", "tasks.json")
        #expect(try plan.rows("list is:overdue", "title", "due") == ["Rent|2026-12-01"])
    }

    @Test func aTimeZoneCannotMoveAnImportedDeadlinePastTheLastDay() throws {
        let plan = try Sandbox()
        plan.variables["TZ"] = "Asia/Tokyo"
        try plan.scratch.write(
            "tasks.json", #"[{"uuid":"a","description":"Rent","status":"pending","due":"99991231T220000Z"}]"#)
        plan.run("import", "tasks.json")
        #expect(try plan.tasks("title", "due") == ["Rent|9999-12-31"])
    }

    @Test func daysOffUntilTheCalendarEndsCanBeImported() throws {
        let plan = try Sandbox([
            "routines.yaml": "- {title: Gym, repeat: daily, except: [{since: 2027-01-01, until: 9999-12-31}]}\n"
        ])
        let other = try Sandbox()
        try other.scratch.write("plan.json", plan.run("export", "json").output)
        #expect(other.run("import", "plan.json").code == 0)
        #expect(try other.rows("agenda 2026-12-31 2027-01-02", "date") == ["2026-12-31"])
    }

    @Test func lineNumbersReferToTheFilesOnDiskWhileAConflictCopyIsMerged() throws {
        let plan = try Sandbox([
            "backlog.md": "- [ ] Own\n",
            "backlog.sync-conflict-20261225-081630-6KCFUUG.md": "- [ ] Theirs\n- [ ] Own\n",
        ])
        #expect(try plan.rows("list", "title", "line") == ["Theirs|1", "Own|1"])
    }
}
