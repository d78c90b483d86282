import CommandSupport
import Testing

@testable import DayfoldKit
@testable import DayfoldWeb

/// The page sends a request again until it gets an answer.
@Suite struct RepeatedRequestTests {
    private static let today = "days/2026/2026-12-25.md"
    private static let files = [
        "backlog.md": "- [ ] Write ^abc\n", "habits.yaml": "- {name: Water, type: count}\n",
    ]

    @Test func aRequestIsAppliedOnceEvenAcrossARestartAndAnUndo() throws {
        let first = try TestServer(Self.files)
        first.post("habit/log?request=key1", ["name": "Water", "amount": "2"])
        for number in 1...12 { first.post("task/add", ["text": "Task \(number)", "region": "backlog"]) }
        let second = try TestServer(first.sandbox)
        let written = first.sandbox.files
        #expect(second.post("habit/log?request=key1&age=5", ["name": "Water", "amount": "2"]).status == 200)
        #expect(first.sandbox.files == written)
        #expect(second.post("undo", ["number": "1"]).status == 200)
        second.post("habit/log?request=key1&age=9", ["name": "Water", "amount": "2"])
        #expect(first.sandbox.files[Self.today]?.contains("Water") != true)
    }

    @Test func aRequestThatHasWaitedIsDatedWhenItWasMade() throws {
        let server = try TestServer(Self.files)
        let age = "age=\(11 * 3600)"
        server.post("habit/log?request=a&\(age)", ["name": "Water", "amount": "2"])
        server.post("task/done?request=b&\(age)", ["id": "abc", "shown": "Write"])
        server.post("task/add?request=c&\(age)", ["text": "Call tomorrow"])
        #expect(server.sandbox.files["days/2026/2026-12-24.md"]?.contains("22:00:00 Water: 2") == true)
        #expect(server.sandbox.files["backlog.md"]?.contains("done:2026-12-24T22:00") == true)
        #expect(server.sandbox.files[Self.today]?.contains("Call added:2026-12-24T22:00") == true)
    }

    @Test func aTickThatHasWaitedStopsTheTimerThenAndLeavesTheClockRunning() throws {
        let server = try TestServer(["backlog.md": "- [/] Write started:2026-12-24T21:00Z ^abc\n- [ ] Next ^def\n"])
        server.post("task/done?request=a&age=\(11 * 3600)", ["id": "abc", "shown": "Write"])
        #expect(server.sandbox.files["days/2026/2026-12-24.md"]?.contains("- 21:00-22:00 Write") == true)
        #expect(server.router.livePlan.plan.clock.instant == server.router.livePlan.service.clock.instant)
    }

    @Test func aTickDoesNotPassToAnotherTaskOfTheSameTitle() throws {
        let server = try TestServer(["backlog.md": "- [ ] Call\n  Ana\n- [ ] Call\n  Ben\n"])
        let first = try #require(server.router.livePlan.plan.listTasks().first)
        try server.sandbox.write("backlog.md", "- [ ] Call\n  Ben\n")
        let parameters: Parameters = ["id": first.id, "shown": "Call", "digest": first.notesDigest]
        #expect(server.post("task/done?request=a&age=60", parameters).status == 409)
    }

    @Test(arguments: [
        "- [ ] Write a book ^abc\n", "- [-] Write ^abc\n", "- [ ] Write reopened:2026-12-25T08:50 ^abc\n", "",
        "- [/] Write started:2026-12-25T08:50Z ^abc\n", "- [ ] Write moved:2026-12-25T08:50 ^abc\n",
    ])
    func aTickThatNoLongerAppliesIsRefused(text: String) throws {
        let server = try TestServer(["backlog.md": text])
        #expect(server.post("task/done?request=a&age=3600", ["id": "abc", "shown": "Write"]).status == 409)
        #expect(server.sandbox.files == ["backlog.md": text])
    }

    @Test(arguments: [
        ("Water", "count, minimum: 6", "+1 +2 +5"), ("Steps", "count, minimum: 8000", "+1000 +2500 +5000"),
    ])
    func aHabitsStepsSuitItsSize(name: String, terms: String, steps: String) throws {
        let page = try TestServer(["habits.yaml": "- {name: \(name), type: \(terms)}\n"]).get("/habits").text
        #expect(steps.split(separator: " ").allSatisfy { page.contains("\"\($0): \(name)\"") })
    }
}
