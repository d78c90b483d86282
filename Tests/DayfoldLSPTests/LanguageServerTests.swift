import CommandSupport
import DayfoldKit
import DayfoldLSP
import DayfoldModel
import DayfoldSupport
import DayfoldSystem
import Foundation
import Synchronization
import TestSupport
import Testing

@Suite struct LanguageServerTests {
    private typealias Object = [String: Any]

    private static let today = "days/2026/2026-12-25.md"
    private static let files = [
        "dayfold.yaml": "categories: {health: {color: red}}\n", "backlog.md": "- [ ] Old #home at:office ^old\n",
        "habits.yaml": "- name: Pushups\n  type: count\n- Read a book\n",
        "days/2026/2026-12-24.md": "## Habits\n- Pushups: 5\n",
    ]

    /// Feeds the server a few bytes at a time, and returns its exit code and all that it sent.
    private func serve(_ input: [UInt8], in plan: Sandbox, options: [String: String] = [:]) throws -> (
        code: Int, messages: [Object]
    ) {
        let unread = Mutex(input[...])
        let sent = Mutex([String]())
        let output = ProcessEnvironment.Stream(columns: nil) { text in
            sent.withLock { $0.append(text) }
            return true
        }
        var environment = ProcessEnvironment(
            variable: { [variables = plan.variables] in variables[$0] }, workingFolder: "/", standardOutput: output,
            standardError: output)
        environment.readInput = { unread.withLock { rest in (0..<61).compactMap { _ in rest.popFirst() } } }
        let code = try LanguageServerSession.run(environment: environment, options: options)
        let messages = try sent.withLock { $0 }.map { text in
            let parts = text.components(separatedBy: "\r\n\r\n")
            #expect(parts[0] == "Content-Length: \(parts[1].utf8.count)")
            return try #require(try JSONSerialization.jsonObject(with: Data(parts[1].utf8)) as? Object)
        }
        return (code, messages)
    }

    private func framed(_ bodies: [String]) -> [UInt8] {
        bodies.flatMap { "Content-Length: \($0.utf8.count)\r\n\r\n\($0)".utf8 }
    }

    /// Opens `text` as a file, and sends one request for the position that `‸` marks.
    private func ask(
        _ method: String, _ text: String, path: String = today, capabilities: Object = [:],
        files: [String: String] = files
    ) throws -> (
        result: Any?, diagnostics: [Object]
    ) {
        let plan = try Sandbox(files)
        let before = text.components(separatedBy: "‸")[0].components(separatedBy: "\n")
        let position = ["line": before.count - 1, "character": before[before.count - 1].utf16.count]
        let document = ["uri": "file://\(plan.scratch.path)/pl%61n/\(path)", "text": text.replacing("‸", with: "")]
        let parameters: Object = [
            "textDocument": document, "position": position, "range": ["start": position, "end": position],
        ]
        let requests: [Object] = [
            ["id": 1, "method": "initialize", "params": ["capabilities": capabilities]],
            ["method": "textDocument/didOpen", "params": parameters],
            ["id": "two", "method": "textDocument/" + method, "params": parameters], ["id": 3, "method": "shutdown"],
            ["method": "exit"],
        ]
        let bodies = try requests.map {
            String(decoding: try JSONSerialization.data(withJSONObject: $0), as: UTF8.self)
        }
        let (code, messages) = try serve(framed(bodies), in: plan)
        #expect(code == 0 && plan.files == files)
        let published = messages.compactMap { ($0["params"] as? Object)?["diagnostics"] as? [Object] }
        return (messages.first { $0["id"] as? String == "two" }?["result"], published.last ?? [])
    }

    private func span(_ value: Object) -> [Int] {
        let range = value["range"] as? [String: [String: Int]]
        return ["start", "end"].flatMap { [range?[$0]?["line"] ?? -1, range?[$0]?["character"] ?? -1] }
    }

