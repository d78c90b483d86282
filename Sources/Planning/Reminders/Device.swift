import PlanModel
import PlanStore
import Platform

/// How this device shows reminders, and the timer that makes it look for them. None of it comes from a plan.
package struct Device {
    private static let unit = "dayfold-remind"

    private let host: Host

    package init(_ host: Host) { self.host = host }

    private func configuration(_ path: String) throws(Refusal) -> DeviceFile {
        // The XDG specification says to ignore a relative path.
        let named = host.setting("XDG_CONFIG_HOME").flatMap { $0.hasPrefix("/") ? $0 : nil }
        guard let folder = named ?? host.home.map({ FilePath.join($0, ".config") }) else {
            throw Refusal("HOME is not set", help: "set it, or XDG_CONFIG_HOME")
        }
        return DeviceFile(path: FilePath.join(folder, path))
    }

    /// The user's own program and its first arguments. Empty for the desktop's.
    package func command() throws(Refusal) -> [String] {
        if let words = host.setting("DAYFOLD_NOTIFY")?.words, !words.isEmpty { return words }
        let file = try configuration("dayfold/notify-command")
        do { return try file.read() } catch { throw Refusal(deviceFile: error) }
    }

    /// With no words, reminders go to the desktop again.
    package func setCommand(_ words: [String], dryRun: Bool) throws(Refusal) {
        guard words.allSatisfy({ !$0.isEmpty && !$0.unicodeScalars.contains(where: \.isControl) }) else {
            throw Refusal(
                "an argument is empty or has a line break", help: "put the command in a script, and name that")
        }
        let file = try configuration("dayfold/notify-command")
        // The timer does not run in this folder.
        let program = words.prefix(1).map { $0.contains("/") ? FilePath.join(host.workingFolder, $0) : $0 }
        do { if !dryRun { try file.write(program + words.dropFirst()) } } catch { throw Refusal(deviceFile: error) }

    }

    package func show(_ notice: Notice) throws(Refusal) {
        let own = try command()
        try run(
            own.isEmpty
                ? Desktop.notifying(title: notice.title, body: notice.body) : own + [notice.title, notice.body],
            help: own.isEmpty
                ? "install it (on Debian, libnotify-bin) and run a desktop, or name your own program with \"dayfold remind via\""
                : "mend it, or name another with \"dayfold remind via\"")
    }

    package func showTest() throws(Refusal) { try show(Notice("Dayfold", ["Reminders reach you here."])) }

    /// Writes and starts a systemd user timer that runs `remind` every minute. Returns its files with their lines.
    package func installTimer(for planner: Planner, dryRun: Bool) throws(Refusal) -> [(path: String, lines: [String])] {
        let words = [Desktop.ownPath ?? "dayfold", "remind", "--dir", planner.folder]
        let variables = ["TZ", "XDG_STATE_HOME", "XDG_CONFIG_HOME", "DAYFOLD_NOTIFY"].compactMap { name in
            host.setting(name).map { "\(name)=\($0)" }
        }
        let service =
            [
                "[Unit]", "Description=Deliver Dayfold's reminders", "[Service]", "Type=oneshot", "TimeoutStartSec=50",
                "LogLevelMax=notice",
            ]
            + variables.map { "Environment=" + Self.quoted($0, expandsVariables: false) }
            + [
                "ExecStart="
                    + words.enumerated().map { Self.quoted($1, expandsVariables: $0 > 0) }.joined(separator: " ")
            ]
        let timer = [
            "[Unit]", "Description=Look for Dayfold's reminders every minute", "[Timer]", "OnCalendar=minutely",
            "AccuracySec=1s", "[Install]", "WantedBy=timers.target",
        ]
        let units = [(try unitFile("service"), service), (try unitFile("timer"), timer)]
        if !dryRun {
            do { for (file, lines) in units { try file.write(lines) } } catch { throw Refusal(deviceFile: error) }
            let help =
                "its files are in \(FilePath.folder(of: units[0].0.path)); without systemd, have cron run \"dayfold remind\" every minute"
            try run(["systemctl", "--user", "daemon-reload"], help: help)
            try run(["systemctl", "--user", "--quiet", "enable", "--now", Self.unit + ".timer"], help: help)
        }
        return units.map { ($0.path, $1) }
    }

    /// Returns the files that there were.
    package func removeTimer(dryRun: Bool) throws(Refusal) -> [String] {
        let files = [try unitFile("service"), try unitFile("timer")].filter { (try? $0.read())?.isEmpty == false }
        guard !dryRun, !files.isEmpty else { return files.map(\.path) }
        // Where systemd never ran it, there is nothing to stop.
        _ = try? host.run(["systemctl", "--user", "--quiet", "disable", "--now", Self.unit + ".timer"])
        do { for file in files { try file.write([]) } } catch { throw Refusal(deviceFile: error) }
        return files.map(\.path)
    }

    private func unitFile(_ kind: String) throws(Refusal) -> DeviceFile {
        try configuration("systemd/user/\(Self.unit).\(kind)")
    }

    private static func quoted(_ word: String, expandsVariables: Bool) -> String {
        let escapes: [Unicode.Scalar: String] = [
            "\\": "\\\\", "\"": "\\\"", "%": "%%", "\n": "\\n", "\r": "\\r", "$": expandsVariables ? "$$" : "$",
        ]
        return "\"" + word.escaping(escapes) + "\""
    }

    private func run(_ words: [String], help: String) throws(Refusal) {
        let code: Int
        do { code = try host.run(words) } catch { throw Refusal("cannot run \(words[0]): \(error.reason)", help: help) }
        guard code == 0 else { throw Refusal("\(words[0]) ended with exit code \(code)", help: help) }
    }
}

extension Refusal {
    init(deviceFile error: SystemError) {
        self.init(
            "cannot use \(error.path): \(error.reason)",
            help: "check its permissions and the disk, or point the XDG variables elsewhere")
    }
}
