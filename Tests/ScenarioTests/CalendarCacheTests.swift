import CommandSupport
import TestSupport
import Testing

@Suite struct CalendarCacheTests {
    private let plan: Sandbox

    /// Returns a calendar that is large enough to be cached, and has every kind of value that the cache stores.
    private static func calendar(title: String = "Board") -> String {
        let events = [
            "UID:a\nSUMMARY:\(title)\nDTSTART:20261225T100000Z\nDTEND:20261225T113000Z\nRRULE:FREQ=WEEKLY\n"
                + "LOCATION:Room 4\nCATEGORIES:work,money\nDESCRIPTION:First\\nSecond",
            "UID:b\nSUMMARY:Trip\nDTSTART;VALUE=DATE:20261210\nDTEND;VALUE=DATE:20261227",
            "SUMMARY:Free\nDTSTART:20261225T120000Z\nDTEND:20261225T150000Z\nTRANSP:TRANSPARENT",
            "UID:d\nSUMMARY:Night\nDTSTART;TZID=Nowhere:20261225T230000\nDURATION:PT3H",
        ]
        let padding = String(repeating: "X-PADDING:\(String(repeating: "a", count: 60))\n", count: 1000)
        return
            "BEGIN:VCALENDAR\n\(padding)\(events.map { "BEGIN:VEVENT\n\($0)\nEND:VEVENT\n" }.joined())END:VCALENDAR\n"
    }

    init() throws {
        plan = try Sandbox(["calendars/work.ics": Self.calendar(), "backlog.md": "- [ ] Report ~6h due:2026-12-26\n"])
    }

    private var cacheFiles: [String: [UInt8]] { plan.scratch.bytes(under: ".cache/dayfold") }

    private func answers(withCache: Bool) -> [String] {
        plan.variables["DAYFOLD_NO_CACHE"] = withCache ? nil : "1"
        let views = [
            ["today"], ["check"], ["schedule"], ["agenda", "2027-03-01", "2027-03-09"], ["agenda", "2035-01-05"],
        ]
        return views.map { plan.run($0 + ["--json"]).output }
    }

    @Test func theCacheIsWrittenOnceAndGivesTheSameAnswers() throws {
        let expected = answers(withCache: false)
        #expect(expected[0].contains("Room 4") && expected[1].contains("Nowhere") && expected[4].contains("Board"))
        #expect(answers(withCache: true) == expected)
        let inode = "stat -c %i \(plan.scratch.path)/.cache/dayfold/*.calendars"
        let before = try shell(inode)
        #expect(Int(before.dropLast()) != nil)
        #expect(answers(withCache: true) == expected)
        #expect(try shell(inode) == before)
    }

    @Test(arguments: [true, false])
    func aShorterCopyOfAnEventDoesNotHideItsLaterDays(withCache: Bool) throws {
        try plan.write("calendars/old.ics", Self.calendar().replacing("20261227", with: "20261212"))
        #expect(answers(withCache: withCache)[0].contains("Trip"))
    }

    @Test func removingTheCalendarsRemovesTheirCache() throws {
        plan.run("today")
        #expect(cacheFiles.count == 1)
        #expect(try shell("rm \(plan.scratch.path)/plan/calendars/work.ics") == "")
        plan.run("today")
        #expect(cacheFiles.isEmpty)
    }

    @Test(arguments: ["calendar", "zone", "rule", "day", "settings", "corruption"])
    func theCacheFollowsEverythingThatTheEventsDependOn(change: String) throws {
        plan.variables["TZ"] = "AAA0"
        let before = answers(withCache: true)
        switch change {
        case "calendar": try plan.write("calendars/work.ics", Self.calendar(title: "Bored"))
        case "zone": plan.variables["TZ"] = "Asia/Tokyo"
        case "rule": plan.variables["TZ"] = "AAA3"
        case "day": _ = plan.at("2027-01-01")
        case "settings": try plan.write("dayfold.yaml", "day_starts: 03:00\n")
        default:
            let (name, bytes) = try #require(cacheFiles.first { $0.key.hasSuffix(".calendars") })
            try plan.scratch.write(".cache/dayfold/" + name, bytes: bytes.dropLast() + [~bytes[bytes.count - 1]])
        }
        let expected = answers(withCache: false)
        #expect((expected == before) == (change == "corruption"))
        #expect(answers(withCache: true) == expected)
    }
}