    private func applying(_ edits: [Object], to text: String) -> String {
        let starts = [0] + text.utf16.enumerated().filter { $1 == 0x0A }.map { $0.offset + 1 }
        var units = Array(text.utf16)
        for edit in edits.reversed() {
            let span = span(edit)
            units.replaceSubrange(
                starts[span[0]] + span[1]..<starts[span[2]] + span[3], with: (edit["newText"] as? String ?? "").utf16)
        }
        return String(decoding: units, as: UTF16.self)
    }

    @Test func idsAndTimestampsAreDimmed() throws {
        let text = "## Events\n- Party ^p\n## Morning\n- [x] 🎉 from:Ann due:2026-12-28 done:08:41 ^abc\n  ^note‸"
        let tokens = try ask("semanticTokens/full", text).result as? [String: [Int]]
        #expect(tokens?["data"] == [1, 8, 2, 0, 0, 2, 33, 10, 0, 0, 0, 11, 4, 0, 0])
    }

    @Test func diagnosticsCountInUTF16AndKnowTheLimits() throws {
        let found = try ask("hover", "## Morning\r\n### Must-do\r\n- [ ] 🎉é due:2026-02-30\r\n- [ ] Second‸")
            .diagnostics
        #expect(found.map(span) == [[2, 10, 2, 24], [3, 6, 3, 12]])
        #expect(found.map { $0["severity"] as? Int } == [1, 2])
        #expect((found.last?["message"] as? String)?.hasPrefix("Morning region full") == true)
    }

