import CommandSupport
import Testing

@Suite struct RenameTests {
    private let day = "days/2026/2026-12-26.md"

    @Test func aProjectThatOnlyTheTimeLogNamesCanBeRenamed() throws {
        let plan = try Sandbox([yesterday: "## Time log\n- 1h Call project:acme #work\n"])
        #expect(plan.run("tag", "rename", "work", "none").code == 1)
        plan.run("project", "rename", "acme", "globex")
        #expect(plan.files[yesterday] == "## Time log\n- 1h Call #work project:globex\n")
    }

    @Test func aPartOfAProjectsNameGetsAWarning() throws {
        let plan = try Sandbox(["projects/Acme Ltd.md": "- [ ] Logo\n"])
        #expect(plan.run("add", "Invoice", "--project", "acme").errors.contains("did you mean \"Acme Ltd\""))
        #expect(plan.run("add", "Quote", "--project", "acme ltd").errors.isEmpty)
    }

    @Test func renamingAProjectReachesEveryFileAndKeepsEveryID() throws {
        let files = [
            "projects/garden.md": "# Garden\r\n[Plan](../attachments/p.pdf)\r\n- [ ] Dig\r\n- [x] Dig\r\n",
            "projects/garden/pond.md": "- [ ] Line it ^line\n", "projects/gardening.md": "- [ ] Read\n",
            day: "- [ ] Order project:Garden `project:garden`\n## Events\n- Visit project:garden/pond\n",
            "dayfold.yaml": """
            filters: {out: '-project:shed,garden or (project=garden/pond) "project:garden"'}  # Outside.
            phrases:
              outside: 'project:garden #garden'
            templates:
              Spring: [Weed project:garden]

            """,
        ]
        let plan = try Sandbox(files)
        let ids = try plan.tasks("id", "title").sorted()
        #expect(plan.run("project", "rename", "GARDEN", "home/back yard").errors == "")
        #expect(try plan.tasks("id", "title").sorted() == ids)
        #expect(try plan.rows("project", "name") == ["gardening", "home/back yard", "home/back yard/pond"])
        #expect(
            plan.files["projects/home/back yard.md"]?.hasPrefix(
                "# home/back yard\r\n<!-- renamed:2026-12-25 from:garden -->\r\n[Plan](../../attachments/p.pdf)\r\n")
                == true)
        #expect(
            plan.files[day] == """
                - [ ] Order project:"home/back yard" `project:garden`
                ## Events
                - Visit project:"home/back yard/pond"

                """)
        #expect(
            plan.files["dayfold.yaml"] == """
                filters: {out: '-project:shed,"home/back yard" or (project="home/back yard/pond") "project:garden"'}  \
                # Outside.
                phrases:
                  outside: 'project:"home/back yard" #garden'
                templates:
                  Spring: ["Weed project:\\"home/back yard\\""]

                """)
        plan.run("undo")
        #expect(plan.files == files)
    }

    @Test func renamingATagReachesEveryFile() throws {
        let files = [
            day: "- [ ] Call #Work/calls #working \\#work ^a\n  A note on #work.\n## Events\n- Meet #work\n",
            "routines.yaml": "- {title: Plan, repeat: daily, since: 2026-12-26, tags: 'home, #work'}  # Early.\n",
            "habits.yaml": "- {name: Focus, category: work}\n- Walk\n",
            "dayfold.yaml": """
            categories:
              work: {color: blue}  # The office.
            filters:
              busy: '#work and -tag:work/calls,home "#work"'
            phrases: {office: 'at 9 #work'}
            templates:
              Monday:
                - 'Inbox #work, then rest'
                - {title: Review, tags: [work, home]}

            """,
        ]
        let plan = try Sandbox(files)
        #expect(plan.run("tag", "rename", "#work", "job").errors == "")
        let expected = files.mapValues {
            $0.replacing("#Work/", with: "#job/").replacing(/(^|[^"\\]#|[^#])work\b(?!\.)/) { $0.1 + "job" }
        }
        #expect(plan.files == expected)
        plan.run("undo")
        #expect(plan.files == files)
    }

    @Test func joiningTwoTagsKeepsTasksThatOnlyTheirTagsToldApart() throws {
        let plan = try Sandbox([
            "days/2026/2026-12-23.md": "- [ ] Invoice #globex\n- [ ] Both #acme #globex ^b\n",
            "days/2026/2026-12-24.md": "- [ ] Invoice #acme\n",
        ])
        let ids = try plan.tasks("id")
        #expect(plan.run("tag", "rename", "acme", "globex").output.hasPrefix("Joined"))
        #expect(try plan.tasks("id") == ids)
        #expect(try plan.rows("tag", "name", "open") == ["globex|3"])
        #expect(plan.files["days/2026/2026-12-23.md"]?.contains("Both #globex ^b") == true)
    }

    @Test func aFileThatCannotBeWrittenStopsTheWholeRename() throws {
        let files = ["backlog.md": "- [ ] A #work\n", day: "<<<<<<< ours\n- [ ] B #work\n"]
        let plan = try Sandbox(files)
        #expect(plan.run("tag", "rename", "work", "job").code == 1)
        #expect(plan.run("tag", "rename", "wrok", "job").errors.contains(#"did you mean "work"?"#))
        #expect(plan.files == files)
    }

    @Test func aTagRenameMergesWithAnEditOnAnotherDevice() throws {
        let pair = try DevicePair(["backlog.md": "- [ ] Call #work\n"])
        pair.laptop.run("tag", "rename", "work", "job")
        try pair.phone.write("backlog.md", "- [x] Call #work\n")
        try pair.conflict(winner: pair.phone)
        #expect(try pair.laptop.tasks("title", "status") == ["Call|done"])
    }

    @Test(arguments: ["projects/garden.md", "projects/garden.sync-conflict-20261225-081630-6KCFUUG.md"])
    func anEditToTheOldFileArrivesInTheNewOne(path: String) throws {
        let plan = try Sandbox(["projects/garden.md": "# Garden\n\n- [ ] Dig\n  [a](../attachments/a)\n- [ ] Rake\n"])
        plan.run("project", "rename", "garden", "home/yard")
        try plan.write(path, "# Garden\n\n- [x] Dig\n  [a](../attachments/a)\n- [ ] Rake\n- [ ] Sow\n")
        #expect(try plan.rows("project", "name", "open", "done") == ["home/yard|2|1"])
        #expect(try plan.titlesAfterMerge() == ["Dig", "Rake", "Sow"])
        #expect(Array(plan.files.keys) == ["projects/home/yard.md"])
        #expect(try plan.rows("show dig", "notes") == ["[a](../../attachments/a)"])
    }

    @Test func anOldFileThatAddsNothingIsNeverDeleted() throws {
        let files = ["projects/garden.md": "- [ ] Dig ^dig\n"]
        let pair = try DevicePair(files)
        pair.laptop.run("project", "rename", "garden", "yard")
        try pair.laptop.send("projects/yard.md", to: pair.phone)
        #expect(try pair.phone.titlesAfterMerge() == ["Dig"])
        #expect(pair.phone.run("add", "Sow", "--project", "garden").code == 0)
        #expect(try pair.phone.tasks("project") == ["yard", "yard"])
        #expect(pair.phone.files["projects/garden.md"] == files["projects/garden.md"])
    }

    @Test func aNewProjectCanHaveTheOldName() throws {
        let plan = try Sandbox(["projects/trip.md": "- [ ] Book\n- [ ] Pack\n"])
        plan.run("project", "rename", "trip", "lisbon")
        plan.run("set", "pack", "--project", "trip")
        #expect(try plan.rows("project", "name", "open") == ["lisbon|1", "trip|1"])
        try plan.write("projects/trip.md", "- [ ] Book\n")
        #expect(try plan.at("2027-03-01").rows("project", "name", "open") == ["lisbon|1", "trip|1"])
    }
}
