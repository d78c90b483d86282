import DayfoldLanguage
import DayfoldModel
import DayfoldSupport
import DayfoldSystem

/// Where and how the server listens, and what else it does meanwhile.
package struct ServerOptions: Sendable {
    /// Where the server's certificate comes from.
    package enum Encryption: Equatable, Sendable {
        case none
        case localAuthority
        /// The paths are absolute.
        case files(certificate: String, key: String)
    }

    private static let defaultPort = 4135

    package let address: String
    /// A port of 0 asks the system for a free one.
    package var port: Int
    /// The other names under which the server may be asked for, in lower case. One may have the port of a proxy.
    package let hosts: [String]
    package let encryption: Encryption
    package let deliversReminders: Bool
    package let minutesBetweenSyncs: Int?

    /// Takes the values as the user entered them, by the names of the options. A flag has an empty value.
    package init(_ values: [String: String], workingFolder: String = "/") throws(PlanError) {
        address = values["lan"] ?? "127.0.0.1"
        port =
            try values["port"].map { text throws(PlanError) in try Int.parse(text, in: 0...65535) } ?? Self.defaultPort
        hosts = try (values["host"]?.split(separator: ",", omittingEmptySubsequences: false) ?? []).map(Self.validHost)
        deliversReminders = values["notify"] != nil
        minutesBetweenSyncs = try values["sync"].map(Self.parseInterval)
        switch (values["cert"], values["key"]) {
        case (nil, nil): encryption = values["tls"] == nil ? .none : .localAuthority
        case (let certificate?, let key?):
            encryption = .files(
                certificate: FilePath.join(workingFolder, certificate), key: FilePath.join(workingFolder, key))
        default: throw PlanError("a certificate and its key go together", help: "name both files")
        }
    }

    package var usesTLS: Bool { encryption != .none }
    /// Whether only programs on this machine can connect.
    package var isLoopback: Bool { CertificateName("127.0.0.0/8").covers(CertificateName(address)) }
    /// Whether a password can be sent without anyone on the network reading it.
    package var protectsPasswords: Bool { usesTLS || isLoopback }
    /// `hosts` without their ports.
    package var hostNames: [String] { hosts.map { String($0.prefix { $0 != ":" }) } }

    /// The address for a browser on this machine. A certificate of the user's own is for a name, and not for an address.
    package var origin: String {
        if case .files = encryption, let name = hostNames.first { return "https://\(name):\(port)" }
        return "\(usesTLS ? "https" : "http")://\(address):\(port)"
    }

    /// The address for other devices. Without TLS, a name on loopback belongs to a proxy that encrypts.
    package var publicOrigin: String {
        guard let host = hosts.first, protectsPasswords else { return origin }
        return "https://" + host + (host.contains(":") || !usesTLS ? "" : ":\(port)")
    }

    /// The command-line options that give these values again.
    package var arguments: [String] {
        var arguments = ["--port", String(port)] + (address == "127.0.0.1" ? [] : ["--lan", address])
        arguments += hosts.flatMap { ["--host", $0] }
        if encryption == .localAuthority { arguments.append("--tls") }
        if case .files(let certificate, let key) = encryption { arguments += ["--cert", certificate, "--key", key] }
        if deliversReminders { arguments.append("--notify") }
        return arguments + (minutesBetweenSyncs.map { ["--sync", "\($0)m"] } ?? [])
    }

    private static func validHost(_ text: Substring) throws(PlanError) -> String {
        var host = String(text).oneLine.folded
        if host.hasPrefix("https://") { host.removeFirst("https://".count) }
        if host.hasSuffix("/") { host.removeLast() }
        let parts = host.split(separator: ":", omittingEmptySubsequences: false)
        let labels = parts[0].utf8.split(separator: UInt8(ascii: "."), omittingEmptySubsequences: false)
        let isName = labels.allSatisfy {
            (1...63).contains($0.count) && $0.allSatisfy { $0.isLetter || $0.isDigit || $0.isOne(of: "-") }
        }
        guard isName, host.count < 254, parts.count == 1 || (parts.count == 2 && UInt16(parts[1]) != nil) else {
            throw PlanError(
                "\(String(text).quoted) is not a host's name", help: "write it like desk.local or plan.example.org")
        }
        return host
    }

    private static func parseInterval(_ text: String) throws(PlanError) -> Int {
        let minutes = try Amount.parseMinutes(text).rounded
        guard (1...24 * 60).contains(minutes) else {
            throw PlanError("\(text.quoted) is not from 1m to 24h", help: "give a length such as 5m")
        }
        return minutes
    }
}
