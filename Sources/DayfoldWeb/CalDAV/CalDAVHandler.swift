import DayfoldKit
import DayfoldModel

/// Decodes one CalDAV request (RFC 4791) of a signed-in device, and presents the account's answer.
struct CalDAVHandler {
    private static let methods = "OPTIONS, GET, HEAD, PUT, DELETE, MOVE, PROPFIND, PROPPATCH, REPORT, MKCALENDAR, MKCOL"
    private static let maxPropertyBytes = 64 << 10

    let account: CalendarAccount
    let request: Request
    let device: String

    func respond() -> Response {
        guard let path = DAVPath(request.path) else { return DAVError.notFound.response }
        var response: Response
        do {
            try account.refresh()
            response = try respond(at: path)
        } catch {
            response = DAVError(error, at: path).response
        }
        response.headers["DAV"] = "1, 3, calendar-access, extended-mkcol"
        if request.method == "OPTIONS" || response.status == 405 { response.headers["Allow"] = Self.methods }
        return response
    }

    private func respond(at path: DAVPath) throws -> Response {
        switch (request.method, path) {
        case ("OPTIONS", _): return Response(empty: 200)
        case ("PROPFIND", _): return try findProperties(at: path)
        case ("PROPPATCH", _): return try setProperties(at: path)
        case ("REPORT", _): return try report(at: path)
        case ("GET", _), ("HEAD", _): return try get(subject(at: path))
        case ("PUT", .resource(let name, let collection)):
            let stored = try account.put(request.body, for: conditionalRequest(for: name, in: collection))
            var response = Response(empty: stored.isNew ? 201 : 204)
            response.headers["ETag"] = stored.etag
            return response
        case ("DELETE", .resource(let name, let collection)):
            try account.delete(conditionalRequest(for: name, in: collection))
            return Response(empty: 204)
        case ("DELETE", .collection(let name)):
            try account.removeCollection(named: name, device: device)
            return Response(empty: 204)
        case ("MOVE", .resource(let name, let collection)):
            guard case .resource(let newName, let newCollection)? = DAVPath(href: request.headers["destination"] ?? "")
            else {
                throw DAVError(400, "the destination is not in a list")
            }
            try account.move(conditionalRequest(for: name, in: collection), to: newName, in: newCollection)
            return Response(empty: 201)
        case ("MKCALENDAR", .collection(let name)), ("MKCOL", .collection(let name)):
            return try makeCollection(named: name)
        case ("MKCALENDAR", _), ("MKCOL", _):
            throw DAVError(403, "lists are in /dav/calendars/", condition: "<c:calendar-collection-location-ok/>")
        default: throw DAVError(405, "\(request.method) is not possible here")
        }
    }

    // MARK: Reading

    func subject(at path: DAVPath) throws(DAVError) -> DAVProperties.Subject {
        switch path {
        case .root, .principal, .home: return .folder(path)
        case .collection(let name):
            guard let collection = account.collections.first(where: { $0.name == name }) else { throw .notFound }
            return .collection(collection)
        case .resource(let name, let collectionName):
            guard let collection = account.collections.first(where: { $0.name == collectionName }),
                let resource = account.contents(of: collection).resourcesByName[name]
            else { throw .notFound }
            return .resource(resource, in: collection)
        }
    }

    /// Returns nil for an empty body, and throws unless the root element has one of some names.
    func body(named names: XMLName...) throws(DAVError) -> XMLElement? {
        guard request.body.contains(where: { $0 > .space }) else { return nil }
        let root = try XMLElement.parse(request.body)
        guard names.isEmpty || names.contains(root.name) else {
            throw DAVError(400, "\(root.name.parts.local) is not the body of a \(request.method)")
        }
        return root
    }

    private func get(_ subject: DAVProperties.Subject) throws -> Response {
        guard case .resource(let resource, let collection) = subject else {
            return Response(
                type: "text/plain; charset=utf-8",
                Array("This is Dayfold's CalDAV server. Open it in a calendar or reminder app.\n".utf8))
        }
        let isUnchanged = etags(in: "if-none-match")?.contains(resource.etag) == true
        if request.method == "GET" { try account.didSend([resource], of: collection, to: device) }
        var response =
            isUnchanged ? Response(empty: 304) : Response(type: DAVProperties.calendarType, Array(resource.text.utf8))
        response.headers["ETag"] = resource.etag
        return response
    }

