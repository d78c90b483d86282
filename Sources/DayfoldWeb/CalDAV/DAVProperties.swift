import DayfoldKit
import DayfoldModel

/// Answers the question that a PROPFIND or a REPORT asks about each thing that it lists.
struct DAVProperties {
    /// Something that has properties.
    enum Subject {
        /// The root, the principal or the home.
        case folder(DAVPath)
        case collection(CalendarCollection)
        case resource(CalendarResource, in: CalendarCollection)

        var path: DAVPath {
            switch self {
            case .folder(let path): path
            case .collection(let collection): .collection(collection.name)
            case .resource(let resource, let collection): .resource(resource.name, in: collection.name)
            }
        }
    }

    /// The properties that Dayfold computes, which an app cannot set.
    private enum Live: String, CaseIterable {
        case type = "DAV: resourcetype"
        case title = "DAV: displayname"
        case etag = "DAV: getetag"
        case contentType = "DAV: getcontenttype"
        case length = "DAV: getcontentlength"
        case user = "DAV: current-user-principal"
        case principal = "DAV: principal-URL"
        case owner = "DAV: owner"
        case privileges = "DAV: current-user-privilege-set"
        case reports = "DAV: supported-report-set"
        case syncToken = "DAV: sync-token"
        case collectionTag = "http://calendarserver.org/ns/ getctag"
        case home = "urn:ietf:params:xml:ns:caldav calendar-home-set"
        case components = "urn:ietf:params:xml:ns:caldav supported-calendar-component-set"
        case dataTypes = "urn:ietf:params:xml:ns:caldav supported-calendar-data"
        case sizeLimit = "urn:ietf:params:xml:ns:caldav max-resource-size"
        case data = "urn:ietf:params:xml:ns:caldav calendar-data"
    }

    /// A property that was asked for, with what is the same for every subject worked out once.
    private struct Wanted {
        let name: XMLName
        let live: Live?
        let tags: (start: XML, end: XML)

        init(_ name: XMLName) {
            self.name = name
            live = Live(rawValue: name.text)
            tags = XML.tags(for: name)
        }
    }

    /// A sync token has to be a URI.
    static let tokenPrefix = "urn:x-dayfold:sync:"
    static let calendarType = "text/calendar; charset=utf-8"
    private static let maxCount = 100

    private let account: CalendarAccount
    private let wanted: [Wanted]
    /// Whether the request named its properties, so that those which are missing have to be listed.
    private let isExplicit: Bool
    private let wantsOnlyNames: Bool

    /// Without a `prop` element, a request asks for the usual properties.
    init(askedBy request: XMLElement?, of account: CalendarAccount) throws(DAVError) {
        let names = request?[.dav("prop")]?.children.map(\.name).removingDuplicates(by: \.self)
        guard names?.count ?? 0 <= Self.maxCount else {
            throw DAVError(400, "ask for at most \(Self.maxCount) properties")
        }
        let usual = Live.allCases.filter { $0 != .data && $0 != .syncToken }.map { XMLName(text: $0.rawValue) }
        self.account = account
        wanted = (names ?? usual).map(Wanted.init)
        isExplicit = names != nil
        wantsOnlyNames = request?[.dav("propname")] != nil
    }

    /// Whether the answers hold the texts of resources.
    var includesData: Bool { wanted.contains { $0.live == .data } }

    /// A title is the one computed property that an app can change.
    static func isProtected(_ name: XMLName) -> Bool { Live(rawValue: name.text).map { $0 != .title } ?? false }

    static func propstat(_ properties: XML, status: String) -> XML {
        "<d:propstat><d:prop>\(properties)</d:prop><d:status>HTTP/1.1 \(status)</d:status></d:propstat>"
    }

    /// Returns the `response` element for a subject.
    func response(for subject: Subject) throws -> XML {
        var found: XML = ""
        var missing: XML = ""
        for property in wanted {
            if let value = try value(of: property, in: subject) {
                found += "\(property.tags.start)\(wantsOnlyNames ? "" as XML : value)\(property.tags.end)"
            } else if isExplicit {
                missing += "\(property.tags.start)\(property.tags.end)"
            }
        }
        if !isExplicit, case .collection(let collection) = subject {
            for (name, value) in collection.properties.sorted(by: <) where name != CalendarCollection.titleProperty {
                found += .element(XMLName(text: name), wantsOnlyNames ? "" : XML(saved: value))
            }
        }
        var response: XML = "<d:response>\(subject.path.href)"
        if !found.isEmpty || missing.isEmpty { response += Self.propstat(found, status: "200 OK") }
        if !missing.isEmpty { response += Self.propstat(missing, status: "404 Not Found") }
        response += "</d:response>"
        return response
    }

    private func value(of property: Wanted, in subject: Subject) throws -> XML? {
        switch (property.live, subject) {
        case (.user, _), (.owner, _): DAVPath.principal.href
        case (.privileges, _): Self.privileges(of: subject).xml { "<d:privilege><d:\($0)/></d:privilege>" }
        case (let live?, .folder(let path)): Self.value(of: live, inFolder: path)
        case (let live?, .collection(let collection)): try value(of: live, in: collection)
        case (let live?, .resource(let resource, _)): Self.value(of: live, in: resource)
        case (nil, .collection(let collection)): collection.properties[property.name.text].map(XML.init(saved:))
        case (nil, _): nil
        }
    }

    private static func value(of property: Live, inFolder path: DAVPath) -> XML? {
        switch property {
        case .type: path == .principal ? "<d:collection/><d:principal/>" : "<d:collection/>"
        case .title: "Dayfold"
        case .principal: DAVPath.principal.href
        case .home: DAVPath.home.href
        case .reports: ""
        default: nil
        }
    }

    private func value(of property: Live, in collection: CalendarCollection) throws -> XML? {
        switch property {
        case .type: "<d:collection/><c:calendar/>"
        case .title: "\(collection.title)"
        case .components: collection.componentNames.xml { #"<c:comp name="\#($0)"/>"# }
        case .dataTypes: #"<c:calendar-data content-type="text/calendar" version="2.0"/>"#
        case .sizeLimit: "\(String(CalendarAccount.resourceSizeLimit))"
        case .collectionTag: "\(account.contents(of: collection).token)"
        case .syncToken: "\(Self.tokenPrefix)\(try account.syncToken(of: collection))"
        case .reports:
            ["c:calendar-query", "c:calendar-multiget", "d:sync-collection"].xml {
                "<d:supported-report><d:report><\($0)/></d:report></d:supported-report>"
            }
        default: nil
        }
    }

    private static func value(of property: Live, in resource: CalendarResource) -> XML? {
        switch property {
        case .type: ""
        case .etag: "\(resource.etag)"
        case .contentType: "\(calendarType)"
        case .length: "\(String(resource.text.utf8.count))"
        case .data: "\(resource.text)"
        default: nil
        }
    }

    /// Some apps make a list read-only unless they may add to it, so the list of habits also claims `bind`.
    private static func privileges(of subject: Subject) -> [String] {
        switch subject {
        case .folder(.home): ["read", "bind", "unbind"]
        case .folder: ["read"]
        case .collection, .resource: ["read", "write", "write-properties", "write-content", "bind", "unbind"]
        }
    }
}
