import CommandSupport
import DayfoldSupport

@testable import DayfoldKit
@testable import DayfoldWeb

/// Sends CalDAV requests to a small plan.
struct CalDAVProperties {
    private let plan: Sandbox
    private let livePlan: LivePlan
    private let account: CalendarAccount

    private init() throws {
        plan = try SmallPlan.sandbox()
        livePlan = LivePlan(try PlanService(folder: nil, environment: plan.environment()))
        account = CalendarAccount(livePlan) { _ in }
    }

    /// The input is the body of each method that takes XML.
    static func checkXML(_ input: [UInt8]) throws -> Bool {
        guard (try? XMLElement.parse(input)) != nil else { return false }
        let server = try CalDAVProperties()
        let requests = [
            ("MKCALENDAR", "new/"), ("PROPPATCH", "tasks/"), ("PROPFIND", ""), ("REPORT", "tasks/"),
            ("REPORT", "calendar/"),
        ]
        let statuses = try requests.map { try server.send($0, $1, input).status }
        try server.send("PROPFIND", "")
        return statuses.contains { $0 < 300 }
    }

    /// Each part of the input is an object. If the first part is a digit, they replace that item of the plan in turn.
    /// Otherwise the first adds an item, and the others replace it.
    static func checkObjects(_ parts: [[UInt8]]) throws -> Bool {
        let server = try CalDAVProperties()
        let collection = Array(parts.joined()).contains("VEVENT".utf8) ? "calendar" : "tasks"
        var target = (path: collection + "/new.ics", uid: "new")
        var objects = parts.prefix(4)
        if let number = UInt8(parts[0].text) {
            let existing = try server.resources(in: collection == "tasks" ? ["tasks", "habits"] : [collection])
            target = existing[Int(number) % existing.count]
            objects.removeFirst()
        }
        return try objects.count {
            try server.put(Array($0.replacing("{}".utf8, with: target.uid.utf8)), at: target.path)
        } > 0
    }

    private func put(_ object: [UInt8], at path: String) throws -> Bool {
        let before = plan.bytes
        guard try send("PUT", path, object).status < 300 else {
            try require(plan.bytes == before, "a refused object changes nothing")
            return false
        }
        let after = plan.bytes
        try require(!after.values.joined().contains(0x1B), "no escape sequence reaches the plan")
        let errors = livePlan.plan.diagnostics.filter { $0.severity == .error }.map(\.reason.message)
        try require(errors.isEmpty, "an object causes no error in the plan, but: \(errors)")
        let served = try send("GET", path)
        if served.status == 200 {
            try require(try send("PUT", path, served.body).status == 204, "what is served can be sent back")
            try require(plan.bytes == after, "sending back what is served changes nothing")
        }
        try send("PROPFIND", String(path.prefix { $0 != "/" }), Array(Self.requestForData.utf8))
        return true
    }

    private static let requestForData =
        #"<propfind xmlns="DAV:"><prop><calendar-data xmlns="urn:ietf:params:xml:ns:caldav"/></prop></propfind>"#

    private func resources(in names: [String]) throws -> [(path: String, uid: String)] {
        try account.refresh()
        return account.collections.filter { names.contains($0.name) }.flatMap { collection in
            account.contents(of: collection).resources.map(\.name).sorted().map {
                (collection.name + "/" + $0, $0.replacing(".ics", with: "@dayfold"))
            }
        }
    }

    @discardableResult
    private func send(_ method: String, _ path: String, _ body: [UInt8] = []) throws -> Response {
        var request = Request(method, "/dav/calendars/" + path)
        request.body = body
        let response = CalDAVHandler(account: account, request: request, device: "Phone").respond()
        try require(response.status < 500, "no request is a server error, but: \(response.body.text)")
        let isXML = response.headers["Content-Type"]?.hasPrefix("application/xml") == true
        try require(!isXML || (try? XMLElement.parse(response.body)) != nil, "a response is well-formed XML")
        return response
    }
}
