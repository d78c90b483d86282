import DayfoldFormat
import DayfoldLanguage
import DayfoldModel
import DayfoldStore
import DayfoldSystem

/// The web page keeps some state on this device, and serves only files that are inside the plan folder.
extension PlanService {
    private static let secretLength = 32
    private static let maxAttachmentBytes = 64 << 20
    private var welcomeFile: DeviceFile { store.deviceFile(named: "welcomed") }

    /// Returns 128 random bits in hex.
    package static func newSecret() -> String {
        (0..<secretLength).map { _ in String(Int.random(in: 0..<16), radix: 16) }.joined()
    }

    /// Returns the token that signs a browser in. It outlasts the server, so that an installed page stays signed in.
    package func pageToken(renewing: Bool = false) throws(PlanError) -> String {
        let file = store.deviceFile(named: "token")
        do {
            if !renewing, let token = try file.readLines().first, token.count == Self.secretLength,
                token.allSatisfy(\.isHexDigit)
            {
                return token
            }
            let token = Self.newSecret()
            try file.write(lines: [token])
            return token
        } catch {
            throw PlanError(deviceFile: error)
        }
    }

    /// Returns whether the folder is missing, or the plan is empty and the user has not completed the welcome.
    package func needsWelcome(for plan: PlanSnapshot) -> Bool {
        guard store.exists else { return true }
        let isEmpty =
            plan.tasks.isEmpty && plan.events.isEmpty && plan.habitsFile.habits.isEmpty
            && plan.countdownsFile.entries.isEmpty && plan.routinesFile.routines.isEmpty
        return isEmpty && ((try? welcomeFile.readLines()) ?? []).isEmpty
    }

    /// Creates the plan's starter files, and records that the welcome need not be shown again.
    package func completeWelcome(hours: String? = nil) throws {
        if let hours { _ = try WorkingHours(WorkingHours.defaultName, parsing: hours) }
        try createPlan()
        if let hours { try updateSettings(FieldChanges(texts: ["hours": hours])) }
        do { try welcomeFile.write(lines: ["yes"]) } catch { throw PlanError(deviceFile: error) }
    }

    /// Makes a backup for a browser. A backup follows links, so this throws if one leads out of the plan folder.
    package func backupWithinFolder() throws -> Backup {
        let paths = store.walk([("", FileStore.maxFolderDepth)]).files.filter(BackupContents.includes)
        for path in paths where store.resolvedPathInPlan(path) == nil {
            throw PlanError(
                "a link leads out of the plan at \(path), so the page makes no backup",
                help: .perform(.backUp, "make the backup"))
        }
        return try makeBackup()
    }

    /// Reads a file under attachments/. Returns nil if it is missing, or if its path or a link leads anywhere else.
    package func attachment(_ name: String) -> [UInt8]? {
        guard !name.utf8.contains(0) else { return nil }
        let files = LocalFiles()
        let folder = store.absolutePath(of: MarkdownLinks.attachmentsFolder) + "/"
        let path = files.resolve(folder + name)
        guard path.utf8.starts(with: folder.utf8), !path.containsSubstring("/../") else { return nil }
        return try? files.read(path, limit: Self.maxAttachmentBytes)
    }
}
