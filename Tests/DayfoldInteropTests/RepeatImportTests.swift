import CommandSupport
import Foundation
import TestSupport
import Testing

/// Tests how other programs' repeating tasks become routines.
@Suite struct RepeatImportTests {
    private let plan: Sandbox

    init() throws { plan = try Sandbox.berlin().at("2027-01-04T08:00") }

    /// Returns the next occurrences as `day|deadline`.
    private func occurrences(_ count: Int = 3) throws -> [String] {
        try plan.json("agenda", "2027-01-04", "2029-12-31").prefix(count).map { row in
            let task = try plan.json("show", "\(row["id"] ?? "")").first
            return "\(row["date"] ?? "")|\(task?["due"] as? String ?? "")"
        }
    }

    @Test(arguments: [
        ("month on the 2nd last Friday 📅 2027-01-22", ["2027-01-22", "2027-02-19", "2027-03-19"]),
        ("January on the 15th 📅 2027-01-15", ["2027-01-15", "2028-01-15", "2029-01-15"]),
        ("April and December on the 1st and 24th 📅 2027-04-24", ["2027-04-24", "2027-12-01", "2027-12-24"]),
        ("month on the 1st and 3rd Friday 📅 2027-01-15", ["2027-01-15", "2027-02-05", "2027-02-19"]),
        ("week for 2 times 📅 2027-01-05", ["2027-01-05", "2027-01-12"]),
    ])
    func aRuleOfObsidianIsReadExactly(rule: String, days: [String]) throws {
        #expect(
            try plan.importing("- [ ] A 🔁 every \(rule)\n", as: "a.md").output
                == "Imported 1 routine from Obsidian Tasks.\n")
        #expect(try occurrences() == days.map { "\($0)|\($0)" })
    }

    @Test func aPostponedInstanceStaysBesideItsRoutine() throws {
        try plan.importing("- [ ] Meter 🔁 every month on the 1st 📅 2027-01-06\n", as: "a.md")
        #expect(plan.body("backlog.md") == "- [ ] Meter due:2027-01-06")
        #expect(try occurrences(1) == ["2027-02-01|2027-02-01"])
    }

    @Test(arguments: [
        ("week 🛫 2027-01-05 📅 2027-01-08", ["2027-01-05|2027-01-08", "2027-01-12|2027-01-15"]),
        ("month 🛫 2027-01-29 📅 2027-02-01", ["2027-01-29|2027-02-01", "2027-02-26|2027-03-01"]),
        ("month on the last 🛫 2027-01-29 📅 2027-01-31", ["2027-01-29|2027-01-31", "2027-02-26|2027-02-28"]),
    ])
    func theStartKeepsItsDistanceFromTheDeadline(rule: String, expected: [String]) throws {
        try plan.importing("- [ ] A 🔁 every \(rule)\n", as: "a.md")
        #expect(try occurrences(2) == expected)
    }

    @Test func aStartThatNoRuleCanFollowIsReported() throws {
        let text = "- [ ] A 🔁 every month on the 2nd Friday 🛫 2027-01-05 📅 2027-01-08\n"
        #expect(try plan.importing(text, as: "a.md").output.contains("is a routine, without its start on 2027-01-05"))
        #expect(try occurrences(2) == ["2027-01-08|2027-01-08", "2027-02-12|2027-02-12"])
    }

    @Test(arguments: [("", ""), ("T090000", "T170000")])
    func aCalendarsTaskKeepsItsDeadlineThroughAnExport(start: String, due: String) throws {
        let task = "BEGIN:VTODO|SUMMARY:A|DTSTART:20270201\(start)|DUE:20270210\(due)|RRULE:FREQ=MONTHLY|END:VTODO|"
        try plan.importing(calendar(head: task))
        let time = due.isEmpty ? "" : "T17:00"
        #expect(try occurrences(2) == ["2027-02-01|2027-02-10\(time)", "2027-03-01|2027-03-10\(time)"])
        for format in ["ics", "json", "csv", "todo.txt"] {
            let copy = try Sandbox.berlin().at("2027-01-04T08:00")
            try copy.importing(plan.run("export", format).output)
            #expect(copy.body("routines.yaml").contains("9 days later"), "\(format)")
        }
    }

    private func importTaskwarrior(_ period: String, from first: String, children: [Int: String]) throws -> String {
        let common = #""description": "A", "recur": "\#(period)""#
        let records =
            [#"{\#(common), "uuid": "t", "status": "recurring", "due": "\#(first)"}"#]
            + children.map { #"{\#(common), "uuid": "c\#($0)", "parent": "t", "imask": \#($0), "due": "\#($1)"}"# }
        return try plan.importing(records.joined(separator: "\n")).output
    }

    @Test func taskwarriorKeepsItsWeekdayWhenTheClocksChange() throws {
        let output = try importTaskwarrior("weekly", from: "20261004T220000Z", children: [13: "20270103T220000Z"])
        #expect(output == "Imported 1 routine from Taskwarrior.\n")
        #expect(try occurrences(2) == ["2027-01-04|2027-01-04", "2027-01-11|2027-01-11"])
    }

    @Test func threeMIsThreeMonthsInTaskwarrior() throws {
        _ = try importTaskwarrior("3m", from: "20261214T230000Z", children: [1: "20270314T230000Z"])
        #expect(try occurrences(2) == ["2027-03-15|2027-03-15", "2027-06-15|2027-06-15"])
    }

    @Test func aChildThatHasDriftedStaysInPlaceOfItsOccurrence() throws {
        let output = try importTaskwarrior("2months", from: "20260930T220000Z", children: [2: "20270128T220000Z"])
        #expect(output.contains("where Taskwarrior counts \"2months\" in days"))
        #expect(
            try plan.body("backlog.md") == "- [ ] A due:2027-01-28T23:00" && occurrences(1) == ["2027-04-01|2027-04-01"]
        )
    }
}
