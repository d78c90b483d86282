import PlanModel
import PlanStore
import Platform

/// The systemd user timer that makes this device look for reminders.
package struct ReminderTimer {
    private static let unit = "dayfold-remind"

    private let host: Host

    package init(_ host: Host) { self.host = host }

    /// Writes and starts the timer, which runs `remind` every minute. Returns its files with their lines.
    package func install(for planner: Planner, dryRun: Bool) throws(Refusal) -> [(path: String, lines: [String])] {
        let words = [Desktop.ownPath ?? "dayfold", "remind", "--dir", planner.folder]
        let variables = ["TZ", "XDG_STATE_HOME", "XDG_CONFIG_HOME", "DAYFOLD_NOTIFY"].compactMap { name in
            host.setting(name).map { "\(name)=\($0)" }
        }
        let service =
            [
                "[Unit]", "Description=Deliver Dayfold's reminders", "[Service]", "Type=oneshot", "TimeoutStartSec=50",
                "LogLevelMax=notice",
                // A notification's buttons need a process that outlasts the run.
                "KillMode=process",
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
            try host.require(["systemctl", "--user", "daemon-reload"], help: help)
            try host.require(["systemctl", "--user", "--quiet", "enable", "--now", Self.unit + ".timer"], help: help)
        }
        return units.map { ($0.path, $1) }
    }

    /// Returns the files that there were.
    package func remove(dryRun: Bool) throws(Refusal) -> [String] {
        let files = [try unitFile("service"), try unitFile("timer")].filter { (try? $0.read())?.isEmpty == false }
        guard !dryRun, !files.isEmpty else { return files.map(\.path) }
        // Where systemd never ran it, there is nothing to stop.
        _ = try? host.run(["systemctl", "--user", "--quiet", "disable", "--now", Self.unit + ".timer"])
        do { for file in files { try file.write([]) } } catch { throw Refusal(deviceFile: error) }
        return files.map(\.path)
    }

    private func unitFile(_ kind: String) throws(Refusal) -> DeviceFile {
        try host.configuration("systemd/user/\(Self.unit).\(kind)")
    }

    private static func quoted(_ word: String, expandsVariables: Bool) -> String {
        let escapes: [Unicode.Scalar: String] = [
            "\\": "\\\\", "\"": "\\\"", "%": "%%", "\n": "\\n", "\r": "\\r", "$": expandsVariables ? "$$" : "$",
        ]
        return "\"" + word.escaping(escapes) + "\""
    }
}
