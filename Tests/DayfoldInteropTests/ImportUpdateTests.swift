import CommandSupport
import Foundation
import TestSupport
import Testing

/// Tests `import --update`.
@Suite struct ImportUpdateTests {
    private let plan: Sandbox

    init() throws { plan = try .berlin() }

    @discardableResult
    private func importTask(_ members: String, _ options: String...) throws -> String {
        try plan.scratch.write("data", #"[{"uuid": "a", \#(members)}]"#)
        return plan.run(["import", "data"] + options).output
    }

    @Test func eachSideKeepsWhatOnlyItHasChanged() throws {
        try importTask(#""description": "Paint", "priority": "L", "due": "20270105T230000Z""#)
        plan.run("set", "paint", "--estimate", "2h", "--priority", "medium")
        let changed = #""description": "Paint hall", "priority": "H", "project": "home", "size": "big""#
        #expect(try importTask(changed).contains("To apply that, add --update."))
        let before = plan.files
        #expect(
            try importTask(changed, "--update", "--dry-run").contains("Would update 1 task") && plan.files == before)
        let output = try importTask(changed, "--update")
        #expect(
            output.contains("Updated 1 task") && output.contains("keeps the plan's priority: both sides have changed"))
        #expect(
            try plan.tasks("title", "priority", "due", "estimate", "project", "notes") == [
                "Paint hall|medium|null|120|home|size: big"
            ])
        let after = plan.files
        #expect(try !importTask(changed, "--update").contains("Updated") && plan.files == after)
        plan.run("undo")
        #expect(plan.files == before)
        #expect(try importTask(changed, "--update").contains("Updated 1 task") && plan.files == after)
    }

    @Test func notesThatWereEditedInThePlanAreNeverReplaced() throws {
        try importTask(#""description": "Paint", "size": "big""#)
        try plan.write("backlog.md", plan.files["backlog.md", default: ""].replacing("big", with: "big!"))
        #expect(
            try importTask(#""description": "Paint", "size": "small""#, "--update").contains("keeps the plan's notes"))
        #expect(try plan.tasks("notes") == ["size: big!"])
    }

    @Test func aChangeOfPunctuationIsAChange() throws {
        try importTask(#""description": "Pay", "sum": "10.50""#)
        try importTask(#""description": "Pay", "sum": "1050""#, "--update")
        #expect(try plan.tasks("notes") == ["sum: 1050"])
    }

    @Test func aTaskThatWasRemovedHereStaysRemoved() throws {
        try importTask(#""description": "Paint""#)
        plan.run("rm", "paint", "--yes")
        #expect(
            try importTask(#""description": "Paint""#, "--update").contains("was removed from the plan")
                && plan.tasks("title").isEmpty)
    }

    @Test func aTitleThatIsUsedAgainIsAnotherTask() throws {
        try plan.importing("* TODO Call\nplumber\n", as: "a.org")
        try plan.importing("* TODO Call\nboss\n", as: "a.org", "--update")
        #expect(try plan.tasks("notes") == ["plumber", "boss"])
    }

    @Test func aRoutineOrAPeriodThatHasChangedIsReportedAndNotDoubled() throws {
        func file(_ hour: Int) -> String {
            "* Team <2027-01-05 Tue \(hour):00 +1w>\nCLOCK: [2026-12-01 Tue 09:00]--[2026-12-01 Tue \(hour):00]\n"
        }
        try plan.importing(file(14), as: "a.org")
        let before = plan.files
        let output = try plan.importing(file(15), as: "a.org", "--update").output
        #expect(output.contains("differs in start") && output.contains("differs in length") && plan.files == before)
    }

    @Test func aTaskThatWasFinishedHereStaysFinished() throws {
        try importTask(#""description": "Paint""#)
        plan.run("done", "paint")
        #expect(try !importTask(#""description": "Paint""#, "--update").contains("Not carried"))
        #expect(try plan.tasks("status") == ["done"])
    }

    @Test func withoutARecordOfTheLastImportNothingIsChanged() throws {
        try importTask(#""description": "Paint""#)
        plan.variables["XDG_STATE_HOME"] = plan.scratch.path + "/other"
        #expect(try importTask(#""description": "Sand""#, "--update").contains("no record of which side has changed"))
        #expect(try plan.tasks("title") == ["Paint"])
    }

    @Test func aTaskWithoutAnIDIsFollowedByItsTitle() throws {
        try plan.importing("Call due:2027-01-05\nShop\nGone\n", as: "todo.txt")
        let changed = "Call due:2027-01-09\nx 2026-12-24 Shop\n"
        let output = try plan.importing(changed, as: "todo.txt", "--update").output
        #expect(output.contains("Updated 2 tasks") && output.contains("\"Gone\" is no longer in the import, and stays"))
        let expected = ["Call|2027-01-09|null", "Gone|null|null", "Shop|null|2026-12-24"]
        #expect(try plan.tasks("title", "due", "completed").sorted() == expected)
        #expect(try plan.importing(changed, as: "todo.txt").output.hasPrefix("Nothing new"))
    }

    @Test func tasksAndEventsMoveToTheirNewDays() throws {
        func file(_ day: String) -> String {
            calendar(
                "UID:a|SUMMARY:Talk|DTSTART:\(day)T100000",
                head: "BEGIN:VTODO|UID:b|SUMMARY:Prepare|DTSTART:\(day)|END:VTODO|")
        }
        try plan.importing(file("20270105"))
        #expect(
            try plan.importing(file("20270107"), as: "data", "--update").output.contains("Updated 1 task and 1 event"))
        #expect(try plan.agenda("2027-01-01", "2027-01-31") == ["2027-01-07 10:00 Talk", "2027-01-07 - Prepare"])
    }

    @Test func aRoutineLosesTheOccurrencesThatWereFinishedThere() throws {
        try plan.importing("Bins due:2026-12-21 rec:+1w\n", as: "todo.txt")
        try plan.importing("Bins due:2027-01-04 rec:+1w\n", as: "todo.txt", "--update")
        #expect(try plan.agenda("2026-12-01", "2027-01-05") == ["2027-01-04 - Bins"] && plan.json("backlog").isEmpty)
    }
}
