/// The file of a systemd user unit.
package struct SystemdUnit {
    /// The name with its suffix, such as `dayfold.service`.
    package let name: String
    package let lines: [String]

    /// Returns a unit's path from the user's configuration folder.
    package static func path(ofUnit name: String) -> String { "systemd/user/" + name }

    /// Makes a service that runs at login and is restarted when it fails or, unless `staysUp`, one for a timer to start.
    /// Each item of `environment` has the form `NAME=value`.
    package init(service name: String, description: String, command: [String], environment: [String], staysUp: Bool) {
        self.name = name
        // The server's output is its secret link, which does not belong in the journal. Errors still go there.
        let mode =
            staysUp
            ? ["Type=exec", "Restart=on-failure", "RestartSec=15", "StandardOutput=null", "StandardError=journal"]
            : ["Type=oneshot", "TimeoutStartSec=50"]
        // A notification's buttons need a process that outlasts the run.
        let header = ["[Unit]", "Description=\(description)", "[Service]"] + mode + ["KillMode=process"]
        let variables = environment.map { "Environment=" + Self.quoted($0, expandsVariables: false) }
        let arguments = command.enumerated().map { Self.quoted($1, expandsVariables: $0 > 0) }
        let installation = staysUp ? ["[Install]", "WantedBy=default.target"] : []
        lines = header + variables + ["ExecStart=" + arguments.joined(separator: " ")] + installation
    }

    /// Makes a timer that starts the service of the same name every minute.
    package init(timer name: String, description: String) {
        self.name = name
        lines = [
            "[Unit]", "Description=\(description)", "[Timer]", "OnCalendar=minutely", "AccuracySec=1s", "[Install]",
            "WantedBy=timers.target",
        ]
    }

    /// `expandsVariables` says whether systemd would expand a `$` in this position.
    private static func quoted(_ word: String, expandsVariables: Bool) -> String {
        let escapes: [Unicode.Scalar: String] = [
            "\\": "\\\\", "\"": "\\\"", "%": "%%", "\n": "\\n", "\r": "\\r", "$": expandsVariables ? "$$" : "$",
        ]
        return "\"" + word.unicodeScalars.map { escapes[$0] ?? String($0) }.joined() + "\""
    }
}
