import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

/// Where a running server can be reached, which it publishes for other runs of Dayfold.
package struct ServerAddress {
    /// The address for a browser on this machine.
    let origin: String
    /// The address for other devices.
    package let publicOrigin: String
    /// Whether a password that is sent there is safe from the network.
    let protectsPasswords: Bool
    /// The fingerprint of the authority that devices have to trust, if it is Dayfold's own.
    let fingerprint: String?

    /// Whether no other device can reach the server.
    package var isLocalOnly: Bool { publicOrigin.containsSubstring("://127.") }
}

extension PlanService {
    private static let addressLockTimeoutMilliseconds = 200
    private var serverAddressFile: DeviceFile { store.deviceFile(named: "page") }

    /// Publishes the server's address for as long as this process lives. If several servers are running, only the first
    /// is published.
    package func publishServerAddress(_ options: ServerOptions, fingerprint: String?) {
        guard (try? serverAddressFile.lock(timeout: Self.addressLockTimeoutMilliseconds)) != nil else { return }
        try? serverAddressFile.write(lines: [
            options.origin, options.publicOrigin, String(options.protectsPasswords), fingerprint ?? "",
        ])
    }

    /// Returns nil unless a running server holds the lock on the address file.
    package var serverAddress: ServerAddress? {
        guard let lines = try? serverAddressFile.readLines(), let origin = lines.first else { return nil }
        do {
            if let lock = try serverAddressFile.lock(timeout: 0) {
                lock.release()
                return nil
            }
        } catch {
            return nil
        }
        return ServerAddress(
            origin: origin, publicOrigin: lines.dropFirst().first ?? origin, protectsPasswords: lines.contains("true"),
            fingerprint: lines.dropFirst(3).first)
    }
}
