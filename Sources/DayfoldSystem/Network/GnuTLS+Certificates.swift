import CGnuTLS
import DayfoldSupport
import Libc

/// A certificate, or a chain of them, and its private key. Both are in PEM.
package struct CertifiedKey: Equatable, Sendable {
    package let certificate: String
    package let key: String

    package init(certificate: String, key: String) {
        self.certificate = certificate
        self.key = key
    }
}

/// A name that a certificate is for, or that an authority may issue certificates for.
package enum CertificateName: Equatable, Sendable {
    /// As a constraint, this covers the subdomains too.
    case domain(String)
    /// An IPv4 address. As a constraint, it covers every address with the same first `prefixLength` bits.
    case address(UInt32, prefixLength: Int = 32)

    /// Parses a host name, an address, or a network such as `10.0.0.0/8`.
    package init(_ text: String) {
        let parts = text.split(separator: "/").map(String.init)
        var address = in_addr()
        guard inet_pton(AF_INET, parts.first ?? "", &address) == 1 else {
            self = .domain(text)
            return
        }
        let length = parts.dropFirst().first.flatMap { Int($0) } ?? 32
        self = .address(UInt32(bigEndian: address.s_addr), prefixLength: min(max(length, 0), 32))
    }

    /// Returns whether this constraint allows a name.
    package func covers(_ name: CertificateName) -> Bool {
        switch (self, name) {
        case (.domain(let own), .domain(let other)): other == own || other.hasSuffix("." + own)
        case (.address(let own, let length), .address(let other, _)): (own ^ other) & Self.mask(length) == 0
        default: false
        }
    }

    /// The name as X.509 stores it. A constraint on addresses also has their mask.
    fileprivate func encoded(asConstraint: Bool) -> (type: gnutls_x509_subject_alt_name_t, bytes: [UInt8]) {
        switch self {
        case .domain(let name): return (GNUTLS_SAN_DNSNAME, Array(name.utf8))
        case .address(let address, let length):
            let words = asConstraint ? [address, Self.mask(length)] : [address]
            return (GNUTLS_SAN_IPADDRESS, words.flatMap { withUnsafeBytes(of: $0.bigEndian, Array.init) })
        }
    }

    private static func mask(_ length: Int) -> UInt32 { ~(UInt32.max >> length) }
}

extension GnuTLS {
    private static let keyBits: UInt32 = 256
    private static let maxPEMBytes = 64 << 10

    /// Makes a P-256 key and a certificate for it, which is valid during some instants.
    ///
    /// With an issuer, it is a server's certificate for `names`. Without one, it is a self-signed authority that can
    /// issue server certificates for those names and no others.
    package func makeCertificate(
        titled title: String, for names: [CertificateName], during instants: Range<Int>, issuer: CertifiedKey?
    )
        throws(LibraryError) -> CertifiedKey
    {
        let own = try Handles(self)
        let signer = try issuer.map { issuer throws(LibraryError) in try Handles(self, importing: issuer) } ?? own
        defer { withExtendedLifetime((own, signer)) {} }
        let certificate = own.certificate
        // A serial number must be positive.
        let serial = [0x40] + (0..<15).map { _ in UInt8.random(in: 0 ... .max) }
        try check(functions.gnutls_x509_privkey_generate(own.key, GNUTLS_PK_ECDSA, Self.keyBits, 0))
        try check(functions.gnutls_x509_crt_set_version(certificate, 3))
        try check(functions.gnutls_x509_crt_set_serial(certificate, serial, serial.count))
        try check(functions.gnutls_x509_crt_set_activation_time(certificate, instants.lowerBound))
        try check(functions.gnutls_x509_crt_set_expiration_time(certificate, instants.upperBound))
        try check(
            functions.gnutls_x509_crt_set_dn_by_oid(
                certificate, GNUTLS_OID_X520_COMMON_NAME, 0, title, UInt32(title.utf8.count)))
        try check(functions.gnutls_x509_crt_set_key(certificate, own.key))
        try check(functions.gnutls_x509_crt_set_key_purpose_oid(certificate, GNUTLS_KP_TLS_WWW_SERVER, 0))
        let ownID = try keyID(of: certificate)
        let signerID = try keyID(of: signer.certificate)
        try check(functions.gnutls_x509_crt_set_subject_key_id(certificate, ownID, ownID.count))
        try check(functions.gnutls_x509_crt_set_authority_key_id(certificate, signerID, signerID.count))
        if issuer == nil {
            try makeAuthority(certificate, limitedTo: names)
        } else {
            try makeServer(certificate, named: names)
        }
        try check(functions.gnutls_x509_crt_sign2(certificate, signer.certificate, signer.key, GNUTLS_DIG_SHA256, 0))
        return CertifiedKey(
            certificate: String(
                decoding: try output { functions.gnutls_x509_crt_export(certificate, GNUTLS_X509_FMT_PEM, $0, $1) },
                as: UTF8.self),
            key: String(
                decoding: try output { functions.gnutls_x509_privkey_export(own.key, GNUTLS_X509_FMT_PEM, $0, $1) },
                as: UTF8.self))
    }

