import CommandSupport
import DayfoldModel
import DayfoldSystem
import Foundation
import TestSupport
import Testing

/// Tests that an import carries or names everything that it is given.
@Suite struct CompleteImportTests {
    /// A file in which each `§` stands for a value that is nowhere else.
    struct Sample: CustomTestStringConvertible {
        let name: String
        let head: String
        /// Any selection of these, in any order, can be between the head and the tail.
        let records: [String]
        var separator = "\n"
        var tail = ""

        var testDescription: String { name }
    }

    private static let samples = [
        Sample(
            name: "todo.txt", head: "First\n",
            records: ["§ +§ @§ key:§", "x 2026-12-01 § due:§", "§ rec:§", "(A) § t:2027-01-01 rec:+1w"]),
        Sample(
            name: "tasks.csv", head: "Title,Due,Priority,Repeat,Odd,\nFirst\n",
            records: ["§,§,§,,§,§", "§,2027-01-05,,§", "§,,,weekly,§", "§,,,,,,§,§", ",,,,§"]),
        Sample(
            name: "Garden [1].csv", head: "TYPE,CONTENT,DESCRIPTION,PRIORITY,INDENT,DATE,RESPONSIBLE,ODD\ntask,First\n",
            records: [
                "task,§ @§,§,1,1,§,§,§", "task,§,§,4,2", "task,§,,4,3,every day", "note,§,,,,,,§", "§,§", "task,§,,§,1",
                "section,§,§\ntask,§", "section,§",
            ]),
        Sample(
            name: "ticktick.csv",
            head:
                "List Name,Title,Tags,Content,Reminder,Repeat,Due Date,Priority,taskId,parentId,Odd\nHome,First,,,,,,,1\n",
            records: ["§,§,§,▫§,§,§,,,,,§", "Home,§,,§,,,,,,1", "Home,§,,,,,§", "Home,§,,,,,,§"]),
        Sample(
            name: "habits.csv",
            head: "HabitName,HabitDescription,CalendarDate,Value,CommentText,Odd\nA,,2026-12-01,1\n",
            records: ["§,§,2026-12-02,3,§,§", "B,,§,1,§", "C,,2026-12-03,§"]),
        Sample(
            name: "Habits.csv", head: "Position,Name,Question,FrequencyNumerator,Color,Odd\n1,First\n",
            records: ["2,§,§,1,,§", "3,§,,§", "4,§,,1,§"]),
        Sample(
            name: "taskwarrior.json", head: #"[{"description": "First"},"# + "\n",
            records: [
                #"{"description": "§", "§": "§", "tags": ["§"], "annotations": [{"description": "§", "§": 1}]}"#,
                #"{"description": "§", "recur": "§", "priority": "§"}"#, #"{"project": "§"}"#,
                #"{"description": "§", "due": "§"}"#, #""§""#,
            ], separator: ",\n", tail: "]"),
        Sample(
            name: "timewarrior.json", head: #"[{"start": "20261201T090000Z", "end": "20261201T100000Z"},"# + "\n",
            records: [
                #"{"start": "20261202T090000Z", "end": "20261202T100000Z", "tags": ["§", "a §"], "annotation": "§"}"#,
                #"{"start": "20261203T090000Z", "tags": ["§"]}"#,
                #"{"start": "20261204T090000Z", "end": "20261204T100000Z", "§": "x"}"#,
            ], separator: ",\n", tail: "]"),
        Sample(
            name: "nonzero.json", head: #"[{"name": "First", "taskType": "Count"},"# + "\n",
            records: [
                #"{"name": "§", "taskType": "Count", "unit": "§", "§": 1}"#, #"{"name": "§", "taskType": "§"}"#,
                #"{"name": "§", "taskType": "Time", "entries": [{"date": "2026-12-01", "value": 2, "note": "§", "§": 1}]}"#,
            ], separator: ",\n", tail: "]"),
        Sample(
            name: "dayfold.json", head: #"{"dayfold": 1, "§": 1, "tasks": [{"title": "First"},"# + "\n",
            records: [
                #"{"title": "§", "§": 2, "subtasks": [{"title": "§", "odd": "§"}]}"#, #"{"title": "§", "due": "§"}"#,
            ],
            separator: ",\n", tail: "]}"),
        Sample(
            name: "calendar.ics", head: "BEGIN:VCALENDAR\nX-§:x\nBEGIN:VTODO\nSUMMARY:First\nEND:VTODO\n",
            records: [
                "BEGIN:VEVENT\nSUMMARY:§\nDTSTART:20270105\nLOCATION:§\nX-§:x\nURL:§\nEND:VEVENT",
                "BEGIN:VEVENT\nSUMMARY:§\nDTSTART:§\nEND:VEVENT", "BEGIN:VJOURNAL\nSUMMARY:§\nEND:VJOURNAL",
                "BEGIN:VTODO\nSUMMARY:§\nRRULE:§\nCATEGORIES:§,§\nEND:VTODO",
            ], tail: "\nEND:VCALENDAR"),
        Sample(
            name: "notes.org", head: "* TODO First\n",
            records: [
                "* TODO § :§:\n§\n:PROPERTIES:\n:§: §\n:END:", "** DONE §\nSCHEDULED: <§>", "* §\n** TODO §",
                "* § <2027-01-05 Tue>\n§", "* § §\n", "* TODO §\nCLOCK: [§]",
                "* TODO §\nCLOCK: [2026-12-01 09:00]--[2026-12-01 10:00] => 1:00 §\n#+begin_src\n:id: §\n#+end_src",
            ]),
        Sample(
            name: "notes.md", head: "- [ ] First\n",
            records: ["- [ ] § #§ 📅 2027-01-05 🏁 §\n  §", "- TODO §\n  §:: §", "- [ ] § 🔁 every §"]),
    ]