    @Test(arguments: [
        ("- [ ] 🎉 #h‸", ["- [ ] 🎉 #health", "- [ ] 🎉 #home"]), ("- [ ] A !h‸", ["- [ ] A !high"]),
        ("- [ ] A d‸", ["- [ ] A due:"]), ("- [ ] A due:tom‸ x", ["- [ ] A due:2026-12-26 x"]),
        ("- [ ] A at:o‸", ["- [ ] A at:office"]), ("- [ ] A after:‸", ["- [ ] A after:old"]),
        ("- [ ] B ^b\n- [ ] A after:b,‸", ["- [ ] B ^b\n- [ ] A after:b,old"]),
        ("## Mo‸", ["## Morning"]),
        ("## Habits\n- 07:00 pu‸", ["## Habits\n- 07:00 Pushups: "]),
        ("## Habits\n- [x] Read a‸", ["## Habits\n- [x] Read a book"]),
        ("## Time log\n- 5m A for:‸", ["## Time log\n- 5m A for:old"]),
        ("Prose d‸", []),
    ])
    func completion(text: String, expected: [String]) throws {
        let items = try #require((try ask("completion", text).result as? Object)?["items"] as? [Object])
        #expect(
            items.map { applying([$0["textEdit"] as? Object ?? [:]], to: text.replacing("‸", with: "")) } == expected)
    }

    @Test(arguments: [
        ("- [ ] A due:tom‸", "tomorrow", "2026-12-26"), ("- [ ] A !h‸", "high", "high"),
        ("- [ ] A Due:tom‸", "due:tomorrow", "due:2026-12-26"),
    ])
    func aKeyThatIsAlreadyTypedIsNotInsertedAgain(text: String, filterText: String, newText: String) throws {
        let item = try #require(((try ask("completion", text).result as? Object)?["items"] as? [Object])?.first)
        #expect(item["filterText"] as? String == filterText)
        #expect((item["textEdit"] as? Object)?["newText"] as? String == newText)
    }

    @Test(arguments: [
        (today, "- [ ] A due:2026-12-28\n  no‸te", "Due Monday 28 December 2026: 3 days left"),
        (today, "## Habits\n- Push‸ups: 3", "Streak: 2 days"),
        (today, "## Time log\n- 9:00-10:00 A‸\n- 15m B", "1h, of 1h15m today"),
        ("habits.yaml", "- Walk\n- name: Pushups\n  type: co‸unt", "Streak: 1 day"),
        ("countdowns.yaml", "- title: Trip‸\n  date: 2027-01-04", "Monday 4 January 2027: 10 days left"),
    ])
    func hover(path: String, text: String, fact: String) throws {
        let contents = (try ask("hover", text, path: path).result as? Object)?["contents"] as? [String: String]
        #expect(contents?["value"]?.components(separatedBy: "\n").contains(fact) == true, "\(contents ?? [:])")
    }

    @Test func aHintNamesThePrerequisites() throws {
        let text = "- [x] Dig ^dig\n- [ ] 🎉 after:old,dig,gone‸ #a\n- [ ] Later after:old"
        let hints = try #require(try ask("inlayHint", text).result as? [Object])
        #expect(hints.map { $0["label"] as? String } == ["Old, Dig (done)"])
        #expect(hints.first?["position"] as? [String: Int] == ["line": 1, "character": 27])
    }

    @Test func theOutlineNests() throws {
        func names(_ symbols: Any?) -> String {
            (symbols as? [Object] ?? []).map {
                "\($0["name"] ?? "")@\(span($0)[0])-\(span($0)[2])(\(names($0["children"])))"
            }.joined()
        }
        let text = "# Day\n\n## Morning\n- [ ] A !high\n  - [x] S\n\n## Habits\n- Pushups: 3\n"
        #expect(
            names(try ask("documentSymbol", text).result)
                == "Day@0-0()Morning@2-4(A@3-4(S@4-4()))Habits@6-7(Pushups@7-7())")
    }

    @Test(arguments: [
        ("Tick", "- [ ] 🎉‸ ^abc", ["- [x] 🎉 done:09:00 ^abc"]),
        (
            "Move to Evening", "- [ ] A‸ ^abc\r\n## Evening\r\n### Misc\r\n",
            ["## Evening\r\n### Misc\r\n- [ ] A ^abc\r\n"]
        ),
        (
            "Move to the Backlog", "- [ ] A‸ ^abc\n",
            ["\n", "- [ ] Old #home at:office ^old\n- [ ] A moved:2026-12-25T09:00 from:2026-12-25 ^abc\n"]
        ),
        ("Turn \"next friday\" into due:2027-01-01", "‸- [ ] 🎉 by next friday", ["- [ ] 🎉 due:2027-01-01"]),
        ("Turn \"tomorrow\" into wait:2026-12-26", "- [ ] A wait:tomo‸rrow", ["- [ ] A wait:2026-12-26"]),
        ("Fix: this looks like a task, but its box is misspelt", "- [] A‸\n", ["- [ ] A\n"]),
        ("Merge the two sides", "<<<<<<< a‸\n- [ ] A\n=======\n- [x] A\n>>>>>>> b\n", ["- [x] A\n"]),
    ])
    func codeAction(title: String, text: String, expected: [String]) throws {
        let action = (try ask("codeAction", text).result as? [Object])?.first { $0["title"] as? String == title }
        let changes = try #require((action?["edit"] as? Object)?["changes"] as? [String: [Object]])
        let results = changes.map {
            applying(
                $1, to: $0.hasSuffix("backlog.md") ? Self.files["backlog.md"] ?? "" : text.replacing("‸", with: ""))
        }
        #expect(results.sorted() == expected)
    }

    @Test func anEditorIsAskedToCreateTheFolderOfANewDay() throws {
        let capabilities = [
            "workspace": ["workspaceEdit": ["documentChanges": true, "resourceOperations": ["create"]]]
        ]
        let (result, _) = try ask(
            "codeAction", "- [ ] A‸\n", path: "backlog.md", capabilities: capabilities, files: ["backlog.md": ""])
        let action = (result as? [Object])?.first { $0["title"] as? String == "Move to Morning today" }
        let steps = try #require((action?["edit"] as? Object)?["documentChanges"] as? [Object])
        #expect(steps.first?["options"] as? [String: Bool] == ["ignoreIfExists": false])
    }

    @Test func noMoveIsOfferedToAFullBucketOrToWhereTheTaskIs() throws {
        let text = "## Morning\n### Must-do\n- [ ] A‸\n## Evening\n### Must-do\n- [ ] B\n"
        let titles = (try ask("codeAction", text).result as? [Object])?.map { $0["title"] as? String }
        #expect(titles == ["Tick", "Move to Afternoon", "Move to Anytime", "Move to the Backlog"])
    }

    @Test func aFileOutsideThePlanIsIgnored() throws {
        let (result, diagnostics) = try ask("hover", "- [ ] A‸ due:2026-02-30", path: "README.md")
        #expect(result is NSNull && diagnostics.isEmpty)
    }

    @Test(arguments: ["clock", "named folder", "settings", "folder that is gone"])
    func aPlanThatCannotBeOpenedIsReported(fault: String) throws {
        let plan = try Sandbox(fault == "settings" ? ["dayfold.yaml/inner": ""] : Self.files)
        if fault == "clock" { plan.variables["DAYFOLD_NOW"] = "never" }
        if fault == "folder that is gone" { try FileManager.default.removeItem(atPath: plan.scratch.path + "/plan") }
        let document = #"{"textDocument":{"uri":"file://\#(plan.scratch.path)/plan/backlog.md","text":"- [ ] A"}}"#
        let bodies = [
            #"{"id":1,"method":"initialize","params":{}}"#,
            #"{"method":"textDocument/didOpen","params":\#(document)}"#,
            #"{"id":2,"method":"textDocument/documentSymbol","params":\#(document)}"#,
            #"{"method":"textDocument/didClose","params":\#(document)}"#,
        ]
        let options = fault == "named folder" ? ["dir": plan.scratch.path + "/mistyped"] : [:]
        let messages = try serve(framed(bodies), in: plan, options: options).messages
        let published = messages.compactMap { ($0["params"] as? Object)?["diagnostics"] as? [Object] }
        #expect(published.map(\.count) == [1, 0])
        let message = try #require(published.first?.first?["message"] as? String)
        #expect(message.hasPrefix("the plan cannot be opened") && message.contains("\nhelp: "))
    }

    @Test func badMessagesGetErrorsAndTheSessionGoesOn() throws {
        let bodies = [
            #"{"id":1,"method":"shutdown"}"#, #"{"id":2,"method":"initialize"}"#, "{",
            String(repeating: "[", count: 5000), "[]",
            #"{"id":3,"method":"\ud83c\udf89"}"#,
            #"{"id":4,"method":"textDocument/hover","params":{"position":{"line":-1}}}"#,
            #"{"id":0x10,"method":"shutdown"}"#,
        ]
        let (code, messages) = try serve(framed(bodies), in: Sandbox())
        #expect(code == 1)
        #expect(
            messages.map { ($0["error"] as? Object)?["code"] as? Int } == [
                -32002, nil, -32700, -32700, -32600, -32601, -32602, -32600,
            ])
        #expect(throws: (any Error).self) { try serve(Array("Content-Length: x\r\n\r\n".utf8), in: Sandbox()) }
    }

    @Test func anOpenFilePastItsLimitIsReportedAndNotRead() throws {
        let plan = try Sandbox(Self.files)
        let text = String(repeating: "a", count: 17 << 20)
        let quiet = ProcessEnvironment.Stream(columns: nil) { _ in true }
        let environment = ProcessEnvironment(
            variable: { [variables = plan.variables] in variables[$0] }, workingFolder: "/", standardOutput: quiet,
            standardError: quiet)
        let workspace = try EditorWorkspace(
            PlanService(folder: nil, environment: environment), buffers: ["backlog.md": text])
        #expect(
            workspace.diagnostics(in: ["backlog.md"]).map(\.diagnostic.reason.message) == [
                "this is not read: larger than 16 MB"
            ])
        #expect(workspace.outline(of: "backlog.md").isEmpty)
    }
}
