import CommandSupport
import DayfoldModel
import Testing

@Suite struct TimeLogCommandTests {
    private static let files = [
        "projects/acme.md": "- [ ] Fix spent:10m #dev ^k3x9qa2\n",
        today:
            "## Time log\n- 01:30-04:00 Fix spent:1h for:k3x9qa2\n- 08:00 20m Call #work project:\"new house\"\n- 5m Inbox\n- 5m Inbox\n",
    ]

    @Test func aTimesheetWarnsAboutTheLinesThatItCannotCount() throws {
        let plan = try Sandbox([yesterday: "## Time log\n- 1h Call\n- Lunch for an hour\n"])
        #expect(try plan.rows("time 2026-12", "from", "to", "total") == ["2026-12-01|2026-12-31|60"])
        #expect(plan.run("time").errors.contains("2026-12-24.md:3"))
        #expect(plan.run("time", "today").errors.isEmpty)
    }

    @Test func loggedTimeAndDaysAwayKeepAProjectFromStalling() throws {
        let plan = try Sandbox(["projects/site.md": "- [ ] Design added:2026-12-01T09:00\n"])
        #expect(plan.run("project").output.contains("stalled"))
        plan.run("time", "add", "3h", "Call", "project:site")
        #expect(plan.run("project").output.contains("stalled") == false)
        plan.run("undo")
        plan.run("away", "2026-12-05", "2026-12-20")
        #expect(plan.run("project").output.contains("stalled") == false)
    }

    @Test(arguments: [
        "1h 30m 3 calls", "3 calls 1h30m", "90 3 calls yesterday", "9 - 10:30am 3 calls", "3 calls 09:00-10:30",
    ])
    func theTimeComesFirstOrLast(words: String) throws {
        #expect(try Sandbox().rows("time add " + words, "minutes", "title") == ["90|3 calls"])
    }

    @Test func aFilterThatFindsNothingSuggestsAName() throws {
        let plan = try Sandbox(Self.files)
        #expect(plan.run("time", "--filter", "project:acne").errors.contains("did you mean \"project:acme\"?"))
        #expect(plan.run("time", "--filter", "#work").errors == "")
    }

    @Test func theLogSurvivesExportAndImport() throws {
        let source = try Sandbox(Self.files)
        let target = try Sandbox()
        try target.scratch.write("plan.json", source.run("export", "json").output)
        for _ in 0..<2 { #expect(target.run("import", "plan.json", "--yes").code == 0) }
        #expect(target.run("time", "--json").output == source.run("time", "--json").output)
        #expect(try target.tasks("spent") == ["70"])
    }

    @Test func aFormatWithoutATimeLogHasEachTasksTotal() throws {
        let source = try Sandbox(Self.files)
        let target = try Sandbox()
        for plan in [source, target] { try plan.scratch.write("plan.csv", source.run("export", "csv").output) }
        target.run("import", "plan.csv", "--yes")
        #expect(try target.tasks("spent") == ["70"])
        #expect(!source.run("import", "plan.csv", "--yes").output.contains("differs"))
    }

    @Test func theTimeOfTwoDevicesAddsUp() throws {
        let devices = try DevicePair([today: "- [ ] Write ^abc\n"])
        for (device, start, end) in [(devices.laptop, "09:00", "10:00"), (devices.phone, "12:00", "14:00")] {
            device.at("2026-12-25T" + start).run("start", "write")
            device.at("2026-12-25T" + end).run("stop")
        }
        try devices.conflict(in: today, winner: devices.phone)
        #expect(devices.phone.run("merge").code == 0)
        #expect(try devices.phone.tasks("spent") == ["180"])
    }
}
