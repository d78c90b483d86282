import CommandSupport
import Foundation
import TestSupport
import Testing

@Suite struct TaskImportTests {
    @Test func todoTxtIsImportedWithItsDoneFileOnceAndAsOneChange() throws {
        let plan = try Sandbox.berlin()
        try plan.scratch.write("done.txt", "x 2026-12-20 2026-12-01 Post cards +home pri:B\n")
        let text = """
            (A) x marks the spot due:2026-12-31 t:2026-12-28
            xylophone at 10:30 with @sam see https://example.org/a pm:2
            Twice
            Twice
            Pay rent rec:+1m due:2027-01-31
            Odd due:2026-02-30
            """
        let before = try plan.importing(text, as: "todo.txt", "--dry-run")
        #expect(before.output.contains("Would import 6 tasks and 1 routine") && plan.files.isEmpty)
        #expect(plan.run("import", "todo.txt").output.contains("todo.txt:6: February 2026 has no day 30"))
        #expect(
            plan.body("backlog.md") == """
                - [ ] x marks the spot !high due:2026-12-31 wait:2026-12-28
                - [ ] xylophone at 10:30 with @sam see https://example.org/a #sam
                  pm:2
                - [ ] Twice
                - [ ] Twice
                - [ ] Odd
                  due:2026-02-30
                """)
        #expect(
            plan.body("days/2026/2026-12-20.md")
                == "## Anytime\n- [x] Post cards !medium project:home added:2026-12-01 done:2026-12-20")
        #expect(try plan.agenda("2027-02-01", "2027-03-31") == ["2027-02-28 - Pay rent", "2027-03-31 - Pay rent"])
        let files = plan.files
        #expect(plan.run("import", "todo.txt").output.hasPrefix("Nothing new") && plan.files == files)
        plan.run("undo")
        #expect(plan.files.isEmpty)
    }

    @Test func aRealTaskwarriorExportIsImportedCompletely() throws {
        let plan = try Sandbox.berlin()
        let script = """
            cd ~; printf 'confirmation=no\\nverbose=nothing\\nuda.size.type=string\\ndata.location=~/.task\\n' \
            >.taskrc; mkdir .task
            task add Buy paint project:home.hall priority:H +shop due:2090-03-01 size:large
            task add Paint depends:1 wait:2090-01-01
            task 1 annotate The blue one
            task add Water due:2090-01-02 recur:weekly
            task log Sand
            task list >/dev/null; task export >export.json
            """
        _ = try shell(script, environment: ["HOME": plan.scratch.path, "TZ": "Europe/Berlin"])
        #expect(plan.run("import", "export.json").output == "Imported 3 tasks and 1 routine from Taskwarrior.\n")
        let tasks = try Dictionary(grouping: plan.json("list", "--all")) { $0["title"] as? String }.compactMapValues(
            \.first)
        let buy = try #require(tasks["Buy paint"])
        let paint = try #require(tasks["Paint"])
        let sand = try #require(tasks["Sand"])
        #expect(["project", "priority", "due"].map { buy[$0] as? String } == ["home/hall", "high", "2090-03-01"])
        #expect(
            buy["tags"] as? [String] == ["shop"]
                && (buy["notes"] as? String)?.hasSuffix("The blue one\nsize: large") == true)
        #expect(paint["after"] as? String == buy["id"] as? String && paint["wait"] as? String == "2090-01-01")
        #expect(
            sand["status"] as? String == "done"
                && (sand["completed"] as? String)?.prefix(10) == (sand["day"] as? String)?[...])
        #expect(try plan.agenda("2090-01-01", "2090-01-10") == ["2090-01-02 - Water", "2090-01-09 - Water"])
    }

    @Test func obsidianAndLogseqKeepTheirFieldsAndChildren() throws {
        let plan = try Sandbox.berlin()
        try plan.scratch.write(
            "vault/a.md",
            """
            - [ ] Draft 🆔 d1 ⏫\u{FE0F}\u{A0}📅 2027-01-05 #work
            \t- [x] Outline
            - [ ] Send ⛔ d1 [due:: 2027-01-06]
            - [x] Bins 🔁 every week ✅ 2026-12-21
            - [ ] Bins 🔁 every week when done 📅 2026-12-28
            ```
            - [ ] Code
            ```
            """)
        try plan.scratch.write(
            "vault/journals/2026_12_22.md",
            "- DONE Shop\n- TODO [#A] Call\n  SCHEDULED: <2026-12-29 Tue 10:00>\n  - Ask first\n")
        #expect(
            plan.run("import", "vault").output == """
                Imported 5 tasks and 1 routine from Obsidian Tasks and Logseq.

                Not carried over as it was:
                  a.md:6: this line is no task, and is left out, like 1 more in this file
                  a.md:7: "- [ ] Code" is left out

                """)
        let id = try #require(plan.json("show", "draft").first?["id"])
        #expect(
            plan.body("backlog.md")
                == "- [ ] Draft !high #work due:2027-01-05\n  - [x] Outline\n- [ ] Send due:2027-01-06 after:\(id)")
        #expect(plan.body("days/2026/2026-12-22.md") == "## Anytime\n- [x] Shop")
        #expect(plan.body("days/2026/2026-12-29.md") == "## Anytime\n- [ ] 10:00 Call !high\n  - Ask first")
        #expect(plan.body("routines.yaml").contains("repeat: 1 week after done\n  since: 2026-12-28"))
    }

    @Test(
        arguments: [
            "Task,Due Date,Done,Room\n\"Café, \"\"two\"\"\",2027-01-03,no,3\nB,2027-01-25,,\n",
            "My list;;\n\nTASK;DUE_DATE;DONE;Room\n\"Café, \"\"two\"\"\";03.01.2027;FALSE;3\n;;;\nB;25.01.2027;;\n",
            "task\tdeadline\tstatus\tRoom\nCafé, \"two\"\t1/3/27\tOpen\t3\nB\t1/25/27 12:00 AM\n",
            "sep=|\nTitle|Due|Status|Room\nCafé, \"two\"|3-Jan-27||3\nB|46412\n",
        ], TextVariant.wholeFile)
    func aSheetReadsTheSameHoweverItIsSaved(text: String, variant: TextVariant) throws {
        let plan = try Sandbox.berlin()
        try plan.scratch.write("data", bytes: variant.bytes(of: text))
        plan.run("import", "data")
        #expect(plan.body("backlog.md") == "- [ ] Café, \"two\" due:2027-01-03\n  Room: 3\n- [ ] B due:2027-01-25")
    }

    @Test(arguments: [
        ("title,due\nA,2027-01-01\nB,03/04/2027\n", "data:3:1: error: in the column \"due\", 03/04/2027 is ambiguous"),
        ("title,due\nA,\n\"B,2027-01-01\n", "data:3:1: error: a quote in this row is never closed"),
        ("[{\"description\": \"A\"},\n{\"description\" \"B\"}]", "data:2:16: error: this is not valid JSON"),
        (calendar("SUMMARY:B|DTSTART:soon"), "data:4:1: error: \"soon\" is not a date"),
        ("BEGIN:VCALENDAR\nBEGIN:VTODO\nSUMMARY:A\nEND:VTODO\n", "data:1:1: error: this BEGIN:VCALENDAR has no END"),
        ("Dear reader,\nthis is a letter.\n", "error: data is in no format that Dayfold imports"),
    ])
    func anInvalidFileIsRejectedWithThePositionOfTheError(text: String, message: String) throws {
        let plan = try Sandbox.berlin()
        let result = try plan.importing(text)
        #expect(result.code == 1 && result.errors.hasPrefix(message) && plan.files.isEmpty)
    }

    @Test func importedTextStaysText() throws {
        let plan = try Sandbox.berlin(["days/2026/2026-12-01.md": "- [ ] Call\n"])
        try plan.importing("title,project,completed\n9:00 #1 due:2027-01-01 ^x\u{1B},../../out,\nCall,,2026-12-10\n")
        try plan.importing(
            calendar(
                "SUMMARY:Talk|DTSTART:20261226T100000|DESCRIPTION:# Habits\\n- [ ] Trap\\n```",
                "SUMMARY:Next|DTSTART:20261226T120000"))
        #expect(
            try plan.tasks("title", "status").sorted() == ["9:00 #1 due:2027-01-01 ^x|open", "Call|done", "Call|open"])
        #expect(try plan.agenda("2026-12-26", "2026-12-27") == ["2026-12-26 10:00 Talk", "2026-12-26 12:00 Next"])
        #expect(try plan.json("check").isEmpty && !plan.files.keys.contains { $0.hasPrefix("projects") })
    }

    @Test func anImportedCalendarHasTheSameAgendaAsAReadOnlyOne() throws {
        let text = calendar(
            "UID:a|SUMMARY:Sync|DTSTART;TZID=America/New_York:20270105T190000|DURATION:PT1H|"
                + "RRULE:FREQ=WEEKLY;COUNT=20|EXDATE:20270113T000000Z",
            "UID:a|SUMMARY:Moved|RECURRENCE-ID:20270120T000000Z|DTSTART:20270121T100000",
            "UID:d|SUMMARY:Off|DTSTART:20270105T090000|RRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,TH;COUNT=4",
            "UID:b|SUMMARY:Long months|DTSTART;VALUE=DATE:20270131|RRULE:FREQ=MONTHLY",
            "UID:c|SUMMARY:Last|DTSTART:20270129T090000|RRULE:FREQ=MONTHLY;BYDAY=-1FR;UNTIL=20270601")
        let readOnly = try Sandbox.berlin(["calendars/a.ics": text])
        let plan = try Sandbox.berlin()
        #expect(try plan.importing(text).output.contains("\"Long months\" comes as single events"))
        #expect(
            try plan.agenda("2027-01-01", "2027-12-31").sorted() == readOnly.agenda("2027-01-01", "2027-12-31").sorted()
        )
        #expect(try plan.json("routine").count == 3 && plan.run("import", "data").output.hasPrefix("Nothing new"))
    }
}
