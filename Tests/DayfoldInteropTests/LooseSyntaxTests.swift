import CommandSupport
import Testing

/// JSON and CSV that break the rules, in ways that the parsing libraries would reject by themselves.
@Suite struct LooseSyntaxTests {
    private let plan: Sandbox

    init() throws { plan = try .berlin() }

    @Test(arguments: [
        (#"[{"title": "A,]",},]"#, ["A,]"]), (#"{"title": "A"},{"title": "B"},"#, ["A", "B"]),
        ("[{\"title\": \"A\tB\"}]", ["A B"]), (#"[{"title": "It\'s"}]"#, ["It's"]), (#"[{"title": 007}]"#, ["007"]),
        (#"[{"title": "\ud83dA\ud83d\ude00"}]"#, ["\u{FFFD}A😀"]),
        ("title,due\n\"A\"\t,\n3\" pipe,\n\"B\" \"C\",\n", ["A", "3\" pipe", "\"B\" \"C\""]),
    ])
    func looseSyntaxIsAccepted(text: String, titles: [String]) throws {
        try plan.importing(text)
        #expect(try plan.tasks("title") == titles)
    }

    @Test(arguments: [
        ("[\r\r\n{\"title\": \"A\",\r\"due\": \"soon\"}]", "data:3:1: error: \"soon\""),
        ("{\"title\": \"A\"}\n\"B", "data:2:3: error: this JSON is cut short"),
        ("title,due\r\n\r\n\"A\nB\",\r\nC,3/4/2027\n", "data:5:1: error: in the column"),
    ])
    func anErrorHasItsLine(text: String, message: String) throws {
        #expect(try plan.importing(text).errors.hasPrefix(message))
    }
}
