import CCurl
import DayfoldSupport
import Libc

/// A request to another server, made with libcurl.
package struct HTTPRequest {
    package struct Response {
        package var status = 0
        /// The headers of the last response after any redirects, by their names in lower case.
        package var headers: [String: String] = [:]
        package var body: [UInt8] = []
    }

    package let url: String
    /// A value must have no line break.
    package var headers: [String: String] = [:]
    /// The text to send with POST. Without one, the request is a GET.
    package var body: String?
    package var maxRedirects = 0
    private let sizeLimit: Int
    private let seconds: Int

    /// `sizeLimit` applies to the body after it is decompressed, and `seconds` to the whole transfer.
    package init(_ url: String, sizeLimit: Int, seconds: Int) {
        self.url = url
        self.sizeLimit = sizeLimit
        self.seconds = seconds
    }

    /// Follows no redirect from HTTPS to anything else. An error never quotes the URL, which may be a secret.
    package func perform(in environment: ProcessEnvironment) throws(LibraryError) -> Response {
        let curl = try loadLibrary(named: "libcurl", with: dayfold_load_curl)
        let receiver = Receiver(sizeLimit: sizeLimit)
        let authorities =
            environment.nonEmptyVariable("CURL_CA_BUNDLE") ?? environment.nonEmptyVariable("SSL_CERT_FILE")
        let texts = [url, body, authorities].map { $0.flatMap { strdup($0) } }
        let headerLines = headers.map { strdup("\($0): \($1)") } + [nil]
        defer { for pointer in texts + headerLines { free(pointer) } }
        var reason: UnsafePointer<CChar>?
        let result = headerLines.withUnsafeBufferPointer { headerLines in
            let transfer = dayfold_transfer(
                url: texts[0], headers: headerLines.baseAddress, body: texts[1], authorities: texts[2],
                seconds: seconds,
                redirects: maxRedirects, allows_http: url.hasPrefix("http:") ? 1 : 0,
                on_header: { Receiver.at($3).addHeader(UnsafeRawBufferPointer(start: $0, count: $1 * $2)) },
                on_body: { Receiver.at($3).addBody(UnsafeRawBufferPointer(start: $0, count: $1 * $2)) },
                context: Unmanaged.passUnretained(receiver).toOpaque())
            return dayfold_perform(curl, transfer, &reason)
        }
        receiver.response.status = result
        switch -result {
        case ..<0: return receiver.response
        case Int(CURLE_WRITE_ERROR.rawValue): throw .failed("it is larger than \(sizeLimit >> 20) MB")
        case Int(CURLE_OPERATION_TIMEDOUT.rawValue): throw .failed("it took more than \(seconds) seconds")
        case Int(CURLE_TOO_MANY_REDIRECTS.rawValue): throw .failed("it redirects more than \(maxRedirects) times")
        case Int(CURLE_UNSUPPORTED_PROTOCOL.rawValue): throw .failed("it leads to an address that is not https")
        default: throw .failed(reason.map { String(cString: $0) } ?? "error \(-result)")
        }
    }
}

/// Collects a response. Each method returns the number of bytes that it took, and anything less ends the transfer.
private final class Receiver {
    var response = HTTPRequest.Response()
    private let sizeLimit: Int

    init(sizeLimit: Int) { self.sizeLimit = sizeLimit }

    static func at(_ context: UnsafeMutableRawPointer?) -> Receiver {
        context.map { Unmanaged<Receiver>.fromOpaque($0).takeUnretainedValue() } ?? Receiver(sizeLimit: 0)
    }

    func addHeader(_ line: UnsafeRawBufferPointer) -> Int {
        if line.starts(with: "HTTP/".utf8) { response.headers = [:] }
        let name = line.prefix { $0 != UInt8(ascii: ":") }
        let value = line.dropFirst(name.count + 1).filter { $0 >= UInt8(ascii: " ") }.drop { $0 == UInt8(ascii: " ") }
        let key = String(decoding: name, as: UTF8.self).lowercased()
        if ["etag", "last-modified"].contains(key) { response.headers[key] = String(decoding: value, as: UTF8.self) }
        return line.count
    }

    func addBody(_ bytes: UnsafeRawBufferPointer) -> Int {
        guard response.body.count + bytes.count <= sizeLimit else { return 0 }
        response.body += bytes
        return bytes.count
    }
}
