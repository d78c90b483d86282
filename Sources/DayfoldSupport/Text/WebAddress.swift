import CURIParser
import DayfoldModel

let uriparser = dayfold_require_uriparser()

/// The parts of an absolute URL with a host, as they are written.
package struct WebAddress {
    /// The scheme and the host are in lower case.
    package let scheme: String
    package let host: String
    /// Everything between `//` and the path.
    package let authority: String
    package let path: String
    /// The query with its `?`, or nothing.
    package let query: String

    /// Spaces and letters outside ASCII are percent-encoded, as a browser does when an address is pasted.
    package init?(_ typed: String) {
        let text = typed.oneLine.percentEncoding { $0.isOne(of: "~:/?#[]@!$&'()*+,;=%") }
        let parts = text.withCString { start -> [String]? in
            var uri = UriUriA()
            guard uriparser.uriParseSingleUriA(&uri, start, nil) == URI_SUCCESS else { return nil }
            defer { uriparser.uriFreeUriMembersA(&uri) }
            return [uri.scheme, uri.hostText].map { range in
                guard let first = range.first, let end = range.afterLast else { return "" }
                return String(decoding: UnsafeRawBufferPointer(start: first, count: end - first), as: UTF8.self)
            }
        }
        guard let parts, !parts.contains("") else { return nil }
        scheme = parts[0].folded
        host = parts[1].folded
        let rest = text.dropFirst(scheme.count + "://".count).prefix { $0 != "#" }
        authority = String(rest.prefix { $0 != "/" && $0 != "?" })
        path = String(rest.dropFirst(authority.count).prefix { $0 != "?" })
        query = String(rest.dropFirst(authority.count + path.count))
    }

    package var isLoopback: Bool { ["localhost", "127.0.0.1", "::1"].contains(host) }
}
