import CommandSupport
import DayfoldModel
import DayfoldSystem
import Foundation
import TestSupport
import Testing

@Suite struct HabitEditingTests {
    private let habits = "- {name: Reading, minimum: 20m}\n- {name: Piano, type: time}\n- Meditate\n"
    private let today = "days/2026/2026-12-25.md"

    @Test func aHabitIsRecordedOnTheLocalDay() throws {
        let plan = try Sandbox(["habits.yaml": habits], now: "2025-11-20T03:30Z")
        plan.variables["TZ"] = "America/Los_Angeles"
        plan.run("log", "meditate")
        #expect(plan.files["days/2025/2025-11-19.md"]?.hasSuffix("- [x] 19:30:00 Meditate\n") == true)
    }

    @Test(arguments: [
        ("2026-12-25T23:50", "2026-12-26T00:20", "Europe/Berlin", "23:50:00 Reading: 30m"),
        ("2026-03-29T01:45", "2026-03-29T03:15", "Europe/Berlin", "01:45:00 Reading: 30m"),
        ("2026-10-25T02:45+02:00", "2026-10-25T02:15+01:00", "Europe/Berlin", "02:45:00 Reading: 30m"),
        ("2026-12-25T09:00", "2026-12-25T04:30", "America/New_York", "09:00:00 Reading: 90m"),
        ("2026-12-25T09:00", "2026-12-25T09:01:30", "Europe/Berlin", "09:00:00 Reading: 1.5m"),
        ("2026-12-25T09:00", "2026-12-25T08:00", "Europe/Berlin", "09:00:00 Reading: 0m"),
    ])
    func aTimerMeasuresRealTime(start: String, stop: String, zoneAtStop: String, line: String) throws {
        let plan = try Sandbox(["habits.yaml": habits], now: start)
        plan.variables["TZ"] = "Europe/Berlin"
        plan.run("timer", "start", "reading")
        plan.variables["TZ"] = zoneAtStop
        plan.variables["DAYFOLD_NOW"] = stop
        #expect(plan.run("timer", "stop").code == 0)
        #expect(plan.files["days/2026/\(start.prefix(10)).md"]?.hasSuffix("## Habits\n- \(line)\n") == true)
    }

    @Test func aTimerStartedAfterMidnightBelongsToTheLateNight() throws {
        let plan = try Sandbox(["habits.yaml": habits, "dayfold.yaml": "day_starts: 04:00\n"], now: "2026-12-26T01:00")
        plan.run("timer", "start", "reading")
        plan.variables["DAYFOLD_NOW"] = "2026-12-26T01:25"
        plan.run("timer", "stop")
        #expect(plan.files[today]?.hasSuffix("- 01:00:00 Reading: 25m\n") == true)
    }

    @Test(arguments: TextVariant.wholeFile)
    func stoppingATimerChangesOnlyItsValue(variant: TextVariant) throws {
        func dayFile(_ value: String) -> [UInt8] {
            variant.bytes(of: "## Habits\n* 8:30  **reading**:  \(value); chapter 3\n  - a thought\n* [x] Meditate\n")
        }
        let plan = try Sandbox(["habits.yaml": habits])
        try plan.scratch.write("plan/" + today, bytes: dayFile("Running Z"))
        plan.run("timer", "stop")
        #expect(plan.bytes[today] == dayFile("30m"))
    }

    @Test(arguments: TextVariant.wholeFile)
    func aMovedHabitTakesItsCommentsAlong(variant: TextVariant) throws {
        let first = "- name: A  # one\n  x-mine: [a]"
        let last = "# about C\n- name: C\n  # more on C"
        let plan = try Sandbox()
        try plan.scratch.write("plan/habits.yaml", bytes: variant.bytes(of: "# Mine\n\(first)\n\n- B\n\n\(last)\n"))
        plan.run("habit", "move", "a", "last")
        #expect(plan.bytes["habits.yaml"] == variant.bytes(of: "# Mine\n- B\n\n\(last)\n\n\(first)\n"))
    }

