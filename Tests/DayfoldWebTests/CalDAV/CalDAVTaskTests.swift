import CommandSupport
import DayfoldKit
import Foundation
import TestSupport
import Testing

@testable import DayfoldWeb

@Suite struct CalDAVTaskTests {
    private static let today = "days/2026/2026-12-25.md"
    private static let line = "- [ ] Report ~2h #work due:2027-01-08 energy:high at:office ^aaa1"
    private static let body = ["  Ask for the figures.", "  - [ ] Outline"]
    private let files = [
        "backlog.md": ([line] + body).joined(separator: "\n") + "\n", "projects/garden.md": "# Garden\n",
    ]
    private let report = "tasks/aaa1.ics"

    @Test(arguments: TestApp.Product.allCases)
    func writingBackWhatWasFetchedChangesNoByte(product: TestApp.Product) throws {
        let server = try TestServer(now: "2026-10-14T09:00")
        _ = try shell("cp -R \(repository)/examples/plan \(server.sandbox.scratch.path)")
        server.sandbox.run("schedule", "--accept")
        let app = try TestApp(server, as: product)
        let before = app.plan.bytes
        let collections = app.properties("<d:displayname/>", of: "", depth: 1).matches(of: /calendars\/([^\/<]+)\//)
        let paths = collections.flatMap { app.paths(in: String($0.1)) }
        #expect(paths.count > 30)
        for path in paths {
            #expect(app.send("PUT", path, app.send("GET", path).text).status == 204)
            // Every app shows the place of an event, so leaving that out would be an edit.
            let place = app.lines(of: path).first { $0.hasPrefix("LOCATION") && path.hasPrefix("calendar") }
            #expect(app.edit(path, "LAST-MODIFIED:20261014T090000Z", place ?? "SEQUENCE:1") == 204)
        }
        #expect(app.plan.bytes == before)
    }

    @Test(arguments: TestApp.Product.allCases)
    func anEditChangesOnlyItsFieldAndCanBeUndone(product: TestApp.Product) throws {
        let app = try TestApp(files, as: product)
        #expect(app.edit(report, "SUMMARY:Summary") == 204)
        #expect(app.items(in: "backlog.md") == [Self.line.replacing("Report", with: "Summary")] + Self.body)
        #expect(app.value("CATEGORIES", of: report) == "work" && app.value("LOCATION", of: report) == "office")
        #expect(app.plan.run("undo").output.contains(#"set "Summary" from Phone"#))
        #expect(app.plan.files == files && app.value("SUMMARY", of: report) == "Report")
    }

    @Test func anAppThatShowsAFieldCanClearIt() throws {
        let app = try TestApp(files)
        app.edit(report, removing: ["CATEGORIES", "DUE", "LOCATION", "DESCRIPTION"])
        #expect(app.items(in: "backlog.md") == ["- [ ] Report ~2h energy:high ^aaa1", "  - [ ] Outline"])
    }

    @Test func whatThePlanHasNoFieldForComesBackUnchanged() throws {
        let app = try TestApp()
        let lines = ["SUMMARY:Milk", "X-APPLE-SORT-ORDER:7", "URL:https://shop.example/", "PRIORITY:3"]
        let text = app.object(lines, uid: "A B@phone")
        let stored = app.send("PUT", "tasks/my%20file.ics", text)
        #expect(
            stored.status == 201 && stored.headers["ETag"] == app.send("GET", "tasks/my%20file.ics").headers["ETag"])
        #expect(app.send("GET", "tasks/my%20file.ics").text == text)
        #expect(app.items(in: "backlog.md") == ["- [ ] Milk !high"])
        app.plan.run("set", "milk", "--title", "Oat milk")
        #expect(
            Set(app.lines(of: "tasks/my%20file.ics")).isSuperset(
                of: lines.dropFirst() + ["SUMMARY:Oat milk", "UID:A B@phone"]))
    }

    @Test func aStaleEditIsRefusedAndKept() throws {
        let app = try TestApp(files)
        let fetched = app.send("GET", report)
        app.plan.run("set", "report", "--priority", "high")
        let before = app.plan.files
        let edited = fetched.text.replacing("Ask for", with: "Wait for")
        #expect(app.send("PUT", report, edited, headers: ["if-match": fetched.headers["ETag"]]).status == 412)
        #expect(app.send("DELETE", report, headers: ["if-match": fetched.headers["ETag"]]).status == 412)
        #expect(app.plan.files == before && app.plan.run("device").output.contains("1 edit that could not be applied"))
        #expect(app.plan.scratch.texts(under: ".local/state").values.contains(edited))
    }

    @Test func withoutAnETagOnlyWhatDiffersFromTheFetchedVersionChanges() throws {
        let app = try TestApp(files)
        let fetched = app.send("GET", report).text
        app.plan.run("set", "report", "--priority", "high", "--due", "2027-02-01")
        #expect(app.send("PUT", report, fetched.replacing("SUMMARY:Report", with: "SUMMARY:Summary")).status == 204)
        #expect(try app.plan.tasks("title", "priority", "due") == ["Summary|high|2027-02-01"])
    }

    @Test func iOSMovesAPlannedTaskAndTheDeadlineOfAnother() throws {
        let app = try TestApp([Self.today: "## Morning\n- [ ] Sweep ^aaa1\n- [ ] Pay due:2027-01-08 ^bbb2\n"], as: .iOS)
        app.edit("tasks/aaa1.ics", "DTSTART:20261228T150000", "DUE:20261228T150000", "PRIORITY:5")
        app.edit("tasks/bbb2.ics", "DTSTART;VALUE=DATE:20270110", "DUE;VALUE=DATE:20270110", "PRIORITY:9")
        app.add("SUMMARY:Call", "DTSTART;VALUE=DATE:20270104", "DUE;VALUE=DATE:20270104", "PRIORITY:1")
        let tasks = try app.plan.tasks("title", "day", "region", "due", "priority").sorted()
        #expect(
            tasks == [
                "Call|null|backlog|2027-01-04|high", "Pay|2026-12-25|morning|2027-01-10|low",
                "Sweep|2026-12-28|afternoon|null|medium",
            ])
    }

    @Test func aTickCountsForWhenItWasMadeAndCanBeTakenBack() throws {
        let app = try TestApp(files)
        app.edit(report, "STATUS:COMPLETED", "COMPLETED:20261224T180000Z")
        #expect(app.items(in: "backlog.md")[0].contains(/\[x\] Report .* done:2026-12-24T18:00/))
        app.edit(report, "STATUS:NEEDS-ACTION", removing: ["COMPLETED"])
        #expect(try app.plan.tasks("status") == ["open"])
    }

    @Test func aFullDayNeverRefusesATask() throws {
        let app = try TestApp([Self.today: "## Morning\n" + (1...5).map { "- [ ] Chore \($0)\n" }.joined()])
        #expect(app.add("SUMMARY:One more", "DTSTART:20261225T100000").status == 201)
        #expect(app.items(in: Self.today).count == 6 && app.plan.run("check").output.contains("Misc"))
    }

    @Test(arguments: ["put first", "delete first", "delete, and the file changes", "move"])
    func aMoveToAnotherListKeepsEverything(order: String) throws {
        let app = try TestApp(files, as: .iOS)
        let text = app.send("GET", report).text
        let target = "project-garden/moved.ics"
        if order == "move" {
            #expect(
                app.send("MOVE", report, headers: ["destination": TestServer.origin + "/dav/calendars/" + target])
                    .status == 201)
        } else {
            if order.hasPrefix("delete") { #expect(app.send("DELETE", report).status == 204) }
            if order == "delete, and the file changes" { try app.plan.write("backlog.md", "# Rewritten\n") }
            #expect(app.send("PUT", target, text, headers: ["if-none-match": "*"]).status == 201)
            if order == "put first" { #expect(app.send("DELETE", report).status == 204) }
        }
        #expect(app.items(in: "projects/garden.md") == [Self.line] + Self.body && app.items(in: "backlog.md") == [])
        #expect(app.paths(in: "tasks") == [] && app.paths(in: "project-garden").contains(target))
    }

    @Test func aLineWithoutAnIDThatWasMovedByHandIsNotAddedAgain() throws {
        let app = try TestApp(["backlog.md": "- [ ] Dig ~1h\n", "projects/garden.md": ""])
        let text = app.send("GET", try app.path(of: "Dig")).text
        try app.plan.write("backlog.md", "")
        try app.plan.write(Self.today, "- [ ] Dig ~1h\n")
        #expect(app.send("PUT", "project-garden/dig.ics", text).status == 201)
        #expect(try app.plan.tasks("title", "project", "estimate", "day") == ["Dig|garden|60|2026-12-25"])
    }

    @Test func aMoveKeepsWhatHasChangedSinceTheAppFetchedTheTask() throws {
        let app = try TestApp(files)
        let text = app.send("GET", report).text
        // This many other requests make the server join its files of the device's copies.
        for number in 1...101 {
            try app.plan.write(Self.today, "- [ ] Version \(number) ^bbb2\n")
            app.send("GET", "tasks/bbb2.ics")
        }
        app.plan.run("set", "report", "--notes", "Newer", "--priority", "low")
        let restarted = TestApp(server: try TestServer(app.plan), product: .tasksOrg, credentials: app.credentials)
        restarted.send("PUT", "project-garden/aaa1.ics", text.replacing("SUMMARY:Report", with: "SUMMARY:Summary"))
        #expect(try app.plan.tasks("title", "notes", "priority", "project").contains("Summary|Newer|low|garden"))
    }

    @Test func takingADeletionBackLosesNothingOfAConflictCopy() throws {
        let app = try TestApp(["backlog.md": "- [ ] Dig ^aaa1\n- [ ] Pay ^bbb2\n", "projects/garden.md": ""])
        let text = app.send("GET", report).text
        app.send("DELETE", report)
        try app.plan.write("backlog (Jo's conflicted copy).md", "- [ ] Pay ^bbb2\n  By Friday.\n")
        app.send("PUT", "project-garden/aaa1.ics", text)
        #expect(try app.plan.tasks("title", "notes", "project").sorted() == ["Dig|null|garden", "Pay|By Friday.|null"])
    }

    @Test func aDeletionCanBeUndone() throws {
        let app = try TestApp(files)
        #expect(app.send("DELETE", report).status == 204 && app.paths(in: "tasks") == [])
        app.plan.run("undo")
        #expect(app.plan.files == files && app.titles(in: "tasks") == ["Outline", "Report"])
    }

    @Test func subtasksAreChildrenAndBecomeTasksWhenTheyNeedAField() throws {
        let app = try TestApp(files)
        let outline = try app.path(of: "Outline")
        #expect(app.lines(of: outline).contains("RELATED-TO;RELTYPE=PARENT:aaa1@dayfold"))
        app.add("SUMMARY:Draft", "RELATED-TO:aaa1@dayfold")
        app.edit(outline, "SUMMARY:Sketch", "STATUS:COMPLETED")
        #expect(app.items(in: "backlog.md").suffix(2) == ["  - [x] Sketch", "  - [ ] Draft"])
        #expect(app.value("SUMMARY", of: outline) == "Sketch")
        app.edit("tasks/new.ics", "DUE;VALUE=DATE:20270104")
        #expect(app.items(in: "backlog.md").suffix(2) == ["  - [x] Sketch", "- [ ] Draft due:2027-01-04"])
    }

    private static let nested = "- [ ] Paint ^aaa1\n  - [x] Walls\n    - [ ] North\n      White.\n  - [ ] Doors\n"

    @Test func clearingAFinishedSubtaskKeepsTheOpenOneBelowIt() throws {
        let app = try TestApp(["backlog.md": Self.nested], as: .iOS)
        #expect(app.send("DELETE", try app.path(of: "Walls")).status == 204)
        #expect(app.plan.files["backlog.md"] == Self.nested && app.titles(in: "tasks") == ["Doors", "North", "Paint"])
    }

    @Test func aSubtaskTakesItsChildrenUnderAnotherParent() throws {
        let app = try TestApp(["backlog.md": Self.nested])
        app.edit(try app.path(of: "Walls"), "RELATED-TO:" + (app.value("UID", of: try app.path(of: "Doors")) ?? ""))
        #expect(
            app.items(in: "backlog.md").dropFirst() == [
                "  - [ ] Doors", "    - [x] Walls", "      - [ ] North", "        White.",
            ])
    }

    @Test(arguments: [false, true], [false, true])
    func aHierarchyMovesToAnotherListInAnyOrder(childrenFirst: Bool, deletesFirst: Bool) throws {
        let app = try TestApp(files)
        let paths = [report, try app.path(of: "Outline")]
        let texts = paths.map { app.send("GET", $0).text.replacing(/PRODID:.*/, with: "PRODID:tasks.org") }
        if deletesFirst { app.send("DELETE", report) }
        for index in childrenFirst ? [1, 0] : [0, 1] {
            let target = paths[index].replacing("tasks/", with: "project-garden/")
            #expect(app.send("PUT", target, texts[index], headers: ["if-none-match": "*"]).status == 201)
            if !deletesFirst { #expect(app.send("DELETE", paths[index]).status == 204) }
        }
        #expect(app.items(in: "projects/garden.md") == [Self.line] + Self.body && app.items(in: "backlog.md") == [])
    }

    @Test func subtasksWithOneTitleKeepTheirPaths() throws {
        let coats = (1...3).map { "  - [ ] Coat\n    Number \($0)\n" }.joined()
        let app = try TestApp(["backlog.md": "- [ ] Paint ^aaa1\n" + coats])
        let paths = try (1...3).map { number in
            try #require(app.paths(in: "tasks").first { app.value("DESCRIPTION", of: $0) == "Number \(number)" })
        }
        #expect(app.send("DELETE", paths[0]).status == 204 && app.edit(paths[1], "SUMMARY:Primer") == 204)
        #expect(paths.map { app.value("DESCRIPTION", of: $0) } == [nil, "Number 2", "Number 3"])
    }

    @Test func remindersAndPlacesAreAlarmsInBothDirections() throws {
        let files = [
            "dayfold.yaml": "places:\n  Shop: 52.52, 13.405\n",
            Self.today: "- [ ] 15:00 Buy at:shop remind:-30m ^aaa1\n",
        ]
        let app = try TestApp(files, as: .iOS)
        let lines = app.lines(of: report)
        #expect(
            lines.contains("TRIGGER;VALUE=DATE-TIME:20261225T143000Z") && lines.contains("X-APPLE-PROXIMITY:ARRIVE"))
        #expect(
            lines.contains("GEO:52.52;13.405") && lines.contains { $0.hasSuffix(#"X-TITLE="Shop":geo:52.52,13.405"#) })

        app.add(
            "SUMMARY:Post", "DUE:20261228T120000", "BEGIN:VALARM", "TRIGGER;RELATED=END:-PT1H", "END:VALARM",
            "BEGIN:VALARM",
            "TRIGGER;VALUE=DATE-TIME:19760401T005545Z", "X-APPLE-PROXIMITY:ARRIVE",
            "X-APPLE-STRUCTURED-LOCATION;VALUE=URI;X-TITLE=Depot:geo:48.1,11.5", "END:VALARM")
        #expect(app.items(in: "backlog.md") == ["- [ ] Post due:2026-12-28T12:00 remind:-1h at:Depot"])
        #expect(app.plan.run("config", "places.depot").output.contains("48.1, 11.5"))
    }

    @Test(arguments: [
        "Pay #1 due:tomorrow ~2h ^abcd", "[x] done", "- [ ] inner", "10:00 sharp", "<!-- hidden", "`code", "a\\",
        "!! tomorrow at 5",
        "<b>&amp;</b> ]]>", "## Heading", "```", "<<<<<<< ours", "=======", "---", "    indented", "\u{1B}[31mred",
        "🙂 é 日本",
    ])
    func textFromAnAppStaysText(text: String) throws {
        let app = try TestApp(files)
        let escaped = text.replacing("\\", with: "\\\\")
        #expect(app.add("SUMMARY:" + escaped, "DESCRIPTION:" + escaped + "\\nend").status == 201)
        #expect(app.add("SUMMARY:Last", uid: "last").status == 201)
        #expect(
            app.add(
                "SUMMARY:" + escaped, "DESCRIPTION:" + escaped, "DTSTART;VALUE=DATE:20261225", uid: "e", to: "calendar"
            ).status == 201)
        let title = text.replacing("\u{1B}", with: " ").trimmingCharacters(in: .whitespaces)
        let tasks = try app.plan.json("list", "--all")
        #expect(tasks.map { $0["title"] as? String } == [title, "Last", "Report"])
        #expect(tasks.map { ($0["subtasks"] as? [Any])?.count } == [0, 0, 1] && tasks[0]["due"] is NSNull)
        #expect(try app.plan.rows("event", "title") == [title])
        #expect(app.plan.run("check").code == 0 && !app.plan.files.values.contains { $0.contains("\u{1B}") })
        #expect(throws: Never.self) {
            try XMLElement.parse(Array(app.properties("<c:calendar-data/>", of: "tasks/", depth: 1).utf8))
        }
    }

    // MARK: Repeats and habits

    @Test func eachOccurrenceOfARoutineIsAPlainTask() throws {
        let app = try TestApp(["routines.yaml": "- {title: Bins, repeat: every friday, since: 2026-12-25}\n"])
        let paths = app.paths(in: "tasks")
        #expect(paths.map { app.value("DUE;VALUE=DATE", of: $0) } == ["20261225", "20270101"])
        #expect(paths.allSatisfy { app.value("RRULE", of: $0) == nil })
        app.edit(paths[0], "STATUS:COMPLETED")
        app.send("DELETE", paths[1])
        #expect(try app.plan.tasks("day", "status") == ["2026-12-25|done", "2027-01-01|dropped"])
    }

    /// Each app finishes a repeat in its own way, which it can do before it has fetched the task without its rule.
    @Test(arguments: [TestApp.Product.iOS, .tasksOrg, .thunderbird])
    func aRepeatFromAnAppBecomesOneRoutineHoweverItIsFinished(product: TestApp.Product) throws {
        let app = try TestApp(as: product)
        func task(on date: String) -> [String] {
            ["SUMMARY:Bins", "DTSTART;VALUE=DATE:" + date, "DUE;VALUE=DATE:" + date, "RRULE:FREQ=WEEKLY"]
        }
        #expect(app.send("PUT", "tasks/new.ics", app.object(task(on: "20261225"), uid: "new")).headers["ETag"] == nil)
        let finished = task(on: "20261225").dropLast() + ["STATUS:COMPLETED"]
        let override = ["END:VTODO", "BEGIN:VTODO", "UID:new", "RECURRENCE-ID;VALUE=DATE:20261225"] + finished
        let lines = product == .thunderbird ? task(on: "20261225") + override : task(on: "20270101")
        #expect(app.send("PUT", "tasks/new.ics", app.object(lines, uid: "new")).status == 204)
        if product == .iOS {
            #expect(app.send("PUT", "tasks/copy.ics", app.object(Array(finished), uid: "copy")).status == 201)
        }
        #expect(try app.plan.rows("routine", "title", "repeat") == ["Bins|every week"])
        #expect(try app.plan.tasks("day", "status") == ["2026-12-25|done"])
        #expect(app.value("RRULE", of: "tasks/new.ics") == nil)
    }

    @Test func aNewRepeatLeavesARoutineWithItsTitleAlone() throws {
        let app = try TestApp(["routines.yaml": "- {title: Pills, repeat: every day, time: 08:00, since: 2026-12-25}\n"]
        )
        app.add(
            "SUMMARY:Pills", "DUE:20261226T200000", "RRULE:FREQ=DAILY;UNTIL=20261229T235959Z", "EXDATE:20261228T200000")
        #expect(try app.plan.rows("routine", "id", "until") == ["pills|null", "pills-2|2026-12-29"])
        #expect(app.items(in: "days/2026/2026-12-28.md").first?.hasPrefix("- [-] 20:00 Pills") == true)
    }

    @Test func aTickLogsWhatIsLeftOfAHabitAndADeletionSkipsIt() throws {
        let habits =
            "- {name: Pushups, type: count, minimum: 30}\n- name: Stretch\n- {name: Coffee, type: count, maximum: 2}\n"
        let app = try TestApp(["habits.yaml": habits, Self.today: "## Habits\n- Pushups: 10\n"])
        #expect(app.titles(in: "habits") == ["Pushups", "Stretch"])
        let pushups = try app.path(of: "Pushups", in: "habits")
        for _ in 1...2 { #expect(app.edit(pushups, "STATUS:COMPLETED") == 204) }
        app.send("DELETE", try app.path(of: "Stretch", in: "habits"))
        #expect(app.items(in: Self.today) == ["- Pushups: 10", "- 09:00:00 Pushups: 20", "- 09:00:00 Stretch: skip"])
        #expect(app.titles(in: "habits") == ["Pushups"] && app.add("SUMMARY:Read", to: "habits").status == 403)
    }
}
