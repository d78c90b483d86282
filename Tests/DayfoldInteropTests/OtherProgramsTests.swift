import CommandSupport
import Foundation
import TestSupport
import Testing

/// Tests the formats of Todoist, TickTick, org-mode, Logseq, Timewarrior, HabitBull and Loop's backup.
@Suite struct OtherProgramsTests {
    private let plan: Sandbox

    init() throws { plan = try Sandbox.berlin().at("2027-01-04T08:00") }

    @Test func aTodoistBackupKeepsItsProjectsSectionsCommentsAndSubtasks() throws {
        let text = """
            TYPE,CONTENT,DESCRIPTION,PRIORITY,INDENT,AUTHOR,RESPONSIBLE,DATE,DATE_LANG,TIMEZONE,DURATION,DURATION_UNIT,DEADLINE
            meta,view_style=list
            section,Garage
            task,Wash car @outside,With soap,1,1,Al (1),,,en,Europe/Berlin,30,minute,2027-02-01
            note,"See [[file {""file_name"":""a.png"",""file_url"":""https:\\/\\/files.example\\/a""}]]",,,,Al (1)
            ,,,,
            task,Fill bucket,,4,2,Al (1),,,en,Europe/Berlin,,None
            task,Buy wax,,4,2,Al (1),,9 Jan 17:15,en,Europe/London
            task,Overdue,,4,1,Al (1),,2 Jan,en
            task,Oil,,4,1,Al (1),,every! 3 months,en
            task,Sweep,,4,1,Al (1),,every weekend @ 10:00,en
            task,Lüften,,4,1,Al (1),,jeden Tag,de
            """
        try plan.zip(
            "backup.zip", ["Home [2203].csv": text, "Inbox [1].csv": "TYPE,CONTENT,PRIORITY,INDENT\ntask,Think,3,1"])
        #expect(
            plan.run("import", "backup.zip").output == """
                Imported 5 tasks and 2 routines from Todoist.

                Not carried over as it was:
                  Home [2203].csv:12: "jeden Tag" is not understood, so it is a note

                """)
        #expect(
            plan.body("projects/Home.md") == """
                - [ ] Wash car !high ~30m #Garage #outside due:2027-02-01
                  With soap
                  See [a.png](https://files.example/a)
                  - [ ] Fill bucket
                - [ ] Lüften #Garage
                  Date: jeden Tag
                """)
        #expect(
            plan.body("backlog.md") == "- [ ] Think !low" && plan.body("days/2027/2027-01-02.md").contains("Overdue"))
        #expect(
            plan.body("days/2027/2027-01-09.md").hasSuffix("18:15 Buy wax #Garage project:Home\n  Part of: Wash car"))
        #expect(try plan.rows("routine", "repeat", "start") == ["3 months after done|null", "every saturday|10:00"])
    }

    @Test func aTickTickBackupKeepsItsDatesChecklistsAndRules() throws {
        let text = """
            "Date: 2027-01-03+0000"
            "Version: 7.2"
            "Status:
            0 Normal
            -1 Abandoned
            2 Completed"
            "Folder Name","List Name","Title","Content","Start Date","Due Date","Reminder","Repeat","Priority","Status",\
            "Completed Time","Timezone","Is All Day","taskId","parentId"
            "","Inbox","Child","","","","","","0","2","","","","9","1"
            "","Inbox","Pack","▫Socks\r▪Hat","2027-01-05T15:00:00+0000","2027-01-05T15:00:00+0000","P0DT9H0M0S","","5",\
            "0","","Asia/Tokyo","true","1",""
            "Work","Tax","File","","2027-01-07T08:00:00+0000","2027-01-07T09:30:00+0000","-PT60M","","1","0","","","false","2",""
            "","Inbox","Gone","","","","","","3","-1","2027-01-02T10:00:00+0000","","","3",""
            "","Inbox","Pay","","","2027-01-28T23:00:00+0000","","RRULE:FREQ=MONTHLY;BYMONTHDAY=-1;TT_WORKDAY=-1","0","0","",\
            "Europe/Berlin","true","4",""
            """
        #expect(try plan.importing(text).output == "Imported 3 tasks and 1 routine from TickTick.\n")
        #expect(
            plan.body("days/2027/2027-01-06.md")
                == "## Anytime\n- [ ] Pack !high remind:09:00\n  - [ ] Socks\n  - [x] Hat\n  - [x] Child")
        #expect(
            plan.body("days/2027/2027-01-07.md")
                == "## Anytime\n- [ ] 09:00-10:30 File !low project:Work/Tax remind:-1h")
        #expect(plan.body("days/2027/2027-01-02.md").contains("- [-] Gone !medium"))
        #expect(try plan.rows("routine", "repeat", "since") == ["every month on the last weekday|2027-01-29"])
    }

    @Test func anOrgFileKeepsItsTasksAppointmentsHabitsAndClocks() throws {
        let text = """
            #+TODO: TODO(t) ASK(a@/!) | SENT(s)
            #+FILETAGS: :home:
            * Garden
            ** TODO [#A] Paint fence [1/2] :outside:
               DEADLINE: <2027-01-20 Wed>
               :PROPERTIES:
               :Effort:   1:30
               :END:
               :LOGBOOK:
               CLOCK: [2027-01-02 Sat 23:30]--[2027-01-03 Sun 00:15] =>  0:45
               :END:
               - [X] Sand
            *** ASK Borrow brush
            ** SENT Order seeds
               CLOSED: [2027-01-01 Fri 10:00]
            * Choir <2027-01-05 Tue 19:00-21:00 +1w>
            * TODO Shave
              SCHEDULED: <2027-01-05 Tue .+2d/4d>
              :PROPERTIES:
              :STYLE: habit
              :END:
              - State "DONE"       from "TODO"       [2027-01-03 Sun 07:00]
            * COMMENT Old
            ** TODO Hidden
            """
        let output = try plan.importing(text, as: "home.org").output
        #expect(
            output.hasPrefix("Imported 3 tasks, 1 routine, 1 habit, 1 habit entry and 2 time entries from org-mode."))
        #expect(output.contains("home.org:23: this line is no task, and is left out, like 1 more"))
        #expect(
            plan.body("projects/Garden.md") == """
                - [ ] Paint fence !high ~1h30m #home #outside due:2027-01-20
                  - [X] Sand
                - [ ] Borrow brush #home #outside #ask
                  Part of: Paint fence
                """)
        #expect(try plan.json("show", "paint").first?["spent"] as? Int == 45)
        #expect(plan.body("days/2027/2027-01-01.md").contains("- [x] Order seeds #home project:Garden done:10:00"))
        #expect(try plan.agenda("2027-01-12", "2027-01-12") == ["2027-01-12 19:00-21:00 Choir"])
        #expect(
            plan.body("habits.yaml") == "- name: Shave\n  repeat: once in 4 days")
        #expect(plan.run("import", "home.org").output.hasPrefix("Nothing new"))
    }

    @Test func logseqKeepsHeadingsPageTagsAndItsLogbook() throws {
        let text = """
            - TODO Water
              SCHEDULED: <2027-01-05 Tue 9:30 +1m> DEADLINE: <2027-01-08 Fri +1m>
              :LOGBOOK:
              * State "DONE" from "TODO" [2026-12-05 Sat 09:10]
              CLOCK: [2026-12-21 Mon 09:00:00]--[2026-12-21 Mon 09:30:00] =>  00:30:00
              :END:
            - ## TODO Heading #[[deep work]]
            """
        try plan.importing(text, as: "page.md")
        #expect(plan.body("routines.yaml").hasSuffix("since: 2027-01-05\n  time: \"09:30\"\n  due: 3 days later"))
        #expect(plan.body("days/2026/2026-12-05.md") == "## Anytime\n- [x] Water done:09:10")
        #expect(plan.body("days/2026/2026-12-21.md") == "## Time log\n- 09:00-09:30 Water")
        #expect(plan.body("backlog.md") == "- [ ] Heading #deep-work")
    }

    @Test func dataviewFieldsMayBePartedByCommas() throws {
        try plan.importing("- [ ] A [priority:: high], [start:: 2027-01-28], [due:: 2027-01-30],\n", as: "a.md")
        #expect(plan.body("backlog.md") == "- [ ] A !high due:2027-01-30 wait:2027-01-28")
    }

    @Test(arguments: [
        #"""
        inc 20270102T080000Z - 20270102T093000Z # work "Fix the \"tap\"" # "slowly"
        inc 20270103T080000Z # work
        """#,
        #"""
        [{"id":2,"start":"20270102T080000Z","end":"20270102T093000Z","tags":["work","Fix the \"tap\""],"annotation":"slowly"},
        {"id":1,"start":"20270103T080000Z","tags":["work"]}]
        """#,
    ])
    func timewarriorsPeriodsGoToTheTimeLog(text: String) throws {
        #expect(try plan.importing(text).output.contains("data:2: this period is still running"))
        #expect(plan.body("days/2027/2027-01-02.md") == "## Time log\n- 09:00-10:30 Fix the \"tap\": slowly #work")
        #expect(plan.run("import", "data").output.hasPrefix("Nothing new"))
    }

    @Test func habitBullKeepsAmountsAndTicks() throws {
        let text = """
            HabitName,HabitDescription,HabitCategory,CalendarDate,Value,CommentText
            Squats,,Fitness,1/2/2027,30,hard
            Squats,,Fitness,12/31/2026,1,
            Floss,,,1/2/2027,1,
            """
        #expect(try plan.importing(text).output == "Imported 2 habits and 3 habit entries from HabitBull.\n")
        #expect(plan.body("days/2027/2027-01-02.md") == "## Habits\n- Squats: 30 hard\n- [x] Floss")
        #expect(plan.body("habits.yaml") == "- name: Squats\n  type: count\n  category: Fitness\n- name: Floss")
    }

    @Test func loopsBackupIsRead() throws {
        let script = """
            import sqlite3
            database = sqlite3.connect('\(plan.scratch.path)/backup.db')
            database.executescript('''
                PRAGMA journal_mode = WAL;
                CREATE TABLE Habits (id, archived, color, freq_den, freq_num, highlight, name, position, reminder_days,
                    reminder_hour, reminder_min, type, target_type, target_value, unit, uuid);
                CREATE TABLE Repetitions (id, habit, timestamp, value, notes);
                CREATE TABLE Extra (id);
                INSERT INTO Habits VALUES (1, 0, 0, 7, 1, 0, 'Run', 1, 127, NULL, NULL, 1, 0, 20.0, 'km', 'a'),
                    (2, 0, 8, 3, 1, 0, 'Read', 0, 127, 21, 30, 0, 0, 0.0, '', 'b');
                INSERT INTO Repetitions VALUES (1, 1, 1798848000000, 5500, 'wet'), (2, 2, 1798848000000, 2, NULL);''')
            database.close()
            """
        #expect(try shell("python3 - <<'END'\n\(script)\nEND") == "")
        #expect(plan.run("import", "backup.db").output.contains("backup.db:1: the table \"Extra\" is left out"))
        #expect(plan.body("days/2027/2027-01-02.md") == "## Habits\n- [x] Read\n- Run: 5.5 wet")
        #expect(
            plan.body("habits.yaml") == """
                - name: Read
                  color: "#00897b"
                  repeat: once in 3 days
                  remind: "21:30"
                - name: Run
                  type: count
                  minimum: 20
                  unit: km
                  per: week
                  color: "#d32f2f"
                """)
        try plan.scratch.write("cut.db", bytes: Array((plan.scratch.bytes()["backup.db"] ?? []).prefix(5000)))
        #expect(plan.run("import", "cut.db").errors.hasPrefix("error: cannot read cut.db: "))
    }

    @Test func aTodoistFileReadsTheSameAfterASpreadsheetHasSavedIt() throws {
        try plan.importing("TYPE;CONTENT;PRIORITY;INDENT;DEADLINE\ntask;A;1,0;1,0;01.02.2027\ntask;B;4,0;2,0;\n")
        #expect(plan.body("backlog.md") == "- [ ] A !high due:2027-02-01\n  - [ ] B")
    }

    @Test func aRoutinesNotesMayHaveANoBreakSpace() throws {
        try plan.importing("* TODO A\nSCHEDULED: <2027-01-05 Tue +1w>\n10\u{A0}km\n", as: "a.org")
        #expect(try plan.rows("routine", "title") == ["A"] && plan.body("routines.yaml").hasSuffix(#""10\u00a0km""#))
    }

    @Test func harshAcceptsAnEmptyEndDate() throws {
        #expect(
            try plan.importing("Gym: 3/7: \n", as: "habits", "--from", "harsh").output
                == "Imported 1 habit from harsh.\n")
    }

    @Test func stepsAreSpreadOverTheirSpanBeforeASourceIsChosen() throws {
        let records = [
            ("Phone", "20 09:55:00", "20 10:05:00", 1000), ("Watch", "20 09:55:00", "20 10:00:00", 500),
            ("Watch", "20 10:00:00", "20 10:05:00", 500), ("App", "21 00:00:00", "21 23:59:59", 8000),
            ("Phone", "21 09:00:00", "21 09:40:00", 4000), ("Phone", "21 17:00:00", "21 17:40:00", 4000),
        ].map {
            """
            <Record type="HKQuantityTypeIdentifierStepCount" sourceName="\($0)" startDate="2026-12-\($1) +0100" \
            endDate="2026-12-\($2) +0100" value="\($3)"/>
            """
        }
        plan.run("habit", "add", "Steps", "--type", "count", "--health", "steps")
        try plan.importing("<HealthData>\(records.joined())</HealthData>")
        #expect(
            [20, 21].map { plan.body("days/2026/2026-12-\($0).md") }
                == [1000, 8000].map { "## Habits\n- Steps: >=\($0)" })
    }
}
