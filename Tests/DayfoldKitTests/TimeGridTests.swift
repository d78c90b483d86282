import DayfoldKit
import DayfoldModel
import Testing

@Suite struct TimeGridTests {
    private static let today = "days/2026/2026-12-25.md"

    private func grid(_ files: [String: String], withSchedule: Bool = false) throws -> TimeGrid {
        let folder = try TestPlan(files)
        defer { withExtendedLifetime(folder) {} }
        let plan = try folder.service.read()
        return TimeGrid(of: plan.today...plan.today + 1, in: plan, schedule: withSchedule ? plan.schedule() : nil)
    }

    @Test func itemsThatShareTimeStandSideBySide() throws {
        let events = "## Events\n- 10:00-12:00 A\n- 10:30-11:00 B\n- 11:00-11:30 C\n- 12:00-12:05 D\n- Holiday\n"
        let column = try grid([Self.today: events]).columns[0]
        #expect(column.items.map { "\($0.title) \($0.lane)/\($0.laneCount)" } == ["A 0/2", "B 1/2", "C 1/2", "D 0/1"])
        #expect(column.items[3].drawnMinutes == 720..<735)
        #expect(column.allDayEvents.map(\.title) == ["Holiday"] && column.currentMinute == 540)
    }

    @Test func anEventThatPassesMidnightIsCutThere() throws {
        let item = try grid([Self.today: "## Events\n- 23:00-01:00 Party\n"]).columns[0].items[0]
        #expect(item.minutes == 1380..<1440 && !item.isWhole)
    }

    @Test func suggestionsGoAroundPinnedBlocks() throws {
        let files = ["backlog.md": "- [ ] Report ~1h\n", Self.today: "## Time blocks\n- 09:00-10:00 Mail\n"]
        let column = try grid(files, withSchedule: true).columns[0]
        #expect(column.items.map { "\($0.title) \($0.minutes)" } == ["Mail 540..<600", "Report 600..<660"])
        #expect(column.load?.plannedMinutes == 120)
        #expect(try grid(files).columns[0].items.count == 1)
    }

    @Test func aTaskWithATimeMovesAndAnyOtherIsPinned() throws {
        let plan = try TestPlan(["backlog.md": "- [ ] Report ~1h ^rep\n", Self.today: "- [ ] 14:00-14:30 Call ^call\n"])
        _ = try plan.service.planTask(.id("rep"), at: "10:00", on: .phrase("tomorrow"))
        _ = try plan.service.planTask(.id("call"), at: "16:00", on: .phrase("tomorrow"))
        let tomorrow = try #require(plan.files["days/2026/2026-12-26.md"])
        #expect(tomorrow.contains("- 10:00-11:00 Report for:rep") && tomorrow.contains("- [ ] 16:00-16:30 Call"))
        #expect(plan.files["backlog.md"] == "- [ ] Report ~1h ^rep\n")
    }

    @Test func puttingATaskOffFreesItsEarlierBlocks() throws {
        let block = "## Time blocks\n- 10:00-11:00 Report for:rep\n"
        let later = "days/2026/2026-12-28.md"
        let plan = try TestPlan(["backlog.md": "- [ ] Report ~2h ^rep\n", Self.today: block, later: block])
        try plan.service.triage(.id("rep"), answer: .day(.phrase("tomorrow")))
        #expect(plan.files[Self.today] == "## Time blocks\n" && plan.files[later] == block)
        try plan.service.triage(.id("rep"), answer: .someday)
        #expect(plan.files[later] == "## Time blocks\n")
    }

    @Test func eachWayOutMakesTheDeadlinesFit() throws {
        let files = ["backlog.md": "- [ ] A ~6h due:2026-12-25 ^a\n- [ ] B ~4h due:2026-12-25 ^b\n"]
        let untouched = try TestPlan(files)
        let count = try untouched.service.read().schedule().waysOut.count
        #expect(count > 1 && untouched.files["backlog.md"] == files["backlog.md"])
        for index in 0..<count {
            let plan = try TestPlan(files)
            try plan.service.apply(plan.service.read().schedule().waysOut[index])
            #expect(try plan.service.read().schedule().verdict == .fits)
        }
    }
}
