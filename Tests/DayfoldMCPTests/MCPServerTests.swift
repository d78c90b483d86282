import CommandSupport
import DayfoldSupport
import Synchronization
import Testing

@testable import DayfoldMCP

@Suite struct MCPServerTests {
    private static let files = ["backlog.md": "- [ ] Report ~2h ^report\n  A note\n", "habits.yaml": "- Floss\n"]
    private static let meta =
        #""_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}"#

    /// Sends the input in pieces of 4 KB, and returns each line of the output.
    private func serve(_ input: String, in sandbox: Sandbox, options: [String: String] = [:]) throws -> [JSONNode] {
        let output = Mutex("")
        let unread = Mutex(Array(input.utf8)[...])
        var environment = sandbox.environment(output: { text in
            output.withLock { $0 += text }
            return true
        })
        environment.readInput = {
            unread.withLock { bytes in
                defer { bytes = bytes.dropFirst(4096) }
                return Array(bytes.prefix(4096))
            }
        }
        #expect(try MCPServer.run(environment: environment, options: options) == 0)
        return try output.withLock { $0 }.split(separator: "\n").map { try JSONNode.parse(Array($0.utf8), file: "")[0] }
    }

    private func request(_ method: String, _ members: String = "") -> String {
        #"{"jsonrpc":"2.0","id":1,"method":"\#(method)","params":{\#(members)\#(Self.meta)}}"# + "\n"
    }

