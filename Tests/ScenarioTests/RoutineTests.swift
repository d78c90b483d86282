import CommandSupport
import DayfoldModel
import DayfoldSystem
import TestSupport
import Testing

@Suite struct RoutineTests {
    private func plan(_ keys: String, now: String = "2026-12-25T09:00") throws -> Sandbox {
        try Sandbox(["routines.yaml": "- {id: gym, title: Gym, \(keys)}\n"], now: now)
    }

    @Test func aWeeklyRoutineKeepsItsWeekdayAndWallTimeAcrossAClockChange() throws {
        let plan = try plan("repeat: every week, since: 2025-10-21, time: 09:00")
        plan.variables["TZ"] = "Europe/Berlin"
        #expect(
            try plan.rows("agenda 2025-10-20 2025-10-31", "date", "start") == ["2025-10-21|09:00", "2025-10-28|09:00"])
    }

    @Test func aRoutineWithAZoneFollowsThatZoneAndKeepsItsIDs() throws {
        let plan = try plan("repeat: every week, since: 2025-10-21, time: 08:00-09:00, zone: Europe/Berlin")
        plan.variables["TZ"] = "America/Los_Angeles"
        #expect(
            try plan.rows("agenda 2025-10-20 2025-11-03", "date", "start", "end", "id") == [
                "2025-10-20|23:00|00:00|gym-20251021", "2025-10-28|00:00|01:00|gym-20251028",
                "2025-11-03|23:00|00:00|gym-20251104",
            ])
    }

    @Test(arguments: [("latest", 1), ("all", 61), ("drop", 0)])
    func theMissedSettingDecidesHowManyOccurrencesReachTheBacklog(missed: String, count: Int) throws {
        let plan = try plan("repeat: every week, since: 2026-03-02, missed: \(missed)", now: "2027-05-02T09:00")
        let backlog = try plan.rows("backlog", "id")
        #expect(backlog.count == count && backlog.contains("gym-20270426") == (count > 0))
        #expect(plan.files.count == 1)
    }

    @Test func finishingTheLatestOccurrenceDoesNotBringBackOlderOnes() throws {
        for id in ["gym-20261224", "gym"] {
            let plan = try plan("repeat: daily, since: 1970-01-01")
            #expect(plan.run("done", id).code == 0)
            #expect(try plan.rows("backlog", "id") == [])
        }
    }

    @Test func eachOccurrenceHasItsOwnSubtaskState() throws {
        let plan = try plan("repeat: every week, since: 2026-12-25, subtasks: [Legs, Arms]")
        plan.run("sub", "done", "gym", "legs")
        plan.run("done", "gym")
        let finished =
            "# Friday 25 December 2026\n\n## Anytime\n- [x] Gym done:09:00 ^gym-20261225\n  - [x] Legs\n  - [ ] Arms\n"
        #expect(plan.files[today] == finished)
        #expect(
            plan.at("2027-01-01").run("show", "gym").output.hasSuffix("Subtasks  0/2\n  1 [ ] Legs\n  2 [ ] Arms\n"))
        #expect(plan.files[today] == finished)
    }

    @Test func twoDevicesWriteTheSameLineForOneOccurrence() throws {
        let one = try plan("repeat: daily")
        let other = try plan("repeat: daily")
        other.variables["DAYFOLD_SEED"] = "2"
        for device in [one, other] { device.run("done", "gym") }
        #expect(one.bytes == other.bytes)
        #expect(try one.tasks("id", "status") == ["gym-20261225|done"])
    }

    @Test func aSecondDoneDoesNotTickTheNextOccurrence() throws {
        let plan = try plan("repeat: daily, since: 2026-12-25")
        plan.run("prepare")
        plan.run("done", "gym")
        #expect(plan.run("done", "gym").output == "\"Gym\" ^gym-1225 is already done.\n")
    }

    @Test func oneOccurrenceIsSkippedMovedOrRemovedAlone() throws {
        let plan = try plan("repeat: daily, since: 2026-12-25, count: 5")
        let series = plan.files["routines.yaml"]
        for command in ["skip gym --day saturday", "move gym-1227 thursday", "rm gym-1228", "move gym backlog"] {
            #expect(plan.run(command.words).code == 0)
        }
        #expect(try plan.rows("agenda", "date", "id") == ["2026-12-29|gym-20261229", "2026-12-31|gym-20261227"])
        #expect(try plan.rows("backlog", "id") == ["gym-20261225"])
        #expect(plan.files["days/2026/2026-12-27.md"]?.hasSuffix("- [>] Gym ^gym-20261227\n") == true)
        #expect(plan.files["days/2026/2026-12-28.md"]?.hasSuffix("- [-] Gym ^gym-20261228\n") == true)
        plan.run("rm", "gym-1227")
        #expect(try plan.rows("agenda", "id") == ["gym-20261229"])
        #expect(plan.files["routines.yaml"] == series)
    }

    @Test func aHandTypedLineStandsForItsDaysOccurrence() throws {
        let plan = try plan("repeat: daily, since: 2026-12-24")
        try plan.write(yesterday, "- [ ] gym\n")
        try plan.write(today, "- [ ] Gym\n")
        #expect(
            try plan.tasks("id", "region", "repeat") == [
                "gym-20261225|anytime|every day", "gym-20261224|backlog|every day",
            ])
    }

    @Test func aTaskAddedForAnotherTimeLeavesTheOccurrenceAlone() throws {
        let plan = try plan("repeat: daily, time: 18:00")
        plan.run("add", "Gym", "10am")
        #expect(try plan.tasks("start") == ["10:00", "18:00"])
    }

    @Test func searchFindsTextThatSeveralMissedOccurrencesShare() throws {
        let plan = try plan("repeat: daily, since: 2026-12-01, missed: drop")
        for date in 22...24 { try plan.write("days/2026-12-\(date).md", "- [ ] Gym ^gym-202612\(date)\n  Ask Anna\n") }
        #expect(try plan.rows("search anna", "id") == ["gym-20261222", "gym-20261223", "gym-20261224"])
    }

    @Test func aLeftoverIsNeverMergedIntoAPreparedOccurrence() throws {
        let plan = try plan("repeat: every friday, since: 2026-12-25, missed: drop")
        try plan.write(yesterday, "- [ ] Gym\n")
        plan.run("prepare")
        #expect(try plan.at("2026-12-27").rows("backlog", "day") == ["2026-12-24"])
    }

    @Test(arguments: [
        "start gym", "sub done gym 1", "set gym --note mine", "set gym --title Swim", "set gym --tag visa",
        "set gym --due 17:00", "set gym --due monday",
    ])
    func aMissedOccurrenceThatWasEditedStaysInTheBacklog(command: String) throws {
        let plan = try plan("repeat: daily, since: 2026-12-25, missed: drop, subtasks: [Legs]")
        plan.run("prepare")
        plan.run(command.words)
        #expect(try plan.at("2026-12-30").rows("backlog", "id") == ["gym-20261225"])
    }

    @Test func afterDoneCountsFromTheDayThatTheLastWasClosed() throws {
        let plan = try plan("repeat: 10 days after done, since: 2026-12-01, count: 4")
        func coming() throws -> [String] {
            try plan.rows("agenda today 2027-12-31", "date", "status").filter { $0.hasSuffix("open") }
        }
        #expect(try plan.rows("backlog", "id") == ["gym-20261201"] && coming() == [])
        plan.run("done", "gym")
        #expect(try coming() == ["2027-01-04|open"])
        plan.at("2026-12-28").run("done", "gym")
        #expect(try coming() == ["2027-01-07|open"])
        plan.at("2027-02-01").run("skip", "gym")
        #expect(try coming() == ["2027-02-11|open"])
        plan.at("2027-02-11").run("done", "gym")
        #expect(try coming() == [])
    }

    @Test func aNewRuleLeavesThePastAloneAndRewritesOnlyUntouchedLines() throws {
        let plan = try plan("repeat: daily, since: 2026-12-23, time: 07:00")
        plan.run("prepare", "4")
        plan.run("set", "gym-1226", "--priority", "high")
        #expect(plan.run("routine", "set", "gym", "--repeat", "every mon", "--time", "18:00").code == 0)
        #expect(
            try plan.rows("agenda 2026-12-23 2026-12-31", "date", "start") == [
                "2026-12-23|07:00", "2026-12-24|07:00", "2026-12-26|07:00", "2026-12-28|18:00",
            ])
        #expect(plan.files["days/2026/2026-12-28.md"]?.contains("- [ ] 18:00 Gym ^gym-20261228\n") == true)
    }

    @Test(arguments: [("--repeat=60 days after done", "2027-02-18"), ("--time=10:00", "2027-01-19")])
    func aChangeToAnAfterDoneRoutineStillCountsFromTheLastOne(option: String, next: String) throws {
        let plan = try plan("repeat: 30 days after done, since: 2026-11-01")
        for date in ["2026-11-01", "2026-12-20"] { plan.at(date).run("done", "gym") }
        plan.at("2026-12-25").run("routine", "set", "gym", option)
        #expect(try plan.rows("agenda today 2027-12-31", "date") == [next])
    }

    @Test func daysBeforeBacklogSinceDoNotEndAnAfterDoneRoutine() throws {
        let plan = try plan("repeat: 30 days after done")
        try plan.write("dayfold.yaml", "backlog_since: 2026-06-01\n")
        try plan.write("days/2026-01-10.md", "- [x] Gym\n")
        try plan.write("days/2026-02-10.md", "- [ ] Gym\n  stale\n")
        #expect(try plan.rows("backlog", "id") == ["gym-20260601"])
    }

    @Test func deletingARoutineKeepsTheIDOfAnotherWithTheSameTitle() throws {
        let plan = try Sandbox([
            "routines.yaml": "- {title: Gym, repeat: every monday}\n- {title: Gym, repeat: daily}\n"
        ])
        plan.run("routine", "rm", "gym")
        #expect(try plan.tasks("id") == ["gym-2-20261225"])
    }

    @Test func anAddedSubtaskKeepsTheCommentsOnTheOthers() throws {
        let text = "- title: Gym\n  repeat: daily\n  subtasks:\n    - Bag # the blue one\n"
        let plan = try Sandbox(["routines.yaml": text])
        plan.run("routine", "set", "gym", "--subtask", "Bag", "--subtask", "None")
        #expect(plan.files["routines.yaml"] == text + "    - None\n")
    }

    @Test func replacingNotesKeepsTheSubtasksInThem() throws {
        let plan = try plan(#"repeat: daily, notes: "old\n- [ ] Towel""#)
        plan.run("routine", "set", "gym", "--notes", "new")
        #expect(plan.run("show", "gym").output.hasSuffix("  new\n\nSubtasks  0/1\n  1 [ ] Towel\n"))
    }

    @Test(arguments: ["- [ ] Foo\n", "- [ ] Foo moved:08:00 ^abc\n"], [today, "backlog.md"])
    func makingATaskRepeatDoesNotDuplicateIt(line: String, file: String) throws {
        let plan = try Sandbox([file: line])
        #expect(plan.run("set", "foo", "--repeat", "daily").code == 0)
        #expect(try plan.tasks("title") == ["Foo"] && plan.rows("agenda tomorrow tomorrow", "title") == ["Foo"])
    }

    @Test(arguments: [
        "add Tax every month on the 20th by the 2nd", "add Tax every monday project:x",
        "event add Lunch tomorrow for 3 times",
    ])
    func phrasesThatCannotBeStoredAreRejected(command: String) throws {
        let plan = try Sandbox()
        #expect(plan.run(command.words).code == 1 && plan.files.isEmpty)
    }

    @Test func deletingARoutineDoesNotFloodTheBacklog() throws {
        let plan = try plan("repeat: daily, since: 2026-12-25, missed: drop")
        plan.run("prepare")
        plan.run("done", "gym")
        plan.at("2026-12-29").run("routine", "rm", "gym")
        #expect(try plan.tasks("status") == ["done", "dropped", "dropped", "dropped"])
    }

    @Test func anOccurrenceTakesUpRoomAndCanStillBeFinishedInAFullBucket() throws {
        let plan = try plan("repeat: daily, region: morning, bucket: must-do")
        #expect(plan.run("add", "Other", "monday", "morning", "must-do").errors.contains("Morning region full"))
        try plan.write(today, "## Morning\n### Must-do\n- [ ] Other\n")
        #expect(try plan.rows("check", "file", "severity") == ["routines.yaml|warning"])
        #expect(plan.run("start", "gym").code == 0)
    }

    @Test func anInvalidRoutineDoesNotAffectOtherRoutines() throws {
        let plan = try Sandbox([
            "routines.yaml":
                "- title: A\n  repeat: sometimes\n- title: B\n  repeat: daily\n  zone: Mars/Base\n- title: C\n"
        ])
        #expect(try plan.tasks("title") == ["B"])
        #expect(try plan.rows("check", "line", "column") == ["2|11", "5|9", "6|3"])
        #expect(plan.run("routine", "set", "A", "--repeat", "daily").code == 0)
        #expect(try plan.tasks("title") == ["A", "B"])
    }

    @Test(arguments: 1...6)
    func prepareAndRolloverChangeNoViewAsTheDaysGoBy(seed: Int) throws {
        var random = SeedableRandomGenerator(seed: UInt64(seed))
        let rules = ["daily", "every 2 days", "every mon and sat", "2 days after done"]
        let extras = [
            "", ", subtasks: [One]", ", notes: Mine", ", time: 18:00", ", region: morning, bucket: must-do",
            ", due: 17:00",
        ]
        let entries = ["Alpha", "Beta", "Gamma"].map {
            title in
            let rule = random.pick(rules)
            let missed = random.pick(["latest", "all", "drop"])
            return "- {title: \(title), since: 2026-12-19, repeat: \(rule), missed: \(missed)\(random.pick(extras))}\n"
        }
        let files = [
            "routines.yaml": entries.joined()
                + "- {title: Meet, type: event, time: 10:00-11:00, repeat: every weekday}\n"
        ]
        let plain = try Sandbox(files)
        let prepared = try Sandbox(files)
        for date in 21...28 {
            let command = [random.pick(["done", "skip", "start", "rm"]), random.pick(["alpha", "beta", "gamma"])]
            let views = try [plain, prepared].map { plan in
                _ = plan.at("2026-12-\(date)")
                if plan === prepared { #expect(plan.run("prepare", "3").code == 0 && plan.run("rollover").code == 0) }
                if try plan.rows("show " + command[1], "status") == ["open"] { plan.run(command) }
                return try ["list --all", "backlog", "agenda 2026-12-19 2027-01-03"].map {
                    try plan.rows($0, "id", "status", "start", "region").sorted()
                }
            }
            let differences = zip(views[0], views[1]).map { Set($0).symmetricDifference($1) }
            try #require(
                differences.joined().isEmpty, "\(differences) after \(prepared.run("history").output) with \(entries)")
        }
    }
}
