import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

/// Installs and removes the systemd user units through which Dayfold runs by itself on this device.
package struct BackgroundService {
    /// The two ways to run.
    package enum Kind {
        /// A timer runs `remind` every minute.
        case reminders
        /// A service keeps `serve` running.
        case server

        /// The last of the units is the one to enable.
        fileprivate var unitNames: [String] {
            self == .server ? ["dayfold.service"] : ["dayfold-remind.service", "dayfold-remind.timer"]
        }
    }

    /// A file that describes a unit to systemd.
    package struct UnitFile {
        package let path: String
        package let lines: [String]
    }

    /// A unit gets the values that these environment variables have when it is installed.
    private static let inheritedVariables = [
        "TZ", "XDG_STATE_HOME", "XDG_CONFIG_HOME", "DAYFOLD_NOTIFY", "SSL_CERT_FILE", "CURL_CA_BUNDLE",
    ]

    private let kind: Kind
    private let environment: ProcessEnvironment
    private let isDryRun: Bool

    /// In a dry run, the methods check their input and return their usual results, but do nothing.
    package init(_ kind: Kind, in environment: ProcessEnvironment, isDryRun: Bool = false) {
        self.kind = kind
        self.environment = environment
        self.isDryRun = isDryRun
    }

    /// Writes the unit files, and starts them now and at every login. `options` go to the command that they run.
    package func install(for service: PlanService, options: [String] = []) throws(PlanError) -> [UnitFile] {
        try service.requireFolder()
        let names = kind.unitNames
        let command = [
            Desktop.executablePath ?? "dayfold", kind == .server ? "serve" : "remind", "--dir", service.folder,
        ]
        let main = SystemdUnit(
            service: names[0], description: kind == .server ? "Serve the Dayfold plan" : "Deliver Dayfold's reminders",
            command: command + options,
            environment: Self.inheritedVariables.compactMap { name in
                environment.nonEmptyVariable(name).map { "\(name)=\($0)" }
            },
            staysUp: kind == .server)
        let timers = names.dropFirst().map {
            SystemdUnit(timer: $0, description: "Look for Dayfold's reminders every minute")
        }
        let files = try unitFiles()
        let units = zip(files, [main] + timers)
        if !isDryRun {
            do { for (file, unit) in units { try file.write(lines: unit.lines) } } catch {
                throw PlanError(deviceFile: error)
            }
            try start(unitsIn: FilePath.folder(of: files[0].path))
        }
        return units.map { UnitFile(path: $0.path, lines: $1.lines) }
    }

    /// Stops the units and removes their files. Returns the paths of those that existed.
    package func remove() throws(PlanError) -> [String] {
        let files = try unitFiles().filter { (try? $0.readLines())?.isEmpty == false }
        guard !isDryRun, !files.isEmpty else { return files.map(\.path) }
        // This fails if systemd never ran the unit, and then there is nothing to stop.
        try? systemctl(["--quiet", "disable", "--now"] + kind.unitNames.suffix(1))
        do { for file in files { try file.write(lines: []) } } catch { throw PlanError(deviceFile: error) }
        return files.map(\.path)
    }

    private func start(unitsIn folder: String) throws(PlanError) {
        do throws(ProgramError) {
            try systemctl(["daemon-reload"])
            // A server that is running still has its old options.
            if kind == .server { try systemctl(["try-restart"] + kind.unitNames) }
            try systemctl(["--quiet", "enable", "--now"] + kind.unitNames.suffix(1))
        } catch {
            let alternative: Remedy =
                kind == .server
                ? "without systemd, start the command of its ExecStart line at login"
                : .perform(.deliverReminders, "without systemd, have cron deliver reminders every minute")
            throw PlanError(error, help: "its files are in \(folder)", alternative)
        }
    }

    private func systemctl(_ arguments: [String]) throws(ProgramError) {
        try environment.runChecked(["systemctl", "--user"] + arguments)
    }

    private func unitFiles() throws(PlanError) -> [DeviceFile] {
        try kind.unitNames.map(SystemdUnit.path(ofUnit:)).map(environment.configurationFile)
    }
}

extension PlanService {
    /// Installs the service that runs the server. Returns its file and, unless this is a dry run, the link to its page.
    package func installServer(_ options: ServerOptions) throws(PlanError) -> (
        files: [BackgroundService.UnitFile], link: String?
    ) {
        guard options.port != 0 else {
            throw PlanError("a service needs the same port each time", help: "leave the port out, or give one")
        }
        // A service that cannot start would only say so in the journal.
        if case .files = options.encryption { _ = try serverCertificate(for: options) }
        let link = isDryRun ? nil : "\(options.origin)/?token=\(try pageToken())"
        let service = BackgroundService(.server, in: environment, isDryRun: isDryRun)
        return (try service.install(for: self, options: options.arguments), link)
    }
}
