import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

/// A phone or an app that may use the plan through this device's server.
package struct PairedDevice: Sendable, JSONValue {
    package let name: String
    /// The user name of its CalDAV account.
    package let user: String
    /// When it was added and last heard from, in seconds since 1970.
    let addedAt: Int
    var lastSeenAt: Int?
    let passwordHash: String
    /// The hash of the cookie with which it opens the page, if it has one.
    var sessionHash: String?

    package var hasPageSession: Bool { sessionHash != nil }
    package var json: JSON { JSON(["name": name, "user": user, "page": hasPageSession]) }
}

/// A short number that unlocks the page.
package struct PagePIN: Equatable, Sendable {
    private static let iterations: UInt32 = 100_000

    /// The page locks after this many minutes without use.
    package internal(set) var idleMinutes: Int
    fileprivate let salt: String
    fileprivate let hash: String

    package func matches(_ digits: String) -> Bool {
        hash.equalsInConstantTime((try? Self.hash(digits, salt: salt)) ?? "")
    }

    fileprivate static func hash(_ digits: String, salt: String) throws(LibraryError) -> String {
        try GnuTLS().pbkdf2(of: digits, salt: salt, iterations: iterations).hexText
    }
}

extension PagePIN {
    init(_ digits: String, idleMinutes: Int) throws(LibraryError) {
        let salt = PlanService.newSecret()
        self.init(idleMinutes: idleMinutes, salt: salt, hash: try Self.hash(digits, salt: salt))
    }
}

/// Who may use the server. The list is in the state folder, and has only hashes of the secrets.
package struct AccessList: Sendable {
    /// A pairing link that has not been opened yet.
    struct Invitation {
        let codeHash: String
        let deviceName: String
        let expiresAt: Int
    }

    package internal(set) var devices: [PairedDevice] = []
    package internal(set) var pin: PagePIN?
    var invitations: [Invitation] = []

    /// Passwords, cookies and codes are long and random, so a fast hash keeps them safe.
    static func hash(of secret: String) throws(LibraryError) -> String { try GnuTLS().sha256(of: secret).hexText }

    /// A phone's keyboard capitalises and adds spaces, and the hyphens of a password only help to read it.
    static func normalized(password: String) -> String { password.lookupKey }

    package func device(withUser user: String) -> PairedDevice? { devices.first { $0.user == user.oneLine.folded } }

    package func device(withUser user: String, password: String) -> PairedDevice? {
        guard let hash = try? Self.hash(of: Self.normalized(password: password)), let device = device(withUser: user)
        else { return nil }
        return device.passwordHash.equalsInConstantTime(hash) ? device : nil
    }

    package func device(withSession cookie: String) -> PairedDevice? {
        guard devices.contains(where: \.hasPageSession), let hash = try? Self.hash(of: cookie) else { return nil }
        return devices.first { $0.sessionHash?.equalsInConstantTime(hash) == true }
    }
}

extension AccessList {
    /// A damaged file is an error, because taking it for an empty list would switch the PIN off.
    init(reading file: DeviceFile) throws {
        guard try file.exists() else { return }
        guard let root = try file.readJSON(), root["devices"] != nil else {
            throw PlanError("\(file.path) is damaged", help: "delete it, and pair your devices again")
        }
        devices = (root["devices"]?.items ?? []).compactMap { node in
            guard let name = node["name"]?.text, let user = node["user"]?.text, let hash = node["password"]?.text else {
                return nil
            }
            return PairedDevice(
                name: name, user: user, addedAt: node["added"]?.instant ?? 0, lastSeenAt: node["seen"]?.instant,
                passwordHash: hash, sessionHash: node["session"]?.text)
        }
        invitations = (root["invitations"]?.items ?? []).map {
            Invitation(
                codeHash: $0["code"]?.text ?? "", deviceName: $0["name"]?.text ?? "",
                expiresAt: $0["expires"]?.instant ?? 0)
        }
        if let node = root["pin"], let hash = node["hash"]?.text {
            pin = PagePIN(idleMinutes: node["minutes"]?.instant ?? 1, salt: node["salt"]?.text ?? "", hash: hash)
        }
    }

    var json: JSON {
        JSON([
            "devices": devices.map {
                JSON([
                    "name": $0.name, "user": $0.user, "added": $0.addedAt, "seen": $0.lastSeenAt,
                    "password": $0.passwordHash,
                    "session": $0.sessionHash,
                ])
            },
            "invitations": invitations.map {
                JSON(["code": $0.codeHash, "name": $0.deviceName, "expires": $0.expiresAt])
            },
            "pin": pin.map { JSON(["minutes": $0.idleMinutes, "salt": $0.salt, "hash": $0.hash]) },
        ])
    }
}

extension JSONNode {
    /// A count of seconds, unless it is so large that arithmetic on it could overflow.
    var instant: Int? { integer.flatMap { (0..<1 << 37).contains($0) ? $0 : nil } }
}

extension String {
    /// Compares with a secret, so that the time taken does not reveal how much of a guess was right.
    package func equalsInConstantTime(_ other: String) -> Bool {
        utf8.count == other.utf8.count && zip(utf8, other.utf8).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
    }
}

extension [UInt8] {
    var hexText: String { map { String(String(0x100 + Int($0), radix: 16).dropFirst()) }.joined() }
}
