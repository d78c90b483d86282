import CGnuTLS
import DayfoldSupport

/// The functions of GnuTLS, and the hashes that passwords need.
package struct GnuTLS {
    private static let sha256Length = 32
    private static let loaded = Result { () throws(LibraryError) in
        try loadLibrary(named: "GnuTLS", with: dayfold_load_gnutls)
    }

    let functions: dayfold_gnutls

    package init() throws(LibraryError) {
        functions = try Self.loaded.get()
    }

    package func sha256(of text: String) throws(LibraryError) -> [UInt8] {
        var digest = [UInt8](repeating: 0, count: Self.sha256Length)
        try check(functions.gnutls_hash_fast(GNUTLS_DIG_SHA256, text, text.utf8.count, &digest))
        return digest
    }

    /// Returns a hash that is slow to compute, for a secret that is short enough to guess.
    package func pbkdf2(of text: String, salt: String, iterations: UInt32) throws(LibraryError) -> [UInt8] {
        var digest = [UInt8](repeating: 0, count: Self.sha256Length)
        try check(
            Self.withData(text, salt) {
                functions.gnutls_pbkdf2(GNUTLS_MAC_SHA256, $0, $1, iterations, &digest, Self.sha256Length)
            })
        return digest
    }

    /// Throws for one of GnuTLS's error codes, which are negative.
    func check(_ code: Int32) throws(LibraryError) {
        guard code < 0 else { return }
        throw .failed(functions.gnutls_strerror(code).map { String(cString: $0) } ?? "error \(code)")
    }

    typealias Datum = UnsafePointer<gnutls_datum_t>

    /// Calls `body` with two texts in the form that GnuTLS takes.
    static func withData(_ first: String, _ second: String = "", _ body: (Datum, Datum) -> Int32) -> Int32 {
        var bytes = Array(first.utf8) + second.utf8 + [0]
        return bytes.withUnsafeMutableBufferPointer { bytes in
            let length = first.utf8.count
            var first = gnutls_datum_t(data: bytes.baseAddress, size: UInt32(length))
            var second = gnutls_datum_t(data: bytes.baseAddress.map { $0 + length }, size: UInt32(second.utf8.count))
            return body(&first, &second)
        }
    }
}