    private func call(_ tool: String, _ arguments: String, in sandbox: Sandbox) throws -> JSONNode {
        let responses = try serve(request("tools/call", #""name":"\#(tool)","arguments":\#(arguments),"#), in: sandbox)
        return try #require(responses.first?["result"])
    }

    @Test(arguments: [
        ("{not json", -32700), ("[1]", -32600), (#"{"jsonrpc":"2.0","id":null,"method":"ping"}"#, -32600),
        (#"{"id":1,"method":"ping"}"#, -32600), (#"{"jsonrpc":"2.0","id":1,"method":"tools/list"}"#, -32602),
        (#"{"jsonrpc":"2.0","id":1,"method":"initialize"}"#, -32602), (String(repeating: "[", count: 5000), -32700),
        (#"{"jsonrpc":"2.0","id":1,"method":"prompts/list","params":{\#(meta)}}"#, -32601),
        (#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"rm",\#(meta)}}"#, -32602),
        (
            #"{"jsonrpc":"2.0","id":1,"method":"tools/list","params":{\#(meta.replacing("2026", with: "2099"))}}"#,
            -32022
        ),
    ])
    func aMalformedMessageGetsAnErrorAndTheServerGoesOn(message: String, code: Int) throws {
        let responses = try serve(message + "\n\n" + request("server/discover"), in: Sandbox())
        #expect(responses.map { $0["error"]?["code"]?.integer } == [code, nil])
    }

    @Test func aLineThatIsTooLongIsSkipped() throws {
        let responses = try serve(String(repeating: "x", count: 3 << 20) + "\n" + request("tools/list"), in: Sandbox())
        #expect(responses.map { $0["error"]?["code"]?.integer } == [-32600, nil])
    }

    @Test func aNotificationIsNeitherAnsweredNorCarriedOut() throws {
        let sandbox = try Sandbox(Self.files)
        let call = request("tools/call", #""name":"add_task","arguments":{"text":"Milk"},"#)
        #expect(try serve(call.replacing(#""id":1,"#, with: ""), in: sandbox).isEmpty)
        #expect(sandbox.files == Self.files)
    }

    private static let changes = [
        "add_task": #"{"text":"Slides 1h by monday","after":["report"],"subtasks":["Outline"]}"#,
        "add_subtasks": #"{"task":"report","titles":["One","Two"]}"#,
        "change_tasks": #"{"tasks":["report"],"due":"friday","add_note":"More"}"#,
        "move_tasks": #"{"tasks":["report"],"day":"tomorrow","region":"morning","bucket":"must-do"}"#,
        "finish_tasks": #"{"tasks":["report"]}"#, "add_event": #"{"text":"Dentist tomorrow 3-4pm"}"#,
        "log_habit": #"{"habit":"Floss"}"#, "log_time": #"{"task":"report","time":"45m"}"#,
        "pin_time": #"{"from":"tomorrow","task":"report","time":"14:00"}"#,
    ]

    @Test(arguments: Tool.writing.map(\.name).filter { $0 != "undo" })
    func everyChangeTakesADryRunAndCanBeUndone(tool: String) throws {
        let sandbox = try Sandbox(Self.files)
        let arguments = try #require(Self.changes[tool])
        let preview = try call(tool, #"{"dry_run":true,"# + arguments.dropFirst(), in: sandbox)
        #expect(preview["structuredContent"]?["diff"]?.text?.contains("\n+") == true, "\(preview.summary)")
        #expect(sandbox.files == Self.files)
        let number = try #require(call(tool, arguments, in: sandbox)["structuredContent"]?["undo"]?.integer)
        #expect(sandbox.files != Self.files)
        _ = try call("undo", #"{"number":\#(number)}"#, in: sandbox)
        #expect(sandbox.files == Self.files)
    }

    @Test(arguments: [
        ("add_task", #"{"text":"Milk","dryrun":true}"#, "Did you mean \"dry_run\""),
        ("add_task", #"{"text":"Milk","dry_run":"true"}"#, "true or false"), ("add_task", "{}", "\"text\" is missing"),
        ("finish_tasks", #"{"tasks":["rep"]}"#, "with search"), ("finish_tasks", #"{"tasks":[]}"#, "is missing"),
        ("add_task", #"{"text":"Milk","after":["rep"]}"#, "whole id"), ("log_habit", #"{"habit":"Juggle"}"#, "Juggle"),
        ("search", #"{"limit":-1}"#, "whole number"),
        ("search", #"{"filter":"priorty:high"}"#, "priority"), ("today", "[]", "not an object"),
    ])
    func anErrorSaysWhatToDo(tool: String, arguments: String, advice: String) throws {
        let sandbox = try Sandbox(Self.files)
        let result = try call(tool, arguments, in: sandbox)
        #expect(result["isError"]?.text == "true" && result.summary.contains(advice), "\(result.summary)")
        #expect(sandbox.files == Self.files)
    }

    @Test(arguments: [1, 2])
    func aChangeIsNotUndoneOnceItsTaskHasMovedOn(number: Int) throws {
        let sandbox = try Sandbox(["days/2026/2026-12-28.md": "## Anytime\n- [ ] Other\n"])
        let added = try call("add_task", #"{"text":"Milk","region":"backlog"}"#, in: sandbox)
        let id = try #require(added["structuredContent"]?["result"]?["id"]?.text)
        for day in ["monday", "tuesday"] {
            _ = try call("move_tasks", #"{"tasks":["\#(id)"],"day":"\#(day)"}"#, in: sandbox)
        }
        let before = sandbox.files
        #expect(try call("undo", #"{"number":\#(number)}"#, in: sandbox).summary.contains("has been moved since"))
        #expect(sandbox.files == before)
    }

    @Test func pagesOfLargeTasksLeaveNoneOut() throws {
        let notes = "  " + String(repeating: "word ", count: 1000) + "\n"
        let sandbox = try Sandbox(["backlog.md": (1...20).map { "- [ ] Task \($0)\n" + notes }.joined()])
        var pages: [[JSONNode]] = []
        var offset: Int? = 0
        while let start = offset {
            let page = try call("search", #"{"offset":\#(start)}"#, in: sandbox)["structuredContent"]
            pages.append(page?["tasks"]?.items ?? [])
            offset = page?["next_offset"]?.integer
        }
        #expect(pages.count > 1 && pages.joined().map { $0["title"]?.text } == (1...20).map { "Task \($0)" })
    }

    @Test func readOnlyOffersNoToolThatWrites() throws {
        let sandbox = try Sandbox(Self.files)
        let input = request("tools/list") + request("tools/call", #""name":"add_task","arguments":{"text":"Milk"},"#)
        let responses = try serve(input, in: sandbox, options: ["read-only": ""])
        let hints = responses[0]["result"]?["tools"]?.items.map { $0["annotations"]?["readOnlyHint"]?.text }
        #expect(hints == Array(repeating: "true", count: 7))
        #expect(responses[1]["error"] != nil && sandbox.files == Self.files)
    }

    @Test(arguments: ["today", "schedule"])
    func aResultIsBoundedAndSaysSo(tool: String) throws {
        let notes = "  " + String(repeating: "word ", count: 2000) + "\n"
        let tasks = (1...300).map { "- [ ] Task \($0) due:2026-12-24\n" + ($0 <= 25 ? notes : "") }
        let result = try call(tool, "{}", in: Sandbox(["backlog.md": tasks.joined()]))
        let text = try #require(result["content"]?.items.first?["text"]?.text)
        #expect(text.utf8.count <= 40_000 && (text.contains("Left out for size") || text.contains("[cut]")))
    }
}
