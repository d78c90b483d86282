import CommandSupport
import TestSupport
import Testing

@Suite struct AwayTests {
    private static let files = [
        "dayfold.yaml": "# mine\nday_score: 10\n",
        "habits.yaml": """
        - {name: Meditate, since: 2026-12-20}
        - {name: Run, since: 2026-12-20, pauses: [{since: 2026-12-29, until: 2026-12-30}]}

        """,
        "routines.yaml": """
        - {title: Standup, type: event, time: "09:30", repeat: every day, since: 2026-12-25}
        - {title: Water plants, repeat: every day, since: 2026-12-25, except: [2026-12-29]}
        - {title: Pay rent, repeat: every month on the 30th, since: 2026-12-25}
        - {title: Tax return, repeat: every year on 1 May, since: 2026-12-25}

        """,
    ]

    private func pausedHabits(in plan: Sandbox, on day: String) throws -> [String] {
        try plan.json("habit", "--day", day).filter { $0["paused"] as? Bool == true }.compactMap {
            $0["name"] as? String
        }
    }

    @Test func aWeekThatIsPartlyAwayBreaksNoStreakEvenAfterAnExport() throws {
        let plan = try Sandbox([
            "habits.yaml": "- {name: Call, repeat: once a week, since: 2026-12-07}\n",
            "days/2026/2026-12-13.md": "## Habits\n- Call: yes\n",
        ])
        plan.run("away", "2026-12-15", "2026-12-20", "--note", "Lisbon")
        #expect(try plan.rows("habit", "streak") == ["1"])
        let other = try Sandbox()
        try other.scratch.write("export.json", plan.run("export", "json").output)
        other.run("import", "export.json")
        #expect(try other.rows("habit", "streak") == ["1"])
        #expect(other.files["dayfold.yaml"]?.contains("Lisbon") == true)
    }

    @Test func habitsPauseAndRoutinesAreSkippedExceptThoseNamed() throws {
        let plan = try Sandbox(Self.files)
        let status = try plan.json("away", "monday", "wednesday", "--except", "MEDITATE, rent", "--note", "Lisbon")[0]
        #expect(status["paused"] as? [String] == ["Run"])
        #expect(status["skipped"] as? [String] == ["Water plants", "Standup"])
        #expect(status["except"] as? [String] == ["Meditate", "Pay rent"])
        let agenda = ["2026-12-30|away|Lisbon", "2026-12-30|task|Pay rent", "2026-12-31|event|Standup"]
        #expect(try plan.rows("agenda 2026-12-30 2026-12-31", "date", "kind", "title").starts(with: agenda))
        #expect(try pausedHabits(in: plan.at("2026-12-28"), on: "today") == ["Run"])
        #expect(plan.run("habit", "resume", "run").code == 0)
        #expect(plan.run("habit", "resume", "run").errors.contains("because you are away"))
    }

    @Test func cancellingLeavesWhatTheUserHadBefore() throws {
        let plan = try Sandbox(Self.files)
        plan.run("away", "from", "28", "dec", "to", "3", "jan")
        #expect(plan.run("away", "cancel").code == 0)
        #expect(plan.files == Self.files)
        #expect(try pausedHabits(in: plan.at("2026-12-29"), on: "today") == ["Run"])
    }

    @Test func comingBackEarlyKeepsTheDaysBefore() throws {
        let plan = try Sandbox(Self.files)
        plan.run("away", "until", "3", "jan")
        #expect(plan.at("2026-12-28").run("away", "end").output == "You are back today.\n")
        #expect(try plan.rows("away", "since", "until") == ["2026-12-25|2026-12-27"])
        #expect(try pausedHabits(in: plan, on: "yesterday") == ["Meditate", "Run"])
        #expect(try pausedHabits(in: plan, on: "today") == [])
        #expect(try plan.rows("backlog", "title").isEmpty)
    }

    @Test func aPeriodWithTheSameFirstDayIsChanged() throws {
        let plan = try Sandbox(Self.files.merging(["dayfold.yaml": "AWAY: 28 Dec 2026  # a day off\n"]) { $1 })
        plan.run("away", "monday", "thursday", "--except", "run")
        plan.run("away", "monday", "friday", "--note", "Ski")
        #expect(try plan.rows("away", "since", "until", "note") == ["2026-12-28|2027-01-01|Ski"])
        #expect(try plan.json("away")[0]["except"] as? [String] == ["Run"])
        plan.run("away", "monday", "friday", "--except", "none")
        #expect(try plan.json("away")[0]["except"] as? [String] == [])
        #expect(plan.files["dayfold.yaml"]?.contains("# a day off") == true)
    }

