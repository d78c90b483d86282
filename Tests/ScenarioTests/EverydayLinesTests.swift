import CommandSupport
import Foundation
import Testing

/// Tests what becomes of lines as people type them, on Monday 4 January 2027 at 08:00 in Berlin.
@Suite struct EverydayLinesTests {
    private let plan: Sandbox

    init() throws {
        plan = try Sandbox(now: "2027-01-04T08:00")
        plan.variables["TZ"] = "Europe/Berlin"
    }

    @Test(arguments: [
        ("Call the supplier at 3pm EST", "Call the supplier|day 2027-01-04|start 21:00"),
        ("Call Kim tomorrow 8am Tokyo time", "Call Kim|day 2027-01-05|start 00:00"),
        ("Send it by 5pm PT", "Send it|day 2027-01-04|due 2027-01-05T02:00"),
        ("Call back in about half an hour", "Call back|day 2027-01-04|start 08:30"),
        ("Check the backup at 12am", "Check the backup|day 2027-01-05|start 00:00"),
        ("Catch train tomorrow 18h30", "Catch train|day 2027-01-05|start 18:30"),
        ("meeting w/ Acme tomorrow 2-3", "meeting w/ Acme|day 2027-01-05|start 14:00|end 15:00"),
        ("remind me to defrost the chicken at 4", "defrost the chicken|day 2027-01-04|start 16:00|remind -0m"),
        ("remind me tomorrow at 9 to call Bob", "call Bob|day 2027-01-05|start 09:00|remind -0m"),
        ("office hours wed 1-3", "office hours|day 2027-01-06|start 13:00|end 15:00"),
        ("market sat 8.30", "market|day 2027-01-09|start 08:30"),
        ("scan a week tomorrow at half nine", "scan|day 2027-01-12|start 09:30"),
        ("Ship orders by 4 today", "Ship orders|day 2027-01-04|due 2027-01-04T16:00"),
        ("Midnight mass on Christmas Eve", "Midnight mass|day 2027-12-24"),
        ("watch 28 Days Later", "watch 28 Days Later|day 2027-01-04"),
        ("Picnic at 1pm Central Park", "Picnic Central Park|day 2027-01-04|start 13:00"),
        ("Leave 10 minutes before 3pm", "Leave|day 2027-01-04|start 14:50"),
        ("Call Max tomorrow 1h30", "Call Max|day 2027-01-05|estimate 90"),
        ("Plan trip early next week", "Plan trip|day 2027-01-11"),
        ("Don't call before Friday", "Don't call before Friday|day 2027-01-04"),
        ("Move review from Tuesday to Thursday", "Move review from Tuesday to Thursday|day 2027-01-04"),
        ("send deck by COB", "send deck|day 2027-01-04|due 2027-01-04T17:00"),
        ("wrap presents by christmas", "wrap presents|day 2027-01-04|due 2027-12-25"),
        ("tidy the shed for a couple of hours", "tidy the shed|day 2027-01-04|estimate 120"),
        ("someday learn the cello", "learn the cello|wait someday"),
        ("p1 fix the outage", "fix the outage|day 2027-01-04|priority high"),
        ("(B) call mum t:2027-02-01", "call mum|priority medium|wait 2027-02-01"),
        ("friday call mum", "call mum|day 2027-01-08"),
        ("write the essay mon-wed", "write the essay|day 2027-01-04|due 2027-01-06"),
        ("buy milk tom @errands", "buy milk|day 2027-01-05|at errands"),
    ])
    func aLineGivesItsFields(line: String, expected: String) throws {
        let task = try #require(plan.json("add", line).first)
        let keys = ["day", "start", "end", "due", "estimate", "priority", "remind", "wait", "at"]
        let values = keys.compactMap { key in task[key].flatMap { $0 is NSNull ? nil : "\(key) \($0)" } }
        #expect((["\(task["title"] ?? "")"] + values).joined(separator: "|") == expected)
    }

