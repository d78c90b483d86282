import CommandSupport
import Foundation
import TestSupport
import Testing

@testable import DayfoldInterop

/// Tests calendars against the finer points of RFC 5545 and of Microsoft's extensions.
@Suite struct CalendarStandardsTests {
    private func days(_ entry: String, to last: String = "2027-04-30") throws -> [String] {
        try Sandbox.berlin(["calendars/a.ics": calendar("SUMMARY:A|" + entry)]).agenda("2027-01-01", last).map {
            String($0.dropFirst(5).dropLast(2))
        }
    }

    @Test(arguments: [
        ("20270104|RRULE:FREQ=WEEKLY;UNTIL=20270120;COUNT=-1", ["01-04", "01-11", "01-18"]),
        ("20261231|RRULE:FREQ=DAILY;BYMONTHDAY=-1", ["01-31", "02-28", "03-31", "04-30"]),
        ("20251226|RRULE:FREQ=YEARLY;BYWEEKNO=-1", ["01-01"]),
        ("20270108|RRULE:FREQ=WEEKLY;INTERVAL=8;BYDAY=MO,FR;BYSETPOS=-1", ["01-08", "03-05", "04-30"]),
        ("20270201|RRULE:FREQ=MONTHLY;BYMONTHDAY=1,31;SKIP=FORWARD;COUNT=3", ["02-01", "03-01", "03-31"]),
        ("20240229|RRULE:RSCALE=GREGORIAN;FREQ=YEARLY;SKIP=FORWARD", ["03-01"]),
        ("20240229|RRULE:RSCALE=GREGORIAN;FREQ=YEARLY;SKIP=BACKWARD", ["02-28"]),
    ])
    func aRuleFallsOnItsDays(entry: String, expected: [String]) throws {
        #expect(try days("DTSTART:" + entry) == expected.map { $0 + " -" })
    }

    @Test func aRuleOfAnotherCalendarIsReportedAndNotMisread() throws {
        let plan = try Sandbox.berlin(["calendars/a.ics": calendar("DTSTART:20130210|RRULE:RSCALE=CHINESE;FREQ=YEARLY")]
        )
        #expect(
            try plan.run("check").output.contains("is not in the Gregorian calendar")
                && plan.agenda("2027-01-01", "2027-12-31").isEmpty)
    }

    @Test(arguments: [";TZID=Tokyo Standard Time:20270105T000000", ":20270104T230000Z"])
    func outlooksAllDayEventIsOnItsOwnDay(start: String) throws {
        #expect(try days("DTSTART\(start)|DURATION:P1D|X-MICROSOFT-CDO-ALLDAYEVENT:TRUE") == ["01-05 -"])
    }

    @Test func outlooksStatusDecidesWhetherAnEventBlocksTime() throws {
        let entry = "SUMMARY:Review|DTSTART:20261225T083000|DURATION:PT2H|TRANSP:OPAQUE|X-MICROSOFT-CDO-BUSYSTATUS:FREE"
        let plan = try Sandbox.berlin(["calendars/a.ics": calendar(entry), "backlog.md": "- [ ] Write\n"])
        #expect(!plan.run("next").output.contains("Review"))
    }

    @Test func everyWindowsZoneAndOldNameWorksWithoutTheFilesOfOldNames() throws {
        let names = windowsZones.map { "\($0.key) Standard Time" }
        let entries = (names + ["Asia/Calcutta", "US/Eastern"]).map {
            "SUMMARY:\($0)|DTSTART;TZID=\"\($0)\":20261228T150000"
        }
        let plan = try Sandbox.berlin([
            "calendars/a.ics": calendar(entries.joined(separator: "|END:VEVENT|BEGIN:VEVENT|"))
        ])
        let folder = plan.scratch.path + "/zones"
        let copy =
            "mkdir \(folder); cd /usr/share/zoneinfo; cp --parents tzdata.zi $(awk '$1 == \"Z\" {print $2}' tzdata.zi) \(folder)"
        #expect(try shell(copy) == "")
        plan.variables["TZDIR"] = folder
        let agenda = try plan.agenda("2026-12-27", "2026-12-30")
        #expect(try plan.json("check").isEmpty && agenda.count == names.count + 2 && names.count >= 139)
        let expected = [
            "10:30 India Standard Time", "10:30 Asia/Calcutta", "14:00 FLE Standard Time", "21:00 US/Eastern",
        ]
        #expect(Set(agenda).isSuperset(of: expected.map { "2026-12-28 " + $0 }))
    }

    @Test(arguments: [
        ("DTSTART:20261228T090000|DUE:20261231T170000", "TRIGGER;RELATED=END:-PT1H", "2026-12-31T16:00"),
        ("DUE:20261231T170000", "TRIGGER;VALUE=DATE-TIME:20261230T080000Z", "-32h"),
        ("DTSTART:20261228T090000", "ACTION:NONE|TRIGGER:-P9D|END:VALARM|BEGIN:VALARM|TRIGGER:-PT15M", "-15m"),
        ("DUE:20261231", "TRIGGER;RELATED=END:PT9H", "09:00"),
    ])
    func anAlarmRingsAtTheSameTimeAfterAnImportAndAnExport(dates: String, alarm: String, reminder: String) throws {
        var text = calendar(head: "BEGIN:VTODO|SUMMARY:A|\(dates)|BEGIN:VALARM|\(alarm)|END:VALARM|END:VTODO|")
        for _ in 1...2 {
            let plan = try Sandbox.berlin()
            #expect(
                try plan.importing(text).output == "Imported 1 task from iCalendar.\n"
                    && plan.tasks("remind") == [reminder])
            text = plan.run("export", "ics").output.split(whereSeparator: \.isNewline).filter { !$0.hasPrefix("X-") }
                .joined(separator: "\n")
        }
    }

    @Test func aReminderWithADateRingsThen() throws {
        let plan = try Sandbox.berlin(["backlog.md": "- [ ] Report remind:2026-12-31T16:00\n"])
        #expect(!plan.at("2026-12-31T15:59").run("remind", "--dry-run").output.contains("Report"))
        #expect(plan.at("2026-12-31T16:00").run("remind", "--dry-run").output.contains("Report"))
    }

    @Test(arguments: [
        ("A due:2026-12-25", ["DUE;VALUE=DATE:20261225"]),
        ("14:00 A due:2026-12-20T10:00 remind:-15m", ["DTSTART:20261225T140000", "TRIGGER:-PT15M"]),
        ("14:00-15:00 A due:2026-12-25", ["DTSTART:20261225T140000", "DUE:20261225T235900"]),
    ])
    func anExportedTasksDeadlineIsLaterThanItsStart(line: String, expected: [String]) throws {
        let plan = try Sandbox.berlin(["days/2026/2026-12-25.md": "- [ ] \(line)\n"])
        let lines = plan.run("export", "ics").output.split(whereSeparator: \.isNewline).map(String.init)
        #expect(lines.filter { ["DTSTART", "DUE", "TRIGGER"].contains(where: $0.hasPrefix) } == expected)
    }
}
