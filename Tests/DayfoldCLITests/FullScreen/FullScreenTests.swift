import CommandSupport
import DayfoldModel
import DayfoldSupport
import TestSupport
import Testing

@testable import DayfoldCLI

@Suite struct FullScreenTests {
    private static let today = "days/2026/2026-12-25.md"
    private static let files = [
        today: """
        ## Morning
        ### Misc
        - [ ] Water #home ^water
        ### Must-do
        - [ ] Report ~1h ^report
          Ask about the budget.
          - [ ] Outline

        """,
        "days/2026/2026-12-24.md": "- [ ] Cards ^cards\n", "backlog.md": "- [ ] Loft ^loft\n- [ ] Gate ^gate\n",
        "habits.yaml": "- {name: Pushups, type: count, minimum: 8}\n", "projects/garden.md": "- [ ] Dig ^dig\n",
        "countdowns.yaml": "- {title: 旅行 👩‍👩‍👧, date: 2027-01-04}\n",
    ]

    @Test func itOpensOnTheCurrentTaskWithItsNotesAndReasons() throws {
        let terminal = try ScriptedTerminal(Self.files)
        terminal.send()
        #expect(terminal.selectedTitle == "Report")
        #expect(["Ask about the budget.", "Outline", "Must-Do", "x done"].allSatisfy(terminal.screen.contains))
    }

    @Test func markedTasksMoveTogetherAndAreUndoneTogether() throws {
        let terminal = try ScriptedTerminal(Self.files)
        terminal.type("3j  mm")
        #expect(terminal.screen.contains("Moved 2 tasks to tomorrow."))
        terminal.type("u")
        #expect(terminal.sandbox.files == Self.files)
    }

    @Test func aPlaceIsTypedAndAMistakeKeepsTheText() throws {
        let terminal = try ScriptedTerminal(Self.files)
        terminal.type("manext monday evenin\n")
        #expect(terminal.screen.contains("is not a place") && terminal.screen.contains("› next monday evenin"))
        terminal.type("g\n")
        #expect(terminal.sandbox.files["days/2026/2026-12-28.md"]?.contains("## Evening") == true)
    }

    @Test func quickAddPreviewsCompletesAndAddsToTheOpenProject() throws {
        let terminal = try ScriptedTerminal(Self.files)
        terminal.type("4\nnRake for 2h #ho")
        #expect(terminal.screen.contains("for 2h → ~2h") && terminal.sandbox.files == Self.files)
        terminal.send(.key(.tab), .key(.enter))
        #expect(terminal.sandbox.files["projects/garden.md"]?.contains("Rake ~2h #home") == true)
        #expect(terminal.selectedTitle == "Rake")
    }

    @Test func subtasksHabitsAndTriageAreWorkedThrough() throws {
        let terminal = try ScriptedTerminal(Self.files)
        terminal.type("\njx5+xTt")
        let text = try #require(terminal.sandbox.files[Self.today])
        #expect(["[x] Outline", "Pushups: 1\n", "Pushups: 7\n", "Cards"].allSatisfy(text.contains), "\(text)")
    }

    @Test func anActionOnAStaleRowIsRefused() throws {
        let terminal = try ScriptedTerminal(Self.files)
        terminal.type("3j")
        try terminal.sandbox.write("backlog.md", "- [ ] Loft and shed ^loft\n")
        terminal.type("x")
        #expect(terminal.screen.contains("has changed") && terminal.selectedTitle == "Loft and shed")
        #expect(terminal.sandbox.files["backlog.md"] == "- [ ] Loft and shed ^loft\n")
    }

    @Test func theSelectionDoesNotPassToAnotherTaskWhenItsOwnIsDeleted() throws {
        let terminal = try ScriptedTerminal(Self.files)
        terminal.type("3j")
        try terminal.sandbox.write("backlog.md", "- [ ] Gate ^gate\n")
        terminal.send()
        terminal.type("x")
        #expect(terminal.sandbox.files["backlog.md"] == "- [ ] Gate ^gate\n")
    }

    @Test func theSelectionDoesNotPassToANamesake() throws {
        let terminal = try ScriptedTerminal(["backlog.md": "- [ ] Call\n  Ana\n- [ ] Call\n  Ben\n"])
        terminal.type("3")
        try terminal.sandbox.write("backlog.md", "- [ ] Call\n  Ben\n")
        terminal.send()
        terminal.type("d")
        #expect(terminal.sandbox.files["backlog.md"] == "- [ ] Call\n  Ben\n")
    }