    @Test(arguments: [
        ("Swimming tue and thu 4pm", ["2027-01-05", "2027-01-07"], 2),
        ("Gym mon, wed, fri at 9am", ["2027-01-04", "2027-01-06"], 3),
        ("Gym mon wed fri", ["2027-01-04", "2027-01-06"], 3),
        ("Take pills every day for 3 weeks", ["2027-01-04", "2027-01-05"], 21),
        ("Pay tax every 14 jan, 14 apr", ["2027-01-14", "2027-04-14"], 2),
        ("pay credit card due on the 25th monthly", ["2027-01-25", "2027-02-25"], 12),
        ("check smoke alarms twice a year", ["2027-01-04", "2027-07-04"], 2),
        ("Choir every 1st and 3rd friday", ["2027-01-15", "2027-02-05"], 23),
    ])
    func aSeriesHasItsDays(line: String, firstDays: [String], countThisYear: Int) throws {
        plan.run("add", line)
        let days = try plan.rows("agenda 2027-01-04 2027-12-31", "date")
        #expect(Array(days.prefix(2)) == firstDays && days.count == countThisYear)
    }

    @Test(arguments: [
        ("pay card due on the 25th monthly", "2027-01-25|2027-01-25"),
        ("Report every monday by friday", "2027-01-04|2027-01-08"),
        ("Report every friday due monday", "2027-01-08|2027-01-11"),
        ("Report every friday by 5pm", "2027-01-08|2027-01-08T17:00"),
        ("Tax every month by the 15th", "2027-01-15|2027-01-15"),
        ("Rent due every month on the 1st", "2027-02-01|2027-02-01"),
    ])
    func aRoutinesDeadlineCountsFromEachOfItsDays(line: String, expected: String) throws {
        #expect(try plan.rows("add " + line, "day", "due") == [expected])
    }

    @Test func aRoutinesDeadlineCanBeSet() throws {
        plan.run("routine", "add", "Report every friday", "--due", "next day")
        #expect(try plan.rows("show report", "due") == ["2027-01-09"])
        plan.run("routine", "set", "report", "--due", "3 days later at 12:00")
        #expect(try plan.rows("show report", "due") == ["2027-01-11T12:00"])
    }

    @Test func aRoutineKeepsItsZone() throws {
        plan.run("add", "Sync every monday 9am PT")
        #expect(try plan.rows("agenda 2027-03-08 2027-03-15", "start") == ["18:00", "17:00"])
    }

    @Test(arguments: [
        "Solve problem 3a", "Email March report to Jan", "Plan Christmas", "Call tom", "Ask @anna", "Choose option (A)",
        "Learn C++", "Do exercises 2-3", "Have lunch", "Park on level P2", "Read the Guardian Weekly",
        "Watch The Nightmare Before Christmas",
    ])
    func anOrdinaryTitleStaysWithoutAHint(line: String) throws {
        #expect(try plan.rows("add " + line, "title", "date_in_title") == [line + "|null"])
    }

    @Test(arguments: [
        ("Swim tue or thu 4pm", "tue"), ("Plan Friday party games", "Friday"), ("Floss twice a day", "twice a day"),
    ])
    func aPhraseThatIsNotUnderstoodStaysWholeWithAHint(line: String, words: String) throws {
        #expect(try plan.rows("add " + line, "title", "start", "date_in_title") == ["\(line)|null|\(words)"])
    }

    @Test(
        arguments: ["offsite Jan 20-22", "offsite 20 to 22 January", "offsite from Jan 20 until Jan 22"],
        [["add"], ["event", "add"]])
    func aRangeOfDaysIsAnEvent(line: String, command: [String]) throws {
        plan.run(command + [line])
        #expect(plan.files["days/2027/2027-01-20.md"]?.contains("## Events\n- offsite until:2027-01-22") == true)
    }

    @Test func aWeekdayThatContradictsTheDateIsPointedOut() {
        #expect(plan.run("add", "Vet Tuesday 13 January").output.contains("13 January 2027 is not a Tuesday"))
    }

    @Test func aDeadlineBeyondTheCalendarIsRefused() {
        #expect(plan.run("add", "Pay every month due:9999-12-31T23:30-12:00").code == 1)
    }

    @Test func aMeetingIsPointedOut() {
        #expect(plan.run("add", "Meeting with Acme at 3pm").output.contains("This reads like an event"))
        #expect(!plan.run("add", "Book the meeting at 4pm").output.contains("event"))
    }

    @Test func habitsAndCountdownsTakeTheirRepeats() throws {
        plan.run("habit", "add", "Run 3 times a week")
        plan.run("habit", "add", "Seize the day")
        plan.run("countdown", "add", "Birthday", "may", "14", "every", "year")
        #expect(plan.files["habits.yaml"] == "- name: Run\n  repeat: 3 times a week\n- name: Seize the day\n")
        #expect(plan.files["countdowns.yaml"] == "- title: Birthday\n  date: 2027-05-14\n  repeat: yearly\n")
    }
}
