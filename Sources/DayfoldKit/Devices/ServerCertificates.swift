import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

/// The certificate and the key that the server presents.
package struct ServerCertificate: Equatable, Sendable {
    package let certificate: String
    package let key: String
    /// The authority that devices have to trust, unless the certificate is the user's own.
    package var authority: LocalAuthority?
}

/// The certificate of the authority that Dayfold has made for one plan on this device.
package struct LocalAuthority: Equatable, Sendable {
    package let certificate: String
    /// The file that has the certificate, without its key.
    package let path: String
    /// The SHA-256 fingerprint, as pairs of hex digits.
    package let fingerprint: String
    /// Whether it has just replaced another one, which devices had trusted.
    package var isReplacement = false
}

extension PlanService {
    private static let day = 86400
    /// iOS accepts a server's certificate for at most 825 days.
    private static let serverLifetime = 800 * day
    private static let authorityLifetime = 20 * 365 * day
    /// A certificate is renewed this long before it expires.
    private static let renewalMargin = 30 * day
    /// The authority can vouch for these, which no public server has, and for the names that the user gives. Whoever
    /// steals its key therefore cannot pose as any other site.
    private static let privateNames = [
        "localhost", "local", "lan", "internal", "home.arpa", "127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12",
        "192.168.0.0/16", "100.64.0.0/10",
    ]

    /// Returns the certificate to serve, or nil without TLS. Dayfold's own is made or renewed if need be.
    /// A test can pass `now`, in seconds since 1970.
    package func serverCertificate(for options: ServerOptions, now: Int? = nil) throws(PlanError) -> ServerCertificate?
    {
        do {
            switch options.encryption {
            case .none: return nil
            case .files(let certificate, let key): return try Self.ownCertificate(at: certificate, keyAt: key)
            case .localAuthority:
                let hosts = (["localhost", "127.0.0.1", options.address] + options.hostNames).removingDuplicates(
                    by: \.self)
                return try localCertificate(for: hosts, now: now ?? SystemClock.nowInMilliseconds / 1000)
            }
        } catch {
            throw PlanError(reducing: error)
        }
    }

    private static func ownCertificate(at certificatePath: String, keyAt keyPath: String) throws -> ServerCertificate {
        let texts = try [certificatePath, keyPath].map { path in
            guard let bytes = try? LocalFiles().read(path, limit: 1 << 20) else {
                throw PlanError("cannot read \(path)", help: "check its path and its permissions")
            }
            return String(decoding: bytes, as: UTF8.self)
        }
        do { try GnuTLS().validate(CertifiedKey(certificate: texts[0], key: texts[1])) } catch .failed(let reason) {
            throw PlanError(
                "cannot use \(certificatePath) with the key \(keyPath): \(reason)",
                help: "give a certificate and its own key, both in PEM, and the key without a password")
        }
        return ServerCertificate(certificate: texts[0], key: texts[1])
    }

    /// The server's certificate stays the same between runs, because some apps trust only the one that they first saw.
    private func localCertificate(for hosts: [String], now: Int) throws -> ServerCertificate {
        let library = try GnuTLS()
        let folder = store.deviceFolder(named: "tls")
        let file = folder["keys.json"]
        let lock = try file.lock(timeout: 10_000)
        defer { lock?.release() }
        let saved = try file.readJSON()
        func usablePair(_ name: String, for hosts: [String] = []) -> CertifiedKey? {
            let pair = CertifiedKey(
                certificate: saved?[name]?["certificate"]?.text ?? "", key: saved?[name]?["key"]?.text ?? "")
            guard let facts = try? library.inspect(pair, hosts: hosts) else { return nil }
            return facts.coversHosts && facts.expiry > now + Self.renewalMargin ? pair : nil
        }
        let permitted = (Self.privateNames + (saved?["permitted"]?.items.compactMap(\.text) ?? [])).removingDuplicates(
            by: \.self)
        let newNames = hosts.filter { host in !permitted.contains { CertificateName($0).covers(CertificateName(host)) }
        }
        let oldAuthority = newNames.isEmpty ? usablePair("authority") : nil
        // The start is a day early, for a device whose clock is behind.
        let authority =
            try oldAuthority
            ?? library.makeCertificate(
                titled: "Dayfold authority \(Self.newSecret().prefix(6))",
                for: (permitted + newNames).map(CertificateName.init),
                during: now - Self.day..<now + Self.authorityLifetime, issuer: nil)
        let oldServer = oldAuthority == nil ? nil : usablePair("server", for: hosts)
        let server =
            try oldServer
            ?? library.makeCertificate(
                titled: "Dayfold server", for: hosts.map(CertificateName.init),
                during: now - Self.day..<now + Self.serverLifetime,
                issuer: authority)
        if oldServer == nil {
            func json(_ pair: CertifiedKey) -> JSON { JSON(["certificate": pair.certificate, "key": pair.key]) }
            try file.write(
                JSON(["permitted": permitted + newNames, "authority": json(authority), "server": json(server)]))
        }
        let publicFile = folder["authority.crt"]
        if try publicFile.read() != Array(authority.certificate.utf8) {
            try publicFile.write(Array(authority.certificate.utf8))
        }
        let digits = try library.inspect(authority).fingerprint.map { [$0].hexText.uppercased() }
        return ServerCertificate(
            certificate: server.certificate, key: server.key,
            authority: LocalAuthority(
                certificate: authority.certificate, path: publicFile.path, fingerprint: digits.joined(separator: ":"),
                isReplacement: saved != nil && oldAuthority == nil))
    }
}