    @Test func aDoubleClickTicksOneTask() throws {
        let terminal = try ScriptedTerminal(["backlog.md": "- [ ] Loft\n- [ ] Gate\n"])
        terminal.type("3")
        terminal.send([.click(row: 4, column: 5), .click(row: 4, column: 5)])
        #expect(terminal.sandbox.files["backlog.md"]?.contains(/\[x\] Loft.*\n- \[ \] Gate/) == true)
    }

    @Test func aPastedChecklistKeepsItsTicksAndItsSubtasks() throws {
        let terminal = try ScriptedTerminal(["backlog.md": ""])
        terminal.send(.key("3"), .paste("- [x] Eggs\n- [ ] Butter\n  - salted\n2024. A year\n"), .key(.enter))
        #expect(
            try terminal.sandbox.rows("list --all", "title", "status").sorted() == [
                "2024. A year|open", "Butter|open", "Eggs|done",
            ])
        #expect(terminal.sandbox.files["backlog.md"]?.contains("  - [ ] salted") == true)
    }

    @Test func itTurnsAtMidnightAndKeepsTheSelectionAndTheTypedText() throws {
        let terminal = try ScriptedTerminal(Self.files, now: "2026-12-25T23:59")
        terminal.type("gjnHalf a thou")
        let selected = terminal.selectedTitle
        terminal.pass(seconds: 120)
        #expect(terminal.screen.contains("Saturday 26 December") && terminal.screen.contains("› Half a thou"))
        #expect(selected == "Water" && terminal.selectedTitle == selected)
    }

    @Test func aForgottenTimerAsksWhenItEnded() throws {
        let terminal = try ScriptedTerminal([Self.today: "- [/] Write started:2026-12-20T09:00Z ^abc\n"])
        terminal.type("x")
        #expect(terminal.screen.contains("When did you stop?"))
        terminal.type("10:30\n")
        #expect(terminal.sandbox.files["days/2026/2026-12-20.md"]?.contains("09:00-10:30 Write") == true)
    }

    @Test func textIsNeverAnEscapeSequenceAndAPasteIsNeverKeys() throws {
        let terminal = try ScriptedTerminal([Self.today: "- [ ] A\u{1B}]0;title\u{7}\u{9B}2J\n  \u{1B}[5n\n"])
        terminal.send(.paste("xxq\u{1B}[5n\r\nd\r\n"))
        #expect(!["\u{1B}]", "\u{7}", "\u{9B}", "\u{1B}[5n"].contains(where: terminal.output.contains))
        #expect(terminal.screen.contains("2 tasks, one for each line"))
        #expect(terminal.sandbox.files[Self.today]?.hasPrefix("- [ ] A") == true)
    }

    @Test func theCursorIsPlacedAgainAfterEachCharacterOfUncertainWidth() {
        #expect(StyledText.plain("a👩‍👩‍👧b旅").renderedAtFixedColumns(colors: .none) == "a👩‍👩‍👧\u{1B}[4Gb旅\u{1B}[7G")
    }

    @Test(arguments: 0..<6)
    func randomInputFillsTheScreenExactlyAndCanBeUndone(seed: UInt64) throws {
        var random = SeedableRandomGenerator(seed: seed)
        let terminal = try ScriptedTerminal(Self.files)
        let letters = "123456jjjkkxxmmdrantfpTPXlys+!/?gG 旅".unicodeScalars.map(TerminalKey.character)
        let keys = letters + [.enter, .enter, .enter, .escape, .escape, .tab, .left, .right, .backspace, .pageDown]
        for _ in 0..<150 {
            switch Int.random(in: 0..<12, using: &random) {
            case 0:
                terminal.size = (.random(in: 50...140, using: &random), .random(in: 14...40, using: &random))
                terminal.send(.resize)
            case 1:
                terminal.send(
                    .click(row: .random(in: 0..<24, using: &random), column: .random(in: 0..<20, using: &random)))
            default: terminal.send(.key(try #require(keys.randomElement(using: &random))))
            }
            let lines = terminal.app.frame().lines
            #expect(lines.count == terminal.size.rows && lines.allSatisfy { $0.width <= terminal.size.columns })
        }
        while !terminal.app.undoNumbers.isEmpty { try terminal.app.undo() }
        #expect(terminal.sandbox.files == Self.files)
    }
}
