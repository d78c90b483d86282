import PlanModel
import TestSupport
import Testing

@Suite struct HabitStartTests {
    @Test func daysMissedBeforeTheFirstEntryCount() throws {
        let plan = try Sandbox()
        plan.at("2026-12-23").run("habit", "add", "Floss")
        plan.at("2026-12-25").run("log", "floss")
        #expect(try plan.rows("habit stats floss", "since", "comebacks") == ["2026-12-23|1"])
    }

    @Test func whatWasLoggedBeforeItWasDefinedCounts() throws {
        let plan = try Sandbox(["days/2026-12-24.md": "## Habits\n- [x] Floss\n"])
        #expect(try plan.rows("habit add Floss", "streak") == ["1"])
    }

    @Test func loggingAnEarlierDayMovesTheStartBack() throws {
        let plan = try Sandbox()
        plan.run("habit", "add", "Floss")
        #expect(plan.run("log", "floss", "--day", "yesterday").code == 0)
        #expect(plan.files["habits.yaml"] == "- name: Floss\n  since: 2026-12-24\n")
    }

    @Test(arguments: ["--maximum=2", "--repeat=every 3 days"])
    func aStartThatDecidesOtherDaysStays(option: String) throws {
        let plan = try Sandbox()
        plan.run("habit", "add", "Tea", "--type", "count", option)
        let before = plan.files
        #expect(plan.run("log", "tea", "1", "--day", "yesterday").errors.contains("Tea starts on 2026-12-25"))
        #expect(plan.files == before)
    }

    @Test func aNewHabitTakesInImportedHistory() throws {
        let plan = try Sandbox()
        plan.run("habit", "add", "Pushups", "--minimum", "5")
        try plan.scratch.write("log.csv", "date,habit,value\n2026-12-01,Pushups,10\n")
        plan.run("import", "log.csv")
        #expect(try plan.rows("habit stats pushups", "since", "total") == ["2026-12-01|10"])
    }

    @Test func everyTemplateAddsWhatIsMissingAsOneChange() throws {
        let plan = try Sandbox(["habits.yaml": "- {name: pushups, minimum: 50}\n"])
        let before = plan.files
        for name in try plan.rows("habit template", "name") {
            #expect(plan.run("habit", "template", name).code == 0)
            #expect(plan.run("habit", "template", name).output == "You have those habits already.\n")
        }
        let habits = try plan.rows("habit", "name", "minimum")
        #expect(habits.count == 9 && habits[0] == "pushups|50")
        plan.run("undo", "3")
        #expect(plan.files == before)
    }
}
