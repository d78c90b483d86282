import CommandSupport
import DayfoldModel
import DayfoldSystem
import TestSupport

/// A plan with random hand-written files. It also generates random commands, and advances the date at random.
struct RandomPlan {
    let sandbox: Sandbox
    var random: SeedableRandomGenerator
    private var date = 25

    static let prose = "Prose that no command may touch, due:2026-01-01 #not-a-task"

    init(seed: Int) throws {
        sandbox = try Sandbox([
            "habits.yaml": "# mine\n- {name: Run, type: count}\n- name: Nap\n",
            "countdowns.yaml": "- title: Trip # soon\n  date: 2027-01-01\n",
        ])
        random = SeedableRandomGenerator(seed: UInt64(seed))
        let lines = [
            "## Morning", "## Evening\n### Must-do", "", "- [ ] Alpha", "- [ ] Alpha", "* [x] Beta #t",
            "- [/] Gamma carry:always", "- [ ] Delta carry:once",
            "- [ ] Epsilon project:garden\n  a note\n  - [ ] step", "1. [ ] Zeta wait:2026-12-27",
            "> - [ ] Eta\n>   quoted", "- [>] Theta", "- [ ] Iota ^same",
        ]
        for path in [twoDaysAgo, yesterday, today, "backlog.md", "projects/garden.md"] {
            let text = Self.prose + "\n\n" + random.text(from: lines, limit: 7, separator: "\n") + "\n"
            try sandbox.scratch.write("plan/" + path, bytes: random.pick(TextVariant.wholeFile).bytes(of: text))
        }
    }

    mutating func advanceDateAtRandom() {
        if random.below(6) == 0, date < 31 { date += 1 }
        sandbox.variables["DAYFOLD_NOW"] = "2026-12-\(date)T09:00"
    }

    mutating func nextCommand() throws -> [String] {
        let ids = try sandbox.tasks("id") + ["none"]
        let task = random.pick(ids)
        let other = random.pick(ids)
        return random.pick([
            ["add", "New \(random.next())"], ["add", "Later \(random.next())", "--backlog", "--notes", "one\n\ntwo"],
            ["done", task], ["reopen", task], ["start", task],
            ["drop", task], ["rm", task], ["set", task, "--title", "Renamed \(random.next())"],
            ["set", task, "--notes", "changed", "--due", "friday"],
            ["set", task, "--project", "home"],
            ["move", task, random.pick(["morning", "evening", "anytime", "backlog", "tomorrow"])],
            ["move", task, "--before", other], ["reorder", task, random.pick(["up", "bottom"])],
            ["sub", "add", task, "more"], ["sub", "done", task, "--all"],
            ["rollover"], ["prepare", "2"], ["check", "--fix"], ["log", "Run", "3"], ["log", "Nap"],
            ["habit", "set", "Run", "--minimum", "2"],
            ["countdown", "add", "Party", "tomorrow"], ["config", "limits.misc", "6"],
        ])
    }
}
