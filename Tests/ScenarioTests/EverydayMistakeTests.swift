import CommandSupport
import DayfoldKit
import Testing

/// Dayfold does the expected thing, or says why not, where a new user could easily be surprised.
@Suite struct EverydayMistakeTests {
    @Test(arguments: [("", "mon-fri 9-15", false), (" ~1h", "mon-fri 9-15", true), ("", "mon-fri 9-20", true)])
    func aTaskForAFreeEveningTakesNoWorkingTime(fields: String, hours: String, isScheduled: Bool) throws {
        let plan = try Sandbox([
            "dayfold.yaml": "hours: \(hours)\n", "days/2026/2026-12-25.md": "## Evening\n- [ ] Read\(fields)\n",
        ])
        #expect(try plan.rows(under: "blocks", of: ["schedule"], "title") == (isScheduled ? ["Read"] : []))
        #expect(plan.run("schedule", "--why", "Read").output.contains("outside your hours") == !isScheduled)
    }

    @Test func aMustDoForAFreeEveningIsMentioned() throws {
        let plan = try Sandbox([
            "dayfold.yaml": "hours: mon-fri 9-15\n",
            "days/2026/2026-12-25.md": "## Evening\n### Must-Do\n- [ ] Taxes\n",
        ])
        #expect(plan.run("schedule").output.contains("\"Taxes\" is for this evening, outside your hours"))
    }

    @Test(arguments: [("water-20280601", "more than a year from now"), ("water-20261222", "Its day is over")])
    func theScheduleSaysWhyAnOccurrenceGetsNoTime(id: String, reason: String) throws {
        let plan = try Sandbox(["routines.yaml": "- {title: Water, id: water, repeat: daily, since: 2026-12-20}\n"])
        #expect(plan.run("schedule", "--why", id).output.contains(reason))
    }

    @Test(arguments: [["set", "last", "13:30-15:00"], ["rm", "last"]])
    func shorteningATimerThatRanOvernightMentionsItsOtherHalf(words: [String]) throws {
        let plan = try Sandbox([
            "days/2026/2026-12-24.md": "## Time log\n- 13:30-00:00 Logo\n",
            "days/2026/2026-12-25.md": "## Time log\n- 00:00-08:00 Logo\n",
        ])
        let errors = plan.run(["time"] + words + ["--day", "yesterday"]).errors
        #expect(errors.contains("00:00-08:00 is still logged") && errors.contains("2026-12-25/1"))
    }

    @Test(arguments: [
        ("Read 20 minutes", true), ("Read 1984", false), ("Run 3 times a week", false), ("Walk 10,000 steps", true),
        ("Run 2.5 km", true), ("Bed by 10 pm", false),
    ])
    func anAmountInTheNameOfAHabitGetsAWarning(name: String, warns: Bool) throws {
        #expect(try Sandbox().run("habit", "add", name).errors.contains("give it a minimum") == warns)
    }

    @Test func skippingAnOccurrenceThatWasMovedNamesItsOwnDay() throws {
        let plan = try Sandbox(["routines.yaml": "- {title: Bins, id: bins, repeat: daily, since: 2026-12-24}\n"])
        plan.run("move", "bins-20261224", "today")
        #expect(plan.run("skip", "bins-20261224").output == "Skipped \"Bins\" yesterday. The next is today.\n")
    }

    @Test func aDateThatStaysInAnEventsTitleIsMentioned() throws {
        #expect(try Sandbox().run("event", "add", "Plan Friday party").errors.contains("\"Friday\" stays in the title"))
    }

    @Test(arguments: ["Plan Friday party tomorrow 7pm", "Black Friday sale every year on 27 nov"])
    func aDateInTheTitleOfAnEventThatHasADayIsNotMentioned(text: String) throws {
        #expect(try Sandbox().run("event", "add", text).errors == "")
    }

