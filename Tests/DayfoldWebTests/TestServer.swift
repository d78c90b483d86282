import CommandSupport
import DayfoldKit
import DayfoldSupport
import TestSupport

@testable import DayfoldWeb

/// A router for a temporary plan, to which requests are passed without a socket.
struct TestServer {
    static let origin = "http://127.0.0.1:4135"

    let sandbox: Sandbox
    let router: Router

    init(
        _ files: [String: String] = [:], now: String = "2026-12-25T09:00", options: [String: String] = [:],
        instant: (@Sendable () -> Int)? = nil
    ) throws {
        try self.init(Sandbox(files, now: now), options: options, instant: instant)
    }

    init(_ sandbox: Sandbox, options: [String: String] = [:], instant: (@Sendable () -> Int)? = nil) throws {
        self.sandbox = sandbox
        let environment = sandbox.environment()
        let service = try PlanService(folder: nil, environment: environment)
        router = try Router(service, environment: environment, options: ServerOptions(options), instant: instant)
    }

    /// Sends a request as the signed-in page would. `headers` overrides its headers, and a nil value removes one.
    func send(
        _ method: String, _ target: String, body: String = "", headers: [String: String?] = [:],
        credentials: (user: String, password: String)? = nil
    ) -> Response {
        var request = Request(method, target)
        request.credentials = credentials
        request.headers = [
            "host": "127.0.0.1:4135", "cookie": "other=1; dayfold-4135=\(router.requestGuard.token)",
            "content-length": String(body.utf8.count),
        ]
        if method == "POST" { request.headers["origin"] = Self.origin }
        for (name, value) in headers { request.headers[name] = value }
        request.body = Array(body.utf8)
        do { return router.respond(to: try router.requestGuard.admit(request)) } catch { return error.response }
    }

    func get(_ target: String) -> Response { send("GET", target) }

    @discardableResult
    func post(_ action: String, _ parameters: Parameters) -> Response {
        send("POST", "/do/" + action, body: queryString(parameters))
    }
}

extension Response {
    var text: String { String(decoding: body, as: UTF8.self) }
}
