import CommandSupport
import DayfoldModel
import DayfoldSystem
import TestSupport
import Testing

@testable import DayfoldKit
@testable import DayfoldStore
@testable import DayfoldWeb

@Suite struct ActionTests {
    private static let files = [
        "backlog.md": "- [ ] A #x ^aaa1\n  - [ ] Step\n", "habits.yaml": "- {name: Reading aloud, type: time}\n",
        "countdowns.yaml": "- {title: \"2\", date: 2027-01-01}\n- {title: B, date: 2027-01-02}\n",
        "routines.yaml": "- {title: R, repeat: every day}\n", "days/2026/2026-12-25.md": "## Events\n- 10:00 E ^eee1\n",
    ]

    @Test func aMissingItemIsNotConfusedWithOneOfASimilarName() throws {
        let server = try TestServer(Self.files)
        #expect(server.post("habit/log", ["name": "Reading", "amount": "5m"]).status == 409)
        #expect(server.post("task/set", ["id": "aaa", "title": "B", "was.title": "A"]).status == 409)
        #expect(server.post("task/remove", ["id": "aaa1"]).status == 409)
        #expect(server.sandbox.files == Self.files)
    }

    @Test func aPastedLineBecomesAnEventAsATypedOneDoes() throws {
        let server = try TestServer()
        let response = server.post("tasks/add", ["text": "Pack\nOffsite 28 Dec to 30 Dec"])
        #expect(response.text.contains("Added 1 task and 1 event"))
        #expect(try server.sandbox.rows("event", "title") == ["Offsite"] && server.sandbox.tasks("title") == ["Pack"])
    }

