import CommandSupport
import DayfoldKit
import Foundation

@testable import DayfoldWeb

/// Sends the web page's requests to a small plan, without a socket.
enum PageProperties {
    private static let maxRequests = 4
    private static let files = [
        "projects/garden.md": "# Garden\n\n## Beds\n- [ ] Dig ^ccc3\n",
        "days/2026/2026-12-24.md": "## Morning\n- [ ] Sweep ^ddd4\n## Time log\n- 09:00-10:00 Sweep\n",
        "habits.yaml": "- name: Stretch\n- {name: Read, type: time, minimum: 10}\n",
    ]

    /// Each line is a target to get, or else a target to post to, a space and the body.
    static func check(_ input: [UInt8]) throws -> Bool {
        let plan = try SmallPlan.sandbox(adding: files)
        let environment = plan.environment()
        let service = try PlanService(folder: nil, environment: environment)
        let router = try Router(service, environment: environment, options: ServerOptions([:]))
        return try input.split(separator: 0x0A).prefix(maxRequests).count { line in
            let parts = line.split(separator: 0x20, maxSplits: 1, omittingEmptySubsequences: false).map(Array.init)
            let before = plan.bytes
            let response = send(parts[0].text, body: parts.dropFirst().first, to: router)
            try require(response.status < 500, "no request is a server error, but: \(response.body.text)")
            let mayChange = parts.count > 1 && response.status < 300
            try require(mayChange || plan.bytes == before, "a GET or a refused POST changes nothing")
            try checkBody(of: response)
            return response.status < 300
        } > 0
    }

    private static func send(_ target: String, body: [UInt8]?, to router: Router) -> Response {
        var request = Request(body == nil ? "GET" : "POST", target)
        request.body = body ?? []
        request.headers = [
            "host": "127.0.0.1:4135", "origin": "http://127.0.0.1:4135", "dayfold-live": "1",
            "cookie": "dayfold-4135=\(router.requestGuard.token)", "content-length": String(request.body.count),
        ]
        do { return router.respond(to: try router.requestGuard.admit(request)) } catch { return error.response }
    }

    private static func checkBody(of response: Response) throws {
        try require(!response.headers.values.contains { $0.utf8.contains { $0 < 0x20 } }, "a header is one line")
        let type = response.headers["Content-Type"] ?? ""
        if type.hasPrefix("text/html") {
            // The dictionary has this tag, which no page has of its own.
            try require(!response.body.contains("<marquee".utf8), "text from a request stays text")
        } else if type.hasPrefix("application/json") {
            try require((try? JSONSerialization.jsonObject(with: Data(response.body))) != nil, "a reply is JSON")
        }
    }
}