    /// Any depth other than 0 lists one level, which is all that apps ask for.
    private func findProperties(at path: DAVPath) throws -> Response {
        let properties = try DAVProperties(askedBy: body(named: .dav("propfind")), of: account)
        let subject = try subject(at: path)
        var responses = try properties.response(for: subject)
        let listsChildren = request.headers["depth"] != "0"
        switch subject {
        case .folder(.root) where listsChildren:
            responses += try [DAVPath.principal, .home].xml { try properties.response(for: .folder($0)) }
        case .folder(.home) where listsChildren:
            responses += try account.collections.xml { try properties.response(for: .collection($0)) }
        case .collection(let collection) where listsChildren:
            responses += try describe(
                Array(account.contents(of: collection).resources), in: collection, with: properties)
        default: break
        }
        return Response(207, xml: .document("multistatus", responses))
    }

    func describe(_ resources: [CalendarResource], in collection: CalendarCollection, with properties: DAVProperties)
        throws -> XML
    {
        if properties.includesData { try account.didSend(resources, of: collection, to: device) }
        return try resources.xml { try properties.response(for: .resource($0, in: collection)) }
    }

    // MARK: Writing

    private func conditionalRequest(for name: String, in collection: String) -> ResourceRequest {
        var conditional = ResourceRequest(collection: collection, name: name, device: device)
        conditional.requiredETags = etags(in: "if-match")
        conditional.forbiddenETags = etags(in: "if-none-match")
        return conditional
    }

    /// A proxy that compresses marks an ETag as weak, and some apps drop its quotes.
    private func etags(in header: String) -> [String]? {
        request.headers[header]?.split(separator: ",").map { item in
            let tag = String(item).oneLine
            return tag == "*" ? tag : "\"" + tag.dropFirst(tag.hasPrefix("W/") ? 2 : 0).filter { $0 != "\"" } + "\""
        }
    }

    /// Returns the properties that a body sets or removes, in order. A removed one has no value.
    private func propertyChanges(in root: XMLElement?) throws(DAVError) -> [(element: XMLElement, value: String?)] {
        let changes = (root?.children ?? []).flatMap { instruction in
            (instruction[.dav("prop")]?.children ?? []).map { element in
                let value =
                    element.name.text == CalendarCollection.titleProperty ? element.text.oneLine : element.content.text
                return (element: element, value: instruction.name == .dav("remove") || value.isEmpty ? nil : value)
            }
        }
        guard changes.allSatisfy({ $0.value?.utf8.count ?? 0 <= Self.maxPropertyBytes }) else {
            throw DAVError(413, "a property has at most \(Self.maxPropertyBytes >> 10) KB")
        }
        return changes
    }

    private func makeCollection(named name: String) throws -> Response {
        let changes = try propertyChanges(in: body(named: .caldav("mkcalendar"), .dav("mkcol")))
        let isCalendar = changes.contains {
            $0.element.name == .dav("resourcetype") && $0.element[.caldav("calendar")] != nil
        }
        guard request.method == "MKCALENDAR" || isCalendar else {
            throw DAVError(403, "only task lists and calendars can be made", condition: "<d:valid-resourcetype/>")
        }
        let components = changes.first { $0.element.name == .caldav("supported-calendar-component-set") }?.element
            .children
        var properties: [String: String] = [:]
        for (element, value) in changes where !DAVProperties.isProtected(element.name) {
            properties[element.name.text] = value
        }
        try account.makeCollection(
            named: name, for: components?.compactMap { $0.attributes["name"] } ?? [], properties: properties,
            device: device)
        return Response(empty: 201)
    }

    /// WebDAV requires that all of the properties change, or none.
    private func setProperties(at path: DAVPath) throws -> Response {
        guard let root = try body(named: .dav("propertyupdate")) else {
            throw DAVError(400, "a PROPPATCH needs a body")
        }
        let changes = try propertyChanges(in: root)
        let names = changes.map(\.element.name).removingDuplicates(by: \.self)
        var refused = Set(names)
        if case .collection(let collection) = try subject(at: path) {
            refused = refused.filter(DAVProperties.isProtected)
            let values = Dictionary(changes.map { ($0.element.name.text, $0.value) }) { _, last in last }
            if refused.isEmpty { try account.updateCollection(named: collection.name, setting: values, device: device) }
        }
        let results = names.xml { name in
            let status = refused.isEmpty ? "200 OK" : refused.contains(name) ? "403 Forbidden" : "424 Failed Dependency"
            return DAVProperties.propstat(.element(name), status: status)
        }
        return Response(207, xml: .document("multistatus", "<d:response>\(path.href)\(results)</d:response>"))
    }
}
