import CommandSupport
import Foundation
import Testing

@testable import DayfoldWeb

@Suite struct CalDAVEventTests {
    private let standup =
        "- {title: Standup, type: event, time: 09:30-10:00, repeat: every weekday, since: 2026-12-21}\n"

    private func agenda(of app: TestApp, _ first: String, _ last: String) -> [String] {
        app.plan.run("agenda", first, last).output.matches(of: /(?m)^\w+ (\d+) \w+ 20|(\d\d:\d\d.*)$/)
            .map { ($0.1 ?? $0.2 ?? "").split(separator: " ").joined(separator: " ") }
    }

    @Test func anEventIsAddedMovedAndDeleted() throws {
        let app = try TestApp(as: .iOS)
        app.add(
            "SUMMARY:Dentist", "DTSTART;TZID=Europe/Berlin:20261228T100000", "DURATION:PT45M", "LOCATION:Main Street 1",
            "BEGIN:VALARM", "TRIGGER:-PT2H", "END:VALARM", to: "calendar")
        #expect(app.items(in: "days/2026/2026-12-28.md") == [#"- 09:00-09:45 Dentist remind:-2h at:"Main Street 1""#])
        app.edit(
            "calendar/new.ics", "DTSTART;VALUE=DATE:20261230", "DTEND;VALUE=DATE:20270102",
            removing: ["DURATION", "VALARM"])
        #expect(app.items(in: "days/2026/2026-12-30.md") == ["- Dentist until:2027-01-01"])
        #expect(app.paths(in: "calendar") == ["calendar/new.ics"])
        #expect(app.send("DELETE", "calendar/new.ics").status == 204 && app.paths(in: "calendar") == [])
        #expect(try app.plan.rows("event", "title") == [])
    }

    @Test func oneInstanceOfASeriesIsMovedAndAnotherCancelled() throws {
        let app = try TestApp(["routines.yaml": standup], as: .thunderbird)
        let path = try app.path(of: "Standup", in: "calendar")
        let uid = try #require(app.value("UID", of: path))
        let moved = [
            "BEGIN:VEVENT", "UID:" + uid, "RECURRENCE-ID:20261229T093000Z", "SUMMARY:Late standup",
            "DTSTART:20261229T140000Z",
            "DTEND:20261229T143000Z", "END:VEVENT",
        ]
        #expect(app.edit(path, "EXDATE:20261228T093000Z", appending: moved) == 204)
        #expect(
            agenda(of: app, "2026-12-28", "2026-12-30") == [
                "29", "14:00-14:30 Late standup (repeats)", "30", "09:30-10:00 Standup (repeats)",
            ])
        #expect(app.plan.files["routines.yaml"] == standup && app.paths(in: "calendar") == [path])
    }

    @Test func aNewTimeOfASeriesLeavesThePastAsItWas() throws {
        let app = try TestApp(["routines.yaml": standup])
        let path = try app.path(of: "Standup", in: "calendar")
        app.edit(path, "DTSTART:20261221T110000Z", "DTEND:20261221T113000Z")
        #expect(agenda(of: app, "2026-12-24", "2026-12-24") == ["24", "09:30-10:00 Standup (repeats)"])
        #expect(agenda(of: app, "2026-12-28", "2026-12-28") == ["28", "11:00-11:30 Standup (repeats)"])
        app.send("DELETE", path)
        #expect(agenda(of: app, "2026-12-24", "2026-12-31") == ["24", "09:30-10:00 Standup (repeats)"])
    }

    @Test func aNewLineOfNotesLeavesTheOthersAsTheyWere() throws {
        let app = try TestApp(["days/2026/2026-12-28.md": "## Events\n- 10:00 Meet ^meet1\n  10\u{A0}km\u{C}away\n"])
        let path = try app.path(of: "Meet", in: "calendar")
        app.edit(path, "DESCRIPTION:" + (try #require(app.value("DESCRIPTION", of: path))) + "\\nBring a map")
        #expect(app.items(in: "days/2026/2026-12-28.md").suffix(2) == ["  10\u{A0}km\u{C}away", "  Bring a map"])
    }

    @Test func aCountIsFromTheStartThatTheAppWasShown() throws {
        let app = try TestApp(["routines.yaml": standup])
        let path = try app.path(of: "Standup", in: "calendar")
        app.edit(path, "DTSTART:20261221T110000Z", "DTEND:20261221T113000Z")
        app.edit(path, "RRULE:FREQ=DAILY;COUNT=5")
        #expect(try app.plan.rows("routine", "until") == ["2026-12-29"])
    }

    @Test func aRuleThatNoRoutineHasLeavesASeriesAsItIs() throws {
        let app = try TestApp(["routines.yaml": standup])
        #expect(app.edit(try app.path(of: "Standup", in: "calendar"), "RRULE:FREQ=HOURLY") == 403)
        #expect(app.plan.files == ["routines.yaml": standup])
    }

    @Test(arguments: [nil, "20261228"])
    func anOverrideThatIsRemovedGoesBackOrEndsWithTheSeries(until: String?) throws {
        let app = try TestApp(["routines.yaml": standup])
        let path = try app.path(of: "Standup", in: "calendar")
        let plain = app.send("GET", path).text
        try app.plan.write("days/2026/2026-12-29.md", "## Events\n- 14:00 Late ^standup-20261229\n  Bring cake.\n")
        let text = until.map { plain.replacing("RRULE:", with: "RRULE:UNTIL=\($0)T235959;") } ?? plain
        #expect(app.send("PUT", path, text, headers: ["if-match": app.send("GET", path).headers["ETag"]]).status == 204)
        #expect(
            agenda(of: app, "2026-12-29", "2026-12-29")
                == (until == nil ? ["29", "09:30-10:00 Standup (repeats)"] : []))
        #expect(app.items(in: "days/2026/2026-12-29.md").contains("  Bring cake."))
    }

    @Test func aRuleThatNoRoutineHasIsKeptAndNoted() throws {
        let app = try TestApp()
        app.add("SUMMARY:Drops", "DTSTART:20261228T100000Z", "RRULE:FREQ=HOURLY;COUNT=4", to: "calendar")
        #expect(app.items(in: "days/2026/2026-12-28.md") == ["- 10:00 Drops", "  Repeats: FREQ=HOURLY;COUNT=4"])
        #expect(app.value("RRULE", of: "calendar/new.ics") == "FREQ=HOURLY;COUNT=4")
    }

    @Test func timeBlocksAndCountdownsCanBeMoved() throws {
        let app = try TestApp([
            "backlog.md": "- [ ] Report ~2h ^aaa1\n",
            "countdowns.yaml": "- {title: Lisbon, date: 2027-03-01}  # by train\n",
            "days/2026/2026-12-28.md": "## Time blocks\n- 09:00-11:00 Report for:aaa1\n",
        ])
        let block = try app.path(of: "Report", in: "calendar")
        app.edit(block, "DTSTART:20261229T130000Z", "DTEND:20261229T140000Z")
        app.edit(try app.path(of: "Lisbon", in: "calendar"), "DTSTART;VALUE=DATE:20270308", "DTEND;VALUE=DATE:20270309")
        #expect(app.items(in: "days/2026/2026-12-29.md") == ["- 13:00-14:00 Report for:aaa1"])
        #expect(app.plan.files["countdowns.yaml"] == "- {title: Lisbon, date: 2027-03-08}  # by train\n")
        #expect(app.send("DELETE", block).status == 204 && app.titles(in: "calendar") == ["Lisbon"])
        #expect(app.titles(in: "tasks") == ["Report"])
    }
}
