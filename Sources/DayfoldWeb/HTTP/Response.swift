import DayfoldKit
import DayfoldModel
import DayfoldSupport

struct Response {
    private static let contentSecurityPolicy =
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        + "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

    /// A browser may display a user's file only if it has one of these types, none of which can contain a script.
    private static let imageTypes = [
        ".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif", ".webp": "image/webp",
    ]

    let status: Int
    let body: [UInt8]
    var headers = [
        "Content-Security-Policy": contentSecurityPolicy, "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin", "Cross-Origin-Resource-Policy": "same-origin",
        "Cross-Origin-Opener-Policy": "same-origin", "Cache-Control": "no-store",
    ]

    init(_ status: Int = 200, type: String, _ body: [UInt8]) {
        self.status = status
        self.body = body
        headers["Content-Type"] = type
    }

    init(_ status: Int = 200, html: HTML) { self.init(status, type: "text/html; charset=utf-8", Array(html.text.utf8)) }

    init(_ status: Int = 200, json: JSON) { self.init(status, type: "application/json", Array(json.text.utf8)) }

    init(empty status: Int) { self.init(status, type: "text/plain", []) }

    init(redirectingTo address: String, status: Int = 303) {
        self.init(status, html: "")
        headers["Location"] = address
    }

    /// Sends a user's file. The browser displays an image, and saves anything else without ever running it as a page.
    init(file path: String, _ bytes: [UInt8]) {
        let imageType = Self.imageType(of: path)
        let disposition = imageType == nil ? "attachment" : "inline"
        self.init(type: imageType ?? "application/octet-stream", bytes)
        headers["Content-Disposition"] = "\(disposition); filename*=UTF-8''\(FilePath.name(of: path).percentEncoded)"
        headers["Content-Security-Policy"] = "default-src 'none'; sandbox"
    }

    /// Returns the file's content type, or nil unless it is an image that a browser may display.
    static func imageType(of path: String) -> String? { imageTypes[FilePath.splitSuffix(path).suffix.folded] }
}
