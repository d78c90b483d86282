import DayfoldModel
import DayfoldStore
import DayfoldSupport
import DayfoldSystem

/// Shows reminders on this device, through the desktop, an ntfy topic or a program that the user has chosen.
package struct ReminderNotifier {
    private static let commandPath = "dayfold/notify-command"
    /// Waits in the background for a button to be pressed, and passes its action to `remind answer`.
    private static let buttonScript = """
        program=$1 folder=$2 topic=$3; shift 3
        { answer=$("$@") && [ -n "$answer" ] && "$program" remind answer --dir "$folder" -- "$answer" "$topic"; } \
        </dev/null >/dev/null 2>&1 &
        """

    private let environment: ProcessEnvironment
    private let isDryRun: Bool

    /// In a dry run, the methods check their input and return their usual results, but do nothing.
    package init(_ environment: ProcessEnvironment, isDryRun: Bool = false) {
        self.environment = environment
        self.isDryRun = isDryRun
    }

    /// Returns the user's own program and its first arguments, or the address of an ntfy topic, or an empty array if
    /// reminders go to the desktop.
    package func command() throws(PlanError) -> [String] {
        if let words = environment.nonEmptyVariable("DAYFOLD_NOTIFY")?.words, !words.isEmpty { return words }
        let file = try environment.configurationFile(at: Self.commandPath)
        do { return try file.readLines() } catch { throw PlanError(deviceFile: error) }
    }

    /// An empty command sends reminders to the desktop again.
    package func setCommand(_ words: [String]) throws(PlanError) {
        guard words.allSatisfy({ !$0.isEmpty && !$0.unicodeScalars.contains(where: \.isControl) }) else {
            throw PlanError(
                "an argument is empty or has a line break", help: "put the command in a script, and name that")
        }
        let file = try environment.configurationFile(at: Self.commandPath)
        let isTopic = try NtfyTopic(command: words, environment: environment) != nil
        guard !isDryRun else { return }
        // A relative path is made absolute, because the timer runs in another folder.
        let program = words.prefix(1).map {
            $0.contains("/") && !isTopic ? FilePath.join(environment.workingFolder, $0) : $0
        }
        do { try file.write(lines: program + words.dropFirst()) } catch { throw PlanError(deviceFile: error) }
    }

    /// Returns whether a command is the address of an ntfy topic.
    package func namesTopic(_ command: [String]) -> Bool {
        (try? NtfyTopic(command: command, environment: environment)) != nil
    }

    package func showTestNotification() throws(PlanError) {
        try show(ReminderNotification("Dayfold", ["Reminders reach you here."]))
    }

    /// If `service` is given, a notification on the desktop or through ntfy gets buttons that act on its plan.
    func show(_ notification: ReminderNotification, actingOn service: PlanService? = nil) throws(PlanError) {
        guard !isDryRun else { return }
        let custom = try command()
        guard !custom.isEmpty else { return try showOnDesktop(notification, planFolder: service?.folder) }
        if let topic = try NtfyTopic(command: custom, environment: environment) {
            // A reminder without its buttons is better than none.
            return try topic.publish(
                notification, buttons: (try? service?.makePhoneButtons(for: notification.topic)) ?? [])
        }
        do {
            try environment.runChecked(custom + [notification.title, notification.body])
        } catch {
            throw PlanError(error, help: .perform(.chooseNotifier, "fix it, or name another"))
        }
    }

    private func showOnDesktop(_ notification: ReminderNotification, planFolder: String?) throws(PlanError) {
        let buttons = planFolder.map { folder in
            DesktopNotification.Buttons(
                actions: ReminderAction.offered(for: notification.topic).map { ($0.desktopActionName, $0.label) },
                handler: [
                    "/bin/sh", "-c", Self.buttonScript, "sh", Desktop.executablePath ?? "dayfold", folder,
                    notification.topic,
                ])
        }
        let body = notification.body
        do {
            try DesktopNotification(title: notification.title, body: body, markup: body.markupEscaped)
                .show(with: buttons, environment: environment)
        } catch {
            throw PlanError(
                error,
                help: .perform(
                    .chooseNotifier, "install it (on Debian, libnotify-bin) and run a desktop, or name your own program"
                ))
        }
    }
}