    @Test func aMoveWorksInAFlowListAndFailsPastAnAnchor() throws {
        let plan = try Sandbox(["habits.yaml": "[A, {name: B}, C]\n"])
        plan.run("habit", "move", "c", "--before", "b")
        #expect(plan.files["habits.yaml"] == "[A, C, {name: B}]\n")
        let anchored = "- {name: A, minimum: &m 5}\n- {name: B, minimum: *m}\n"
        try plan.write("habits.yaml", anchored)
        #expect(plan.run("habit", "move", "b", "up").code == 1)
        #expect(plan.files["habits.yaml"] == anchored)
    }

    @Test(arguments: [
        "log meditate 2", "log meditate 0.5", "log reading -5", "log reading nan", "log reading 1e999",
        "log reading 5 --day tomorrow", "habit skip reading --day yesterday", "habit skip meditate",
        "freeze meditate --day today",
        "freeze reading --day tomorrow", "freeze reading --clear", "timer start meditate", "timer stop",
        "habit move piano 4",
        "habit pause piano --until yesterday", "habit set reading --goal 20m", "habit set piano --remind soon",
        "habit set piano --maximum 5 --goal 6", "habit set piano --maximum 5 --remind usual", "habit reset meditate",
        "habit stats piano --period day", "review --day tomorrow", "review --save plan/backlog.md",
        "achievements --card a.svg",
    ])
    func anErrorSaysWhatToDoAndChangesNothing(command: String) throws {
        let files = ["habits.yaml": habits, today: "## Habits\n- [x] Meditate\n"]
        let plan = try Sandbox(files)
        let result = plan.run(command.components(separatedBy: " "))
        #expect(result.code == 1 && result.errors.hasPrefix("error: ") && result.errors.contains("\nhelp: "))
        #expect(plan.files == files)
    }

    @Test(arguments: 0..<4 as Range<UInt64>)
    func anyRunOfHabitCommandsLeavesACleanPlanAndCanBeUndone(seed: UInt64) throws {
        let commands = [
            "log reading 25", "log reading 5 --set", "log meditate --day yesterday", "timer start piano",
            "timer start reading",
            "timer stop", "timer cancel", "habit skip reading --note ill", "habit skip reading --clear",
            "freeze meditate",
            "habit pause piano", "habit resume piano", "habit archive piano", "habit move piano first",
            "habit move reading down",
            "habit reset reading --yes", "habit set reading --repeat weekly", "habit set reading --repeat daily",
            "stats", "review",
        ]
        var random = SeedableRandomGenerator(seed: seed)
        let plan = try Sandbox(["habits.yaml": habits])
        var changes = 0
        for step in 0..<30 {
            plan.variables["DAYFOLD_NOW"] = "2026-12-\(10 + step / 4)T\(10 + step % 4):00"
            let before = plan.files
            let result = plan.run(random.pick(commands).components(separatedBy: " "))
            // The clock jumps by 21 hours each night, so a timer that ran across one gets its warning.
            let errors = result.errors.replacing(
                /^warning: the timer of "\w+" ran for (2[1-9]|[3-9]\d|\d{3})h.*\n/, with: "")
            #expect(
                result.code == 0 ? errors.isEmpty : plan.files == before && !errors.contains("altering"), "\(errors)")
            if plan.files != before { changes += 1 }
        }
        for _ in 0..<changes { #expect(plan.run("undo").code == 0) }
        #expect(plan.files == ["habits.yaml": habits])
    }

    @Test func aTemplateIsOneChange() throws {
        let plan = try Sandbox(["habits.yaml": habits])
        plan.run("habit", "template", "workout")
        #expect(plan.run("habit", "template", "workout").output == "You have those habits already.\n")
        plan.run("undo")
        #expect(plan.files == ["habits.yaml": habits])
    }

    @Test func removingAHabitKeepsTheTasksUnderItsEntries() throws {
        let plan = try Sandbox(["habits.yaml": "- Run\n", today: "## Habits\n- [x] Run\n  - [ ] Book physio\n"])
        #expect(plan.run("habit", "rm", "run", "--yes").code == 0)
        #expect(try plan.tasks("title") == ["Book physio"])
    }

    @Test func anInvalidAmountIsNotTreatedAsPartOfTheName() throws {
        let plan = try Sandbox(["habits.yaml": "- {name: Press-ups, type: count}\n"])
        #expect(plan.run("log", "press", "nan").errors.contains("\"nan\" is not an amount"))
    }
}