    /// Throws unless the texts are a certificate and the key that belongs to it.
    package func validate(_ pair: CertifiedKey) throws(LibraryError) {
        var credentials: gnutls_certificate_credentials_t?
        try check(functions.gnutls_certificate_allocate_credentials(&credentials))
        defer { functions.gnutls_certificate_free_credentials(credentials) }
        try check(
            Self.withData(pair.certificate, pair.key) {
                functions.gnutls_certificate_set_x509_key_mem(credentials, $0, $1, GNUTLS_X509_FMT_PEM)
            })
    }

    /// Returns when the first certificate expires, its SHA-256 fingerprint, and whether it is for all of some hosts.
    package func inspect(_ pair: CertifiedKey, hosts: [String] = []) throws(LibraryError) -> (
        expiry: Int, fingerprint: [UInt8], coversHosts: Bool
    ) {
        let handles = try Handles(self, importing: pair)
        defer { withExtendedLifetime(handles) {} }
        return (
            functions.gnutls_x509_crt_get_expiration_time(handles.certificate),
            try output { functions.gnutls_x509_crt_get_fingerprint(handles.certificate, GNUTLS_DIG_SHA256, $0, $1) },
            hosts.allSatisfy { functions.gnutls_x509_crt_check_hostname(handles.certificate, $0) != 0 }
        )
    }

    private func makeAuthority(_ certificate: gnutls_x509_crt_t?, limitedTo names: [CertificateName])
        throws(LibraryError)
    {
        try check(functions.gnutls_x509_crt_set_basic_constraints(certificate, 1, 0))
        try check(
            functions.gnutls_x509_crt_set_key_usage(certificate, UInt32(GNUTLS_KEY_KEY_CERT_SIGN | GNUTLS_KEY_CRL_SIGN))
        )
        var constraints: gnutls_x509_name_constraints_t?
        try check(functions.gnutls_x509_name_constraints_init(&constraints))
        defer { functions.gnutls_x509_name_constraints_deinit(constraints) }
        for name in names {
            var (type, bytes) = name.encoded(asConstraint: true)
            let code = bytes.withUnsafeMutableBufferPointer { bytes in
                var datum = gnutls_datum_t(data: bytes.baseAddress, size: UInt32(bytes.count))
                return functions.gnutls_x509_name_constraints_add_permitted(constraints, type, &datum)
            }
            try check(code)
        }
        let isCritical: UInt32 = 1
        try check(functions.gnutls_x509_crt_set_name_constraints(certificate, constraints, isCritical))
    }

    private func makeServer(_ certificate: gnutls_x509_crt_t?, named names: [CertificateName]) throws(LibraryError) {
        try check(functions.gnutls_x509_crt_set_basic_constraints(certificate, 0, -1))
        try check(functions.gnutls_x509_crt_set_key_usage(certificate, UInt32(GNUTLS_KEY_DIGITAL_SIGNATURE)))
        for (type, bytes) in names.map({ $0.encoded(asConstraint: false) }) {
            try check(
                functions.gnutls_x509_crt_set_subject_alt_name(
                    certificate, type, bytes, UInt32(bytes.count), UInt32(GNUTLS_FSAN_APPEND)))
        }
    }

    private func keyID(of certificate: gnutls_x509_crt_t?) throws(LibraryError) -> [UInt8] {
        try output { functions.gnutls_x509_crt_get_key_id(certificate, 0, $0, $1) }
    }

    /// Returns what a function writes into a buffer, whose size it takes and sets.
    private func output(of write: (UnsafeMutablePointer<UInt8>, UnsafeMutablePointer<Int>) -> Int32)
        throws(LibraryError) -> [UInt8]
    {
        var bytes = [UInt8](repeating: 0, count: Self.maxPEMBytes)
        var count = bytes.count
        try check(write(&bytes, &count))
        return Array(bytes.prefix(count))
    }
}

/// Owns a certificate and a key in GnuTLS's own form.
private final class Handles {
    private(set) var certificate: gnutls_x509_crt_t?
    private(set) var key: gnutls_x509_privkey_t?
    private let functions: dayfold_gnutls

    init(_ library: GnuTLS, importing pair: CertifiedKey? = nil) throws(LibraryError) {
        functions = library.functions
        try library.check(functions.gnutls_x509_crt_init(&certificate))
        try library.check(functions.gnutls_x509_privkey_init(&key))
        guard let pair else { return }
        try library.check(
            GnuTLS.withData(pair.certificate, pair.key) {
                min(
                    functions.gnutls_x509_crt_import(certificate, $0, GNUTLS_X509_FMT_PEM),
                    functions.gnutls_x509_privkey_import(key, $1, GNUTLS_X509_FMT_PEM))
            })
    }

    deinit {
        functions.gnutls_x509_crt_deinit(certificate)
        functions.gnutls_x509_privkey_deinit(key)
    }
}
