import CWebAssets
import DayfoldSupport

/// The scripts, style sheets and icons that CWebAssets embeds in the binary.
enum Assets {
    private static let contentTypes = [
        ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
        ".json": "application/manifest+json",
    ]

    /// The files, in the order of the table in CWebAssets.c.
    static let all: [(name: String, bytes: [UInt8])] = (0...).lazy.map(dayfold_asset_at).prefix { $0 != nil }
        .compactMap { $0?.pointee }
        .map { (String(cString: $0.name), Array(UnsafeBufferPointer(start: $0.bytes, count: $0.count))) }

    private static let serviceWorkerName = "service-worker.js"

    /// The scripts that run in the page.
    static let moduleNames = all.map(\.name).filter { $0.hasSuffix(".js") && $0 != serviceWorkerName }

    /// Returns nil if there is no such asset. The name `page.css` stands for all the style sheets joined together.
    static func response(for name: String) -> Response? {
        let files = all.filter { name == "page.css" ? $0.name.hasSuffix(".css") : $0.name == name }
        guard !files.isEmpty, let type = contentTypes[FilePath.splitSuffix(name).suffix] else { return nil }
        var response = Response(type: type, files.flatMap(\.bytes))
        if name == serviceWorkerName { response.headers["Service-Worker-Allowed"] = "/" }
        return response
    }
}
