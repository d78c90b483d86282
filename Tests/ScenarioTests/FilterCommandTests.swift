import CommandSupport
import DayfoldModel
import DayfoldSystem
import TestSupport
import Testing

@Suite struct FilterCommandTests {
    private let files = [
        yesterday: "- [x] A done:10:00 #work\n- [ ] B due:2026-12-24\n",
        today:
            "## Morning\n### Must-do\n- [/] C !high #work/web\n## Evening\n- [ ] D !low due:2026-12-31T17:00 at:Home\n",
        "projects/Gärten.md": "- [ ] E wait:someday\n  Ask Søren about the STRAẞE\n  - [ ] Crème\n",
    ]

    @Test(arguments: [
        ("a and", "     ^"), ("(a or b", "^"), ("a) b", " ^"), ("a prioirty:high", "  ^^^^^^^^^^^^^"),
        ("é due:2026-02-30", "  ^^^^^^^^^^^^^^"), ("a \"b", "  ^"),
        ("@nope", "^^^^^"), ("or a", "^^"),
    ])
    func anErrorMarksThePartThatIsWrong(filter: String, carets: String) throws {
        let result = try Sandbox(files).run("list", filter)
        #expect(result.code == 1 && result.errors.contains("\n | \(filter)\n | \(carets)\nhelp: "), "\(result.errors)")
    }

    @Test func randomAndRecursiveFiltersDoNotCrash() throws {
        let plan = try Sandbox(["dayfold.yaml": "filters:\n  loop: '@loop @loop'\n"])
        var random = SeedableRandomGenerator(seed: 1)
        let pieces = [
            "(", ")", " ", " ", "-", "not ", "or ", "\"", "due", "day", ":", "<", ">", "..", ",", "#", "!", "@loop",
            "9999-12-31", "0001-01-01", "é",
        ]
        for _ in 0..<300 {
            #expect(plan.run("list", "--dry-run", "--", random.text(from: pieces, limit: 10)).code <= 1)
        }
        for filter in ["@loop", String(repeating: "(", count: 100_000)] {
            #expect(plan.run("list", filter).errors.contains("nested too deeply"))
        }
    }

    @Test(arguments: [
        ["done", "B", "C"], ["set", "--filter", "due:any", "--tag", "x"], ["move", "b,", "e", "to", "next", "friday"],
    ])
    func aChangeToSeveralTasksIsUndoneInOneStep(command: [String]) throws {
        let plan = try Sandbox(files)
        #expect(try plan.json(command).count == 2)
        plan.run("undo")
        #expect(plan.files == files)
    }

    @Test func aNegatedStatusDoesNotReachFinishedTasks() throws {
        let dropped = try Sandbox(files).json("drop", "--filter", "#work not status:dropped")
        #expect(dropped.map { "\($0["title"] ?? "")" } == ["C"])
    }

    @Test(arguments: [
        (["done", "--filter", "\"\""], "these quotes are empty"), (["done", "call", "mum"], "put commas between them"),
        (["done", "abc", "def", "nope"], "no open task matches \"nope\""),
        (["move", "abc", "def", "evening", "must-do"], "has room for 1 more, and these are 2"),
        (["done", "--filter", ""], "the filter is empty"),
        (["set", "abc", "def", "--title", "One"], "cannot all get one title"),
    ])
    func aFailedChangeToSeveralTasksChangesNone(command: [String], message: String) throws {
        let files = ["backlog.md": "- [ ] Call John ^abc\n- [ ] Gift for mum ^def\n"]
        let plan = try Sandbox(files)
        let result = plan.run(command)
        #expect(result.code == 1 && result.errors.contains(message), "\(result.errors)")
        #expect(plan.files == files)
    }
}
