import CommandSupport
import DayfoldKit
import DayfoldSupport
import Synchronization

@testable import DayfoldCLI

/// Runs the full-screen view on a list of events, and then ends it. It can be run again from where it was.
final class ScriptedTerminal: FullScreenTerminal {
    var size = (columns: 80, rows: 24)
    private(set) var output = ""
    private var events: [TerminalEvent?] = []
    let sandbox: Sandbox
    private let clock = Clock()
    private(set) var app: FullScreenApp!

    private final class Clock: Sendable {
        let secondsAhead = Mutex(0)
    }

    init(_ files: [String: String], now: String = "2026-12-25T09:00") throws {
        sandbox = try Sandbox(files, now: now)
        let environment = sandbox.environment()
        let service = try PlanService(folder: nil, environment: environment)
        let livePlan = LivePlan(service) { [clock] in service.clock.instant + clock.secondsAhead.withLock { $0 } }
        app = FullScreenApp(livePlan, on: self, environment: environment)
    }

    var screen: String { app.frame().lines.map { $0.rendered(colors: .none) }.joined(separator: "\n") }
    var selectedTitle: String? { app.list.selectedRow?.task?.title }

    func pass(seconds: Int) {
        clock.secondsAhead.withLock { $0 += seconds }
        send()
    }

    func send(_ events: TerminalEvent...) { send(events) }

    func send(_ events: [TerminalEvent]) {
        self.events = events + [nil, nil]
        app.hasQuit = false
        app.run()
    }

    /// A line break stands for Enter.
    func type(_ text: String) { send(text.unicodeScalars.map { .key($0 == "\n" ? .enter : .character($0)) }) }

    func nextEvent(within milliseconds: Int) -> TerminalEvent? { events.isEmpty ? .end : events.removeFirst() }
    func write(_ text: String) { output += text }
    func leave() {}
    func enter() {}
    func stopProcess() {}
}
