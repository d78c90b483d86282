import DayfoldKit
import DayfoldModel
import DayfoldSupport

extension Command {
    static let serveCommands = [serve, installServer, uninstallServer]

    private static let listeningOptions = [
        Option("port", "NUMBER", help: "The port to listen on, or 0 for a free one. Default: 4135"),
        Option(
            "lan", "ADDRESS", help: "Listen on this IPv4 address of this machine, for a phone. Add --tls to encrypt it"),
        Option("tls", help: "Encrypt, with a certificate from an authority that Dayfold makes and renews"),
        Option("cert", "FILE", help: "Encrypt with this certificate instead, in PEM. It is read again when it changes"),
        Option("key", "FILE", help: "The private key of that certificate"),
        Option(
            "host", "NAME", help: "Also answer under this name, for Tailscale or a proxy; repeat it for more",
            isList: true),
        Option("sync", "LENGTH", help: "Run sync this often, such as 5m"),
    ]

    private static let serve = Command(
        name: "serve", area: .see, summary: "Show the plan as a web page and to CalDAV apps, until you stop it",
        details: """
            It prints a link that lets one browser or several in. The page works on the same files, and shows what an \
            editor saves within a second. It also keeps subscribed calendars fresh.
            """,
        options: [Option("open", help: "Open the page in your browser")] + listeningOptions
            + [Option("notify", help: "Deliver reminders as they become due")],
        examples: ["serve --open", "serve --port 0", "serve --lan 192.168.1.20 --tls"]
    ) { _ in
        // The program passes the web server to `CommandLineProgram` as a front end, which runs instead of this.
        throw PlanError("this build of Dayfold has no web page", help: "use the dayfold program itself")
    }

    private static let installServer = Command(
        name: "serve install", area: .phone, summary: "Install a systemd user service that keeps the server running",
        details: "It serves this plan with these options, and delivers reminders. Run it again to change them. "
            + "--dry-run shows its file.",
        options: listeningOptions, examples: ["serve install --lan 192.168.1.20 --tls --sync 5m --dry-run"]
    ) { invocation in
        let values = invocation.arguments.options.merging(["notify": ""]) { given, _ in given }
        let options = try ServerOptions(values, workingFolder: invocation.environment.workingFolder)
        let installed = try invocation.service().installServer(options)
        return CommandOutput(json: { JSON(["files": installed.files.map(\.path), "url": installed.link]) }) { canvas in
            guard let link = installed.link else { return canvas.draw(unitFiles: installed.files) }
            canvas.line(
                "Installed and started the service dayfold. \"journalctl --user -u dayfold\" shows its warnings.")
            canvas.unwrappedLine("Dayfold is at " + .plain(link))
            canvas.line("To keep it running after you log out, run \"loginctl enable-linger\".")
        }
    }

    private static let uninstallServer = uninstalling(.server, name: "serve uninstall", area: .phone, noun: "service")

    /// Returns the command that removes the units of a background service.
    static func uninstalling(_ kind: BackgroundService.Kind, name: String, area: Area, noun: String) -> Command {
        Command(name: name, area: area, summary: "Stop and remove that \(noun)", examples: [name]) { invocation in
            let paths = try BackgroundService(kind, in: invocation.environment, isDryRun: invocation.isDryRun).remove()
            return CommandOutput(json: { JSON(["files": paths]) }) { canvas in
                guard !paths.isEmpty else { return canvas.line("No \(noun) is installed.") }
                let verb = invocation.isDryRun ? "Would remove" : "Removed"
                canvas.line("\(verb) \(paths.joinedAsList(conjunction: "and")).")
            }
        }
    }
}