    @Test func anExceptionSurvivesRenaming() throws {
        let plan = try Sandbox(Self.files)
        plan.run("away", "next week", "--except", "meditate", "--except", "pay rent")
        plan.run("habit", "set", "meditate", "--name", "Sit")
        plan.run("routine", "set", "rent", "--title", "Pay the landlord")
        #expect(try plan.json("away")[0]["except"] as? [String] == ["Sit", "Pay the landlord"])
    }

    @Test func preparedLinesGoAndComeBack() throws {
        let plan = try Sandbox(Self.files)
        plan.run("prepare", "3")
        let path = "days/2026/2026-12-26.md"
        plan.run("away", "tomorrow")
        #expect(plan.files[path]?.contains(/Standup|Water/) == false)
        plan.run("away", "cancel", "tomorrow")
        #expect(plan.files[path]?.matches(of: /Standup|Water/).count == 2)
    }

    @Test func aDayAwayHasNoFreeTimeAndOnlyRemindersOfItsOwn() throws {
        let plan = try Sandbox([today: "## Morning\n- [ ] 09:00 Catch the train\n- [ ] Pack !high due:2026-12-01\n"])
        let usual = try plan.rows("remind --dry-run", "title")
        plan.run("away", "today")
        let due = try plan.rows("remind --dry-run", "title")
        #expect(due.count == 1 && due[0].contains("Catch the train") && usual != due)
        let regions = try plan.json("today")[0]["regions"] as? [[String: Any]]
        #expect(regions?.map { $0["free"] as? Int } == [0, 0, 0])
        #expect(plan.run().output.hasPrefix("Friday 25 December 2026 · Away"))
    }

    @Test func daysAwayDoNotBreakTheTaskStreak() throws {
        let plan = try Sandbox(["days/2026/2026-12-21.md": "- [x] One\n", yesterday: "- [x] Two\n"])
        func streak() throws -> Int? { (try plan.json("stats")[0]["tasks"] as? [String: Any])?["streak"] as? Int }
        #expect(try streak() == 1)
        plan.run("away", "2026-12-22", "2026-12-24")
        #expect(try streak() == 2)
    }

    @Test(arguments: [
        ("away 2027-02-10 2027-02-01", "put the earlier day first"), ("away 2027-01-02 2027-01-09", "already away"),
        ("away 2027-02-01 2037-02-02", "three years"), ("away 2027-02-01 --except runn", "did you mean \"Run\""),
        ("away end", "you are not away today"), ("away cancel 2027-03-01", "you are not away on"),
        ("away --note x", "needs FROM"), ("away soon", "is not a day"),
    ])
    func aMistakeIsExplained(command: String, message: String) throws {
        let plan = try Sandbox(Self.files)
        plan.run("away", "2026-12-28", "2027-01-03")
        let files = plan.files
        #expect(plan.run(command.split(separator: " ").map(String.init)).errors.contains(message))
        #expect(plan.files == files)
    }

    @Test func checkReportsAnExceptionThatNamesNothing() throws {
        let settings = "away:\n  - {since: 2026-12-28, until: 2026-12-29, except: Meditat}\n  - {since: 2027-01-05}\n"
        let plan = try Sandbox(Self.files.merging(["dayfold.yaml": settings]) { $1 })
        #expect(try plan.rows("check", "line", "severity") == ["2|warning", "3|error"])
    }

    @Test func periodsMergeAsASet() throws {
        let plan = try Sandbox([
            "dayfold.yaml": "away:\n  - {since: 2027-01-04, until: 2027-01-08, note: Trip}\n",
            "dayfold (conflicted copy).yaml": "away:\n  - {since: 2027-02-01, until: 2027-02-05, note: Trip}\n",
        ])
        plan.run("merge")
        #expect(try plan.rows("away", "since", "until") == ["2027-01-04|2027-01-08", "2027-02-01|2027-02-05"])
    }
}
