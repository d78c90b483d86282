import DayfoldKit
import DayfoldModel
import DayfoldSupport

struct Request {
    let method: String
    /// The decoded path, without its leading slash.
    let path: String
    let query: FormValues
    /// The keys are in lower case.
    var headers: [String: String] = [:]
    var body: [UInt8] = []
    /// The IPv4 address of the other end.
    var peer: UInt32 = 0
    /// The user name and the password of Basic authentication.
    var credentials: (user: String, password: String)?
    /// `RequestGuard` fills these in. The device is nil for a browser that has the server's own link.
    var device: PairedDevice?
    var bodyLimit = 0
    var isBehindPIN = false

    /// `target` is the path and the query, as they appear in the request line.
    init(_ method: String, _ target: String) {
        let encodedPath = target.utf8.prefix { $0 != UInt8(ascii: "?") }
        self.method = method
        path = String(percentEncoded: encodedPath.dropFirst())
        query = FormValues(encoded: target.utf8.dropFirst(encodedPath.count + 1))
    }

    var isPost: Bool { method == "POST" }
    var isRead: Bool { method == "GET" || method == "HEAD" }
    /// Whether the page's script sent the request, as opposed to the browser itself or a program.
    var isFromScript: Bool { headers["dayfold-live"] != nil }
    var isCalDAV: Bool { path.splitAtFirstSlash.first == "dav" }
    /// Whether an app that knows only the server's name is looking for the account (RFC 6764).
    var isCalDAVDiscovery: Bool {
        [".well-known/caldav", ".well-known/caldav/"].contains(path) || (path.isEmpty && method == "PROPFIND")
    }
    var isUpload: Bool { path.hasPrefix("upload/") }

    /// The request's parameters. The body of an upload is the file, so an upload has them in its query, as a GET does.
    var values: FormValues { isPost && !isUpload ? FormValues(encoded: body) : query }

    func cookies(named name: String) -> [String] {
        headers["cookie", default: ""].split(separator: ";").map { String($0).oneLine }.filter {
            $0.hasPrefix(name + "=")
        }
        .map { String($0.dropFirst(name.count + 1)) }
    }
}

extension String {
    /// The first component of a path, and the rest of the path.
    var splitAtFirstSlash: (first: String, rest: String) {
        let first = utf8.prefix { $0 != UInt8(ascii: "/") }
        let rest = utf8.dropFirst(first.count + 1)
        return (String(decoding: first, as: UTF8.self), String(decoding: rest, as: UTF8.self))
    }
}
