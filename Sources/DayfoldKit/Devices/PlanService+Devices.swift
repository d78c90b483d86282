import DayfoldLanguage
import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

/// A device that has just been added, with the secrets that are shown only this once.
package struct NewDevice: Sendable {
    package let device: PairedDevice
    package let password: String
    /// The cookie that opens the page, if the device was paired through a link.
    package var session: String?
}

/// A link that pairs one device.
package struct PairingLink {
    package static let lifetimeMinutes = 10

    package let url: String
    package let server: ServerAddress
    /// The fingerprint to compare, if the device has to trust Dayfold's own authority.
    package let fingerprint: String?
    package let expiresAt: PlanDateTime

    /// Returns the link as a QR code without a margin, in which true stands for a dark square.
    package func qrCode() throws(PlanError) -> [[Bool]] {
        do { return try QRCode.rows(for: url) } catch { throw PlanError(error) }
    }
}

/// Devices belong to this machine's server, and not to the plan. In a dry run, nothing is saved.
extension PlanService {
    private static let maxDevices = 100
    private static let maxDeviceNameLength = 40
    /// The time at which a device was last heard from is saved this rarely, to spare the disk.
    private static let lastSeenPrecision = 600
    private var accessFile: DeviceFile { store.deviceFile(named: "devices.json") }

    package func accessList() throws(PlanError) -> AccessList {
        do { return try AccessList(reading: accessFile) } catch { throw PlanError(reducing: error) }
    }

    /// Gives a device a password for CalDAV.
    package func addDevice(named text: String) throws -> NewDevice {
        try requireFolder()
        return try changeAccess { list in try addDevice(named: Self.validName(text, in: list), to: &list) }
    }

    /// Revokes a device's password and its session on the page.
    package func removeDevice(named name: String) throws -> PairedDevice {
        try changeAccess { list in
            let key = name.oneLine.nfcNormalized.folded
            guard
                let index = list.devices.firstIndex(where: { $0.name.folded == key })
                    ?? list.devices.firstIndex(where: { $0.user == key })
            else {
                throw PlanError(
                    "there is no device \(name.quoted)",
                    help: name.suggestion(from: list.devices.map(\.name), else: .list(.listDevices)))
            }
            if !isDryRun { try DeviceCopies.folder(of: list.devices[index].name, in: store).removeOldest(keeping: 0) }
            return list.devices.remove(at: index)
        }
    }

    /// Makes a link to the running server that works once, for a few minutes.
    package func invite(deviceNamed text: String?) throws -> PairingLink {
        try requireFolder()
        guard let server = serverAddress, server.protectsPasswords else {
            throw PlanError(
                serverAddress == nil
                    ? "no server is running for this plan"
                    : "the server is not encrypted, so it gives out no passwords",
                help: .perform(.serveWithTLS, "start one in another terminal, at this machine's address on the network")
            )
        }
        let code = Self.newSecret()
        let expiresAt = clock.instant + PairingLink.lifetimeMinutes * 60
        try changeAccess { list in
            let name = try text.map { try Self.validName($0, in: list) } ?? "Phone"
            list.invitations = list.invitations.filter { $0.expiresAt > clock.instant }
            list.invitations.append(
                .init(codeHash: try AccessList.hash(of: code), deviceName: name, expiresAt: expiresAt))
        }
        return PairingLink(
            url: "\(server.publicOrigin)/pair/\(code)", server: server, fingerprint: server.fingerprint,
            expiresAt: clock.dateTime(at: expiresAt))
    }

    /// Uses up a pairing link, and adds its device. Returns nil if the code is unknown, used or expired.
    package func acceptInvitation(withCode code: String, at instant: Int) throws -> NewDevice? {
        try changeAccess { list in
            let hash = try AccessList.hash(of: code)
            guard
                let index = list.invitations.firstIndex(where: {
                    $0.codeHash.equalsInConstantTime(hash) && $0.expiresAt > instant
                })
            else { return nil }
            let name = list.invitations.remove(at: index).deviceName.numbered(avoiding: list.devices.map(\.name))
            var added = try addDevice(named: name, to: &list)
            let session = Self.newSecret()
            added.session = session
            list.devices[list.devices.count - 1].sessionHash = try AccessList.hash(of: session)
            return added
        }
    }

    /// Signs one device out of the page, or all of them. Their passwords stay.
    package func endPageSessions(of device: PairedDevice? = nil) throws {
        try changeAccess { list in
            for index in list.devices.indices where device?.user ?? list.devices[index].user == list.devices[index].user
            {
                list.devices[index].sessionHash = nil
            }
        }
    }