    @Test(arguments: [("3pm", true), ("15:00", true), ("32dec", false)])
    func onlyATimeInPlaceOfAPlaceGetsAdviceAboutTimes(word: String, getsAdvice: Bool) throws {
        let result = try Sandbox(["backlog.md": "- [ ] Call\n"]).run("move", "Call", word)
        #expect(result.code != 0 && result.errors.contains("--time") == getsAdvice)
    }

    @Test func aDayWithATimeThatStaysInAnEventsTitleIsMentioned() throws {
        #expect(
            try Sandbox().run("event", "add", "Dinner saturday 7pm at TGI Friday").errors.contains("stays in the title")
        )
    }

    @Test(arguments: [
        "Trip Mon-Wed next week", "Trip next week Mon-Wed", "Trip Monday to Wednesday next week", "Trip next Mon-Wed",
    ])
    func aNamedWeekAppliesToBothEndsOfARange(text: String) throws {
        let plan = try Sandbox(now: "2027-01-04T08:30")
        #expect(plan.run("add", text).output.hasPrefix("Added the event \"Trip\""))
        #expect(plan.files["days/2027/2027-01-11.md"]?.contains("- Trip until:2027-01-13") == true)
    }

    @Test(arguments: [
        "Work on the report tue-thu", "Report tue-thu 4h", "Shed sat-sun evening must-do", "Paint the shed sat-sun",
    ])
    func workOverSeveralDaysIsATask(text: String) throws {
        let plan = try Sandbox()
        plan.run("add", text)
        #expect(try plan.tasks("status") == ["open"])
    }

    @Test func puttingOffATaskThatHasADeadlineGetsOneWarning() throws {
        let plan = try Sandbox(["backlog.md": "- [ ] Ring due:2027-01-08\n"])
        #expect(plan.run("set", "Ring", "--wait", "someday").errors.contains("keeps its deadline"))
        #expect(plan.run("set", "Ring", "--priority", "low").errors == "")
    }

    @Test(arguments: [
        ("11-12 Review", true), ("14.00 Tea", true), ("9.30-10.30 Call", true), ("11:00-12:00 Review", false),
        ("1-1 with Sam", false), ("3 Peaks", false), ("25-30 guests", false), ("2.5 km run", false),
    ])
    func anEventsTimeThatIsNotReadIsReported(line: String, isReported: Bool) throws {
        let plan = try Sandbox(["days/2026/2026-12-25.md": "## Events\n- \(line)\n"])
        #expect(plan.run("check").output.contains("is not read as a time") == isReported)
    }

    @Test func anEventCanBeAddedBesideOneWhoseNotesHaveAHeading() throws {
        let meeting = "- 10:00 Meet\n  # Topics\n  Budget\n"
        let plan = try Sandbox(["days/2026/2026-12-25.md": "## Events\n" + meeting])
        #expect(plan.run("event", "add", "Lunch today 1pm").code == 0)
        #expect(try plan.rows("event", "title") == ["Meet", "Lunch"])
        #expect(plan.files["days/2026/2026-12-25.md"]?.hasSuffix(meeting) == true)
    }

    @Test func aWeeklyCountThatBecomesAMeasurementLosesItsPeriod() throws {
        let plan = try Sandbox(["habits.yaml": "- {name: Weight, type: count, minimum: 5, per: week}\n"])
        #expect(plan.run("habit", "set", "Weight", "--type", "measurement").code == 0)
        #expect(plan.files["habits.yaml"]?.contains("per:") == false)
    }

    @Test func anEventNamesAtMostTwentyOverlaps() throws {
        let events = (1...30).map { "- 10:00-11:00 E\($0)\n" }.joined()
        let sandbox = try Sandbox(["days/2026/2026-12-25.md": "## Events\n" + events])
        let plan = try PlanService(folder: nil, environment: sandbox.environment()).read()
        let first = try #require(plan.events.events(in: plan.today...plan.today).first)
        #expect(plan.overlaps(of: first).count == 20)
    }
}
