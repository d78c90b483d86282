import CommandSupport
import DayfoldKit
import Foundation
import Testing

@testable import DayfoldWeb

/// A CalDAV app that has a password for a `TestServer`. Paths without a leading slash are in the calendar home.
struct TestApp {
    /// The values of `PRODID` by which apps are told apart.
    enum Product: String, CaseIterable {
        case iOS = "-//Apple Inc.//iOS 18.1//EN"
        case tasksOrg = "+//IDN tasks.org//android-140100//EN"
        case thunderbird = "-//Mozilla.org/NONSGML Mozilla Calendar V1.1//EN"
        case unknown = "-//Example//Simple 1.0//EN"
    }

    static let namespaces =
        #"xmlns:d="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav" xmlns:s="http://calendarserver.org/ns/" "#
        + #"xmlns:a="http://apple.com/ns/ical/""#

    let server: TestServer
    var product: Product
    var credentials: (user: String, password: String)
}

extension TestApp {
    init(_ files: [String: String] = [:], as product: Product = .tasksOrg) throws {
        try self.init(TestServer(files), as: product)
    }

    init(_ server: TestServer, as product: Product = .tasksOrg, named name: String = "Phone") throws {
        let added = try server.router.livePlan.service.addDevice(named: name)
        self.server = server
        self.product = product
        credentials = (added.device.user, added.password)
    }

    var plan: Sandbox { server.sandbox }

    /// Returns the task lines and list items of a file, without the ids and timestamps that Dayfold makes up.
    func items(in path: String) -> [String] {
        (plan.files[path] ?? "").split(separator: "\n").filter { !$0.hasPrefix("#") }
            .map { String($0.replacing(/\ (?:added|moved):\S+|\ \^[0-9a-z]{7}$/, with: "")) }
    }

    @discardableResult
    func send(_ method: String, _ path: String, _ body: String = "", headers: [String: String?] = [:]) -> Response {
        server.send(
            method, path.hasPrefix("/") ? path : "/dav/calendars/" + path, body: body,
            headers: headers.merging(["cookie": nil]) { given, _ in given }, credentials: credentials)
    }

    @discardableResult
    func send(_ method: String, _ path: String, root: String, _ content: String, depth: Int = 0) -> Response {
        send(method, path, "<\(root) \(Self.namespaces)>\(content)</\(root)>", headers: ["depth": String(depth)])
    }

    func properties(_ names: String, of path: String, depth: Int = 0) -> String {
        send("PROPFIND", path, root: "d:propfind", "<d:prop>\(names)</d:prop>", depth: depth).text
    }

    /// Returns the paths of a collection's resources.
    func paths(in collection: String) -> [String] {
        properties("<d:getetag/>", of: collection + "/", depth: 1).matches(of: /calendars\/([^<]+\.ics)</)
            .map { String($0.1) }.sorted()
    }

    func titles(in collection: String) -> [String] {
        paths(in: collection).compactMap { value("SUMMARY", of: $0) }.sorted()
    }

    func path(of title: String, in collection: String = "tasks") throws -> String {
        try #require(paths(in: collection).first { value("SUMMARY", of: $0) == title })
    }

    /// Returns the unfolded lines of a resource.
    func lines(of path: String) -> [String] {
        send("GET", path).text.replacingOccurrences(of: "\r\n ", with: "").components(separatedBy: "\r\n").dropLast()
    }

    func value(_ name: String, of path: String) -> String? {
        lines(of: path).first { $0.hasPrefix(name + ":") }.map { String($0.dropFirst(name.count + 1)) }
    }

    /// Returns a report of the changes since a token: the names that have changed and gone, and the next token.
    func changes(in collection: String, since token: String = "") -> (changed: [String], gone: [String], token: String)
    {
        let content = "<d:sync-token>\(token)</d:sync-token><d:sync-level>1</d:sync-level><d:prop><d:getetag/></d:prop>"
        let text = send("REPORT", collection + "/", root: "d:sync-collection", content).text
        return (
            text.matches(of: /([^\/]+\.ics)<\/d:href><d:propstat/).map { String($0.1) }.sorted(),
            text.matches(of: /([^\/]+\.ics)<\/d:href><d:status>HTTP\/1.1 404/).map { String($0.1) }.sorted(),
            text.firstMatch(of: /sync-token>([^<]+)</).map { String($0.1) } ?? ""
        )
    }

    func object(_ lines: [String], uid: String, kind: String = "VTODO") -> String {
        let start = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:" + product.rawValue, "BEGIN:" + kind, "UID:" + uid]
        return (start + lines + ["END:" + kind, "END:VCALENDAR", ""]).joined(separator: "\r\n")
    }

    /// Adds a task, or an event if the collection is the calendar.
    @discardableResult
    func add(_ lines: String..., uid: String = "new", to collection: String = "tasks") -> Response {
        let text = object(lines, uid: uid, kind: collection == "calendar" ? "VEVENT" : "VTODO")
        return send("PUT", "\(collection)/\(uid).ics", text, headers: ["if-none-match": "*"])
    }

    /// Fetches a resource, removes the properties that are named, adds lines, and writes it back with its ETag.
    /// A line replaces any of the same property. iOS and the unknown app also drop what they cannot show.
    @discardableResult
    func edit(_ path: String, _ added: String..., removing removed: [String] = [], appending tail: [String] = []) -> Int
    {
        func name(_ line: String) -> String { String(line.prefix { $0 != ":" && $0 != ";" }) }
        let hidden =
            [.iOS, .unknown].contains(product) ? ["CATEGORIES", "RELATED-TO", "LOCATION", "X-DAYFOLD-ITEM"] : []
        let dropped = Set(removed + hidden + added.map(name)).subtracting(["BEGIN", "END"])
        var lines = lines(of: path).map { $0.hasPrefix("PRODID") ? "PRODID:" + product.rawValue : $0 }
        guard let start = lines.firstIndex(where: ["BEGIN:VTODO", "BEGIN:VEVENT"].contains),
            let end = lines.firstIndex(where: ["END:VTODO", "END:VEVENT"].contains)
        else { return 404 }
        let firstAlarm = lines[start..<end].firstIndex(of: "BEGIN:VALARM") ?? end
        let alarms = removed.contains("VALARM") ? [] : lines[firstAlarm..<end]
        lines[start..<end] = lines[start..<firstAlarm].filter { !dropped.contains(name($0)) } + added + alarms
        lines.insert(contentsOf: tail, at: lines.count - 1)
        let etag = send("GET", path).headers["ETag"]
        return send("PUT", path, lines.map { $0 + "\r\n" }.joined(), headers: ["if-match": etag]).status
    }
}
