import DayfoldKit
import DayfoldModel

/// The three reports with which apps fetch and follow a collection.
extension CalDAVHandler {
    private static let unsupportedReport = DAVError(
        403, "this report is not supported here", condition: "<d:supported-report/>")

    func report(at path: DAVPath) throws -> Response {
        guard let root = try body() else { throw DAVError(400, "a REPORT needs a body") }
        let properties = try DAVProperties(askedBy: root, of: account)
        let responses: XML
        switch (root.name, try subject(at: path)) {
        case (.caldav("calendar-multiget"), _): responses = try multiget(root, with: properties)
        case (.caldav("calendar-query"), .collection(let collection)):
            let matches = try account.filter(
                account.contents(of: collection).resources, by: CalendarFilter(query: root))
            responses = try describe(matches, in: collection, with: properties)
        case (.caldav("calendar-query"), .resource(let resource, let collection)):
            responses = try describe(
                account.filter([resource], by: CalendarFilter(query: root)), in: collection, with: properties)
        case (.dav("sync-collection"), .collection(let collection)):
            responses = try sync(root, of: collection, with: properties)
        // There is nobody else to find. Some apps ask anyway, and stop at an error.
        case (.dav("principal-property-search"), _), (.dav("expand-property"), _): responses = ""
        case (.dav("principal-search-property-set"), _):
            return Response(200, xml: .document("principal-search-property-set", ""))
        default: throw Self.unsupportedReport
        }
        return Response(207, xml: .document("multistatus", responses))
    }

    private func multiget(_ root: XMLElement, with properties: DAVProperties) throws -> XML {
        var namesByCollection: [String: [String]] = [:]
        var responses: XML = ""
        for href in root.all(.dav("href")).map(\.text) {
            if case .resource(let name, let collection)? = DAVPath(href: href) {
                namesByCollection[collection, default: []].append(name)
            } else {
                responses += Self.status("404 Not Found", of: "<d:href>\(href)</d:href>")
            }
        }
        let collections = account.collections
        for (collectionName, requested) in namesByCollection {
            let collection = collections.first { $0.name == collectionName }
            let resources = collection.map { account.contents(of: $0).resourcesByName } ?? [:]
            let names = requested.removingDuplicates(by: \.self)
            if let collection {
                responses += try describe(names.compactMap { resources[$0] }, in: collection, with: properties)
            }
            responses += Self.missing(names.filter { resources[$0] == nil }, in: collectionName)
        }
        return responses
    }

    /// Answers a `sync-collection` report, as RFC 6578 defines it.
    private func sync(_ root: XMLElement, of collection: CalendarCollection, with properties: DAVProperties) throws
        -> XML
    {
        let sent = root[.dav("sync-token")]?.text.oneLine ?? ""
        guard sent.isEmpty || sent.hasPrefix(DAVProperties.tokenPrefix) else { throw CalendarRefusal.invalidSyncToken }
        let limit = root[.dav("limit")]?[.dav("nresults")].map { Int($0.text.oneLine) ?? 0 } ?? .max
        guard limit > 0 else { throw DAVError(400, "a limit is a number from 1 on") }
        let token = sent.isEmpty ? nil : String(sent.dropFirst(DAVProperties.tokenPrefix.count))
        let changes = try account.changes(in: collection, since: token, limit: limit)
        var responses = try describe(changes.changed, in: collection, with: properties)
        responses += Self.missing(changes.removedNames, in: collection.name)
        if changes.isTruncated {
            let error: XML = "<d:error><d:number-of-matches-within-limits/></d:error>"
            responses += Self.status(
                "507 Insufficient Storage", of: DAVPath.collection(collection.name).href, error: error)
        }
        responses += "<d:sync-token>\(DAVProperties.tokenPrefix)\(changes.token)</d:sync-token>"
        return responses
    }

    private static func missing(_ names: [String], in collection: String) -> XML {
        names.xml { status("404 Not Found", of: DAVPath.resource($0, in: collection).href) }
    }

    private static func status(_ status: String, of href: XML, error: XML = "") -> XML {
        "<d:response>\(href)<d:status>HTTP/1.1 \(status)</d:status>\(error)</d:response>"
    }
}

extension CalendarFilter {
    private static let maxConditions = 50
    private static let subjects: [XMLName: Subject] = [
        .caldav("comp-filter"): .component, .caldav("prop-filter"): .property, .caldav("param-filter"): .parameter,
    ]

    /// A query without a filter matches everything.
    fileprivate init(query: XMLElement) throws(DAVError) {
        var count = 0
        self =
            try query[.caldav("filter")]?[.caldav("comp-filter")].map { element throws(DAVError) in
                try CalendarFilter(element, subject: .component, count: &count)
            } ?? CalendarFilter(.component, named: "VCALENDAR")
    }

    private init(_ element: XMLElement, subject: Subject, count: inout Int) throws(DAVError) {
        func invalid(_ message: String) -> DAVError { DAVError(400, message, condition: "<c:valid-filter/>") }
        count += 1
        guard count <= Self.maxConditions else {
            throw invalid("a filter has at most \(Self.maxConditions) conditions")
        }
        guard let name = element.attributes["name"] else { throw invalid("a filter needs a name") }
        self.init(subject, named: name)
        requiresAbsence = element[.caldav("is-not-defined")] != nil
        if let range = element[.caldav("time-range")] {
            guard let start = range.attributes["start"].map(CalendarAccount.instant(parsing:)) ?? .some(.min),
                let end = range.attributes["end"].map(CalendarAccount.instant(parsing:)) ?? .some(.max), start <= end
            else { throw invalid("a time range is written like 20261225T090000Z, and ends after it starts") }
            instants = start..<end
        }
        if let match = element[.caldav("text-match")] {
            textMatch = TextMatch(
                match.text, ignoresCase: match.attributes["collation"] != "i;octet",
                isNegated: match.attributes["negate-condition"] == "yes")
        }
        for child in element.children {
            if let subject = Self.subjects[child.name] {
                children.append(try CalendarFilter(child, subject: subject, count: &count))
            }
        }
    }
}