    package func noteContact(from device: PairedDevice) {
        guard abs(clock.instant - (device.lastSeenAt ?? 0)) >= Self.lastSeenPrecision else { return }
        try? changeAccess { list in
            if let index = list.devices.firstIndex(where: { $0.user == device.user }) {
                list.devices[index].lastSeenAt = clock.instant
            }
        }
    }

    /// Returns when a device was added and last heard from, on the user's clock.
    package func times(of device: PairedDevice) -> (added: PlanDateTime, lastSeen: PlanDateTime?) {
        (clock.dateTime(at: device.addedAt), device.lastSeenAt.map(clock.dateTime(at:)))
    }

    /// Sets the PIN of the page and the idle time after which it is asked for, or removes the PIN if `digits` is nil.
    @discardableResult
    package func setPagePIN(_ digits: String?, lockingAfter idleText: String? = nil) throws -> PagePIN? {
        try requireFolder()
        let minutes = try idleText.map(Self.parseIdleMinutes) ?? 5
        if let digits, !(4...12).contains(digits.utf8.count) || !digits.utf8.allSatisfy(\.isDigit) {
            throw PlanError("a PIN has 4 to 12 digits", help: "nothing was changed; choose another")
        }
        return try changeAccess { list in
            list.pin = try digits.map { try PagePIN($0, idleMinutes: minutes) }
            return list.pin
        }
    }

    /// Changes only the idle time. Returns nil if there is no PIN.
    package func setIdleTimeOfPagePIN(_ text: String) throws -> PagePIN? {
        let minutes = try Self.parseIdleMinutes(text)
        return try changeAccess { list in
            list.pin?.idleMinutes = minutes
            return list.pin
        }
    }

    private static func parseIdleMinutes(_ text: String) throws(PlanError) -> Int {
        let minutes = try Amount.parseMinutes(text).rounded
        guard (1...24 * 60).contains(minutes) else {
            throw PlanError("the page can lock after 1m to 24h", help: "give a length such as 5m")
        }
        return minutes
    }

    /// The number of edits from apps that the server has refused and kept, and the folder that has them.
    package var refusedEdits: (count: Int, folder: String) {
        ((try? refusedEditsFolder.names().count) ?? 0, refusedEditsFolder.path)
    }

    private static func validName(_ text: String, in list: AccessList) throws(PlanError) -> String {
        let name = try NameRules.validLabel(text.nfcNormalized.withoutControls, noun: "device's name")
        guard name.count <= maxDeviceNameLength else {
            throw PlanError("a device's name has at most \(maxDeviceNameLength) characters", help: "shorten it")
        }
        guard !list.devices.contains(where: { $0.name.folded == name.folded }) else {
            throw PlanError(
                "there is a device \(name.quoted) already", help: "choose another name",
                .perform(.removeDevice(name: name), "or revoke that one first"))
        }
        return name
    }

    private func addDevice(named name: String, to list: inout AccessList) throws -> NewDevice {
        guard list.devices.count < Self.maxDevices else {
            throw PlanError("a plan has at most \(Self.maxDevices) devices", help: "revoke one first")
        }
        // Four groups of five characters have 100 bits, and none is easily mistaken for another.
        let password = (0..<4).map { _ in TaskID.format(.random(in: 0 ... .max)).prefix(5) }.joined(separator: "-")
        let user = Routine.derivedID(title: name.replacing("-", with: " ")) { list.device(withUser: $0) != nil }
        let hash = try AccessList.hash(of: AccessList.normalized(password: password))
        let device = PairedDevice(name: name, user: user, addedAt: clock.instant, passwordHash: hash)
        list.devices.append(device)
        return NewDevice(device: device, password: password)
    }

    private func changeAccess<Value>(_ change: (inout AccessList) throws -> Value) throws(PlanError) -> Value {
        do {
            return try accessFile.withLock(unless: isDryRun) {
                var list = try accessList()
                let before = list.json.text
                let value = try change(&list)
                if !isDryRun, list.json.text != before { try accessFile.write(list.json) }
                return value
            }
        } catch {
            throw PlanError(reducing: error)
        }
    }
}

extension DeviceFile {
    /// Runs `body` while no other process or thread changes the file.
    func withLock<Value>(unless isDryRun: Bool = false, _ body: () throws -> Value) throws -> Value {
        guard !isDryRun else { return try body() }
        guard let lock = try lock(timeout: 10_000) else {
            throw PlanError("another Dayfold is using \(path)", help: "try again when it has finished")
        }
        defer { lock.release() }
        return try body()
    }
}
