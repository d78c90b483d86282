import DayfoldKit
import DayfoldModel

/// The names under which the server answers. No other is allowed, because its owner could point it at this address
/// (DNS rebinding).
struct ServerOrigins {
    let options: ServerOptions

    /// A name that the user has given may come with any port, because a proxy has its own.
    func allows(host: String) -> Bool {
        let ownHosts = [options.address, "localhost"].flatMap { name in
            ["\(name):\(options.port)"] + (options.port == (options.usesTLS ? 443 : 80) ? [name] : [])
        }
        return ownHosts.contains(host) || isNamed(host)
    }

    /// Returns whether a page at an origin is Dayfold's own. A proxy may or may not pass its name on as the host.
    func allows(origin: String, host: String) -> Bool {
        origin == "\(isEncrypted(host: host) ? "https" : "http")://\(host)"
            || options.hosts.contains { origin == "https://" + $0 }
    }

    /// Returns whether a browser that asks for a host uses HTTPS, either to this server or to a proxy in front of it.
    func isEncrypted(host: String) -> Bool {
        options.usesTLS || (options.isLoopback && isNamed(host) && !host.hasSuffix(":\(options.port)"))
    }

    private func isNamed(_ host: String) -> Bool {
        let parts = host.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false)
        return options.hostNames.contains(String(parts[0])) && parts.dropFirst().allSatisfy { UInt16($0) != nil }
    }
}
