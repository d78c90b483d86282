import CommandSupport
import TestSupport
import Testing

@Suite struct DateFixTests {
    @Test(arguments: [
        ("Call due:monday #work", "Call due:2026-12-28 #work"), ("Call DUE:Tomorrow", "Call due:2026-12-26"),
        ("Call wait:in 3 days about it", "Call wait:2026-12-28 about it"), ("Call due:5 Jan", "Call due:2027-01-05"),
        ("Call due:next-week", "Call due:2026-12-28"), ("Call due:\"in 2 weeks\"", "Call due:2027-01-08"),
        ("Call due:monday 5pm", "Call due:2026-12-28T17:00"), ("due:monday lunch", "due:2026-12-28 lunch"),
        ("Call wait:sat due:sun", "Call wait:2026-12-26 due:2026-12-27"),
    ])
    func aPhraseBecomesADate(typed: String, fixed: String) throws {
        let plan = try Sandbox(["backlog.md": "- [ ] \(typed)\r\n"])
        #expect(plan.run("check", "--fix").output.hasSuffix("No problems found.\n"))
        #expect(plan.files["backlog.md"] == "- [ ] \(fixed)\r\n")
    }

    @Test(arguments: [
        "Call due:soon", "Call due:03/04/2027", "Call due:2027-02-30", "Call \\due:friday", "Call `due:friday`",
        "Call due:friday due:2027-01-05", "Call due:friday due:monday", "due:friday", "Ask due:monday 2nd opinion",
        "Plan due:friday next week menu", "Read due:friday 3:16 John",
    ])
    func aGuessIsLeftAlone(typed: String) throws {
        let plan = try Sandbox(["backlog.md": "- [ ] \(typed)\n"])
        plan.run("check", "--fix")
        #expect(plan.files["backlog.md"] == "- [ ] \(typed)\n")
    }

    @Test func aClosedTasksWordsCountFromTheDayItWasAdded() throws {
        let plan = try Sandbox(["backlog.md": "- [x] Call due:tomorrow added:2026-08-03T09:00\n"])
        plan.run("check", "--fix")
        #expect(plan.files["backlog.md"] == "- [x] Call due:2026-08-04 added:2026-08-03T09:00\n")
    }

    @Test func aPrerequisiteKeepsItsDerivedID() throws {
        let plan = try Sandbox(["backlog.md": "- [ ] Call due:monday\n"])
        let id = try #require(plan.tasks("id").first)
        try plan.write("backlog.md", "- [ ] Call due:monday\n- [ ] Pay after:\(id) ^pay\n")
        plan.run("check", "--fix")
        #expect(plan.files["backlog.md"] == "- [ ] Call due:2026-12-28 ^\(id)\n- [ ] Pay after:\(id) ^pay\n")
    }

    @Test func aPastDaysWordsCountFromThatDayAndTheDateIsNamed() throws {
        let plan = try Sandbox([twoDaysAgo: "- [ ] Call due:tomorrow\n## Events\n- Visit until:sunday\n"])
        #expect(plan.run("check", "--fix").output.contains("\"due:tomorrow\" should be due:2026-12-24 (Thursday)"))
        #expect(plan.files[twoDaysAgo] == "- [ ] Call due:2026-12-24\n## Events\n- Visit until:2026-12-27\n")
    }
}
