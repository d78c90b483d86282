import CommandSupport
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

    @Test func shorteningATimerThatRanOvernightMentionsItsOtherHalf() throws {
        let plan = try Sandbox([
            "days/2026/2026-12-24.md": "## Time log\n- 13:30-00:00 Logo\n",
            "days/2026/2026-12-25.md": "## Time log\n- 00:00-08:00 Logo\n",
        ])
        let errors = plan.run("time", "set", "last", "13:30-15:00", "--day", "yesterday").errors
        #expect(errors.contains("00:00-08:00 is still logged") && errors.contains("2026-12-25/1"))
    }

    @Test(arguments: [("Read 20 minutes", true), ("Read 1984", false), ("Run 3 times a week", false)])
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
}
