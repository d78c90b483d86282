import CommandSupport
import DayfoldKit
import TestSupport
import Testing

/// A message names the cause that the user can correct.
@Suite struct LimitMessageTests {
    @Test func notesThatCouldNotBeReadAreNotWritten() throws {
        let plan = try Sandbox()
        let result = plan.run("add", "Read", "--notes", String(repeating: "a", count: 70_000))
        #expect(result.code == 1 && result.errors.contains("a line of more than 64 KB") && plan.bytes.isEmpty)
    }

    @Test func aFileThatHasAnOverlongLineCanStillBeChanged() throws {
        let plan = try Sandbox(["backlog.md": String(repeating: "a", count: 70_000) + "\n"])
        #expect(plan.run("add", "Read", "--backlog").code == 0)
    }

    @Test func aTaskWithAnOverlongNoteMovesWithIt() throws {
        let note = "  " + String(repeating: "a", count: 70_000) + "\n"
        let plan = try Sandbox(["days/2026/2026-12-24.md": "- [ ] Read ^abc\n" + note])
        #expect(plan.run("rollover").code == 0 && plan.files["backlog.md"]?.hasSuffix(note) == true)
    }

    @Test func aHeaderWithTooManyColumnsSaysSo() throws {
        let plan = try Sandbox()
        try plan.scratch.write("a.csv", "title" + (1...1000).map { ",c\($0)" }.joined() + "\nRead\n")
        #expect(plan.run("import", "a.csv").errors.contains("more than 1000 columns"))
    }

    @Test func mergeKeysThatNestTooDeeplyAreNotReportedAsMissingAnchors() throws {
        let chain = (1...40).map { "- &a\($0) {<<: *a\($0 - 1), name: b\($0)}\n" }.joined()
        let output = try Sandbox(["habits.yaml": "- &a0 {name: a}\n" + chain]).run("check").output
        #expect(output.contains("error: this is nested more than 32 deep") && !output.contains("no anchor"))
    }

    @Test func anAliasWithoutAnAnchorIsStillReported() throws {
        let output = try Sandbox(["habits.yaml": "- name: a\n- *b\n"]).run("check").output
        #expect(output.contains("habits.yaml:2:3: error: this alias has no anchor before it"))
    }

    @Test func aMistypedYearIsReportedAndStartsNoHistory() throws {
        let plan = try Sandbox([
            "habits.yaml": "- name: Floss\n", "days/0026/0026-12-23.md": "## Habits\n- [x] Floss\n",
            "days/2026/2026-12-24.md": "## Habits\n- [x] Floss\n",
        ])
        #expect(plan.run("check").output.contains("0026-12-23.md:2:1: warning: this day is in the year 26"))
        #expect(plan.run("habit", "stats", "Floss").output.contains("100%"))
    }

    @Test(arguments: [
        ("Afternon", true), ("Evning", true), ("Mornings", false), ("Warning", false), ("Meeting", false),
    ])
    func aMisspeltRegionIsReported(heading: String, isReported: Bool) throws {
        let plan = try Sandbox(["days/2026/2026-12-25.md": "## \(heading)\n- [ ] Call\n"])
        #expect(plan.run("check").output.contains("is not a region") == isReported)
    }

    @Test func aHeadingWithoutTasksIsNeverAMisspeltRegion() throws {
        let plan = try Sandbox(["days/2026/2026-12-25.md": "## Moaning\nIt rained.\n\n## Evening\n- [ ] Call\n"])
        #expect(!plan.run("check").output.contains("is not a region"))
    }
}