    /// A value counts as named if the report has it, or says that something of its record is left out.
    @Test(arguments: samples, 1...2)
    func everyValueIsInThePlanOrItsRecordIsInTheReport(sample: Sample, seed: Int) throws {
        var random = SeedableRandomGenerator(seed: UInt64(seed))
        var text = ""
        var values: [(value: String, lines: ClosedRange<Int>)] = []
        func append(_ template: String) {
            let firstLine = text.count { $0 == "\n" } + 1
            let lines = firstLine...firstLine + template.count { $0 == "\n" }
            text += template.replacing(/§/) { _ in
                values.append(("zq" + (0..<6).map { _ in String(random.pick(Array("bcdfghjk"))) }.joined(), lines))
                return values[values.count - 1].value
            }
        }
        append(sample.head)
        for (index, record) in sample.records.shuffled(using: &random).enumerated() {
            if index > 0 { text += sample.separator }
            append(record)
        }
        let plan = try Sandbox.berlin()
        try plan.scratch.write(sample.name, text + sample.tail)
        let omissions = try #require(plan.json("import", sample.name).first?["omissions"] as? [[String: Any]])
        let kept = (plan.files.map { $0.key + $0.value } + omissions.map { "\($0["message"] ?? "")" }).joined().folded
        let leftOut = omissions.filter { "\($0["message"] ?? "")".contains("left out") }.compactMap {
            $0["line"] as? Int
        }
        let lost = values.filter { value, lines in !kept.contains(value) && !leftOut.contains(where: lines.contains) }
        #expect(lost.isEmpty, "\(text)\n\(omissions)")
        #expect(try plan.json("check").isEmpty)
    }

    @Test func unreadFieldsBlocksAndFilesAreNamed() throws {
        let plan = try Sandbox.berlin()
        let event = "SUMMARY:A|DTSTART:20270105T090000|GEO:1;2|DTSTAMP:20260101T000000Z|CLASS:PUBLIC"
        let alarm = "|BEGIN:VALARM|ACTION:DISPLAY|TRIGGER:-PT5M|END:VALARM"
        try plan.scratch.write(
            "in/a.ics", calendar(event + alarm + alarm, event, head: "BEGIN:VJOURNAL|SUMMARY:J|END:VJOURNAL|"))
        try plan.scratch.write("in/note.md", "# Plans\n\nProse\n- [ ] Task\n")
        try plan.scratch.write("in/photo.png", "x")
        #expect(
            plan.run("import", "in").output.split(separator: "\n").dropFirst(2) == [
                "  a.ics:2: this VJOURNAL is left out",
                "  a.ics:8: the field \"GEO\" is left out, like 1 more in this file",
                "  a.ics:15: this VALARM is left out",
                "  note.md:1: this line is no task, and is left out, like 1 more in this file",
                "  photo.png:1: this file has nothing that Dayfold imports, and is left out",
            ])
    }

    @Test func oneBadRowDoesNotRefuseATable() throws {
        let plan = try Sandbox.berlin()
        let result = try plan.importing("title,due\nA,2027-02-30\nB, and more,2027-01-05\nC,2027-01-06\n")
        #expect(result.output.contains("data:2: February 2027 has no day 30, so it is a note"))
        #expect(result.output.contains("data:3: this row has 3 cells, and the header has 2, so the row is left out"))
        #expect(try result.code == 0 && plan.tasks("title", "notes").sorted() == ["A|due: 2027-02-30", "C|null"])
    }

    @Test func aFileWithOnlyBadRowsIsRefused() throws {
        let result = try Sandbox.berlin().importing("date,habit,value\nsoon,Run,3\n")
        #expect(result.code == 1 && result.errors.hasPrefix("data:2:1: error: \"soon\" is not a date"))
    }

    @Test func aConflictCopyGivesOnlyWhatItsOriginalLacks() throws {
        let plan = try Sandbox.berlin()
        try plan.scratch.write("vault/Home.md", "- [x] Post ✅ 2026-12-02\n- [ ] Vet\n")
        try plan.scratch.write(
            "vault/Home.sync-conflict-20261202-101500-ABCDEFG.md", "- [ ] Post\n- [ ] Vet\n- [ ] New\n")
        #expect(plan.run("import", "vault").output.contains("this is a conflict copy"))
        #expect(try plan.tasks("title", "status").sorted() == ["New|open", "Post|done", "Vet|open"])
    }
}