    @Test func aPastedLineWithACheckboxIsATask() throws {
        let server = try TestServer()
        #expect(
            server.post("tasks/add", ["text": "- [ ] Taxes Jan 20-22\n- [ ] Essay Feb 1-5"]).text.contains(
                "Added 2 tasks"))
    }

    @Test func theWeekSaysWhenATaskWithADeadlineEnds() throws {
        let server = try TestServer(["backlog.md": "- [ ] Report ~1h due:2027-01-08\n"])
        #expect(server.get("/week").text.contains(">Ends today 10:00</span>"))
    }

    @Test func newDaysOffDoNotReplaceAPeriodThatStartsOnTheSameDay() throws {
        let server = try TestServer()
        server.sandbox.run("away", "2027-01-10", "2027-01-20", "--note", "Lisbon")
        let before = server.sandbox.files
        let response = server.post("away/set", ["since": "2027-01-10", "was.since": "2026-12-26", "note": ""])
        #expect(response.text.contains("already away") && server.sandbox.files == before)
        server.post("away/set", ["since": "2027-01-10", "until": "2027-01-21", "note": "Old", "was.note": "Old"])
        let settings = try #require(server.sandbox.files["dayfold.yaml"])
        #expect(settings.contains("Lisbon") && settings.contains("2027-01-21"))
    }

    @Test func theEditorOfASectionsNotesDoesNotMoveToAnotherHeading() throws {
        let server = try TestServer(["projects/p.md": "# p\n\n## New\n\n## One\n\n## Two\n"])
        let pages = (0...4).map { server.get("/projects/notes?project=p&section=\($0)&heading=Two") }
        #expect(pages.filter { $0.status == 200 }.map { $0.text.contains("Notes of Two") } == [true])
    }

    @Test func olderChangesCanBeShown() throws {
        let server = try TestServer()
        for title in ["A", "B"] { server.sandbox.run("add", title) }
        #expect(server.get("/changes?limit=1").text.contains("Show more"))
        #expect(!server.get("/changes").text.contains("Show more"))
    }

    @Test func savingAFormFinishesAnInterruptedChangeAndSaysSo() throws {
        let server = try TestServer(Self.files)
        let store = server.router.livePlan.service.store
        let file = FileChange(path: "projects/p.md", old: nil, new: Array("- [ ] Interrupted\n".utf8))
        let change = ChangeSet(label: "add", instant: 0, files: [file])
        try store.journal.makeFolders()
        try store.journal.stage(JournalRecord(change: change, temporaries: [store.root + "/.~interrupted.tmp"]))
        try store.journal.markPending()

        let response = server.post("task/set", ["id": "aaa1", "title": "B", "was.title": "A"])
        #expect(response.status == 200 && response.text.contains("interrupted"), "\(response.text)")
        #expect(server.sandbox.files["backlog.md"]?.hasPrefix("- [ ] B") == true)
        #expect(server.sandbox.files["projects/p.md"] == "- [ ] Interrupted\n")
    }

    @Test func aResponseHasItsOwnUndoNumberEvenIfAnotherChangeFollows() throws {
        let server = try TestServer(Self.files)
        let result = try server.router.livePlan.service.removeTask("aaa1")
        server.sandbox.run("add", "From the terminal", "--backlog")
        let reply = ActionContext(router: server.router, values: Request("POST", "/").values, upload: []).reply(
            to: result, saying: "")
        #expect(reply.undoNumber == 1)
    }

    @Test func anUndoSaysWhichChangeItTookBackAndInWhichDirection() throws {
        let server = try TestServer(Self.files)
        server.sandbox.run("done", "aaa1")
        for (number, verb) in [(1, "Undone"), (2, "Redone"), (3, "Undone"), (4, "Redone")] {
            let reply = server.post("undo", ["number": String(number)]).text.replacing(" ", with: "")
            #expect(reply.contains(#""message":"\#(verb):done\"A\"""#), "\(reply)")
            #expect(reply.contains(#""takenBack":\#(number),"#) && reply.contains(#""undo":\#(number + 1),"#))
            #expect(reply.contains(#""isRedo":\#(verb == "Redone")"#))
        }
    }

    @Test func anEditorChangesOnlyTheFieldsThatWereChangedInIt() throws {
        let server = try TestServer(["backlog.md": "- [ ] Renamed 📅 2027-01-01 #b #a ^aaa1\n"])
        server.post("task/set", ["id": "aaa1", "title": "A", "was.title": "A", "tags": "a c", "was.tags": "b a"])
        #expect(server.sandbox.files["backlog.md"] == "- [ ] Renamed #c 📅 2027-01-01 #a ^aaa1\n")
    }

    @Test func aCountdownIsNotConfusedWithOneWhoseTitleIsItsPosition() throws {
        let server = try TestServer(Self.files)
        server.post("countdown/remove", ["countdown": "B", "seen": "2027-01-02"])
        #expect(server.sandbox.files["countdowns.yaml"] == "- {title: \"2\", date: 2027-01-01}\n")
    }

    @Test func aDragInTheBacklogKeepsATaskInItsProject() throws {
        let server = try TestServer([
            "backlog.md": "- [ ] A ^aaa1\n- [ ] B ^bbb1\n", "projects/x.md": "- [ ] C ^ccc1\n",
        ])
        let seen = try server.router.livePlan.plan.task(.id("aaa1")).revision
        server.post("task/move", ["id": "aaa1", "seen": seen, "region": "backlog", "before": "ccc1"])
        #expect(
            server.sandbox.files == [
                "backlog.md": "- [ ] B ^bbb1\n- [ ] A ^aaa1\n", "projects/x.md": "- [ ] C ^ccc1\n",
            ])
    }

    @Test func aRestoreFailsIfItWouldDoMoreThanItsPreviewShowed() throws {
        let server = try TestServer(Self.files)
        var upload = Request("POST", "/upload/restore?name=plan.zip")
        upload.body = server.get("/download/backup").body
        try server.sandbox.write("backlog.md", "")
        #expect(server.router.respond(to: upload).status == 200)
        try server.sandbox.write("projects/new.md", "- [ ] New\n")
        let before = server.sandbox.files
        #expect(server.post("take", ["key": server.router.pendingUpload.withLock { $0?.key }]).status == 409)
        #expect(server.sandbox.files == before)
    }

    @Test func randomParametersGetAnAnswerAndCorruptNoFile() throws {
        let server = try TestServer(Self.files)
        var random = SeedableRandomGenerator(seed: 1)
        let names =
            "id seen name day text region bucket position before subtask amount number limit "
            + "period q filter rank tag kind"
        let samples = [
            "", "aaa1", "eee1", "r", "Reading aloud", "-1", "9223372036854775807", "0001-01-01", "9999-12-31", "year",
            "\0", "(", "é\u{301}",
        ]
        let paths =
            "/ /region/morning /backlog /tasks /history /habits/entry /stats/detail /review "
            + "/changes /preview /new/event /download/card"
        let actions = Action.all.keys.sorted()
        for _ in 0..<400 {
            let values = queryString(names.words.filter { _ in random.below(3) > 0 }.map { ($0, random.pick(samples)) })
            #expect([200, 400, 404].contains(server.get(random.pick(paths.words) + "?" + values).status))
            let response = server.send("POST", "/" + random.pick(actions), body: values)
            #expect(!response.text.containsSubstring("a fault in Dayfold") && !response.text.containsSubstring(" --"))
        }
        #expect(try server.router.livePlan.service.read().diagnostics.filter { $0.severity == .error } == [])
    }

    @Test func anErrorMentionsNoCommandOrOption() throws {
        let server = try TestServer(
            Self.files.merging(["habits.yaml": "- {name: Tea, maximum: 2, since: 2026-12-25}\n- Floss\n"]) { $1 })
        let responses = [
            server.post("habit/log", ["name": "Tea", "amount": "-1"]),
            server.post("habit/log", ["name": "Tea", "amount": "1", "day": "2026-12-01"]),
            server.post("habit/freeze", ["name": "Floss", "day": "2026-12-01"]),
            server.post("habit/skip", ["name": "Floss", "day": "2026-12-01"]),
            server.post("habit/add", ["name": "floss"]), server.post("routine/add", ["text": "Rent"]),
            server.post("timer/stop", ["name": "Floss"]), server.post("task/add", ["text": "Call due:2026-02-30"]),
        ]
        for response in responses {
            #expect(
                response.status == 422 && !response.text.containsSubstring("--")
                    && !response.text.containsSubstring("dayfold"),
                "\(response.text)")
        }
    }

    @Test(arguments: [
        ("task aaa1", "A", 3), ("event eee1", "E", 2), ("habit Reading aloud", "Reading aloud", 2),
        ("review ", "Stats", 0),
        ("region evening", "Evening", 0), ("summary ", "Today", 0), ("timer Reading aloud", "Habits", 0),
        ("\r\n", "Today", 0),
    ])
    func aReminderLinksToItsPage(topic: String, heading: String, snoozes: Int) throws {
        let server = try TestServer(Self.files)
        let page = server.get(try #require(server.get("/reminder/" + topic.percentEncoded).headers["Location"])).text
        #expect(page.containsSubstring(">\(heading)</h1>"))
        #expect(page.ranges(of: #"data-do="snooze""#).count == snoozes)
    }

    @Test func aStaleEditorDoesNotSaveOverATaskWithTheSameTitle() throws {
        let server = try TestServer(["backlog.md": "- [ ] Call\n  about A\n- [ ] Call\n  about B\n"])
        let plan = server.router.livePlan.plan
        let rest = "- [ ] Call\n  about B\n"
        let first = plan.tasks.allTasks[0]
        try server.sandbox.write("backlog.md", rest)
        #expect(plan.idCouldPassOn(from: first))
        #expect(
            server.post("task/set", ["id": first.id, "seen": first.revision, "title": "Anna", "was.title": "Call"])
                .status == 409)
        #expect(server.sandbox.files["backlog.md"] == rest)
    }

    @Test func aDuplicateFilterNameAndAnInvalidTagAreRejected() throws {
        let files = Self.files.merging(["dayfold.yaml": "filters: {mine: A}\n"]) { $1 }
        let server = try TestServer(files)
        server.post("filter/save", ["name": "Mine", "filter": "B"])
        server.post("task/set", ["id": "aaa1", "tags": "C#", "was.tags": "x"])
        #expect(server.sandbox.files == files)
    }
}
